"""A fact is a formula that is true whatever its variables are. Only the rules of proof may import `admit`."""

from collections.abc import Mapping
from typing import NoReturn, final

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.logic import Formula, Term, substitute


@final
class Fact:
    formula: Formula

    def __init__(self, *_: object) -> None:
        raise UnsupportedError("a fact can only be proved")

    def __setattr__(self, *_: object) -> NoReturn:
        raise UnsupportedError("a fact cannot be changed")

    def where(self, values: Mapping[Term, Term | int]) -> "Fact":
        """The same fact, with these in place of some of its variables."""
        return admit(substitute(self.formula, values))


def admit(formula: Formula) -> Fact:
    fact = object.__new__(Fact)
    vars(fact).update(formula=formula)
    return fact


def formula_of(fact: Fact) -> Formula:
    if type(fact) is not Fact:
        raise UnsupportedError(f"a proof uses facts, and not a {type(fact).__name__}")
    return fact.formula
