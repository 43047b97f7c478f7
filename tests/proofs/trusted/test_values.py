"""Each operation on a stand-in must mean what it means in Python, or else be refused."""

from itertools import product

import pytest
import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.explaining.models import concrete
from beggar_proofs.statements.vocabulary.states import demand
from beggar_proofs.trusted.executor import paths
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.stand_ins.values import Lookup, flag, integer, sequence, term
from tests.proofs.witnesses import outcome

cards, number = sequence("cards"), integer("number")
BOUNDS = [None, *range(-3, 4)]


def assert_as_in_python(operation, symbolic, values):
    found = paths(lambda: operation(symbolic))
    for value in values:
        solver = z3.SimpleSolver()
        solver.check(symbolic.term == (value if type(value) is bool else term(value)))
        model = solver.model()
        (taken,) = (
            path
            for path in found
            if z3.is_true(model.eval(all_of(*(event.formula for event in path.events))))
        )
        assert repr(concrete(model, taken.result)) == repr(outcome(operation, value)), value


def assert_as_on_tuples(operation):
    assert_as_in_python(operation, cards, [tuple(range(10, 10 + size)) for size in range(6)])


@pytest.mark.parametrize("index", range(-4, 4))
def test_indexes(index):
    assert_as_on_tuples(lambda each: each[index])


@pytest.mark.parametrize(("start", "stop"), list(product(BOUNDS, BOUNDS)))
def test_slices(start, stop):
    if start is not None and stop is not None and start < 0 <= stop:
        with pytest.raises(UnsupportedError):
            paths(lambda: cards[start:stop])
    else:
        assert_as_on_tuples(lambda each: each[start:stop])


@pytest.mark.parametrize(
    "expression",
    ["bool(x)", "x + (1, 2)", "(1,) + x + x", "() + x", "x == (10, 11)", "() != x", "x[1:][:-1][-1]"],
)
def test_other_operations_on_sequences(expression):
    assert_as_on_tuples(eval(f"lambda x: {expression}"))


@pytest.mark.parametrize(
    "expression",
    [
        *(f"(x {sign} 2, 2 {sign} x)" for sign in ("+", "-", "*", "<", "<=", ">", ">=", "==", "!=")),
        *("x % 3", "x // 3", "not x", "x in (1, 3)", "max(x, 1)", "'abc'[x % 4]"),
    ],
)
def test_operations_on_integers(expression):
    assert_as_in_python(eval(f"lambda x: {expression}"), number, range(-4, 5))


def test_flags():
    assert_as_in_python(lambda each: (not each, each == 1), flag("flag"), [False, True])


@pytest.mark.parametrize(
    "expression",
    [
        *("len(cards)", "3 in cards", "list(cards)", "reversed(cards)", "cards[::-1]", "cards + [1]"),
        *(
            "number % -2",
            "number // number",
            "'abc'[number]",
            "number + 0.5",
            "len(table)",
            "list(table)",
            "3 in table",
        ),
        *("cards[:17]", "cards[1:4096]", "cards[-17:]"),
    ],
)
def test_what_cannot_be_translated_is_refused(expression):
    with pytest.raises(UnsupportedError):
        paths(lambda: eval(expression, {"cards": cards, "number": number, "table": Lookup(demand)}))


@pytest.mark.parametrize("value", [cards, number])
def test_a_stand_in_is_no_key(value):
    with pytest.raises(TypeError):
        hash(value)
