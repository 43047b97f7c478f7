"""The statistics of a stretch of deals."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Self

from beggar.jobs.job import Summary


@dataclass(frozen=True)
class Lengths:
    """The cards, or the tricks, of finished games."""

    total: int = 0
    squares: int = 0
    most: int = 0
    histogram: list[int] = field(default_factory=list)

    def __add__(self, other: Self) -> "Lengths":
        histogram = _added(self.histogram, other.histogram)
        return Lengths(
            self.total + other.total, self.squares + other.squares, max(self.most, other.most), histogram
        )


@dataclass(frozen=True)
class SearchSummary(Summary):
    wins: list[int] = field(default_factory=list)
    cards: Lengths = Lengths()
    tricks: Lengths = Lengths()

    def followed_by(self, other: Self, top: int) -> Self:
        return replace(super().followed_by(other, top), wins=_added(self.wins, other.wins))

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return super().from_json(saved | {name: Lengths(**saved[name]) for name in ("cards", "tricks")})


def _added(first: list[int], second: list[int]) -> list[int]:
    return [one + other for one, other in zip_longest(first, second, fillvalue=0)]
