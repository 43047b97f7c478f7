"""A case, a program's answer to it, and the grade that the answer gets."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from beggar.errors import InputError
from beggar_spec.choices.table import Action
from beggar_spec.state import Hands

Item = TypeVar("Item")
Fields = dict[str, Any]
Mishap = Literal["crashed", "timed-out", "malformed"]
Grade = Literal["passed", "wrong", "skipped"] | Mishap

VERY_LONG = 20_000
"""A game of more cards than this tests a program's memory and speed as much as its rules."""


class UnusableError(InputError):
    """The program cannot be asked at all, by its own fault. It fails."""


class Draft(NamedTuple):
    """A case that has not been played yet."""

    name: str
    hands: Hands
    actions: tuple[Action, ...] = ()


class Case(NamedTuple):
    name: str

    text: str
    """The deal in dashes or, in a game with choices, the log. No two cases have the same."""

    expected: Fields
    hands: Hands
    actions: tuple[Action, ...] = ()

    @property
    def dealt(self) -> int:
        return sum(map(len, self.hands))

    @property
    def size(self) -> tuple[int, ...]:
        """Fewer cards dealt, then a shorter game, then lower cards. Nobody can follow a very long game."""
        length = len(self.actions), self.loops, self.expected["cards"]
        return self.is_very_long, self.dealt, *length, sum(map(sum, self.hands))

    @property
    def loops(self) -> bool:
        return bool(self.expected.get("loop"))

    @property
    def is_very_long(self) -> bool:
        return bool(self.expected["cards"] > VERY_LONG)


class Answer(NamedTuple):
    fields: Fields
    """Empty after a mishap."""

    mishap: Mishap | None = None
    detail: str = ""
    stderr: str = ""

    seconds: float = 0.0
    """Where one process answers many cases, each has an equal share of its time."""

    run: Sequence[Case] = ()
    """All the cases that were put to the same process."""


class Result(NamedTuple):
    case: Case
    answer: Answer
    grade: Grade

    def __repr__(self) -> str:
        return f"<Result {self.case.name}: {self.grade}>"


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """No more than so many, evenly from first to last."""
    return items[:: -(-len(items) // most) or 1]


def differences(given: Fields, expected: Fields) -> list[str]:
    """Only what is given is compared."""
    return [name for name in expected if name in given and not _agrees(given[name], expected[name])]


def _agrees(given: object, expected: object) -> bool:
    if isinstance(given, dict):
        return isinstance(expected, dict) and not differences(given, expected)
    return given == expected


def flattened(fields: Fields) -> Fields:
    """With the fields of the loop beside the others."""
    return fields | (fields.get("loop") or {})
