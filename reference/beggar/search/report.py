"""A search's result, with its statistics."""

from dataclasses import dataclass
from math import log, log1p, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from beggar.jobs.running import Run
from beggar.search.findings import Findings, findings
from beggar.search.summary import Lengths, SearchSummary

CONFIDENCE = 0.95

TAIL = 0.1
"""The share of finished games, the longest, from which the half-life is measured."""

FEWEST_IN_TAIL = 10

UNCUT_HALF_LIVES = 8
"""Where the budget cuts games off sooner than this into the tail, the tail is not the game's own."""


class Distribution(NamedTuple):
    """The lengths of finished games, in cards or in tricks."""

    total: int
    mean: float | None
    standard_deviation: float | None
    max: int
    bin_width: int

    histogram: list[int]
    """Entry n counts the lengths from `n * bin_width`."""

    half_life: float | None = None
    """Half of the games that have already lasted long end within this much more play."""

    def __repr__(self) -> str:
        if self.mean is None:
            return "<Distribution of no games>"
        return f"<Distribution: mean {self.mean:,.2f}, most {self.max:,}>"


class WinRate(NamedTuple):
    """A share of all deals, and its Wilson interval. Where no deal is left to chance, the three are equal."""

    rate: float
    low: float
    high: float


@dataclass(frozen=True, repr=False)
class Report(Findings):
    """What a search found: exact counts, the lengths of finished games, the longest games and the loops."""

    wins: list[int]
    """For each player."""

    win_rates: list[WinRate]

    unfinished: int
    """How many games passed the budget of cards."""

    cards: Distribution
    tricks: Distribution

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "win_rates": [rate._asdict() for rate in self.win_rates],
            "cards": self.cards._asdict(),
            "tricks": self.tricks._asdict(),
        }


def report(run: Run[SearchSummary], bin_width: int) -> Report:
    source, summary = run.job.source, run.summary
    wins = summary.wins or [0] * source.players
    exact = source.seed is None and not source.rule_set.choices
    unfinished = summary.deals - sum(wins) - summary.loop_count
    cards, tricks = (_distribution(lengths, bin_width) for lengths in (summary.cards, summary.tricks))
    if unfinished and cards.half_life:
        uncut = run.job.max_cards - tail_start(cards.histogram) * bin_width
        if uncut < UNCUT_HALF_LIVES * cards.half_life:
            cards, tricks = cards._replace(half_life=None), tricks._replace(half_life=None)
    return Report(
        **vars(findings(run)),
        wins=wins,
        win_rates=[win_rate(count, summary.deals, exact) for count in wins],
        unfinished=unfinished,
        cards=cards,
        tricks=tricks,
    )


def win_rate(wins: int, deals: int, exact: bool) -> WinRate:
    if not deals:
        return WinRate(0.0, 0.0, 1.0)
    rate = wins / deals
    if exact:
        return WinRate(rate, rate, rate)
    spread = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / deals
    centre, radius = rate + spread / 2, sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    return WinRate(
        rate, max(0.0, (centre - radius) / (1 + spread)), min(1.0, (centre + radius) / (1 + spread))
    )


def tail_start(histogram: list[int]) -> int:
    """The bin in which the longest games begin."""
    return int(np.searchsorted(np.cumsum(histogram), (1 - TAIL) * sum(histogram)))


def half_life(histogram: list[int]) -> float | None:
    """In bins: the maximum-likelihood estimate, if the counts in the tail fall by a constant ratio."""
    tail = histogram[tail_start(histogram) :]
    beyond = sum(bins * games for bins, games in enumerate(tail))
    return log(2) / log1p(sum(tail) / beyond) if beyond and sum(tail) >= FEWEST_IN_TAIL else None


def _distribution(lengths: Lengths, bin_width: int) -> Distribution:
    games, bins = sum(lengths.histogram), half_life(lengths.histogram)
    mean = lengths.total / games if games else None
    deviation = sqrt(games * lengths.squares - lengths.total**2) / games if games else None
    return Distribution(
        lengths.total, mean, deviation, lengths.most, bin_width, lengths.histogram, bins and bins * bin_width
    )
