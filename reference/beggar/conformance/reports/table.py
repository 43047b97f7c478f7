"""The reports of many programs, one row for each."""

import re
from collections.abc import Iterator, Mapping

from beggar.conformance.reports.report import Report
from beggar.conformance.reports.text import printable

HEADINGS = ("file", "verdict", "right", "wrong", "unanswered", "cause")


def as_table(reports: Mapping[str, Report], aligned: bool) -> Iterator[str]:
    """Unless the columns are aligned, tabs separate them, as a spreadsheet takes them."""
    rows = [HEADINGS, *(_row(file, report) for file, report in reports.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip() if aligned else "\t".join(row)


def _row(file: str, report: Report) -> tuple[str, ...]:
    cells = (
        # A spreadsheet would take a name such as `=1+1.py` for a formula, and `007` for a number.
        file if re.match(r"[^\W\d]|[./\\]*[/\\]", file) else f"./{file}",
        "passed" if report.passed else "failed",
        " ".join(name for name in report.checked if name not in report.wrong_fields),
        " ".join(report.wrong_fields),
        "all"
        if report.error
        else str(len(report.results) - report.counts["passed"] - report.counts["wrong"]),
        _cause(report),
    )
    return tuple(" ".join(printable(cell).split("\t")).replace("\n", " ") for cell in cells)


def _cause(report: Report) -> str:
    if report.causes or not (failure := report.smallest):
        return " ".join(map(str, report.causes)) or report.problem
    last_words = failure.stderr.strip().splitlines()[-1:] if failure.result == "crashed" else []
    details = dict.fromkeys(filter(None, (failure.detail, *last_words)))
    advice = [hint.partition(".")[0] for hint in report.hints if hint.startswith("With --")]
    return "; ".join([f"unknown: {failure.result} on {failure.deal:.120}", *details, *advice])
