"""Joins pieces into loops of the whole deck: in every way if a loop takes few, and otherwise at random."""

from bisect import insort
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, product
from math import lcm
from operator import le, sub
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beggar.loops.cycles import Cycles, Deals, position_of, rows_of
from beggar.loops.pieces.listing import Piece
from beggar.loops.positions import Lead
from beggar_spec.state import Cards

AT_REST = (1, 0)
"""`J-`: the short hand between pieces, and the end of the long hand."""

MOST_JOINED = 3
"""With more pieces in a loop, there are too many ways to join them all."""

Counts = tuple[int, ...]
"""How many cards there are of each of the deck's demands."""


class Timing(NamedTuple):
    """All that a piece brings to the period of a loop."""

    phases: int
    tricks: int


class Joiner:
    def __init__(self, deck: NDArray[np.int64], random: np.random.Generator) -> None:
        self.demands, self.random = np.flatnonzero(deck).tolist(), random
        self.pieces_in_a_loop = int(deck[1]) - 1
        self.cards = without(tuple(deck[self.demands].tolist()), self._counts(AT_REST + AT_REST[1:]))
        """What the pieces of a loop must add up to, with their jacks."""

        self._kept: dict[Counts, deque[Cards]] = defaultdict(lambda: deque(maxlen=64))
        self._most_tricks: dict[Counts, int] = {}
        self._untried: list[tuple[int, Cards]] = []

    def keep_pieces_of(self, cycles: Cycles) -> None:
        for cycle in cycles[(cycles["deal"] == 1).sum(axis=1) == 2]:
            long, short = position_of(cycle["deal"])
            if short == long[-2:] == AT_REST:
                self.keep(long[:-1], int(cycle["tricks"]))

    def keep(self, piece: Cards, tricks: int) -> None:
        """Keep a piece, given with its jack, to be joined at random."""
        counts = self._counts(piece)
        self._kept[counts].append(piece)
        if tricks > self._most_tricks.get(counts, 0):
            self._most_tricks[counts] = tricks
            insort(self._untried, (tricks, piece))

    def at_random(self, tries: int) -> Deals:
        """Each try builds around one kept piece: the longest that is untried, or else any."""
        kept, loops = self._kept, []
        for _ in range(tries if kept and self.pieces_in_a_loop > 1 else 0):
            first = self._untried.pop()[1] if self._untried else self._pick(kept[self._pick(list(kept))])
            left = without(self.cards, self._counts(first))
            for others in self._completions(left, self.pieces_in_a_loop - 1, kept):
                loops.append(loop_of([first, *(self._pick(kept[counts]) for counts in others)]))
        return rows_of(loops)

    def longest_first(self, newest: list[Piece], pieces: list[Piece]) -> Iterator[tuple[int, Lead]]:
        """A position of each loop that holds one of the newest pieces, and the tricks in which it returns.

        It returns sooner if it can do so with its pieces in one another's places. Some loops are given twice.
        """
        first, others = self._filed(newest), self._filed(pieces)
        choices = [
            (period(timing for timing, _ in choice), [alike for _, alike in choice])
            for counts in first
            for rest in self._completions(without(self.cards, counts), self.pieces_in_a_loop - 1, others)
            for choice in product(first[counts].items(), *(others[each].items() for each in rest))
        ]
        for tricks, choice in sorted(choices, key=lambda choice: -choice[0]):
            for leading, *following in product(*choice):
                for phases in product(leading.phases[:1], *(piece.phases for piece in following)):
                    yield tricks, loop_of((*phase, 1) for phase in phases)

    def _filed(self, pieces: list[Piece]) -> dict[Counts, dict[Timing, list[Piece]]]:
        filed: dict[Counts, dict[Timing, list[Piece]]] = defaultdict(lambda: defaultdict(list))
        for piece in pieces:
            filed[self._counts((*piece.phases[0], 1))][Timing(len(piece.phases), piece.tricks)].append(piece)
        return filed

    def _completions(self, left: Counts, pieces: int, known: Collection[Counts]) -> Iterator[list[Counts]]:
        """Ways to share just these cards among pieces: the last two in every way, any others at random."""
        if pieces == 0 and not any(left):
            yield []
        elif pieces == 1 and left in known:
            yield [left]
        elif pieces > 1 and (fitting := dict.fromkeys(each for each in known if all(map(le, each, left)))):
            for counts in fitting if pieces < MOST_JOINED else [self._pick(list(fitting))]:
                for others in self._completions(without(left, counts), pieces - 1, fitting):
                    yield [counts, *others]

    def _counts(self, cards: Cards) -> Counts:
        return tuple(map(cards.count, self.demands))

    def _pick(self, items: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
        return items[int(self.random.integers(len(items)))]


def loop_of(pieces: Iterable[Cards]) -> Lead:
    """Each piece comes with its jack."""
    return (*chain(*pieces), *AT_REST[1:]), AT_REST


def without(cards: Counts, used: Counts) -> Counts:
    return tuple(map(sub, cards, used))


def period(timings: Iterable[Timing]) -> int:
    """Each piece has one passage in a lap, and the laps go on until all are in their first phases again."""
    phases, tricks = zip(*timings, strict=True)
    return int(sum(lcm(*phases) // count * total for count, total in zip(phases, tricks, strict=True)))
