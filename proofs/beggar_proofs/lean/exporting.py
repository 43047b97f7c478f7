"""`beggar prove --lean`: writes the file, has Lean check it, and reports."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

import click

from beggar.cli.options import echo_json
from beggar.errors import InputError
from beggar.loops.phases import UnshownPieceError, passages_of, read_pieces
from beggar.notation import write_position
from beggar.oracle import Oracle
from beggar.position import Position
from beggar.rule_sets import refuse_choices
from beggar.wording import counted, describe
from beggar_proofs.lean.checking import STANDARD_AXIOMS, Check, check
from beggar_proofs.lean.claims import Claim, EarlyEndError, loop_claim, pieces_claim, record_claims
from beggar_proofs.lean.document import LEAN_VERSION, document, general_claims, is_untouched
from beggar_proofs.lean.translator.terms import UntranslatableError
from beggar_proofs.provenance import provenance
from beggar_spec.rule_sets import RuleSet

FAILURE_LINES = 20


class Report(NamedTuple):
    file: Path | None
    """None if there was nothing to write."""

    claims: Sequence[Claim] = ()
    """The first is the one that was asked for."""

    check: Check | None = None
    failure: str | None = None

    @property
    def passed(self) -> bool:
        return self.check is not None and self.failure is None

    def status(self, claim: Claim) -> str:
        if self.check is None:
            return "unchecked"
        return "proved" if self.check.proves(claim.name) else "unknown"

    def as_json(self) -> dict[str, Any]:
        theorems = [
            {
                "name": claim.name,
                "claim": claim.words,
                "status": self.status(claim),
                "findings": claim.findings,
                "axioms": self.check and self.check.axioms.get(claim.name),
            }
            for claim in self.claims
        ]
        return {
            "passed": self.passed,
            "file": self.file and str(self.file),
            "lean": self.check and self.check.version,
            "versions": provenance()._asdict(),
            "theorems": theorems,
            "failure": self.failure,
        }

    def __str__(self) -> str:
        if self.file is None:
            return f"{self.failure}\nNo file was written ({provenance()})."
        lines = [f"{claim.name}: {self.status(claim)}" for claim in self.claims]
        lines[1:1] = [f"    {line}" for line in self.claims[0].in_words()]
        return "\n".join([*lines, "", f"Wrote {self.file} ({provenance()}).", self._conclusion()])

    def _conclusion(self) -> str:
        if self.check is None:
            return f"Lean is not installed, so nothing is checked. Give the file to Lean {LEAN_VERSION}."
        if self.failure is None:
            proved, axioms = counted(len(self.claims), "theorem"), ", ".join(STANDARD_AXIOMS)
            return f"Lean {self.check.version} proved {proved}, with no axioms but {axioms}."
        said = indent("\n".join(self.failure.splitlines()[:FAILURE_LINES]), "    ")
        return f"Lean {self.check.version} did NOT accept the file, which is for Lean {LEAN_VERSION}:\n{said}"


def export(
    file: Path,
    rule_set: RuleSet,
    position: Position | None,
    pieces: Sequence[str],
    max_cards: int,
    seconds: int,
    as_json: bool,
) -> bool:
    """Whether the file was written, and Lean accepts it."""
    refuse_choices(rule_set)
    kept = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
    if kept and not is_untouched(kept):
        raise InputError(f"{file} has been edited, or this version did not write it; give another name")
    try:
        if pieces:
            found = [passages_of(rule_set, each, max_cards) for each in read_pieces(pieces, rule_set)]
            report = _write_and_check(file, [pieces_claim(rule_set, found)], seconds)
        elif position is None:
            report = _write_and_check(file, record_claims(), seconds)
        else:
            report = _about_deal(file, rule_set, position, max_cards, seconds)
    except (EarlyEndError, UnshownPieceError, UntranslatableError) as error:
        report = Report(None, failure=f"UNKNOWN: {error}")
    if as_json:
        echo_json(report.as_json())
    else:
        click.echo(report)
    return report.passed


def _about_deal(file: Path, rule_set: RuleSet, position: Position, max_cards: int, seconds: int) -> Report:
    outcome = Oracle(rule_set, max_cards).outcome(position)
    if outcome.loop is None:
        verdict = "REFUTED" if outcome.status == "finished" else "UNKNOWN"
        return Report(None, failure=f"{verdict}: {write_position(position, rule_set)}: {describe(outcome)}")
    return _write_and_check(file, [loop_claim("deal_never_ends", rule_set, position, outcome.loop)], seconds)


def _write_and_check(file: Path, claims: Sequence[Claim], seconds: int) -> Report:
    text, every_claim = document(claims), [*claims, *general_claims()]
    file.write_text(text, encoding="utf-8", newline="\n")
    if (verdict := check(text, seconds)) is None:
        return Report(file, every_claim)
    doubtful = [claim.name for claim in every_claim if not verdict.proves(claim.name)]
    doubt = f"{doubtful[0]} is not shown to rest on the standard axioms alone." if doubtful else None
    return Report(file, every_claim, verdict, verdict.failure or doubt)
