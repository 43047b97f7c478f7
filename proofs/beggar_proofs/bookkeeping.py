"""The settings of a run, and the record of what each proof asked and used. No verdict rests on it."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from beggar_proofs.provenance import provenance

DEFAULT_SECONDS = 900


def installed_solvers() -> tuple[str, ...]:
    return ("z3", "cvc5") if find_spec("cvc5") else ("z3",)


@dataclass(frozen=True)
class Settings:
    solvers: tuple[str, ...] = field(default_factory=installed_solvers)

    seconds: float = DEFAULT_SECONDS
    """The limit for one query in one solver."""

    export: Path | None = None

    ledger: Path | None = None
    """Where the processes of one run leave their lemmas for one another."""


class Note(NamedTuple):
    """One thing that a proof rests on, or found."""

    kind: Literal["query", "theorem", "finding"]
    text: str


@dataclass
class Scope:
    """The lemma or the case of a theorem that is being proved."""

    name: str
    settings: Settings
    notes: dict[Note, None] = field(default_factory=dict)
    queries: int = 0


scope: ContextVar[Scope] = ContextVar("scope")


def current_scope() -> Scope:
    if scope.get(None) is None:
        scope.set(Scope("query", Settings()))
    return scope.get()


def record(*notes: Note) -> None:
    current_scope().notes.update(dict.fromkeys(notes))


def record_query(name: str, text: str, **options: Mapping[str, object]) -> None:
    """Count a query, and export it with the status that it should have and each solver's options."""
    here = current_scope()
    here.queries += 1
    record(note := Note("query", f"{here.name}.{here.queries}.{name}"))
    if here.settings.export:
        comments = [f"; {provenance()}\n"] + [
            f"; {solver} was run with {' '.join(f'{key}={value}' for key, value in given.items())}\n"
            for solver, given in options.items()
            if given
        ]
        stem = ".".join(re.sub(r"\W+", "-", each).strip("-") for each in note.text.lower().split("."))
        whole = "".join(comments) + text.replace(":status unknown", ":status unsat", 1)
        (here.settings.export / f"{stem}.smt2").write_text(whole, encoding="utf-8")
