"""A report in words."""

import json
import re
from collections.abc import Iterator, Sequence

from beggar.conformance.reports.report import FEWEST_ANSWERS_TO_DIAGNOSE, Failure, Report
from beggar.conformance.results import Fields
from beggar.wording import counted

TRACE_HEAD, TRACE_TAIL = 30, 10


def in_words(report: Report) -> str:
    return printable(f"FAILED: {report.error}" if report.error else "\n".join(_lines(report)))


def _lines(report: Report) -> Iterator[str]:
    counts = ", ".join(f"{count:,} {grade}" for grade, count in report.counts.items() if count)
    verdict, checked = "PASSED" if report.passed else "FAILED", ", ".join(report.checked) or "nothing"
    yield f"{verdict}: {counted(len(report.results), 'case')}, {counts}. Checked: {checked}."
    if report.accepted:
        yield f"Accepted as house rules: {', '.join(report.accepted)}."
    if report.unchecked:
        yield f"Never reported, so not checked: {', '.join(report.unchecked)}."
    if report.partly_checked:
        yield f"Reported for some deals only: {', '.join(report.partly_checked)}."
    yield from filter(None, (report.problem, *report.notes))
    if report.smallest:
        yield from _failure(report.smallest)
        yield from _diagnosis(report)
        alone = len(report.smallest.rerun_deals) == 1
        title = "To run this case alone:" if alone else "To see it again, after the deals that it depends on:"
        yield from _section(title, [report.rerun] if report.rerun else [])


def _failure(failure: Failure) -> Iterator[str]:
    yield f"\nSmallest failure ({failure.name}): {failure.deal}"
    if failure.input.strip("'") != failure.deal:
        yield "  The program got: " + failure.input.replace("\n", "\n" + 19 * " ")
    if failure.actual is None:
        yield f"  {failure.result}: {failure.detail}"
    else:
        yield from side_by_side(failure.expected, failure.actual, failure.differences)
        yield from [f"  {failure.detail}"] if failure.detail else []
    if wrong := failure.first_wrong_trick:
        yield "  After trick {trick} the hands should be {expected}, not {actual}.".format_map(wrong)
    yield from _section("The program's stderr ends:", failure.stderr.splitlines()[-TRACE_TAIL:])
    trace = failure.trace
    if (cut := len(trace) - TRACE_HEAD - TRACE_TAIL) > 1:
        gap = f"({cut:,} lines are left out; the JSON report has all)"
        trace = [*trace[:TRACE_HEAD], gap, *trace[-TRACE_TAIL:]]
    yield from _section("The correct game:", trace)


def side_by_side(expected: Fields, actual: Fields, wrong: Sequence[str]) -> Iterator[str]:
    rows = [("", "expected", "actual", "")]
    for name in (name for name in expected if name in actual):
        right, given = expected[name], actual[name]
        if isinstance(right, dict) and isinstance(given, dict):
            rows += [_row(key, right[key], given[key], right[key] != given[key]) for key in given]
        elif name != "deal" or name in wrong:
            rows.append(_row(name, right, given, name in wrong))
    yield from (f"  {line}" for line in in_columns(rows))


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _row(name: str, expected: object, actual: object, differs: bool) -> tuple[str, str, str, str]:
    shown = ["{...}" if isinstance(value, dict) else json.dumps(value) for value in (expected, actual)]
    return name, shown[0], shown[1], "<-" if differs else ""


def _diagnosis(report: Report) -> Iterator[str]:
    for cause in report.causes:
        yield from _section(f"Diagnosis: {cause}", [cause.does, f"Fix: {cause.fix}"])
    if not report.causes and report.smallest and report.smallest.result != "malformed":
        few = report.deals == len(report.results) < FEWEST_ANSWERS_TO_DIAGNOSE
        reason = "there are too few cases to tell" if few else "no known deviations predict these answers"
        yield f"\nThe cause is unknown: {reason}."
    elif report.hints:
        yield ""
    yield from (f"  {hint}" for hint in report.hints)


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"\n{title}", *(f"  {line}" for line in lines)] if lines else []


def printable(text: str) -> str:
    """A program's output may hold characters that would command a terminal or break XML."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", text)
