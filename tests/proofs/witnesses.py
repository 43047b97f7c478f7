"""Checks the executor against Python: every path gets a concrete input, on which the two must agree."""

from itertools import chain

import z3

from beggar_proofs.explaining.models import concrete
from beggar_proofs.explaining.small import spelt_out
from beggar_proofs.pruning import Outlines
from beggar_proofs.trusted.logic import all_of


def assert_paths_agree(found, function, arguments, assume=()):
    assert found
    outline = Outlines()
    for path in found:
        model = witness(all_of(*assume, all_of(*(event.formula for event in path.events))), outline)
        actual = outcome(function, *concrete(model, arguments))
        if isinstance(path.result, Exception):
            assert type(actual) is type(path.result)
        else:
            assert actual == concrete(model, path.result), concrete(model, arguments)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as crash:
        return crash


def witness(condition, outline):
    for shape in chain(spelt_out(condition, outline), [condition]):
        solver = z3.SimpleSolver()
        solver.add(shape)
        if solver.check() == z3.sat:
            return solver.model()
    raise AssertionError(f"no input takes the path {condition}")
