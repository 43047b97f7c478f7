"""Terms and formulas. Z3's own `And` and `Or` print, for fewer than two operands, what cvc5 cannot read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TypeAlias

import z3

from beggar_proofs.errors import UnsupportedError

Term: TypeAlias = z3.ExprRef
Formula: TypeAlias = z3.BoolRef
Pairs: TypeAlias = list[tuple[Term, Term]]


def all_of(*formulas: Formula | bool) -> Formula:
    return _join(z3.Z3_mk_and, True, formulas)


def any_of(*formulas: Formula | bool) -> Formula:
    return _join(z3.Z3_mk_or, False, formulas)


def _join(connective: Callable[..., object], neutral: bool, formulas: tuple[Formula | bool, ...]) -> Formula:
    operands = [z3.BoolVal(each) if type(each) is bool else each for each in formulas if each is not neutral]
    if len(operands) < 2:
        return operands[0] if operands else z3.BoolVal(neutral)
    # Z3's C interface checks the sorts. Its Python wrapper would check them again, at many times the cost.
    array = (z3.Ast * len(operands))(*(operand.ast for operand in operands))
    return z3.BoolRef(connective(z3.main_ctx().ref(), len(operands), array))


def constant(name: str, sort: z3.SortRef) -> Term:
    """Any value, as a variable is, but the same one in every fact."""
    return z3.Const(f"{name}$", sort)


def symbol(name: str, meaning: object) -> str:
    """The name for a function that has this meaning and no other."""
    return f"{name}${sha256(repr(meaning).encode()).hexdigest()[:12]}"


def is_open(term: Term) -> bool:
    """Whether it applies a name that is not the solvers' own."""
    return bool(z3.is_app_of(term, z3.Z3_OP_UNINTERPRETED))


def is_variable(term: Term) -> bool:
    return is_open(term) and term.num_args() == 0 and "$" not in term.decl().name()


def is_defined(term: Term) -> bool:
    return is_open(term) and bool(term.decl().name().partition("$")[2])


def equal(pairs: Iterable[tuple[Term, Term]]) -> Formula:
    return all_of(*(one == other for one, other in pairs))


def implies(given: Sequence[Formula], then: Formula) -> Formula:
    return z3.Implies(all_of(*given), then) if given else then


def subterms(*terms: Term) -> list[Term]:
    """These terms and all that they are made from, each once."""
    found: dict[int, Term] = {}
    waiting = list(terms)
    while waiting:
        whole = waiting.pop()
        if whole.get_id() not in found:
            found[whole.get_id()] = whole
            waiting += whole.children()
    return list(found.values())


def substitute(term: Term, values: Mapping[Term, Term | int]) -> Term:
    for old in values:
        if not is_variable(old):
            raise UnsupportedError(f"only a variable can be replaced, and {old} is a constant or a term")
    return z3.substitute(term, *((old, old.sort().cast(new)) for old, new in values.items()))
