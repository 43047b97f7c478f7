"""What a deviation is, and the list that the other modules here add theirs to."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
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
    is_optional: bool = False


@dataclass
class Deviation:
    """Making one adds it to the list. If it changes the play, it decorates the class that says how."""

    name: str
    does: str
    fix: str

    variants: Mapping[str, str] = field(default_factory=dict)
    """Each setting, with a sentence that says how it differs from the plain form."""

    _: KW_ONLY
    learned: Learned | None = None
    needs_setting: bool = False

    misreports: Mapping[str, Misreport] = field(default_factory=dict)
    """How the answer differs for the same play, by field."""

    change: type[Simulation] | None = None
    """How the play differs."""

    def __post_init__(self) -> None:
        DEVIATIONS[self.name] = self

    def __call__(self, change: Change) -> Change:
        self.change = change
        return change

    @property
    def playable(self) -> bool:
        return bool(self.change or self.misreports)

    @property
    def settings(self) -> list[str]:
        """All that are not learned, the likeliest first."""
        has_plain_form = self.learned.is_optional if self.learned else not self.needs_setting
        return [*([""] if has_plain_form else []), *self.variants]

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
