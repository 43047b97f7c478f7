"""Checking other implementations. Start at `checker`; docs/checking.md is the manual.

cases/      the deals: what they must cover, and how they are made
suites/     what is asked of a program, and what it should answer
runners/    putting cases to a command or a function
diagnosis/  naming the cause of a failure
reports/    what was found, as text, JSON and JUnit XML
"""

from beggar.conformance.checker import check
from beggar.conformance.reports.report import Cause, Failure, Report

__all__ = ["Cause", "Failure", "Report", "check"]
