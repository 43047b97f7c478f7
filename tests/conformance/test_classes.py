"""`check --each`, and programs that cannot be loaded."""

import csv
import json
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.conformance.student import source

FEW = ["--effort", "quick", "--only", "rule/*", "--only", "small/*"]
UNUSABLE = {
    "def play(deal)\n": "SyntaxError: expected ':' (mine.py, line 1)",
    "name = input('Name? ')\n": "it waits for input() as it loads (mine.py, line 1)",
    "import sys\nsys.exit()\n": "it exits as it loads (mine.py, line 2)",
    "import os\nos._exit(0)\n": "ended its process",
    "import nothing_at_all\n": "No module named 'nothing_at_all' (mine.py, line 1)",
    "from json import dumps\ndef game(deal): ...\nplay = 3\n": "no function named 'play'; it defines game",
    "def play(a, b, c): ...\n": "needs 3 arguments",
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("text", "reason"), UNUSABLE.items())
def test_a_file_that_cannot_be_loaded_fails_with_the_reason(run, text, reason):
    Path("mine.py").write_text(text)
    result = run("check", "--deal=-/-", "--json", "--junit", "new/report.xml", "--function", "mine.py:play")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["inconclusive"]) == (1, False, False)
    assert reason in report["error"]
    assert reason in ElementTree.parse("new/report.xml").find(".//failure").text


def test_a_class_gets_a_row_for_each_program(run):
    for name, text in {
        "=1+1.py": source(),
        "beggar.py": source('"winner": winner', '"winner": winner - 1'),
        "broken.py": "def play(deal)\n",
        "raises.py": "def play(deal): return {}[deal]\n",
    }.items():
        Path(name).write_text(text)
    result = run(
        "check", *FEW, "--each", "*.py", "--each", "b*", "--junit", "a.xml", "--function", "{file}:play"
    )
    heading, *rows = csv.reader(result.stdout.splitlines(), "excel-tab")
    assert heading == ["file", "verdict", "right", "wrong", "unanswered", "cause"]
    assert rows[:2] == [
        ["./=1+1.py", "passed", "status cards tricks winner", "", "0", ""],
        ["beggar.py", "failed", "status cards tricks", "winner", "0", "other-winner-names=0,1"],
    ]
    assert [row[:3] for row in rows[2:]] == [["broken.py", "failed", ""], ["raises.py", "failed", ""]]
    assert "SyntaxError" in rows[2][-1]
    assert rows[3][-1] == "unknown: crashed on -/-; KeyError: '-/-'"
    assert (result.exit_code, result.stderr.splitlines()[0]) == (1, "FAILED: 1 of 4 passed.")
    suites = {
        suite.get("name"): suite.get("failures") != "0" for suite in ElementTree.parse("a.xml").getroot()
    }
    assert suites == {"=1+1.py": False, "beggar.py": True, "broken.py": True, "raises.py": False}


def test_a_class_of_commands_in_json_has_a_rerun_for_each(run):
    for name, cards in (("right one.py", 2), ("-wrong.py", 3)):
        Path(name).write_text(f"print('{{\"cards\": {cards}}}')")
    result = run("check", "--json", "--deal=-/-", "--each", "*.py", "--", sys.executable, "{file}")
    document = json.loads(result.stdout)
    wrong, right = document["programs"]
    assert (document["passed"], right["file"], right["passed"]) == (False, "right one.py", True)
    assert run(*shlex.split(wrong["rerun"])[1:]).stdout.startswith("FAILED: 1 case, 1 wrong.")


def test_a_file_that_cannot_be_run_fails_but_a_missing_interpreter_is_bad_usage(run):
    Path("notes.txt").write_text("no program")
    result = run("check", "--deal=-/-", "--each", "*.txt", "--", "{file}")
    assert (result.exit_code, "cannot run" in result.stdout) == (1, True)
    result = run("check", "--deal=-/-", "--each", "*.txt", "--", "no-such-python", "{file}")
    assert (result.exit_code, "cannot run no-such-python" in result.stderr) == (2, True)


def test_a_quoted_pattern_may_start_at_the_home_folder(run, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("Ann Lee.py").write_text("def play(deal): raise ValueError('one\\r\\ntwo\\tthree')")
    result = run("check", "--deal=-/-", "--each", "~/*.py", "--function", "{file}:play")
    _, row = csv.reader(result.stdout.splitlines(), "excel-tab")
    assert row[0] == str(tmp_path / "Ann Lee.py")
    assert "ValueError: one two three" in row[-1]


def test_a_file_whose_name_would_be_filled_with_cards_is_refused(run):
    Path("work{1}.py").write_text("")
    result = run("check", "--deal=-/-", "--each", "*.py", "--", sys.executable, "{file}")
    assert (result.exit_code, "rename work{1}.py" in result.stderr) == (2, True)
