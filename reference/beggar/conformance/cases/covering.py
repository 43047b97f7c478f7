"""Constructing deals that reach the goals of `coverage`, for any shape."""

from collections.abc import Iterator
from itertools import count, cycle, islice, pairwise
from random import Random

from beggar.conformance.cases.coverage import goals, pile_of, reached
from beggar.conformance.cases.generated import random_deals, uneven_deals
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.results import Draft
from beggar_spec import game
from beggar_spec.cards import PLAIN, STANDARD_DECK
from beggar_spec.state import Card, Hands, Rules, State
from beggar_spec.step import lay, must_collect, with_hand

LAPS_OF_THE_DECK = 30
"""No game that lays more cards than so many deals hold is used."""


def covering_deals(shape: Shape, work: int) -> Iterator[Draft]:
    """Each deal is the first to reach the goal that names it. `work` bounds the cards laid in the search."""
    missing, rules = goals(shape), shape.rule_set.rules
    work = min(work, work * shape.max_size**2 // len(STANDARD_DECK) ** 2)  # small shapes need less
    for hands in _candidates(shape, missing):
        work -= shape.max_size
        if hands and shape.fits(hands):
            outcome = game.play(rules, hands, LAPS_OF_THE_DECK * shape.max_size)
            work -= outcome.cards
            new = reached(rules, hands) & missing if outcome.status == "finished" else set()
            if new := new - _hidden_losses(rules, hands, outcome.cards, new):
                missing -= new
                yield Draft(f"cover/{max(new)}", hands)
        if work <= 0 or not missing:
            return


def _hidden_losses(rules: Rules, hands: Hands, length: int, new: set[str]) -> set[str]:
    """The piles among these goals whose last card can be lost without changing the game's length."""
    hidden: set[str] = set()
    seen: set[str] = set()
    for (before, _, _), (after, cards, _) in pairwise(
        game.moments(rules, game.opening(hands)) if new else ()
    ):
        if not after.pile and (goal := pile_of(len(before.pile))) in new - seen:
            seen.add(goal)
            lost = after._replace(hands=with_hand(after.hands, after.turn, after.hands[after.turn][:-1]))
            if cards + game.play_from(rules, lost, length).cards == length:
                hidden.add(goal)
    return hidden


def _candidates(shape: Shape, missing: set[str]) -> Iterator[Hands | None]:
    """In turn: a pile of a size still missing, one trick that takes nearly every card, and a random deal."""
    random = Random("cover")
    shuffled = cycle([random_deals(shape, -1), *([] if shape.whole_deck else 3 * [uneven_deals(shape, -1)])])
    for attempt in count():
        if sizes := [size for size in range(shape.max_size, 1, -1) if pile_of(size) in missing]:
            yield _with_first_pile(shape, sizes[attempt % len(sizes)], random)
        yield _with_first_pile(shape, shape.max_size - random.choice([0, 0, 1, 2]), random)
        yield from (draft.hands for draft in islice(next(shuffled), 1))


def _with_first_pile(shape: Shape, size: int, random: Random) -> Hands | None:
    """Each card of the first trick is chosen as it is laid, so that the trick ends at this size."""
    rules, deck = shape.rule_set.rules, list(shape.draw(random, shape.max_size))
    state = State(shape.in_blocks(len(deck) * (PLAIN,)))
    laid: list[list[Card]] = [[] for _ in state.hands]
    eagerness = random.choice([0.03, 0.1, 0.3])
    while (to_come := size - len(state.pile)) > 0:
        seat = state.turn
        for card in _preferred(shape, deck, state.owed, to_come, random.random() < eagerness):
            after = lay(
                rules, state._replace(hands=with_hand(state.hands, seat, (card, *state.hands[seat][1:])))
            )
            if must_collect(after) == (to_come == 1):
                break
        else:
            return None
        deck.remove(card)
        laid[seat].append(card)
        random.shuffle(deck)
        state = after
    rest = iter(deck)
    return tuple((*first, *islice(rest, len(hand))) for first, hand in zip(laid, state.hands, strict=True))


def _preferred(shape: Shape, deck: list[Card], owed: int, to_come: int, eager: bool) -> list[Card]:
    """The kinds of card left. Best is one whose debt ends with the trick, and then mostly a plain one."""
    demands = shape.rule_set.rules.demands

    def lateness(card: Card) -> int:
        if (demands[card] or owed - 1) == to_come - 1 and not eager:
            return 0
        return 1 if bool(demands[card]) == eager else 2

    return sorted(dict.fromkeys(deck), key=lateness)
