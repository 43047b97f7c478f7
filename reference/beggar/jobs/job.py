"""What a long run is: a range of numbered deals, and a way to sum up any stretch of them.

Summaries hold whole numbers, and ties go to the earlier deal. So the result is the same however the
range is cut into tasks, and whoever plays them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from beggar.dealing.sources import Source
from beggar.engine import Results
from beggar.engine.dispatch import Columns
from beggar.engine.results import LOOP
from beggar.limits import Number, whole_number
from beggar.notation import write_deal
from beggar.outcome import Outcome
from beggar.rule_sets.tables import as_table
from beggar_spec.outcome import Loop
from beggar_spec.rule_sets import CLASSIC

MOST_LISTED = 1000
"""Of the longest games, and of the loops. Every loop is counted."""

LONGEST_GAME = 10**9
"""The largest budget of cards."""

FIRST_RULES = ("demands", "direction", "debt_passes", "reach", "patterns", "burn", "back_in")
"""The rules that every checkpoint names. It names any other only where that differs from the classic game."""


class Find(NamedTuple):
    """A game worth listing."""

    number: int
    """The index of the deal that led to it."""

    outcome: Outcome

    ending: str | None = None
    """If given, only the longest of the games with this ending is listed."""


class Wanted(NamedTuple):
    """What the lists still have room for. It spares a task from listing games that would be dropped."""

    longer_than: int = 0
    loops: int = MOST_LISTED


@dataclass(frozen=True)
class Summary:
    """What a stretch of deals adds up to. Each kind of job adds figures of its own."""

    deals: int = 0
    loop_count: int = 0
    longest: list[Find] = field(default_factory=list)
    loops: list[Find] = field(default_factory=list)

    def followed_by(self, other: Self, top: int) -> Self:
        """Figures are added, and lists are joined and cut to length."""
        both = type(self)(**{name: value + getattr(other, name) for name, value in vars(self).items()})
        return replace(both, longest=ranked(both.longest, top), loops=both.loops[:MOST_LISTED])

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        finds: dict[str, Any] = {
            name: [_find(*find) for find in saved[name]] for name in ("longest", "loops")
        }
        return cls(**saved | finds)


Summed = TypeVar("Summed", bound=Summary)


@dataclass(frozen=True)
class Job(ABC, Generic[Summed]):
    """Everything that decides a result."""

    name: ClassVar[str]
    summary_type: ClassVar[type[Summed]]

    source: Source
    start: int
    stop: int
    top: int
    max_cards: int

    @abstractmethod
    def load(self) -> None:
        """Compile all that `play` may need, so that this uses none of a time limit."""

    @abstractmethod
    def play(self, start: int, stop: int, wanted: Wanted) -> Summed:
        """Deal, play and sum up these deals."""

    def identity(self) -> dict[str, Any]:
        """Jobs that agree in this have the same result."""
        table, classic = as_table(self.source.rule_set), as_table(CLASSIC)
        rules = table.keys() - {"name", "summary", "deck"}
        return {
            "rules": {key: table[key] for key in rules if key in FIRST_RULES or table[key] != classic[key]},
            "deck": sorted(self.source.rule_set.deck),
            "number of players": self.source.players,
            "seed": self.source.seed,
            "range of deals": [self.start, self.stop],
            "number of games listed": self.top,
            "budget of cards": self.max_cards,
        }

    def wanted(self, summary: Summary, earlier: Wanted) -> Wanted:
        """What a later deal must be to join these lists, where deals before them left `earlier` wanted."""
        longer_than = earlier.longer_than
        if len(summary.longest) == self.top:
            longer_than = max(longer_than, summary.longest[-1].outcome.cards if self.top else LONGEST_GAME)
        return Wanted(longer_than, earlier.loops - len(summary.loops))

    def finds(self, first: int, columns: Columns, results: Results, numbers: NDArray[np.intp]) -> list[Find]:
        """These games of a block whose first deal has the index `first`."""
        finds = []
        for number in numbers.tolist():
            deal = write_deal(self.source.hands(columns, number), self.source.rule_set)
            finds.append(Find(first + number, Outcome.of(deal, results.outcome(number))))
        return finds

    def loops(self, first: int, columns: Columns, results: Results, wanted: Wanted) -> tuple[int, list[Find]]:
        """How many games of a block loop, and those of them that are wanted."""
        looping = np.flatnonzero(results.status_code == LOOP)
        return len(looping), self.finds(first, columns, results, looping[: wanted.loops])


def listed_count(top: Number) -> int:
    return whole_number(top, "the number of games listed", most=MOST_LISTED)


def ranked(finds: list[Find], top: int) -> list[Find]:
    best: dict[object, Find] = {}
    for find in sorted(finds, key=lambda find: (-find.outcome.cards, find.number)):
        best.setdefault(find.ending or find.number, find)
    return list(best.values())[:top]


def _find(number: int, outcome: dict[str, Any], ending: str | None = None) -> Find:
    loop = outcome.pop("loop")
    return Find(number, Outcome(**outcome, loop=loop and Loop(**loop)), ending)
