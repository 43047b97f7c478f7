"""Deals that never end, built from nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from math import inf
from time import monotonic
from typing import Any

from beggar.dealing.sources import with_deck
from beggar.errors import InputError
from beggar.jobs import workers
from beggar.limits import Number, duration, player_count, whole_number, whole_seed
from beggar.loops import METHODS, default_seconds
from beggar.loops.cycle_search import CycleSearch
from beggar.loops.even_deals import EvenDeals
from beggar.loops.positions import check_size, hands_of
from beggar.notation import write_deal
from beggar.outcome import Outcome
from beggar.rule_sets import RulesLike, load_rules, refuse_choices
from beggar.wording import counted
from beggar_spec import game
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands

MOST_LISTED = 1_000


@dataclass(frozen=True)
class PiecesListed:
    """How far the method `pieces` has come. It may leave out pieces that no loop of the whole deck uses."""

    size: int
    """Every piece of up to this many cards is listed, its jack not counted."""

    pay_cards: int
    """That is, every one with at most this many pay cards: for the standard deck, all 12 beside the jacks."""

    count: int
    """How many are listed, though some fit no loop of the whole deck. The phases of a piece count as one."""

    complete: bool
    """Whether the deck has room for no other piece."""


@dataclass(frozen=True, repr=False)
class Construction:
    """The games that `construct` built."""

    loops: tuple[Outcome, ...]
    """One deal for each cycle, as the specification plays it. The most tricks come first, then cards."""

    longest: Outcome | None
    """The longest cycle of the whole deck, whether or not an even deal leads to it. For two players."""

    rounds: int
    """Asking for this many rounds gives the same result on any machine."""

    pieces: PiecesListed | None = None
    """None if the method `pieces` was not used, or cannot list this deck's. For two players."""

    interrupted: bool = False
    """Whether Ctrl-C ended the search."""

    def __repr__(self) -> str:
        periods = [outcome.loop.period_tricks for outcome in self.loops if outcome.loop]
        most = f" of up to {counted(max(periods), 'trick')}" if periods else ""
        return f"<Construction: {counted(len(self.loops), 'loop')}{most}, in {counted(self.rounds, 'round')}>"

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "loops": [loop.as_json() for loop in self.loops],
            "longest": self.longest and self.longest.as_json(),
            "pieces": self.pieces and asdict(self.pieces),
        }


def construct(
    rules: RulesLike = "classic",
    *,
    deck: str | None = None,
    players: Number = 2,
    seed: Number = 0,
    seconds: Number | None = None,
    rounds: Number | None = None,
    any_split: bool = False,
    methods: str | Iterable[str] = METHODS,
    top: Number | None = None,
    threads: Number | None = None,
    watch: Callable[[Construction], object] | None = None,
) -> Construction:
    """Search for deals of the whole deck that never end, split evenly unless `any_split`.

    The search stops after `seconds`, after `rounds` or on Ctrl-C. For two players it keeps the `top` longest
    cycles, 10 by default. For more it stops once it has `top` deals, 1 by default. `watch` is shown each
    round's result.
    """
    rule_set = with_deck(load_rules(rules), deck)
    check_deck(rule_set)
    seats = player_count(players)
    if any_split and seats > 2:
        raise InputError("`any_split=` is for two players, as only two stay in the cycles that are found")
    last_round = inf if rounds is None else whole_number(rounds, "the number of rounds", 1)
    unless_told = default_seconds(seats) if rounds is None else inf
    deadline = monotonic() + (unless_told if seconds is None else duration(seconds))
    if top is None:
        top = 10 if seats == 2 else 1
    listed = whole_number(top, "the number of loops to list", 1, MOST_LISTED)
    if not (watch is None or callable(watch)):
        raise InputError(f"`watch=` takes a function, not {watch!r:.40}")
    search = CycleSearch(EvenDeals(rule_set, seats, listed), whole_seed(seed), read_methods(methods))
    replay = lru_cache(2 * MOST_LISTED)(partial(play_on_specification, rule_set))

    result = Construction((), None, 0)
    with suppress(KeyboardInterrupt), workers.threads(threads) as pool:
        while True:
            search.play_round(pool.executor, backward=not any_split)
            result = report(search, any_split, replay)
            if watch:
                watch(result)
            is_done = len(result.loops) == listed if seats > 2 else any_split and search.has_the_longest
            if is_done or result.rounds == last_round or monotonic() >= deadline:
                return result
    return replace(result, interrupted=True)


def report(search: CycleSearch, any_split: bool, replay: Callable[[Hands], Outcome]) -> Construction:
    longest = [cycle.position for cycle in search.deals.longest]
    loops = tuple(map(replay, longest if any_split else search.deals.found.values()))
    if search.deals.players > 2:
        return Construction(loops, None, search.rounds)
    listed = None
    if listing := search.listing:
        listed = PiecesListed(listing.finished, listing.most_pay, len(listing.pieces), listing.is_complete)
    return Construction(loops, replay(longest[0]) if longest else None, search.rounds, listed)


def play_on_specification(rule_set: RuleSet, position: Hands) -> Outcome:
    hands = hands_of(position, rule_set)
    outcome = Outcome.of(write_deal(hands, rule_set), game.play(rule_set.rules, hands))
    if not outcome.loop:
        raise RuntimeError(f"the search took {outcome.deal} for a loop, and the specification does not")
    return outcome


def check_deck(rule_set: RuleSet) -> None:
    refuse_choices(rule_set)
    check_size("construct", len(rule_set.deck))
    pays = {rule_set.rules.demands[card] > 0 for card in rule_set.deck}
    if pays != {False, True}:
        raise InputError("a game can loop only if the deck has both plain cards and pay cards")


def read_methods(given: object) -> list[str]:
    methods = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not methods or not all(isinstance(method, str) and method in METHODS for method in methods):
        raise InputError(f"the methods are one or more of {', '.join(METHODS)}, not {given!r:.40}")
    if set(methods) == {"mutate"}:
        raise InputError("mutate needs loops to start from, so give it the method pieces or sample as well")
    return list(map(str, methods))
