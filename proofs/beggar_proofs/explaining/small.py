"""Z3 is poor at finding sequences, and good at finding their cards once it is told their lengths."""

from collections.abc import Iterator, Sequence
from itertools import islice

import z3

from beggar_proofs.bookkeeping import current_scope
from beggar_proofs.explaining.evaluation import equation_of
from beggar_proofs.explaining.models import Model
from beggar_proofs.pruning import PRUNING_EFFORT, Outlines
from beggar_proofs.trusted.logic import (
    Formula,
    Term,
    all_of,
    any_of,
    equal,
    is_defined,
    is_variable,
    subterms,
)
from beggar_proofs.trusted.solvers import Query, smtlib, z3_solver
from beggar_proofs.trusted.stand_ins.values import integer, term

LONGEST, LARGEST = 6, 9
MOST_TRIES = 60

BRIEFLY = {"rlimit": 2_000_000}
"""In Z3's own steps, so that a busy machine does the same."""


def small_model(query: Query) -> Model | None:
    """A counterexample with few cards and small numbers, whose premises are unfolded, if one is near."""
    whole = all_of(*query.formulas, *_definitions_in(query.given))
    numbers = [each for each in subterms(*query.given, query.claim) if is_variable(each) and z3.is_int(each)]
    are_small = all_of(*(z3.Abs(each) <= LARGEST for each in numbers))
    for formula in (all_of(whole, are_small), whole):
        for spelt in islice(spelt_out(formula, Outlines()), MOST_TRIES):
            solver = z3_solver(smtlib([spelt]), BRIEFLY, current_scope().settings.seconds)
            if (answer := solver.check()) == z3.sat:
                return solver.model().translate(z3.main_ctx())
            if answer == z3.unknown:
                return None
    return None


def _definitions_in(formulas: Sequence[Formula]) -> list[Formula]:
    return [fact.formula for each in filter(is_defined, subterms(*formulas)) if (fact := equation_of(each))]


def spelt_out(formula: Formula, outline: Outlines) -> Iterator[Formula]:
    """The formula with its sequences written card by card, for each choice of lengths, shortest first."""
    solver = z3.SimpleSolver()
    solver.set(rlimit=PRUNING_EFFORT)
    solver.add(outline(formula))
    lengths = outline.variables()
    for longest in range(1, LONGEST + 1) if lengths else ():
        while solver.check(*(length <= longest for _, length in lengths)) == z3.sat:
            model = solver.model()
            chosen = [(cards, length, model.eval(length, model_completion=True)) for cards, length in lengths]
            spelt = [(cards, _card_by_card(cards, value.as_long())) for cards, _, value in chosen]
            yield all_of(z3.simplify(z3.substitute(formula, *spelt)), equal(spelt))
            solver.add(any_of(*(length != value for _, length, value in chosen)))


def _card_by_card(cards: Term, length: int) -> Term:
    return term(tuple(integer(f"{cards.decl().name()}[{place}]") for place in range(length)))
