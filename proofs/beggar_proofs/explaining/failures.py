"""What to tell someone whose proof has stopped."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile
from linecache import getline
from textwrap import shorten
from traceback import walk_tb
from typing import cast

import z3

from beggar_proofs.errors import OutOfTimeError, ProofError, RefutedError, UndecidedError, UnsupportedError
from beggar_proofs.explaining.confirming import of_a_formula, of_a_promise
from beggar_proofs.explaining.models import Model, concrete, is_false
from beggar_proofs.explaining.small import small_model
from beggar_proofs.trusted.executor import Event, Path
from beggar_proofs.trusted.logic import Formula
from beggar_proofs.trusted.programs.calls import Promise
from beggar_proofs.trusted.solvers import OpenQueryError, made_opaque, smtlib

DIGEST = re.compile(r"\$[0-9a-f]*")
LONGEST_LINE = 200


def explained(error: Exception) -> ProofError:
    if isinstance(error, OpenQueryError):
        return _of_a_query(error)
    if isinstance(error, ProofError):
        return error
    if isinstance(error, UnsupportedError):
        return UndecidedError(f"{_place_of(error)}: {error}")
    return UndecidedError(f"{_place_of(error)}: the stand-ins lack this ({type(error).__name__}: {error})")


def _place_of(error: Exception) -> str:
    """The shipped code that was running or, if none was, the lemma."""
    places = [
        (frame.f_globals.get("__name__", ""), frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
    ]
    shipped = [each for each in places if each[0].partition(".")[0] in ("beggar", "beggar_spec")]
    others = [
        each
        for each in places
        if not re.match(r"z3|copy|functools|beggar_proofs\.(trusted|lemmas\.tools)", each[0])
    ]
    module, code, line = (shipped or others or places)[-1]
    return f"{module}, line {line}, `{shorten(getline(code.co_filename, line), 80)}`"


def _of_a_query(error: OpenQueryError) -> ProofError:
    query, (first_answer, first_solver), (answer, solver) = error.query, error.answers[0], error.answers[-1]
    promise, found = cast(tuple[Promise | None, list[Path[Formula]]], query.subject or (None, []))
    lines, model = [f"The step {query.name} has a counterexample."], small_model(query)
    if model is None and answer == "sat":
        model = solver.model().translate(z3.main_ctx())
    if model is not None:
        heads, fault = _what_fails(found, partial(is_false, model=model))
        lines += [*(_shown(event.meaning, event.values, model) for event in heads if event.values), *fault]
        lines += of_a_promise(promise, model) if promise else of_a_formula(query, model)
    elif first_answer == "sat":
        lines += _what_fails(found, partial(_is_false_when_opaque, first_solver))[1]
        lines += ["Z3 found no real cards for it. Either the code is wrong, or a hint may be missing."]
    else:
        return OutOfTimeError(f"Z3 could not decide {query.name} within its limits")
    return RefutedError("\n".join(lines))


def _is_false_when_opaque(solver: z3.Solver, formula: Formula) -> bool:
    return any(
        is_false(each, solver.model())
        for each in z3.parse_smt2_string(made_opaque(smtlib([formula])), ctx=solver.ctx)
    )


def _what_fails(
    found: Iterable[Path[Formula]], fails: Callable[[Formula], bool]
) -> tuple[list[Event], list[str]]:
    """The path that the counterexample takes, as far as what goes wrong, and that in words."""
    for path in found:
        kept = list(takewhile(lambda event: not fails(event.formula), path.events))
        if broken := path.events[len(kept) :]:
            if broken[0].kind == "requirement":
                return kept, [f"It breaks {broken[0].meaning}: {_false_part(broken[0].formula, fails)}"]
        elif isinstance(path.result, Exception):
            return kept, [f"It raises {path.result!r} at {_place_of(path.result)}."]
        else:
            return kept, [f"The result breaks the claim: {_false_part(path.result, fails)}"]
    return [], []


def _false_part(formula: Formula, fails: Callable[[Formula], bool]) -> str:
    parts = formula.children()
    if z3.is_or(formula):
        # Of the shapes that a result can have, only one is in question.
        parts = [each for each in parts if not z3.is_false(z3.simplify(each))]
    if z3.is_and(formula) or (z3.is_or(formula) and len(parts) == 1):
        for part in filter(fails, parts):
            return _false_part(part, fails)
    return shorten(DIGEST.sub("", formula.sexpr()), LONGEST_LINE)


def _shown(meaning: str, values: Mapping[str, object], model: Model) -> str:
    known = (
        f"{name}={plain}" for name, value in values.items() if (plain := concrete(model, value)) is not ...
    )
    return shorten(f"{meaning}: {', '.join(known)}", 2 * LONGEST_LINE)
