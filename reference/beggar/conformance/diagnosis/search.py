"""Guessing a small set of mistakes that explains a sample of the answers.

Mistakes in play are searched for, and mistakes in reporting are then learned (`fitting`). A set that
fails on some answer can be mended only by a mistake that changes one of the games which ruled it out.
The set that explains the most answers is extended first.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations
from typing import NamedTuple

from beggar.conformance.diagnosis.fitting import Fit
from beggar.conformance.diagnosis.hypothesis import Hypothesis, Inquiry, Mistakes
from beggar.conformance.results import Result
from beggar.deviations import DEVIATIONS, Mistake
from beggar.deviations.debts import ALIKE, WRONG_DEMANDS, read_demands, write_demands
from beggar.deviations.hands import LONG_HAND_CUT_SHORT
from beggar.deviations.misreading import in_order, rank
from beggar.deviations.piles import FULL_HAND_SEEMS_EMPTY, LARGE_HAND_CUT, LARGE_PILE_CUT
from beggar.deviations.repeats import FORGETS
from beggar.deviations.simulation import Simulation
from beggar.deviations.symptoms import CRASH_ON_LONG_GAME, EXITS_ON_LONG_GAME, LOOP_FOUND_LATE
from beggar_spec.state import Card

MOST_IN_PLAY, MOST_IN_ALL = 4, 5
DEMANDS_TRIED = range(16)
MOST_ORDERS_OF_DEMANDS = 120
SMALLEST_ROOM = 8

IN_PLAY = [
    Mistake(name, setting)
    for name, deviation in DEVIATIONS.items()
    if deviation.change or name in (CRASH_ON_LONG_GAME, EXITS_ON_LONG_GAME, LOOP_FOUND_LATE)
    for setting in deviation.settings
]


class Attempt(NamedTuple):
    hypothesis: Hypothesis

    explained: int
    """How many answers of the sample came before the one that failed."""

    witnesses: list[tuple[Result, Simulation]]
    """The answers that ruled something out, with the games as the hypothesis plays them. The last failed."""


class Search:
    def __init__(self, inquiry: Inquiry, sample: Sequence[Result], work: int) -> None:
        """Single mistakes are all tried. `work` is for their combinations."""
        self.inquiry, self.suite, self.sample = inquiry, inquiry.suite, sample
        self.end = inquiry.spent + work
        self.tried: set[Mistakes] = set()
        self.queue: list[tuple[bool, int, int, Attempt]] = []
        self.guesses: list[Mistakes] = []

    def run(self) -> Hypothesis | None:
        """The fewest mistakes, and then the more common."""
        self._try((), -1)
        while self.queue:
            self._extend(heapq.heappop(self.queue)[-1])
            self.guesses.sort(key=lambda guess: (len(guess), sum(rank(mistake.name) for mistake in guess)))
            for hypothesis in (Hypothesis(self.inquiry, guess) for guess in self.guesses):
                if all(map(hypothesis.explains, self.sample)):
                    return hypothesis
            if self.inquiry.spent > self.end:
                break
            self.guesses.clear()
        return None

    def _try(self, mistakes: Mistakes, before: int) -> None:
        """`before` is how many answers were explained without the latest of these mistakes."""
        self.tried.add(mistakes)
        fit, witnesses, explained = Fit(Hypothesis(self.inquiry, mistakes)), [], 0
        for result in self.sample:
            game, freedom = fit.hypothesis.replay(result.case, result.answer), fit.freedom
            fits = fit.add(result, game)
            if fit.freedom != freedom or not fits:
                witnesses.append((result, game))
            if not fits:
                break
            explained += 1
        else:
            self.guesses += [guess for guess in fit.guesses() if len(guess) <= MOST_IN_ALL]
        gained = explained > before
        may_be_hidden = len(mistakes) == 1 and not mistakes[0].deviation.learned
        if may_be_hidden or (gained and len(mistakes) < MOST_IN_PLAY):
            attempt = Attempt(fit.hypothesis, explained, witnesses)
            heapq.heappush(self.queue, (not gained, -explained, len(self.tried), attempt))

    def _extend(self, attempt: Attempt) -> None:
        mistakes, taken = attempt.hypothesis.mistakes, attempt.hypothesis.settings
        for mistake in chain((one for one in IN_PLAY if one.name not in taken), self._learned(attempt)):
            if mistakes and self.inquiry.spent > self.end:
                return
            larger = in_order((*(one for one in mistakes if one.name != mistake.name), mistake))
            is_new = larger not in self.tried and mistake.name not in dict(self.suite.accepted)
            if is_new and self._matters(Hypothesis(self.inquiry, larger), attempt):
                self._try(larger, attempt.explained)

    def _matters(self, larger: Hypothesis, attempt: Attempt) -> bool:
        return larger.limits != attempt.hypothesis.limits or any(
            _course(larger.replay(case, answer)) != _course(game)
            for (case, answer, _), game in reversed(attempt.witnesses)
        )

    def _learned(self, attempt: Attempt) -> Iterator[Mistake]:
        """The mistakes whose settings are read from the answers."""
        if not attempt.witnesses:
            return
        (case, _, grade), game = attempt.witnesses[-1]
        right = {card: self.suite.rule_set.rules.demands[card] for card in self.suite.shape.kinds[1:]}
        table = right | read_demands(attempt.hypothesis.settings.get(WRONG_DEMANDS, ""))
        tables = [table | {card: demand} for card in right for demand in DEMANDS_TRIED]
        for demands in (*tables, *(_likely_tables(right) if table == right else ())):
            if wrong := {card: demand for card, demand in sorted(demands.items()) if demand != right[card]}:
                yield Mistake(WRONG_DEMANDS, write_demands(wrong))
                # A program may or may not tell two cards of equal demand apart when it looks for a repeat.
                if len({0, *demands.values()}) <= len(right):
                    yield Mistake(WRONG_DEMANDS, write_demands(wrong) + ALIKE)
        for name, size in (
            (LARGE_PILE_CUT, game.largest_pile),
            (LARGE_HAND_CUT, game.largest_hand),
            (LONG_HAND_CUT_SHORT, max(map(len, case.hands))),
        ):
            rooms = range(SMALLEST_ROOM, min(size, case.dealt))
            yield from (Mistake(name, str(room)) for room in reversed(rooms))
        for ending in ("1", "2", "1/paid", "2/paid") if game.largest_hand >= SMALLEST_ROOM else ():
            yield Mistake(FULL_HAND_SEEMS_EMPTY, f"{game.largest_hand}/{ending}")
        loops = [one.case.expected["loop"] for one in self.sample if one.case.loops and not one.answer.mishap]
        if grade == "timed-out" and loops:
            yield Mistake(FORGETS, str(max(loop["period_tricks"] for loop in loops)))


def _likely_tables(right: dict[Card, int]) -> Iterator[dict[Card, int]]:
    """In another order, all shifted, all alike, and each card's own rank with the ace high or low."""
    for order in islice(permutations(right.values()), MOST_ORDERS_OF_DEMANDS):
        yield dict(zip(right, order, strict=True))
    yield from ({card: demand + shift for card, demand in right.items()} for shift in (1, -1))
    yield from (dict.fromkeys(right, demand) for demand in right.values())
    yield from ({card: card for card in right}, {card: card % 13 or 13 for card in right})


def _course(game: Simulation) -> tuple[object, ...]:
    return game.status, game.cards, game.tricks, game.winner, game.last_ending, game.hands
