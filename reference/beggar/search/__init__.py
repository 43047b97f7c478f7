"""Many deals, with statistics. docs/searching.md is the guide."""

from beggar.search.findings import Snapshot
from beggar.search.report import Distribution, Report, WinRate
from beggar.search.searching import search

__all__ = ["Distribution", "Report", "Snapshot", "WinRate", "search"]
