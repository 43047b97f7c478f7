"""What every suite can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from beggar.conformance.cases import Effort
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.results import Answer, Case, Draft, Fields, Result, differences, flattened
from beggar.conformance.suites.replies import LOOP_FIELDS, NAME_THE_PLAYERS, ReplyReader
from beggar.errors import InputError


@dataclass
class Suite(ABC):
    shape: Shape
    patterns: Sequence[str]
    winners: Sequence[str]
    required: Sequence[str]
    notation: str | None = None

    compared: ClassVar[tuple[str, ...]]
    """The fields of a full answer."""

    optional: ClassVar[tuple[str, ...]] = ()
    """More fields that are compared if they are given."""

    closing = ""
    """Ends the program's input."""

    good_statuses: ClassVar[tuple[int, ...]] = (0,)

    def __post_init__(self) -> None:
        self.rule_set = self.shape.rule_set
        self.reader = ReplyReader((*self.compared, *self.optional), self.patterns, self.winners)
        known = (*self.reader.compared, *(LOOP_FIELDS if "loop" in self.compared else ()))
        if unknown := [name for name in self.required if name not in known]:
            raise InputError(f"no field is named {unknown[0]!r}; `require=` takes {', '.join(known)}")

    @abstractmethod
    def drafts(self, effort: Effort, seed: int) -> Iterator[Draft]: ...

    @abstractmethod
    def given(self, written: Any) -> Draft:
        """A case that the user spells out."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[Draft]:
        """Cases like this one, of which most are smaller."""

    @abstractmethod
    def case(self, draft: Draft) -> Case | None:
        """None if the program is not expected to answer it."""

    @abstractmethod
    def trace(self, case: Case) -> list[str]: ...

    def write(self, case: Case) -> str:
        return case.text

    def write_hand(self, case: Case, player: int) -> str:
        raise InputError("this input cannot be given hand by hand; use {deal}")

    @abstractmethod
    def arguments(self, case: Case, wants_text: Sequence[bool]) -> list[Any]:
        """For a Python function, given which of its parameters are annotated `str`."""

    def reworded(self, text: str) -> str:
        """A sentence of the report, with the players called what the answers call them."""
        return text

    def replies(self, output: str) -> list[str]:
        return [line for line in output.split("\n") if line.strip()]

    def read(self, reply: str | Fields) -> Answer:
        return self.reader.read(reply)

    def graded(self, case: Case, answer: Answer) -> Result:
        if not answer.mishap and (missing := self._missing(case, answer.fields)):
            detail = f"the reply lacks {', '.join(missing)}, which --require asks for"
            answer = answer._replace(fields={}, mishap="malformed", detail=detail)
        if isinstance(answer.fields.get("winner"), str):
            answer = answer._replace(detail=f"The winner is not a number: {NAME_THE_PLAYERS}.")
        return Result(
            case, answer, answer.mishap or ("wrong" if self.differences(case, answer) else "passed")
        )

    def _missing(self, case: Case, fields: Fields) -> list[str]:
        """A pattern cannot say that a field is null, and a game that ends has no figures of a loop."""
        given, expected = flattened(fields), flattened(case.expected)
        return [
            name
            for name in self.required
            if name not in given
            and not (expected.get(name) is None and (self.patterns or name in LOOP_FIELDS))
        ]

    def differences(self, case: Case, answer: Answer) -> list[str]:
        return differences(answer.fields, {name: case.expected[name] for name in self.compared})

    def first_wrong_trick(self, case: Case, answer: Answer) -> Fields | None:
        return None


def distinct(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """A repeat keeps its first name."""
    seen = set()
    for draft in drafts:
        if draft[1:] not in seen:
            seen.add(draft[1:])
            yield draft
