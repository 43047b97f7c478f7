"""What a check found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from beggar.conformance.results import Fields, Grade, Result, flattened
from beggar.conformance.suites.replies import LOOP_FIELDS
from beggar.deviations import Mistake

GRADES: tuple[Grade, ...] = ("passed", "wrong", "crashed", "timed-out", "malformed", "skipped")
VERSION = 1

FEWEST_ANSWERS_TO_DIAGNOSE = 8
"""Many different mistakes would explain fewer."""

INCONCLUSIVE = (
    "Nothing was shown: no count or winner was compared, and every case has the same status."
    " Report cards, tricks or winner."
)


@dataclass(frozen=True, repr=False)
class Failure:
    """The smallest case that a program fails, with both answers and the correct game."""

    name: str

    deal: str
    """In a game with choices, the whole log."""

    input: str
    """As the program got it."""

    result: Grade
    expected: Fields

    actual: Fields | None
    """None if the program gave no answer that could be read. `detail` then says why."""

    differences: list[str]
    detail: str
    stderr: str

    trace: list[str]
    """The correct play."""

    first_wrong_trick: Fields | None
    """Its `trick`, and the `expected` and `actual` hands after it, if the program reports them."""

    rerun_deals: list[str]
    """The `deals=` that bring the failure back: this one, after any that must come first.
    Empty if it takes the whole check."""

    def __repr__(self) -> str:
        return f"<Failure {self.deal:.60}: {self.result}>"


@dataclass(frozen=True, repr=False)
class Cause:
    """One mistake of a program, and how to put it right."""

    name: str

    setting: str
    """Which variant it is, or what was learned from the answers. Often empty."""

    does: str
    fix: str

    def __str__(self) -> str:
        """As `accept=` and `deviations=` take it."""
        return str(Mistake(self.name, self.setting))

    def __repr__(self) -> str:
        return f"<Cause {self}>"


@dataclass(frozen=True, repr=False, kw_only=True)
class Report:
    """What `check` found. It is true only if the program passed."""

    smallest: Failure | None = None

    error: str | None = None
    """Why the program could not be asked at all."""

    causes: list[Cause] = field(default_factory=list)
    """The mistakes that predict its answers. Empty if the cause is unknown."""

    hints: list[str] = field(default_factory=list)
    """Options that would suit the program better, or what the failing deals have in common."""

    notes: list[str] = field(default_factory=list)
    """What one must know to read the verdict rightly."""

    accepted: list[str] = field(default_factory=list)
    wrong_fields: list[str] = field(default_factory=list)

    compared: Sequence[str] = ()
    """The fields of a full answer."""

    results: list[Result] = field(default_factory=list)
    """One for each case. The deals that were tried while shrinking are not among them."""

    rerun: str | None = None
    """The command that brings the smallest failure back."""

    @property
    def passed(self) -> bool:
        return not (self.smallest or self.problem)

    @property
    def problem(self) -> str:
        """Why the check fails although no case does. Usually empty."""
        return self.error or (INCONCLUSIVE if self.inconclusive else "")

    def __bool__(self) -> bool:
        """So that `assert beggar.check(...)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        causes = f", {', '.join(self.diagnosis)}" if self.causes else ""
        verdict = "passed" if self.passed else "failed"
        return f"<Report {verdict}: {self.counts['passed']:,} of {len(self.results):,} cases right{causes}>"

    @property
    def diagnosis(self) -> list[str]:
        """The names of the causes."""
        return [cause.name for cause in self.causes]

    @property
    def counts(self) -> dict[Grade, int]:
        counts = Counter(result.grade for result in self.results)
        return {grade: counts[grade] for grade in GRADES}

    @property
    def deals(self) -> int:
        return len(self.results) - self.counts["skipped"]

    @cached_property
    def inconclusive(self) -> bool:
        """Whether nothing was wrong only because nothing was shown: a constant reply would have done."""
        passed = [result for result in self.results if result.grade == "passed"]
        shows_play = any(
            name not in ("deal", "status", "loop") and value not in (None, [])
            for result in passed
            for name, value in flattened(result.answer.fields).items()
        )
        statuses = {result.case.expected["status"] for result in passed}
        return not (self.smallest or self.error or shows_play or len(statuses) > 1)

    @cached_property
    def _given_and_missed(self) -> tuple[set[str], set[str]]:
        given: set[str] = set()
        missed: set[str] = set()
        for case, answer, _ in (result for result in self.results if result.answer.fields):
            given.update(fields := flattened(answer.fields))
            missed.update(
                name for name, value in flattened(case.expected).items() if value and name not in fields
            )
        return given, missed

    @property
    def _fields(self) -> list[str]:
        given = self._given_and_missed[0]
        return [*self.compared, *(LOOP_FIELDS if given.intersection(LOOP_FIELDS) else ())] if given else []

    @property
    def checked(self) -> list[str]:
        """The fields that the program gave, and that were therefore compared."""
        return [name for name in (*self.compared, "after_tricks") if name in self._given_and_missed[0]]

    @property
    def unchecked(self) -> list[str]:
        """The fields that it never gave."""
        return [name for name in self._fields if name not in self._given_and_missed[0]]

    @property
    def partly_checked(self) -> list[str]:
        """The fields that it gave for some deals only, although they were not null."""
        return [name for name in self._fields if name in set.intersection(*self._given_and_missed)]

    def as_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "passed": self.passed,
            "inconclusive": self.inconclusive,
            "error": self.error,
            "deals": self.deals,
            "counts": self.counts,
            "smallest": self.smallest and asdict(self.smallest),
            "diagnosis": self.diagnosis,
            "causes": list(map(asdict, self.causes)),
            "hints": self.hints,
            "notes": self.notes,
            "accepted": self.accepted,
            "checked": self.checked,
            "wrong_fields": self.wrong_fields,
            "unchecked": self.unchecked,
            "partly_checked": self.partly_checked,
            "rerun": self.rerun,
        }
