"""What a run has shown, as values, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from textwrap import fill, indent
from typing import Any

from beggar.wording import counted
from beggar_proofs.contracts import Contract, Finding
from beggar_proofs.provenance import Provenance, provenance
from beggar_proofs.running.catalogue import statement_file
from beggar_proofs.running.prover import Status, Verdict
from beggar_proofs.running.selection import Claims
from beggar_proofs.trusted.verdict import Theorem

TRUSTED_BASE = (
    "The formulas say what the claims and the written rules say (beggar_proofs.statements).",
    "The rules of proof are sound, and Python runs a function on stand-ins as it does on plain values "
    "(beggar_proofs.trusted).",
    "The solvers are not all wrong when they answer unsat.",
)


@dataclass(frozen=True)
class Result:
    """How the proof of one theorem went."""

    name: str

    status: Status
    """`proved`, `refuted` or `unknown`."""

    claim: str = field(repr=False)

    statement: str = field(repr=False)
    """The file that holds its formula, relative to the package."""

    slow: bool = field(repr=False)

    failure: str | None = field(repr=False)
    """Where the proof failed, with the counterexample if there is one."""

    rests_on: str | None = field(repr=False)
    """The other theorem whose failure left this one unknown."""

    queries: int = field(repr=False)

    findings: list[str] = field(repr=False)
    """What the proof found on the way, such as the phases of a piece."""

    uses: list[str] = field(repr=False)
    """The other theorems whose lemmas it rests on."""

    trusts: list[str] = field(repr=False)
    """What it takes on trust, beyond the base that all share."""

    @classmethod
    def of(cls, theorem: Theorem, verdict: Verdict) -> "Result":
        return cls(
            **_stated(theorem),
            status=verdict.status,
            failure=verdict.failure,
            rests_on=verdict.rests_on,
            queries=len(verdict.noted("query")),
            findings=verdict.noted("finding"),
            uses=sorted(verdict.noted("theorem")),
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def passed(self) -> bool:
        return self.status == "proved"

    @property
    def line(self) -> str:
        reason = f", as it rests on {self.rests_on}" if self.rests_on else ""
        return f"{self.name}: {self.status if self.passed else self.status.upper()}{reason}"

    def __str__(self) -> str:
        if not self.passed:
            return _entry(self.line, [f"The claim: {self.claim}"], self.failure)
        uses = [f"Uses: {', '.join(self.uses)}."] if self.uses else []
        trusts = (f"Trusts: {each}" for each in self.trusts)
        return _entry(self.line, [self.claim, *self.findings, f"Formula: {self.statement}", *uses, *trusts])


@dataclass(frozen=True)
class ContractResult:
    """How CrossHair's check of one contract went."""

    name: str
    status: str
    claim: str = field(repr=False)
    bound: str = field(repr=False)
    failure: str | None = field(repr=False)

    @classmethod
    def of(cls, contract: Contract, finding: Finding) -> "ContractResult":
        return cls(contract.name, finding.status, contract.claim, contract.bound, finding.failure)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def passed(self) -> bool:
        return self.status == "confirmed"

    @property
    def line(self) -> str:
        return (
            f"{self.name}: {'confirmed by CrossHair over all paths' if self.passed else self.status.upper()}"
        )

    def __str__(self) -> str:
        return _entry(self.line, [self.claim, f"Bound: {self.bound}"], self.failure)


@dataclass(frozen=True, repr=False)
class Report:
    """What `prove` has shown. It is true if every claim is established, and prints as the command does."""

    theorems: tuple[Result, ...]
    contracts: tuple[ContractResult, ...]
    solvers: tuple[str, ...]

    queries: int
    """How many each solver answered. A lemma that several theorems use is counted once."""

    provenance: Provenance

    @property
    def results(self) -> tuple[Result | ContractResult, ...]:
        return *self.theorems, *self.contracts

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Report: {' '.join(self._tallies())}>"

    def __str__(self) -> str:
        return "\n".join([*map(str, self.results), self.summary()])

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "solvers": list(self.solvers),
            "versions": self.provenance._asdict(),
            "queries": self.queries,
            "trusted_base": list(TRUSTED_BASE),
            "theorems": [result.as_json() for result in self.theorems],
            "contracts": [result.as_json() for result in self.contracts],
        }

    def summary(self, with_each_trust: bool = False) -> str:
        """The trusted base, what was proved and with what, and the count."""
        lines = []
        if proved := [result for result in self.theorems if result.passed]:
            lines.append(_list("Every proof trusts that:", TRUSTED_BASE))
            trusting: dict[str, list[str]] = {}
            for result in proved if with_each_trust else ():
                for sentence in result.trusts:
                    trusting.setdefault(sentence, []).append(result.name)
            if trusting:
                further = [f"{sentence} ({', '.join(names)})" for sentence, names in trusting.items()]
                lines.append(_list("Some also trust that:", further))
            by = "both Z3 and cvc5" if "cvc5" in self.solvers else "Z3 alone, without cvc5's second opinion"
            lines.append(f"{self.queries:,} queries about the shipped source were answered by {by}.")
        return "\n".join([*lines, f"Checked with {self.provenance}.", *self._tallies()])

    def _tallies(self) -> list[str]:
        kinds = ("Proved", self.theorems, "theorem"), ("Confirmed", self.contracts, "contract")
        return [
            f"{verb} {sum(each.passed for each in results)} of {counted(len(results), noun)}."
            for verb, results, noun in kinds
            if results
        ]


def claims_as_json(claims: Claims) -> dict[str, Any]:
    contracts = [{"name": each.name, "claim": each.claim, "bound": each.bound} for each in claims.contracts]
    return {
        "versions": provenance()._asdict(),
        "theorems": list(map(_stated, claims.theorems)),
        "contracts": contracts,
    }


def claims_as_text(claims: Claims) -> str:
    theorems = (_entry(each.name + " (slow)" * each.slow, [each.words]) for each in claims.theorems)
    contracts = (
        _entry(f"{each.name} (contract)", [each.claim, f"Bound: {each.bound}"]) for each in claims.contracts
    )
    return "\n".join([*theorems, *contracts])


def _stated(theorem: Theorem) -> dict[str, Any]:
    return {
        "name": theorem.name,
        "claim": theorem.words,
        "statement": statement_file(theorem),
        "slow": theorem.slow,
        "trusts": list(theorem.trusts),
    }


def _list(heading: str, items: Sequence[str]) -> str:
    return "\n".join(
        [heading, *(_fill(item, initial_indent="  - ", subsequent_indent="    ") for item in items), ""]
    )


def _entry(heading: str, paragraphs: Sequence[str], verbatim: str | None = None) -> str:
    lines = [*map(_fill, paragraphs), *([verbatim] if verbatim else [])]
    return heading + "\n" + indent("\n".join(lines), "    ") + "\n"


def _fill(paragraph: str, **indents: Any) -> str:
    """A deal is never broken across lines, so that it can be copied."""
    return fill(paragraph, 96, break_long_words=False, break_on_hyphens=False, **indents)
