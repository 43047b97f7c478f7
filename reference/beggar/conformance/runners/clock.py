"""How long to wait for an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from beggar.conformance.results import Case

PATIENT_SECONDS = 30.0

CARDS_A_SECOND = 2500
"""A program may be quick on short games, and as slow as this on long ones."""


@dataclass
class Clock:
    """Unless the user fixes the limit, it is generous until there is reason to expect a hang."""

    fixed: float | None = None
    expects_hang: bool = False

    slowest: float = 0.0
    """The longest that the program has taken over one batch of deals, all answered."""

    quickest: float = PATIENT_SECONDS

    @property
    def hurried(self) -> bool:
        return self.expects_hang and self.fixed is None

    def limit(self, cases: Sequence[Case]) -> float:
        if not self.hurried:
            return self.fixed or PATIENT_SECONDS
        longest: int = max(case.expected["cards"] for case in cases)
        return min(PATIENT_SECONDS, 2 + 2 * self.slowest + longest // CARDS_A_SECOND)

    def note(self, seconds: float) -> None:
        self.slowest, self.quickest = max(self.slowest, seconds), min(self.quickest, seconds)

    def for_foretold_hang(self, case: Case) -> "Clock":
        """No verdict rests on this limit, so it can be short."""
        return Clock(
            min(self.limit([case]), 0.2 + 3 * self.quickest + case.expected["cards"] / CARDS_A_SECOND)
        )
