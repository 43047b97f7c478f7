"""A report as JUnit XML. GitLab shows an element's text, and other readers its `message`."""

import json
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from beggar.conformance.reports.report import Report
from beggar.conformance.reports.text import in_words, printable, side_by_side
from beggar.conformance.results import Result, differences


def as_junit(reports: Mapping[str, Report]) -> bytes:
    """A test suite for each program, under its name."""
    suites = [_test_suite(name, report) for name, report in reports.items()]
    root = _with_totals("testsuites", [case for suite in suites for case in suite.iter("testcase")])
    root.extend(suites)
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml


def _with_totals(tag: str, cases: Sequence[ElementTree.Element]) -> ElementTree.Element:
    totals = {"tests": str(len(cases)), "time": f"{sum(float(case.attrib['time']) for case in cases):.6f}"}
    for total, kind in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        totals[total] = str(sum(case.find(kind) is not None for case in cases))
    return ElementTree.Element(tag, totals)


def _test_suite(name: str, report: Report) -> ElementTree.Element:
    cases = [_test_case(result, report) for result in report.results]
    if problem := printable(report.problem):
        title, kind = ("loads", "unusable") if report.error else ("shows-something", "inconclusive")
        cases.append(ElementTree.Element("testcase", classname="check", name=title, time="0"))
        ElementTree.SubElement(cases[-1], "failure", type=kind, message=problem).text = problem
    suite = _with_totals("testsuite", cases)
    suite.set("name", printable(name))
    properties = ElementTree.SubElement(suite, "properties")
    for key in ("checked", "unchecked", "partly_checked", "accepted", "diagnosis"):
        ElementTree.SubElement(properties, "property", name=key, value=",".join(getattr(report, key)))
    suite.extend(cases)
    ElementTree.SubElement(suite, "system-out").text = in_words(report)
    return suite


def _test_case(result: Result, report: Report) -> ElementTree.Element:
    case, answer, grade = result
    family = case.name.partition("/")[0]
    element = ElementTree.Element("testcase", classname=family, name=case.name, time=f"{answer.seconds:.6f}")
    if grade != "passed":
        given = {name: value for name, value in answer.fields.items() if name != "after_tricks"}
        message = answer.detail or f"expected {json.dumps(case.expected)}, got {json.dumps(given)}"
        tag = {"wrong": "failure", "skipped": "skipped"}.get(grade, "error")
        told = ElementTree.SubElement(element, tag, type=grade, message=printable(message))
        told.text = printable("\n".join([case.text, *_explanation(result, report)]))
    return element


def _explanation(result: Result, report: Report) -> list[str]:
    case, answer, grade = result
    if grade == "skipped":
        return [answer.detail]
    if report.smallest and report.smallest.deal == case.text:
        return [in_words(report)]
    if answer.mishap:
        lines = [f"{grade}: {answer.detail}", *answer.stderr.splitlines()[-10:]]
    else:
        wrong = differences(answer.fields, case.expected)
        lines = list(side_by_side(case.expected, answer.fields, wrong))
        lines += [] if wrong else ["after_tricks differs."]
    return [*lines, *(f"Diagnosis: {cause}. {cause.does} Fix: {cause.fix}" for cause in report.causes)]
