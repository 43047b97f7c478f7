"""One run of the prover, for the command and for Python alike."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from beggar.errors import InputError, require_extra
from beggar.limits import Number, duration, whole_budget, whole_number
from beggar.notation import DealLike
from beggar.rule_sets import RulesLike, load_rules
from beggar_proofs.bookkeeping import DEFAULT_SECONDS, Settings, installed_solvers
from beggar_proofs.contracts import check_contract
from beggar_proofs.provenance import provenance
from beggar_proofs.running.prover import Proof
from beggar_proofs.running.report import ContractResult, Report, Result
from beggar_proofs.running.selection import Claims, choose_claims
from beggar_proofs.running.workers import workers
from beggar_spec.game import DEFAULT_MAX_CARDS

LONGEST_TIMEOUT = 10**6
MOST_JOBS = 1000


def prove(
    *names: str,
    all: bool = False,
    contracts: bool = False,
    deal: "DealLike | None" = None,
    pieces: str | Iterable[str] = (),
    rules: RulesLike | None = None,
    max_cards: Number = DEFAULT_MAX_CARDS,
    smt2: str | os.PathLike[str] | None = None,
    solver: str | None = None,
    timeout: Number = DEFAULT_SECONDS,
    jobs: Number | None = None,
) -> Report:
    """Prove the named theorems, or else the quick ones, or that a deal never ends.

    The keywords are the options of `beggar prove`. A claim that fails raises nothing: see `passed`.
    """
    settings = settings_of(solver, timeout, smt2)
    count = None if jobs is None else whole_number(jobs, "the number of processes", 1, MOST_JOBS)
    rule_set = None if rules is None else load_rules(rules)
    claims = choose_claims(names, all, contracts, deal, pieces, rule_set, whole_budget(max_cards))
    return establish(claims, settings, count)


def settings_of(solver: object, timeout: object, smt2: object) -> Settings:
    if not (solver is None or (isinstance(solver, str) and solver in ("z3", "both"))):
        raise InputError(f'`solver=` is "z3" or "both", not {solver!r:.40}')
    if solver == "both":
        require_extra("cvc5", "cvc5", "a second solver")
    if not (smt2 is None or isinstance(smt2, str | os.PathLike)):
        raise InputError(f"`smt2=` is the name of a folder, not {smt2!r:.40}")
    return Settings(
        solvers=("z3",) if solver == "z3" else installed_solvers(),
        seconds=min(duration(timeout, "the timeout"), LONGEST_TIMEOUT),
        export=None if smt2 is None else Path(smt2).absolute(),
    )


def establish(
    claims: Claims,
    settings: Settings,
    jobs: int | None,
    on_result: Callable[[Result | ContractResult], object] = lambda _: None,
    on_progress: Callable[[float], object] = lambda _: None,
) -> Report:
    """`on_result` hears of each claim in order, and `on_progress` of each share of the work that is done."""
    if settings.export:
        _make_folder(settings.export, is_needed=bool(claims.theorems))
    queries: set[str] = set()
    results, findings = [], []
    with TemporaryDirectory(prefix="beggar-", ignore_cleanup_errors=True) as ledger, workers(jobs) as pool:
        proofs = [Proof(theorem, replace(settings, ledger=Path(ledger)), pool) for theorem in claims.theorems]
        checks = [pool.submit(check_contract, contract) for contract in claims.contracts]
        work: list[Future[Any]] = [*(part for proof in proofs for part in proof.parts.values()), *checks]
        for piece in work:
            piece.add_done_callback(lambda _: on_progress(1 / len(work)))
        for proof in proofs:
            verdict = proof.verdict()
            queries.update(verdict.noted("query"))
            results.append(Result.of(proof.theorem, verdict))
            on_result(results[-1])
        for contract, check in zip(claims.contracts, checks, strict=True):
            findings.append(ContractResult.of(contract, check.result()))
            on_result(findings[-1])
    return Report((*results,), (*findings,), settings.solvers, len(queries), provenance())


def _make_folder(folder: Path, is_needed: bool) -> None:
    if not is_needed:
        raise InputError("`smt2=` applies to theorems, and not to `contracts=True`")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error
