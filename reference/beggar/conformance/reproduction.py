"""Asking again: whether a failure depends on earlier deals or on chance, and how to bring it back."""

from collections.abc import Sequence

from beggar.conformance.examination import Examination
from beggar.conformance.results import Case, Result, spread
from beggar.deviations import Mistake
from beggar.deviations.symptoms import ANSWERS_VARY, KEEPS_STATE

MOST_DEALS_IN_A_RERUN = 30
FAILURES_ASKED_AGAIN = 6


def reproduce(examination: Examination, failure: Result) -> tuple[Result, Sequence[Case]]:
    """With what to ask, in this order and in one run: nothing if no short list shows the failure."""
    case, answer, _ = failure
    if len(answer.run) < 2:
        return failure, [case]
    alone = next(examination.run([case]))
    if _says_the_same(alone, failure):
        return alone, [case]  # with the stderr of this case alone
    detail = "Asked again, alone, the program answers differently: does it keep state between deals?"
    failure = failure if answer.mishap else failure._replace(answer=answer._replace(detail=detail))
    if alone.grade != "passed":
        return failure, [case]
    earlier = _shortened(examination, answer.run[: answer.run.index(case)], case)
    fails = len(earlier) < MOST_DEALS_IN_A_RERUN and examination.fails([*earlier, case])
    return failure, [*earlier, case] if fails else []


def _shortened(examination: Examination, earlier: Sequence[Case], case: Case) -> Sequence[Case]:
    """Halved for as long as one half is enough to make the case fail."""
    half = len(earlier) // 2
    for part in (earlier[half:], earlier[:half]) if half else ():
        if examination.fails([*part, case]):
            return _shortened(examination, part, case)
    return earlier


def _says_the_same(one: Result, other: Result) -> bool:
    return (one.grade, one.answer.fields) == (other.grade, other.answer.fields)


def inconstancy(examination: Examination) -> Mistake | None:
    """Names the cause if the program does not always answer a deal in the same way."""
    wrong = [one for one in examination.failures() if one.grade == "wrong" and not one.case.is_very_long]
    chosen = spread(sorted(wrong, key=lambda result: result.case.size, reverse=True), FAILURES_ASKED_AGAIN)
    alone = [next(examination.run([result.case])) for result in chosen]
    if any(result.answer.mishap for result in alone) or all(map(_says_the_same, alone, chosen)):
        return None
    # Unlike chance, state gives the same answers again to the same deals in the same order.
    run = [case for case in max((one.answer.run for one in chosen), key=len) if not case.is_very_long]
    repeats = all(map(_says_the_same, examination.run(run), examination.run(run)))
    is_state = repeats and len(run) > 1 and all(result.grade == "passed" for result in alone)
    return Mistake(KEEPS_STATE if is_state else ANSWERS_VARY)
