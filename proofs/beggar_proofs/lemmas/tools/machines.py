"""What the proofs of compiled code share."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Term, is_variable
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, Array, Part
from beggar_proofs.trusted.stand_ins.compiled.lanes import Aligned, Strip, Vector
from beggar_proofs.trusted.stand_ins.compiled.words import word
from beggar_proofs.trusted.stand_ins.shapes import Holder, matched
from beggar_proofs.trusted.stand_ins.values import term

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


def byte(number: Term, watched: str = "lane") -> Vector:
    return Vector(number, BYTE_VALUES, watched)


def arrays_of(*arguments: object) -> list[Holder]:
    """For a `Call` that changes the strips among its arguments."""
    return [each.array for each in arguments if isinstance(each, Strip)]


def law(*parameters: object) -> Callable[[Callable[[], Fact]], Callable[..., Fact]]:
    """As `lemma`, but callers pass a value for each of these variables or records, and get that instance."""

    def instance(proved: Callable[[], Fact], *values: object) -> Fact:
        pairs = matched(parameters, tuple(each if isinstance(each, tuple) else term(each) for each in values))
        return proved().where({ours: theirs for ours, theirs in pairs if is_variable(ours)})

    return lambda proof: partial(instance, lemma(proof))
