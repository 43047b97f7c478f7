"""What was proved, and with what. Every report and export carries this."""

from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from beggar.version import VERSION, source_digest

SOLVER_PACKAGES = {"z3": "z3-solver", "cvc5": "cvc5"}


class Provenance(NamedTuple):
    beggar: str

    solvers: dict[str, str]
    """The version of each that is installed."""

    source: str
    """A hash of every file of `beggar_spec`, `beggar` and `beggar_proofs`."""

    def __str__(self) -> str:
        solvers = "".join(f", {name} {version}" for name, version in self.solvers.items())
        return f"beggar {self.beggar}{solvers}, source {self.source}"


@cache
def provenance() -> Provenance:
    solvers = {}
    for solver, package in SOLVER_PACKAGES.items():
        with suppress(metadata.PackageNotFoundError):
            solvers[solver] = metadata.version(package)
    return Provenance(VERSION, solvers, source_digest(Path(__file__).parent))
