"""Counts the wins and the lengths of finished games."""

import numpy as np
from numpy.typing import NDArray

from beggar.engine import Results
from beggar.engine.compiling import kernel
from beggar.search.summary import Lengths, SearchSummary

BINS = 1 << 14
"""The most that a histogram has. The last also holds everything longer."""


class Tally:
    """Games of fewer than `BINS` cards are only counted by length, and are summed at the end."""

    def __init__(self, players: int, bin_bits: int) -> None:
        self._bin_bits = bin_bits
        self._wins = np.zeros(players, np.int64)
        self._counts = np.zeros((2, BINS), np.int64)
        self._long: list[tuple[int, int]] = []

    def add(self, results: Results) -> None:
        self._wins += [np.count_nonzero(results.winner == seat + 1) for seat in range(len(self._wins))]
        if count(results.cards, results.tricks, results.winner, self._counts):
            long = (results.cards >= BINS) & (results.winner > 0)
            self._long += zip(results.cards[long].tolist(), results.tricks[long].tolist(), strict=True)

    def summary(self) -> SearchSummary:
        return SearchSummary(wins=self._wins.tolist(), cards=self._lengths(0), tricks=self._lengths(1))

    def _lengths(self, which: int) -> Lengths:
        short, long = np.flatnonzero(self._counts[which]), [game[which] for game in self._long]
        lengths = np.array([*short.tolist(), *long], object)
        games = np.array([*self._counts[which, short].tolist(), *[1] * len(long)], object)
        bins = np.minimum(lengths.astype(np.int64) >> self._bin_bits, BINS - 1)
        histogram = np.bincount(bins, games.astype(float)).astype(np.int64).tolist()
        # Python's own integers hold the sums, as those of the squares can pass 64 bits.
        return Lengths(int(games @ lengths), int(games @ lengths**2), lengths.max(initial=0), histogram)


@kernel
def count(
    cards: NDArray[np.int64], tricks: NDArray[np.int64], winners: NDArray[np.uint8], counts: NDArray[np.int64]
) -> int:
    """Count the finished games by cards and by tricks. Gives how many were too long for that."""
    too_long = 0
    for game in range(len(cards)):
        if winners[game]:
            if cards[game] < BINS:
                # No game has more tricks than cards. The masks show the compiler that no index is negative.
                counts[0, cards[game] & (BINS - 1)] += 1
                counts[1, tricks[game] & (BINS - 1)] += 1
            else:
                too_long += 1
    return too_long
