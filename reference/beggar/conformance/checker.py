"""`beggar.check`."""

from collections.abc import Callable, Iterator
from typing import Any, Concatenate, ParamSpec

from beggar.conformance.diagnosis.common_traits import in_common
from beggar.conformance.diagnosis.confirmation import Diagnosis
from beggar.conformance.diagnosis.hypothesis import Inquiry, Mistakes
from beggar.conformance.diagnosis.other_options import other_options
from beggar.conformance.examination import Examination
from beggar.conformance.options import Options
from beggar.conformance.reports.report import FEWEST_ANSWERS_TO_DIAGNOSE, Cause, Failure, Report
from beggar.conformance.reproduction import inconstancy, reproduce
from beggar.conformance.results import Answer, Result, UnusableError
from beggar.conformance.runners import Implementation, connect
from beggar.conformance.runners.clock import Clock
from beggar.conformance.runners.commands import ProgramPerDeal
from beggar.conformance.runners.functions import FunctionProgram
from beggar.conformance.suites.deals import DealSuite, UvaSuite
from beggar.limits import duration

Keywords = ParamSpec("Keywords")

RIGHT_FOR_SOME_SHAPE = {"halves-the-deck", "deck-size-hard-coded"}
NOTATIONS_WITH_RANKS = ("ranks", "suits", "exercism", "uva")


def check_with(implementation: Implementation, options: Options) -> Report:
    """Check a function, or a command given as its words. docs/checking.md describes the options.

    A function takes a deal in dashes, or each hand as a list of ranks, and returns a mapping or an
    object with any of an outcome's fields. It is called in another process, if it can be sent there.

    `rules`, `players`, `hands`, `max_size` and `loops` say which deals the program takes, and `notation`
    how they are written. `accept` names deviations that are house rules, and `require` the fields that
    every reply must have. `effort`, `seed`, `only` and `skip` choose the cases, or `deals` gives them.
    `pattern`, `stdin` and `winners` fit a program as it is. `timeout` is in seconds, for each answer.
    """
    clock = Clock(None if options.timeout is None else duration(options.timeout, "the timeout"))
    suite = options.suite()
    try:
        program = connect(implementation, suite, options)
        cases = options.cases(suite, "quick" if isinstance(program, ProgramPerDeal) else "normal")
        examination = Examination(suite, program, clock, cases, options.progress)
        if options.given:
            examination.conduct_in_order()
        else:
            examination.conduct()
    except UnusableError as error:
        return Report(error=str(error))
    return _report(examination, options)


def _taking(make: Callable[Keywords, Options]) -> Callable[Concatenate[Implementation, Keywords], Report]:
    """Lends the fields of `Options` to `check`, in a way that type checkers follow."""

    def check(implementation: Implementation, *none: Any, **options: Any) -> Report:
        return check_with(implementation, make(*none, **options))

    check.__doc__, check.__qualname__ = check_with.__doc__, "check"
    return check  # type: ignore[return-value]  # `Concatenate` cannot name the first parameter


check = _taking(Options)


def _report(examination: Examination, options: Options) -> Report:
    suite = examination.suite
    mistakes: Mistakes = ()
    hints: list[str] = []
    if isinstance(suite, DealSuite) and examination.failures():
        mistakes, hints = _explained(examination, suite, options)
    excused, smallest = examination.excused(), examination.smallest_failure()
    results = [
        Result(case, Answer({}, detail="beyond the accepted cap"), "skipped")
        if case.text in excused
        else examination.results.get(case.text)
        or Result(case, Answer({}, detail="not asked, after a mishap on another case"), "skipped")
        for case in examination.cases
    ]
    wrong = {name for case, answer, _ in examination.failures() for name in suite.differences(case, answer)}
    return Report(
        smallest=smallest and _failure(examination, smallest),
        causes=[Cause(*one, suite.reworded(one.does), suite.reworded(one.deviation.fix)) for one in mistakes],
        hints=list(map(suite.reworded, hints)),
        notes=list(_notes(examination, bool(smallest))),
        accepted=sorted(map(str, suite.accepted)) if isinstance(suite, DealSuite) else [],
        compared=suite.compared,
        wrong_fields=[name for name in ("deal", *suite.reader.compared) if name in wrong],
        results=results,
    )


def _notes(examination: Examination, failed: bool) -> Iterator[str]:
    program, suite = examination.program, examination.suite
    if isinstance(program, FunctionProgram) and callable(program.source):
        yield "The function ran in the caller's process, as it could not be sent to another."
    if isinstance(suite, UvaSuite) and failed:
        yield "In an answer, 1 is the dealer and 2 the non-dealer, who leads and whose hand is shown first."
    if isinstance(suite, DealSuite) and not failed:
        gets_lists = isinstance(program, FunctionProgram) and suite.gives_lists(program.wants_text)
        if not (gets_lists or suite.notation in NOTATIONS_WITH_RANKS):
            yield "Real ranks were not tried, only one plain card. If it takes ranks, add --notation ranks."


def _explained(examination: Examination, suite: DealSuite, options: Options) -> tuple[Mistakes, list[str]]:
    """The diagnosis, and advice on options or else on where to look."""
    if len(examination.results) < FEWEST_ANSWERS_TO_DIAGNOSE and options.given:
        return (), []
    if mistake := inconstancy(examination):
        return (mistake,), []
    inquiry = Inquiry(suite, options.diagnosis_progress)
    mistakes, is_complete = Diagnosis(inquiry, examination, may_ask=not options.given).run()
    if mistakes and RIGHT_FOR_SOME_SHAPE.isdisjoint(dict(mistakes)):
        return mistakes, [] if is_complete else ["Some failures have a further cause, which is unknown."]
    results = examination.counted()
    advice = other_options(options, examination, results)
    if mistakes or advice or all(result.answer.mishap for result in results):
        return mistakes, advice
    hints = in_common(suite, results)
    if all(result.case.loops for result in examination.failures()):
        hints.append("Only deals that loop fail. If the program is not meant for them, use --no-loops.")
    if "after_tricks" in suite.optional and not any("after_tricks" in one.answer.fields for one in results):
        hints.append(
            "Add after_tricks, the hands after each trick, to the reply:"
            " the report then names the first trick that differs."
        )
    return (), hints


def _failure(examination: Examination, smallest: Result) -> Failure:
    suite = examination.suite
    (case, answer, grade), deals = reproduce(examination, smallest)
    return Failure(
        name=case.name,
        deal=case.text,
        input=examination.program.shown(case),
        result=grade,
        expected=case.expected,
        actual=None if answer.mishap else answer.fields,
        differences=suite.differences(case, answer),
        detail=answer.detail,
        stderr=answer.stderr,
        trace=list(map(suite.reworded, suite.trace(case))),
        first_wrong_trick=suite.first_wrong_trick(case, answer),
        rerun_deals=[case.text for case in deals],
    )
