"""A hunt's result, and what a longer hunt would find."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from beggar.dealing.enumeration import arrangement_count
from beggar.hunting.job import HuntJob, HuntSummary
from beggar.hunting.starts import SMALL_DECK
from beggar.jobs.running import Run
from beggar.search.describing import extent_line, listed_lines
from beggar.search.findings import Findings, findings
from beggar.wording import counted

FEWEST_EXTENDED = 1000
"""With fewer long games than this, their lengths do not tell how fast longer ones thin out."""

DEALS_A_GAME = 20
"""Roughly how many even deals run into one long game and are almost as long as the longest of them."""

PERIODS = {"hour": 3600, "day": 86_400, "year": 365 * 86_400}


@dataclass(frozen=True, repr=False)
class HuntReport(Findings):
    """What a hunt found: long games of even deals, no two of which run into one another, and any loops."""

    extended: int
    """How many games were long enough to be played backward."""

    expected_cards: int | None
    """Half of all hunts of this many deals find a longer game than this. None for a tiny hunt or deck."""

    outlook: dict[str, int]
    """The same for a hunt of an `hour`, a `day` and a `year`, at this one's speed."""


def report(run: Run[HuntSummary], job: HuntJob) -> HuntReport:
    summary, rate = run.summary, run.deals_per_second
    outlook = {period: expected_cards(job, summary, rate * seconds) for period, seconds in PERIODS.items()}
    return HuntReport(
        **vars(findings(run)),
        extended=summary.extended,
        expected_cards=expected_cards(job, summary, summary.deals),
        outlook={period: cards for period, cards in outlook.items() if cards},
    )


def expected_cards(job: HuntJob, summary: HuntSummary, deals: float) -> int | None:
    """The median of the best game in so many deals, to the nearest ten cards.

    A long game goes on past the threshold for an exponential length, and back from its start for
    another. So its whole excess is above x times their mean with the chance (1 + x) * exp(-x).
    """
    all_deals = arrangement_count(job.source.deck)
    if summary.extended < FEWEST_EXTENDED or not deals or all_deals <= SMALL_DECK:
        return None
    share = summary.extended / summary.deals
    odds = max(0.0, log(deals * share / log(2)))
    means = odds
    for _ in range(20):
        means = odds + log(1 + means)
    # No hunt does better than the longest of all the deck's unrelated games.
    means = min(means, max(0.0, log(all_deals / DEALS_A_GAME * share / log(2))))
    return int(round(job.threshold + means * summary.excess / summary.extended, -1))


def report_lines(report: HuntReport, top: int) -> Iterator[str]:
    yield extent_line(report)
    if report.interrupted:
        yield f"Interrupted before deal {report.next_index:,}."
    extended, loops = counted(report.extended, "long game"), counted(report.loop_count, "loop")
    yield f"Played {extended} backward, and met {loops}."
    if report.expected_cards:
        yield f"A hunt of this size typically finds about {report.expected_cards:,} cards."
    if report.outlook:
        periods = ", ".join(f"{cards:,} in one {period}" for period, cards in report.outlook.items())
        yield f"At this speed, expect about {periods}."
    yield from listed_lines(report, top)
