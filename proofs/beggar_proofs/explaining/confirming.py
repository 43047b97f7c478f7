"""Asks whether a solver's counterexample is a real one.

A solver knows of a defined function only the facts that it was given, so its counterexample may break a
definition. Then the claim may be true, and the proof lacks a hint.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import shorten
from typing import Any, cast

import z3

from beggar_proofs.errors import MismatchError
from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.explaining.models import Model, concrete, is_false, plain
from beggar_proofs.statements.step_follows_the_rules import each_rule
from beggar_proofs.statements.vocabulary.states import has_demand
from beggar_proofs.trusted.logic import Formula, all_of, is_variable, subterms
from beggar_proofs.trusted.programs.blind_spots import dialect_of
from beggar_proofs.trusted.programs.calls import CALL, Call, Promise, leaves
from beggar_proofs.trusted.solvers import Query
from beggar_proofs.trusted.stand_ins.python import PYTHON, History
from beggar_spec.state import State
from beggar_spec.step import step

CONFIRMED = "Plain Python confirms it."
MOST_LINES = 1_000_000
MOST_ITEMS = 50


def evaluator_of(model: Model) -> Evaluator:
    """A table made from a model has every card."""
    return Evaluator(lambda name: z3.BoolVal(True) if name.decl().eq(has_demand) else model.eval(name, True))


def of_a_formula(query: Query, model: Model) -> list[str]:
    if unproved := _calls_in(query.claim) - _calls_in(*query.facts):
        names = sorted({each.partition("$")[0] for each in unproved})
        return [f"No fact that it is given speaks of this call of {', '.join(names)}."]
    variables = sorted(filter(is_variable, subterms(*query.given, query.claim)), key=str)
    values = ", ".join(f"{each}={value}" for each in variables if (value := plain(model, each)) is not ...)
    is_real = z3.is_true(evaluator_of(model).value(all_of(*query.given, z3.Not(query.claim))))
    doubt = "Plain Python does not confirm it with the definitions worked out, so a hint may be missing."
    return [*([f"It has {values}."] if values else []), CONFIRMED if is_real else doubt]


def _calls_in(*formulas: Formula) -> set[str]:
    return {each.decl().name() for each in subterms(*formulas) if each.sort().eq(CALL)}


def of_a_promise(promise: Promise, model: Model) -> list[str]:
    """Shows a call that can be pasted into Python, with its result."""
    call, evaluator = promise.call, evaluator_of(model)
    arguments = concrete(model, call.arguments)
    if dialect_of(call.function) is not PYTHON or ... in leaves(arguments):
        return ["Plain Python cannot try compiled code or a huge input. The code is wrong, or lacks a hint."]
    doubt = "Plain Python does not confirm it. A hint may be missing, or the fault needs another input."
    if not z3.is_true(evaluator.value(all_of(*promise.given))):
        return [doubt]
    for shown, yielded in _results(call, arguments):
        if is_broken := isinstance(shown, Exception) or _breaks(promise, shown, yielded, evaluator):
            break
    written = f"{call.name}({', '.join(map(repr, arguments))})"
    if call.is_generator:
        written = f"next(islice({written}, {z3.simplify(yielded.count.term)}, None), None)"
    if isinstance(shown, TimeoutError):
        return [f">>> {written}", f"Plain Python gives {shown}, so it may never return."]
    return [
        f">>> {written}",
        shorten(repr(shown), 1000),
        *_broken_rules(call, shown, model),
        CONFIRMED if is_broken else doubt,
    ]


def _broken_rules(call: Call, result: object, model: Model) -> list[str]:
    if call.function is not step or not isinstance(result, State):
        return []
    rules = each_rule(cast(State, call.arguments[1]), result)
    return [f"This breaks {name}." for name, is_kept in rules.items() if is_false(is_kept, model)]


def _breaks(promise: Promise, result: object, yielded: History, evaluator: Evaluator) -> bool:
    try:
        ending = promise.call.ending(result, promise.call.after, yielded)
    except MismatchError:
        return True
    return bool(z3.is_false(evaluator.value(z3.substitute(promise.then, *ending))))


def _results(call: Call, arguments: tuple[object, ...]) -> Iterator[tuple[object, History]]:
    """Of the real function, or of the first few `next` on the real generator."""
    result, yielded = _outcome(call, partial(call.function, *arguments)), call.start
    if not call.is_generator:
        yield result, yielded
        return
    for _ in range(MOST_ITEMS):
        yield (item := _outcome(call, partial(next, result, None))), yielded
        if not isinstance(item, tuple):
            return
        yielded = yielded.plus(item)


def _outcome(call: Call, function: Callable[[], Any]) -> Any:
    """Its result or its error. Wrong code may never return, so it is stopped after so many lines."""
    lines = iter(range(MOST_LINES))

    def count(*_: object) -> Any:
        if next(lines, None) is None:
            raise TimeoutError(f"no result after {MOST_LINES:,} lines")
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        return function()
    except Exception as error:
        return type(error) if any(type(error) is each for each in call.results) else error
    finally:
        sys.settrace(earlier)
