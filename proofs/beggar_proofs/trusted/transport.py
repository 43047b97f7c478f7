"""Carries facts from one process to another, with each term written as SMT-LIB."""

import io
import pickle
from typing import Any

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.facts import Fact, admit, formula_of
from beggar_proofs.trusted.logic import Formula, Term
from beggar_proofs.trusted.solvers import smtlib


def pickled(value: object) -> bytes:
    _TermPickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()


def restated(fact: Fact, formula: Formula) -> Fact:
    """The same fact as this very formula. Reading a term back may change its spelling, as of -1."""
    if formula_of(fact).eq(formula) or fact.formula.eq(_read(_written(formula))):
        return admit(formula)
    raise UnsupportedError("a shared fact is not the one wanted; two proofs may have one name")


class _TermPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return (_read, (_written(value),)) if z3.is_expr(value) else NotImplemented


def _written(term: Term) -> str:
    return smtlib([z3.Function("the term", term.sort(), z3.BoolSort())(term)])


def _read(text: str) -> Term:
    return z3.parse_smt2_string(text)[0].arg(0)
