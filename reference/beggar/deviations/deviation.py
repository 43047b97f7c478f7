"""What a deviation is, and the list that the other modules here add theirs to."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from beggar.deviations.simulation import Simulation

Change = TypeVar("Change", bound=type[Simulation])

Misreport = Callable[[Simulation, int, str], int]
"""From a game, the value of one field so far and a setting, the value that the program reports."""


class Learned(NamedTuple):
    """A setting that a diagnosis reads from a program's answers, such as a number."""

    pattern: str
    example: str
    describe: Callable[[str], str]


@dataclass
class Deviation:
    name: str
    does: str
    fix: str

    variants: Mapping[str, str]
    """Each setting, with a sentence that says how it differs from the plain form."""

    learned: Learned | None
    needs_setting: bool

    misreports: Mapping[str, Misreport]
    """How the answer differs for the same play, by field."""

    change: type[Simulation] | None = None
    """How the play differs."""

    def __call__(self, change: Change) -> Change:
        self.change = change
        return change

    @property
    def playable(self) -> bool:
        return bool(self.change or self.misreports)

    @property
    def settings(self) -> list[str]:
        """All that are not learned, the likeliest first."""
        return [*([] if self.needs_setting else [""]), *self.variants]

    def allows(self, setting: str) -> bool:
        return setting in self.settings or bool(self.learned and re.fullmatch(self.learned.pattern, setting))


DEVIATIONS: dict[str, Deviation] = {}


class Mistake(NamedTuple):
    """A deviation with its setting, written `name` or `name=setting`."""

    name: str
    setting: str = ""

    def __str__(self) -> str:
        return f"{self.name}={self.setting}" if self.setting else self.name

    @property
    def deviation(self) -> Deviation:
        return DEVIATIONS[self.name]

    @property
    def does(self) -> str:
        deviation = self.deviation
        if self.setting in deviation.variants:
            return f"{deviation.does} {deviation.variants[self.setting]}"
        if self.setting and deviation.learned:
            return f"{deviation.does} {deviation.learned.describe(self.setting)}"
        return deviation.does


def deviation(
    name: str,
    does: str,
    fix: str,
    variants: Mapping[str, str] | None = None,
    *,
    learned: Learned | None = None,
    needs_setting: bool = False,
    misreports: Mapping[str, Misreport] | None = None,
) -> Deviation:
    """Adds one to the list. If it changes the play, it decorates the class that says how."""
    DEVIATIONS[name] = Deviation(name, does, fix, variants or {}, learned, needs_setting, misreports or {})
    return DEVIATIONS[name]
