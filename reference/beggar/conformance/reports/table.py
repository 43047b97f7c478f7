"""The reports of many programs, one row for each."""

import re
from collections.abc import Mapping

from beggar.conformance.reports.report import Report
from beggar.conformance.reports.text import in_columns, printable

HEADINGS = ("file", "verdict", "right", "wrong", "unanswered", "cause")


def as_table(reports: Mapping[str, Report], aligned: bool) -> list[str]:
    """Unless the columns are aligned, tabs separate them, as a spreadsheet takes them."""
    rows = [HEADINGS, *(_row(file, report) for file, report in reports.items())]
    return in_columns(rows) if aligned else list(map("\t".join, rows))


def _row(file: str, report: Report) -> tuple[str, ...]:
    unanswered = sum(result.grade not in ("passed", "wrong") for result in report.results)
    cells = (
        # A spreadsheet would take a name such as `=1+1.py` for a formula, and `007` for a number.
        file if re.match(r"[^\W\d]|[./\\]*[/\\]", file) else f"./{file}",
        "passed" if report.passed else "failed",
        " ".join(name for name in report.checked if name not in report.wrong_fields),
        " ".join(report.wrong_fields),
        "all" if report.error else str(unanswered),
        _cause(report),
    )
    return tuple(printable(re.sub(r"[\t\r\n]+", " ", cell)) for cell in cells)


def _cause(report: Report) -> str:
    if report.causes or not (failure := report.smallest):
        return " ".join(map(str, report.causes)) or report.problem
    last_words = failure.stderr.strip().splitlines()[-1:] if failure.result == "crashed" else []
    details = dict.fromkeys(filter(None, (failure.detail, *last_words)))
    advice = [hint.partition(".")[0] for hint in report.hints if hint.startswith("With --")]
    return "; ".join([f"unknown: {failure.result} on {failure.deal:.120}", *details, *advice])
