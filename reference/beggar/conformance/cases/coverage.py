"""What the cases must show, defined on the steps of the specification.

A goal is the name of something that happens in a game:
- each path of `step`, in each seat;
- each way to end, with each winner, who has cards left or has none;
- each size of pile and of hand, whose last card is later laid. A card that was lost or misplaced then shows.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from beggar.conformance.cases.generated import random_deals, small_deals, uneven_deals
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.results import Draft
from beggar_spec.game import moments, opening
from beggar_spec.state import Hands, Rules, Seat, State
from beggar_spec.step import is_over, must_collect

STEPS_WATCHED = 150

IN_FULL = "a-payment-in-full"
FORFEITS = ("a-short-payment", "a-pay-card-that-nobody-answers", "a-plain-card-that-nobody-follows")


def goals(shape: Shape) -> set[str]:
    """All that can be named. A few cannot happen with a whole deck, such as a last pile of 52 plain cards."""
    rules, seats = shape.rule_set.rules, range(shape.players)
    paths = [
        "2-the-top-card-is-laid",
        "3-a-plain-card-passes-the-turn",
        "4-a-pay-card-opens-a-debt",
        "4-a-pay-card-voids-a-debt",
        "5-a-debtor-pays-on",
        "6-the-collector-leads",
        "8-an-empty-hand-collects",
        *(f"6-a-debt-of-{rules.demands[kind]}-is-paid" for kind in shape.kinds[1:]),
        *(f"7-a-trick-ends-on-{forfeit}" for forfeit in FORFEITS),
        *(["3-an-empty-hand-is-passed-over"] if shape.players > 2 else []),
        *(["7-a-debt-passes"] if shape.players > 2 and rules.debt_passes else []),
    ]
    return {
        *(_in_seat(path, seat) for path in paths for seat in seats),
        *(_end(ending, seat, left) for ending in (IN_FULL, *FORFEITS) for seat in seats for left in (0, 1)),
        *(pile_of(size) for size in range(2, shape.max_size)),
        *(_hand_of(size, seat, shape.players) for size in range(1, shape.max_size) for seat in seats),
    }


def reached(rules: Rules, hands: Hands) -> set[str]:
    """The goals that a game reaches. It must be one that ends."""
    players, found, ending = len(hands), set(), IN_FULL
    paths: set[tuple[str, Seat]] = set()
    laid = [0] * players

    # For each seat, the goals that count once it has laid so many cards.
    waiting = [deque([(len(hand), _hand_of(len(hand), seat, players))]) for seat, hand in enumerate(hands)]

    for (before, _, _), (after, _, _) in pairwise(moments(rules, opening(hands))):
        seat = before.turn
        if after.pile:
            ending = _forfeit(before, after) or IN_FULL
            paths.update((path, seat) for path in _paths_of_card(rules, before, after))
            laid[seat] += 1
            while waiting[seat] and waiting[seat][0][0] == laid[seat]:
                found.add(waiting[seat].popleft()[1])
        elif is_over(after):
            found.add(_end(ending, seat, len(before.hands[seat])))
        else:
            paths.add(("6-the-collector-leads", seat))
            for holder, hand in enumerate(after.hands):
                if hand:
                    waiting[holder].append((laid[holder] + len(hand), _hand_of(len(hand), holder, players)))
            waiting[seat].append((laid[seat] + len(after.hands[seat]), pile_of(len(before.pile))))
    return found | {_in_seat(*path) for path in paths}


def pile_of(size: int) -> str:
    return f"pile-of-{size}"


def _hand_of(size: int, seat: Seat, players: int) -> str:
    """Programs for two players often keep each hand in a variable of its own."""
    return _in_seat(f"hand-of-{size}", seat) if players == 2 else f"hand-of-{size}"


def _in_seat(event: str, seat: Seat) -> str:
    return f"{event}/player-{seat + 1}"


def _end(ending: str, winner: Seat, cards_left: int) -> str:
    return f"ends-on-{ending}/player-{winner + 1}-wins-with-{'some' if cards_left else 'no'}-cards-left"


def _forfeit(before: State, after: State) -> str | None:
    """How the card laid between these states ends the trick, if short of a payment in full."""
    short, unanswered, unfollowed = FORFEITS
    if after.turn != after.claimant:
        return None
    if after.claimant == before.turn:
        return unanswered if after.owed else unfollowed
    return short if before.owed > 1 else None


def _paths_of_card(rules: Rules, before: State, after: State) -> Iterator[str]:
    """Each starts with the number of its rule."""
    yield "2-the-top-card-is-laid"
    if rules.demands[after.pile[-1]]:
        yield "4-a-pay-card-voids-a-debt" if before.owed else "4-a-pay-card-opens-a-debt"
    elif not before.owed and not must_collect(after):
        yield "3-a-plain-card-passes-the-turn"
    elif before.owed == 1:
        debt = next(filter(None, (rules.demands[card] for card in reversed(after.pile))))
        yield f"6-a-debt-of-{debt}-is-paid"
    elif after.owed:
        yield "5-a-debtor-pays-on" if after.turn == before.turn else "7-a-debt-passes"
    if not must_collect(after):
        if after.turn not in (before.turn, (before.turn + rules.direction) % len(after.hands)):
            yield "3-an-empty-hand-is-passed-over"
        return
    if forfeit := _forfeit(before, after):
        yield f"7-a-trick-ends-on-{forfeit}"
    if not after.hands[after.claimant] and any(after.hands):
        yield "8-an-empty-hand-collects"


def rule_deals(shape: Shape) -> Iterator[Draft]:
    """For each rule, the first small deal that shows it. They make the plainest examples of a failure."""
    pool = chain(small_deals(shape, 300), islice(uneven_deals(shape, 0), 100))
    shown: set[str] = set()
    for _, hands, _ in chain(pool, islice(random_deals(shape, 0), 100 if shape.whole_deck else 0)):
        if rule := next(
            (rule for rule in _rules_shown(shape.rule_set.rules, hands) if rule not in shown), None
        ):
            shown.add(rule)
            yield Draft(f"rule/{rule}", hands)


def _rules_shown(rules: Rules, hands: Hands) -> Iterator[str]:
    ending = IN_FULL
    for (before, _, _), (after, _, _) in islice(pairwise(moments(rules, opening(hands))), STEPS_WATCHED):
        if after.pile:
            ending = _forfeit(before, after) or IN_FULL
            yield from _paths_of_card(rules, before, after)
        elif is_over(after):
            yield f"9-ends-on-{ending}"
            yield f"9-player-{after.turn + 1}-wins"
        else:
            yield "6-the-collector-leads"
    if len(set(map(len, hands))) > 1:
        yield "1-hands-may-differ-in-size"
