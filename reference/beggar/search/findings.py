"""What a search and a hunt both show: their progress, and their games, each played a second time."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, Literal

from beggar.errors import InputError
from beggar.jobs.job import Summary
from beggar.jobs.running import Run
from beggar.limits import LARGEST_EXACT_IN_JSON, MOST_DEALS
from beggar.notation.alphabets import hands_of
from beggar.oracle import Oracle
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.wording import counted

Replayer = Literal["specification"]

GAMES_AN_ORACLE = 10
"""So many games share one oracle's allowance of work. It is enough for any games of one deck."""


@dataclass(frozen=True, repr=False)
class Snapshot:
    """How far a search or a hunt has got. Its games have not yet been replayed."""

    deals: int

    done: float | None
    """The share of the deals or of the time that is used, or None if neither is limited."""

    longest: list[Outcome]
    loops: list[Outcome]
    indexes: dict[str, int]

    expected_cards: int | None = None
    """In a hunt, the length that its best game is likely to have at the end, once that can be told."""

    def __repr__(self) -> str:
        return f"<Snapshot after {counted(self.deals, 'deal')}>"


Watcher = Callable[[Snapshot], object]


def watching(
    run: Run[Any], watch: Watcher | None, expected_cards: Callable[[], int | None] = lambda: None
) -> Callable[[], None]:
    """A function that shows the watcher how the run stands."""
    if watch is not None and not callable(watch):
        raise InputError(f"`watch=` takes a function, not {watch!r:.40}")
    job = run.job
    limited = job.stop < MOST_DEALS or run.seconds < inf

    def show() -> None:
        if watch:
            deals = run.summary.deals
            done = min(1.0, max(deals / (job.stop - job.start), run.seconds_used / run.seconds))
            watch(Snapshot(deals, done if limited else None, *_games(run.summary), expected_cards()))

    return show


@dataclass(frozen=True, repr=False)
class Findings:
    """The part of a report that a search and a hunt share."""

    deals: int
    """How many were played, those in the checkpoint included."""

    complete: bool
    """False if time ran out, or the run was interrupted."""

    interrupted: bool

    seed: int | None
    """None where the deals were taken in order."""

    next_index: int
    loop_count: int

    longest: list[Outcome]
    """The longest finished games, longest first."""

    loops: list[Outcome]
    """The first loops that were met, up to a thousand."""

    indexes: dict[str, int]
    """The index of each listed deal."""

    replayed_on: dict[str, Replayer | None]
    """What confirmed each listed deal's outcome. None if its game is too long, or Ctrl-C came first."""

    deals_per_second: float

    def as_json(self) -> dict[str, Any]:
        """An index or a seed past 2^53 is a string, since many readers of JSON would round the number."""
        return vars(self) | {
            "seed": self.seed and _exact(self.seed),
            "next_index": _exact(self.next_index),
            "longest": [outcome.as_json() for outcome in self.longest],
            "loops": [outcome.as_json() for outcome in self.loops],
            "indexes": {deal: _exact(index) for deal, index in self.indexes.items()},
        }

    def __repr__(self) -> str:
        longest = f"longest {counted(self.longest[0].cards, 'card')}, " if self.longest else ""
        found = f"{longest}{counted(self.loop_count, 'loop')}"
        return f"<{type(self).__name__} of {counted(self.deals, 'deal')}: {found}>"


def findings(run: Run[Any]) -> Findings:
    job, summary = run.job, run.summary
    longest, loops, indexes = _games(summary)
    replayed_on: dict[str, Replayer | None] = dict.fromkeys(indexes)
    interrupted = run.interrupted
    try:
        for number, outcome in enumerate(longest + loops):
            if number % GAMES_AN_ORACLE == 0:
                oracle = Oracle(job.source.rule_set, job.max_cards)
            replayed_on[outcome.deal] = _replay(outcome, oracle)
    except KeyboardInterrupt:
        interrupted = True
    return Findings(
        deals=summary.deals,
        complete=run.complete,
        interrupted=interrupted,
        seed=job.source.seed,
        next_index=job.start + summary.deals,
        loop_count=summary.loop_count,
        longest=longest,
        loops=loops,
        indexes=indexes,
        replayed_on=replayed_on,
        deals_per_second=run.deals_per_second,
    )


def _games(summary: Summary) -> tuple[list[Outcome], list[Outcome], dict[str, int]]:
    """The longest games, the loops and their indexes. A deal that came up twice is given once."""
    longest: list[Outcome] = []
    loops: list[Outcome] = []
    indexes: dict[str, int] = {}
    for index, outcome, _ in summary.longest + summary.loops:
        if outcome.deal not in indexes:
            indexes[outcome.deal] = index
            (loops if outcome.loop else longest).append(outcome)
    return longest, loops, indexes


def _replay(listed: Outcome, oracle: Oracle) -> Replayer | None:
    if oracle.rule_set.choices:
        return "specification"  # Nothing else plays such games, so there is no second opinion to ask.
    outcome = oracle.on_specification(Position(hands_of(listed.deal)))
    if outcome is None:
        return None
    if Outcome.of(listed.deal, outcome) != listed:
        raise AssertionError(f"the search and the specification disagree on {listed.deal}")
    return "specification"


def _exact(number: int) -> int | str:
    return str(number) if number > LARGEST_EXACT_IN_JSON else number
