import json
import os
import re
import sys

import psutil
import pytest

from beggar_proofs.provenance import provenance
from beggar_proofs.running import catalogue
from beggar_proofs.trusted.solvers import z3_solver
from beggar_spec.rule_sets import RULE_SETS
from tests.proofs.seeding import run_with_bug
from tests.waiting import wait_until

PILE_ON_TOP = ("state.hands[collector] + state.pile", "state.pile + state.hands[collector]")

ABOUT_ALL_RULES = {"cards-are-conserved", "states-stay-well-formed", "tricks-end", "repeat-means-forever"}


def listed(run_json, *arguments):
    return [theorem["name"] for theorem in run_json("prove", "--list", *arguments)["theorems"]]


def test_a_proof_says_what_was_proved_and_what_is_trusted(run):
    result = run("prove", "casella-never-ends")
    words = " ".join(result.stdout.split())
    assert result.exit_code == 0
    assert "casella-never-ends: proved" in words
    assert "least period is 440 cards and 62 tricks" in words
    assert "Every proof trusts" in words


def test_json_holds_the_verdicts_in_order_and_progress_goes_to_stderr(run):
    result = run("prove", "winner-holds-all", "casella-never-ends", "--json", "--jobs", 2, "--solver", "z3")
    report = json.loads(result.stdout)
    assert (report["passed"], report["solvers"]) == (True, ["z3"])
    assert [(each["name"], each["status"]) for each in report["theorems"]] == [
        ("winner-holds-all", "proved"),
        ("casella-never-ends", "proved"),
    ]
    assert report["theorems"][0]["statement"] == "statements/winner_holds_all.py"
    assert "winner-holds-all: proved" in result.stderr


def test_exported_queries_have_the_status_that_they_state(run_json, tmp_path):
    report = run_json("prove", "winner-holds-all", "--smt2", tmp_path / "new" / "folder")
    texts = [file.read_text() for file in tmp_path.rglob("*.smt2")]
    assert len(texts) == report["theorems"][0]["queries"]
    for text in texts:
        assert text.startswith(f"; {provenance()}\n")
        assert str(z3_solver(text, {}, 600).check()) == re.search(r":status (\w+)", text)[1]


def test_every_theorem_is_listed(run_json):
    assert sorted(listed(run_json)) == sorted(catalogue.names())


def test_by_default_each_theorem_gets_a_line_and_verbose_gives_the_claims(run, monkeypatch):
    monkeypatch.setattr(catalogue, "names", lambda: ["winner-holds-all"])
    brief, full = (run("prove", "--jobs", 1, *options).stdout for options in ([], ["-v"]))
    assert brief.startswith("winner-holds-all: proved\n\n")
    assert str(provenance()) in brief
    assert "one hand holds every card" in full
    assert "one hand holds every card" not in brief


def test_sigterm_stops_the_workers_and_leaves_no_file(tmp_path):
    command = [sys.executable, "-m", "beggar", "prove", "--jobs", "2", "--contracts"]
    with psutil.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as prover:
        wait_until(lambda: len(prover.children()) >= 3 and any(tmp_path.iterdir()))
        children = prover.children()
        prover.terminate()
        assert prover.wait() == 143
    wait_until(lambda: not any(map(is_running, children)))
    assert not list(tmp_path.glob("beggar-*"))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("name", [name for name, rule_set in RULE_SETS.items() if not rule_set.choices])
def test_a_rule_set_selects_the_theorems_that_cover_it(run_json, name):
    names = listed(run_json, "--rules", name)
    assert set(names) >= ABOUT_ALL_RULES
    assert ("casella-never-ends" in names) == (name == "classic")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--J-", "J-"],
        ["Casella", "2024"],
        ["Endless suck-the-well-dry, 3 players"],
        ["-J-//J--@3", "--rules", "suck-the-well-dry"],
    ],
    ids=" ".join,
)
def test_a_looping_deal_is_proved(run_json, arguments):
    (theorem,) = run_json("prove", "--jobs", 1, "--solver", "z3", "--deal", *arguments)["theorems"]
    assert theorem["status"] == "proved"


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["J/--"], "refuted", "Player 1 wins after 4 cards and 2 tricks"),
        (["/J--@2"], "refuted", "already over"),
        (["J--/-J-", "--max-cards", 3], "unknown", "the budget ran out"),
    ],
)
def test_a_deal_that_is_not_seen_to_loop_fails(run, arguments, status, reason):
    result = run("prove", "--json", "--deal", *arguments)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["theorems"][0]["status"]) == (1, False, status)
    assert reason in report["theorems"][0]["failure"]


def test_a_wrong_specification_fails_the_command():
    child = run_with_bug("beggar_spec.step", *PILE_ON_TOP, ["-m", "beggar", "prove", "casella-never-ends"])
    assert child.returncode == 1
    assert b"casella-never-ends: UNKNOWN, as it rests on step-follows-the-rules" in child.stdout
    assert b"This breaks rules 6 and 8" in child.stdout
    assert b"Proved 0 of 1 theorem" in child.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cards"], "no theorem is named 'cards'"),
        (["J--/-J-"], "--deal"),
        (["--all", "tricks-end"], "only one of"),
        (["--deal", "J-z/-"], "unknown card"),
        (["--deal", "2J/J3", "--rules", "slap"], "choices"),
        (["casella-never-ends", "--rules", "jokers"], "not about the rule set 'jokers'"),
        (["--contracts", "--rules", "jokers"], "--rules"),
        (["--lean", "proof.lean", "--all"], "--lean goes with"),
        (["--piece=--", "tricks-end"], "only one of"),
        (["--list", "--smt2", "folder"], "--list"),
    ],
)
def test_bad_usage_gets_one_line(run, arguments, message):
    result = run("prove", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1
