"""What the proofs of compiled code share."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Term, all_of
from beggar_proofs.trusted.programs.calls import Promise
from beggar_proofs.trusted.stand_ins.compiled.arrays import Array, Part
from beggar_proofs.trusted.stand_ins.compiled.lanes import Aligned, Strip
from beggar_proofs.trusted.stand_ins.compiled.words import word

Record = TypeVar("Record", bound=NamedTuple)


def any_words(kind: type[Record], prefix: str) -> Record:
    """A named tuple of machine integers."""
    return kind._make(word(f"{prefix}.{field}") for field in kind._fields)


def cells(array: object) -> Term:
    """What the stand-in holds, where the shipped code's types have an array or its rows."""
    if isinstance(array, Part):
        return array.cells
    holder = array.array if isinstance(array, Strip) else array
    assert isinstance(holder, Array | Aligned)
    return holder.term


def arrays_of(*arguments: object) -> list[Aligned]:
    """For `changes`, where a function may write to each strip that it is given."""
    return [each.array for each in arguments if isinstance(each, Strip)]


def from_its_cases(promise: Promise, cases: Iterable[Fact]) -> Fact:
    """A promise follows from others about the same call. Small queries are quicker than one large one."""
    return prove("the-cases-cover-it", all_of(promise.call.returns, promise.then), promise.given, cases)
