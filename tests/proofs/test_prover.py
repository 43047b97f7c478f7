"""`beggar_proofs.prove`, and the processes behind it."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

import beggar_proofs
from beggar import InputError
from beggar_proofs.bookkeeping import Settings
from beggar_proofs.running import catalogue
from beggar_proofs.running import workers as workers_module
from beggar_proofs.running.prover import prove_here
from beggar_proofs.running.workers import SolverCrashError, workers


def test_a_report_tells_what_was_proved_and_what_that_used():
    report = beggar_proofs.prove("winner-holds-all", solver="z3", jobs=1.0, timeout=1e3)
    (result,) = report.theorems
    assert report
    assert repr(report) == "<Report: Proved 1 of 1 theorem.>"
    assert repr(result) == "Result(name='winner-holds-all', status='proved')"
    assert (result.uses, result.trusts) == (["step-follows-the-rules"], [])
    assert json.loads(json.dumps(report.as_json())) == report.as_json()
    assert str(report).startswith("winner-holds-all: proved\n    A game is over")


def test_a_script_needs_no_guard_and_a_failure_raises_nothing(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import beggar_proofs\nprint(bool(beggar_proofs.prove(deal=[[1], [0, 0]], jobs=1)))")
    child = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (child.stdout, child.stderr) == ("False\n", "")


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ([["tricks-end"]], {}),
        (["tricks-end"], {"all": True}),
        ([], {"deal": 7}),
        ([], {"pieces": 7}),
        ([], {"rules": "none"}),
        ([], {"solver": "cvc5"}),
        ([], {"timeout": 0}),
        ([], {"jobs": 0}),
        ([], {"smt2": 7}),
        (["tricks-end"], {"smt2": __file__}),
        ([], {"max_cards": -1}),
    ],
    ids=str,
)
def test_bad_input_is_an_input_error(names, options):
    with pytest.raises(InputError):
        beggar_proofs.prove(*names, **options)


def test_a_case_without_a_proof_is_not_proved(monkeypatch):
    monkeypatch.delattr(catalogue.lemmas_for("tricks_end"), "laying_cannot_go_on")
    verdict = prove_here(catalogue.load("tricks-end"), Settings(solvers=("z3",)))
    assert (verdict.status, "has no proof named laying_cannot_go_on" in verdict.failure) == ("unknown", True)


def test_a_theorem_is_not_proved_by_some_of_its_cases():
    theorem = catalogue.load("winner-holds-all")
    assert prove_here(theorem, Settings(solvers=("z3",)), list(theorem.cases)[:1]).status == "unknown"


def test_a_solver_that_crashes_is_an_error():
    with pytest.raises(SolverCrashError), workers(1) as pool:
        pool.submit(os._exit, 1).result()


def test_workers_are_stopped_in_the_middle_of_their_work():
    with workers(1) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        pool.submit(time.sleep, 3600)
    worker.wait(60)


def test_there_is_a_worker_for_each_usable_core(monkeypatch):
    monkeypatch.setattr(workers_module, "usable_cpus", lambda: 1)
    with workers(None) as pool:
        assert len({each.result() for each in [pool.submit(os.getpid) for _ in range(50)]}) == 1
