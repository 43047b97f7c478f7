"""A report, for people."""

from collections.abc import Iterator
from itertools import groupby

from beggar.outcome import Outcome
from beggar.search.findings import Findings
from beggar.search.report import CONFIDENCE, Distribution, Report
from beggar.wording import counted, length


def report_lines(report: Report, top: int) -> Iterator[str]:
    yield extent_line(report)
    if not report.complete:
        yield f"{'Interrupted' if report.interrupted else 'Time ran out'} before deal {report.next_index:,}."
    yield ""
    for player, (wins, rate) in enumerate(zip(report.wins, report.win_rates, strict=True), 1):
        interval = f"  ({CONFIDENCE:.0%} interval {rate.low:.3%} to {rate.high:.3%})"
        yield f"Player {player} wins  {wins:,}  {rate.rate:.3%}{interval if rate.low < rate.high else ''}"
    yield f"Loops          {report.loop_count:,}"
    if report.unfinished:
        yield f"Unfinished     {report.unfinished:,}"
    if sum(report.wins):
        yield f"Cards          {_lengths(report.cards)}"
        yield f"Tricks         {_lengths(report.tricks)}"
    if report.cards.half_life and report.tricks.half_life:
        yield f"Half-life      {report.cards.half_life:,.1f} cards, {report.tricks.half_life:,.1f} tricks"
    yield from listed_lines(report, top)


def extent_line(report: Findings) -> str:
    which = "in order" if report.seed is None else f"from seed {report.seed}"
    rate = f", at {report.deals_per_second:,.0f} a second" if report.deals_per_second else ""
    return f"{counted(report.deals, 'deal')} {which}{rate}."


def listed_lines(report: Findings, top: int) -> Iterator[str]:
    for title, outcomes in (("Longest games", report.longest), ("Loops", report.loops[:top])):
        for replayer, games in groupby(outcomes, lambda outcome: report.replayed_on[outcome.deal]):
            yield f"\n{title}, {f'replayed on the {replayer}' if replayer else 'not replayed'}:"
            yield from (f"  {game_line(outcome, report.indexes[outcome.deal])}" for outcome in games)
    if 0 < top < len(report.loops):
        yield f"  and {len(report.loops) - top:,} more, which --json lists"


def game_line(outcome: Outcome, index: int) -> str:
    loop = outcome.loop
    size = (
        f"period {length(loop.period_cards, loop.period_tricks)}"
        if loop
        else length(outcome.cards, outcome.tricks)
    )
    return f"{outcome.deal}  {size}  (index {index})"


def _lengths(lengths: Distribution) -> str:
    deviation = lengths.standard_deviation
    return f"mean {lengths.mean:,.2f}, standard deviation {deviation:,.2f}, most {lengths.max:,}"
