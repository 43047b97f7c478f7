"""The rules of logic. With `Fact.where`, and the rules in `programs`, they are the only ways to a fact.

prove       the solvers find no counterexample, given facts already got
induct      the same, given also the claim itself for smaller cases
define, define_recursively, for_all
            a new function, named after its own definition, so that no name has two meanings
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.facts import Fact, admit, formula_of
from beggar_proofs.trusted.logic import (
    Formula,
    Term,
    all_of,
    implies,
    is_open,
    is_variable,
    substitute,
    subterms,
    symbol,
)
from beggar_proofs.trusted.solvers import Query, rule_out


def prove(
    name: str, claim: Formula, given: Sequence[Formula] = (), by: Iterable[Fact] = (), **how: Any
) -> Fact:
    """That `given` implies the claim. `how` sets the other fields of `Query`.

    >>> n = z3.Int("n")
    >>> prove("positive", n + 1 > 0, given=[n >= 0]).where({n: 7}).formula
    Implies(7 >= 0, 7 + 1 > 0)
    """
    given = tuple(given)
    rule_out(Query(name, given, list(map(formula_of, by)), claim, **how))
    return admit(implies(given, claim))


def induct(
    name: str,
    claim: Formula,
    given: Sequence[Formula] = (),
    by: Iterable[Fact] = (),
    *,
    measure: Term,
    hypotheses: Iterable[Mapping[Term, Term | int]],
    **how: Any,
) -> Fact:
    """As `prove`, but the claim may be assumed of each hypothesis whose measure is lower, and not negative.

    If there were a counterexample, one of them would have no smaller one, and the solvers would find it.
    """
    given = tuple(given)
    smaller_cases = [
        admit(
            z3.Implies(_is_below(substitute(measure, case), measure), substitute(implies(given, claim), case))
        )
        for case in hypotheses
    ]
    return prove(name, claim, given, [*by, *smaller_cases], **how)


@dataclass(frozen=True)
class Definition:
    """Calling it gives a term of which the solvers know nothing, until they are given a fact from `at`."""

    parameters: tuple[Term, ...]
    term: Term
    fact: Fact

    variables: tuple[Term, ...] = ()
    """Those that `for_all` ranges over. `at` takes their values after the parameters'."""

    def __call__(self, *arguments: Term | int) -> Term:
        return substitute(self.term, dict(zip(self.parameters, arguments, strict=True)))

    def at(self, *arguments: Term | int) -> Fact:
        return self.fact.where(dict(zip(self.parameters + self.variables, arguments, strict=True)))


@dataclass(frozen=True)
class Universal(Definition):
    chosen: tuple[Term, ...] = ()

    def counterexample(self, *arguments: Term | int) -> list[Term]:
        """The values at which the claim fails, if it fails anywhere."""
        return [replace(self, term=each)(*arguments) for each in self.chosen]


EQUATIONS: dict[str, Fact] = {}
"""The definition of each function by its name, for tools that unfold them."""


def define(name: str, parameters: Sequence[Term], body: Term) -> Definition:
    """`at` gives: the function equals its body."""
    return _equation(parameters, _new_function(name, parameters, body.sort(), [body]), body)


def define_recursively(
    name: str,
    parameters: Sequence[Term],
    sort: z3.SortRef,
    body: Callable[[z3.FuncDeclRef], Term],
    measure: Term,
) -> Definition:
    """`body` is given the function itself. A call that does not lower the measure has an unspecified value.

    So every recursion ends, and no body can contradict itself.
    """
    itself = z3.Function("itself", *(each.sort() for each in parameters), sort)
    draft = body(itself)
    call = _new_function(name, parameters, sort, [draft, measure])
    inner = [(each, z3.Var(place, each.sort())) for place, each in enumerate(parameters)]
    is_smaller = _is_below(z3.substitute(measure, *inner), measure)
    guarded = z3.If(
        is_smaller, z3.substitute(call, *inner), z3.Const(f"{call.decl().name()}.otherwise", sort)
    )
    return _equation(parameters, call, z3.substitute_funs(draft, (itself, guarded)))


def for_all(name: str, parameters: Sequence[Term], variables: Sequence[Term], claim: Formula) -> Universal:
    """The claim for all values of the variables. `at` gives: if so, then for these values.

    No quantifier is needed: it is the claim at values that are chosen to break it, if any do. To prove
    it, prove the claim at those, which `counterexample` names.
    """
    chosen = [
        _new_function(f"{name}.{each}", parameters, each.sort(), [claim, each], variables)
        for each in variables
    ]
    worst_case = z3.substitute(claim, *zip(variables, chosen, strict=True))
    return Universal(
        (*parameters,), worst_case, admit(z3.Implies(worst_case, claim)), (*variables,), (*chosen,)
    )


def _equation(parameters: Sequence[Term], call: Term, body: Term) -> Definition:
    fact = EQUATIONS[call.decl().name()] = admit(call == body)
    return Definition((*parameters,), call, fact)


def _new_function(
    name: str,
    parameters: Sequence[Term],
    sort: z3.SortRef,
    meaning: Sequence[Term],
    bound: Sequence[Term] = (),
) -> Term:
    """A call of it on its parameters, and then on each other variable that its meaning depends on.

    No term can hold its own digest, so no definition can mention the function that it defines.
    """
    named = {each.get_id() for each in (*parameters, *bound) if is_variable(each)}
    if len(named) < len(parameters) + len(bound):
        raise UnsupportedError("a definition takes distinct variables")
    names = list(filter(is_open, subterms(*meaning, *parameters, *bound)))
    others = sorted((each for each in names if is_variable(each) and each.get_id() not in named), key=str)
    texts = [[each.sexpr() for each in terms] for terms in (parameters, bound, meaning)]
    name = symbol(name, (sorted({each.decl().sexpr() for each in names}), texts))
    return z3.Function(name, *(each.sort() for each in (*parameters, *others)), sort)(*parameters, *others)


def _is_below(smaller: Term, measure: Term) -> Formula:
    if not z3.is_int(measure):
        raise UnsupportedError("a measure is an integer")
    return all_of(smaller >= 0, smaller < measure)
