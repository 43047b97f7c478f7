"""Gives the same SMT-LIB text to Z3 and to cvc5. Anything but `unsat`, from each of them, raises."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import z3

from beggar_proofs.bookkeeping import current_scope, record_query
from beggar_proofs.errors import UndecidedError
from beggar_proofs.trusted.logic import Formula, all_of

OPAQUE_HEADING = """(set-logic ALL)
(declare-sort Cards 0)
(declare-fun cards.empty () Cards)
(declare-fun cards.unit (Int) Cards)
(declare-fun cards.++ (Cards Cards) Cards)
(declare-fun cards.extract (Cards Int Int) Cards)
(declare-fun cards.len (Cards) Int)
(declare-fun cards.nth (Cards Int) Int)"""

OPAQUE_WORDS = {
    "(set-logic ALL)": OPAQUE_HEADING,
    "(as seq.empty (Seq Int))": "cards.empty",
    "(Seq Int)": "Cards",
    "(seq.": "(cards.",
}
"""A renaming that leaves the operations on sequences open. What is then `unsat` is so for sequences too."""

CVC5_OPTIONS = {"arrays-exp": "true"}
"""It needs this for an array that is the same everywhere."""

CVC5_OPAQUE_OPTIONS = CVC5_OPTIONS | {"decision": "internal"}

LAST_EFFORT = 20_000_000
"""Far more than a lemma needs of real sequences. One that needs more is most likely false."""


@dataclass(frozen=True)
class Query:
    """Only the formulas bear on the answer. The rest says how to get it sooner, or how to explain it."""

    name: str
    given: Sequence[Formula]
    facts: Sequence[Formula]
    claim: Formula

    opaque: bool = True
    """Whether to try first with nothing known of sequences but the facts given, which is far quicker."""

    effort: int = 0
    """Z3's limit on real sequences, in its own steps, if there is one."""

    logic: str = "ALL"
    z3_options: Mapping[str, bool | int | str] = field(default_factory=dict)
    cvc5_options: Mapping[str, str] = field(default_factory=dict)
    subject: object = None

    @property
    def formulas(self) -> list[Formula]:
        return [*self.given, *self.facts, z3.Not(self.claim)]


class OpenQueryError(Exception):
    """It holds Z3's answer to each attempt, with the solver that gave it."""

    def __init__(self, query: Query, answers: list[tuple[str, z3.Solver]]) -> None:
        self.query, self.answers = query, answers


def rule_out(query: Query) -> None:
    """Returns only if every solver finds that the formulas cannot all be true."""
    settings, real, answers = current_scope().settings, smtlib(query.formulas, query.logic), []
    attempts = (
        [(made_opaque(real), 0), (real, query.effort or LAST_EFFORT)]
        if query.opaque
        else [(real, query.effort)]
    )
    for text, effort in attempts:
        solver = z3_solver(text, {**query.z3_options, "rlimit": effort}, settings.seconds)
        answers.append((answer := str(solver.check()), solver))
        if answer == "unsat":
            break
    options = {**(CVC5_OPTIONS if text == real else CVC5_OPAQUE_OPTIONS), **query.cvc5_options}
    record_query(query.name, text, Z3=query.z3_options, cvc5=options)
    if answer != "unsat":
        raise OpenQueryError(query, answers)
    second = ask_cvc5(text, options, settings.seconds) if "cvc5" in settings.solvers else "unsat"
    if second != "unsat":
        raise UndecidedError(f"for {query.name}, Z3 answers unsat but cvc5 answers {second}")


def smtlib(formulas: Sequence[Formula], logic: str = "ALL") -> str:
    # As one formula, a term that several share is printed once.
    whole = all_of(*formulas)
    return str(
        z3.Z3_benchmark_to_smtlib_string(whole.ctx_ref(), "", logic, "unknown", "", 0, None, whole.ast)
    )


def made_opaque(text: str) -> str:
    return re.sub("|".join(map(re.escape, OPAQUE_WORDS)), lambda word: OPAQUE_WORDS[word[0]], text)


def z3_solver(text: str, options: Mapping[str, bool | int | str], seconds: float) -> z3.Solver:
    # In a context of its own, the search does not depend on what was solved before.
    context, parameters = z3.Context(), dict(options)
    tactics = str(parameters.pop("tactics", "")).split()
    solver = z3.Then(*tactics, ctx=context).solver() if tactics else z3.SimpleSolver(ctx=context)
    solver.set(timeout=int(seconds * 1000), **parameters)
    solver.from_string(text)
    return solver


def ask_cvc5(text: str, options: Mapping[str, str], seconds: float) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in {"tlimit-per": str(int(seconds * 1000)), "incremental": "false", **options}.items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "query")
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, parser.getSymbolManager())
    return printed.strip()
