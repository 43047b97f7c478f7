"""`beggar check` starts other programs, which each system does in its own way."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

import beggar
from tests.waiting import assert_all_end, wait_until

pytestmark = pytest.mark.thorough

CHECK = "beggar", "check", "--timeout=3600"
DEAL = "-Q---/--K-"
ANSWERS = "import beggar, sys\nfor line in sys.stdin: print('{\"cards\": %d}' % beggar.play(line).cards)"
STAYS = """
import os, pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(86_400)"])
pathlib.Path("draft").write_text(f"{os.getpid()} {child.pid}")
os.rename("draft", "numbers")
child.wait()
"""


@pytest.fixture(autouse=True)
def activated_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]))


def check(*words):
    return subprocess.run([*CHECK, f"--deal={DEAL}", *words], capture_output=True, encoding="utf-8")


def test_python_is_that_of_the_active_environment():
    Path("mine.py").write_text(f"import sys\nassert sys.prefix == {sys.prefix!r}\n{ANSWERS}")
    assert check("--", "python", "mine.py").stdout.startswith("PASSED")


@pytest.mark.skipif(os.name != "nt", reason="only Windows has batch files")
def test_a_batch_file_is_found_without_its_extension(tmp_path, monkeypatch):
    (tools := tmp_path / "tools").mkdir()
    (tools / "mine.cmd").write_text("@beggar batch -\n")
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    assert check("--", "mine").stdout.startswith("PASSED")


def test_one_string_may_quote_a_path_with_a_space(tmp_path):
    (program := tmp_path / "my program.py").write_text(ANSWERS)
    assert beggar.check(f'"{sys.executable}" "{program}"', deals=DEAL, timeout=3600).passed


def test_a_pattern_finds_the_end_of_a_line_from_windows():
    Path("mine.py").write_text(f"import os; os.write(1, b'cards {beggar.play(DEAL).cards}\\r\\nbye\\r\\n')")
    assert check("--pattern", r"cards (?P<cards>\d+)$", "--", "python", "mine.py").stdout.startswith("PASSED")


def test_a_failure_is_reported_whatever_signs_it_holds(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    Path("mine.py").write_text("import os; os.write(2, '\\x1b[31m\\u2660'.encode()); exit(1)")
    result = check("--junit", "report.xml", "--", "python", "mine.py")
    assert (result.returncode, result.stdout[:6], "♠" in result.stdout) == (1, "FAILED", True)
    assert "♠" in ElementTree.tostring(ElementTree.parse("report.xml").getroot(), "unicode")


def test_the_line_that_runs_a_case_alone_works_in_the_systems_shell():
    Path("my program.py").write_text("print('cards 1')")
    failed = check("--json", "--pattern", r"cards (?P<cards>\d+)$", "--", "python", "my program.py")
    again = subprocess.run(json.loads(failed.stdout)["rerun"], shell=True, capture_output=True, text=True)
    assert (again.returncode, again.stdout[:6], "1 wrong" in again.stdout) == (1, "FAILED", True), again


def test_functions_are_checked_from_python_and_from_a_folder():
    assert beggar.check(lambda deal: {"cards": beggar.play(deal).cards}, deals=DEAL, timeout=3600).passed
    Path("class").mkdir()
    for name, cards in (("right", "beggar.play(deal).cards"), ("wrong", "1")):
        Path(f"class/{name}.py").write_text(f"import beggar\ndef play(deal): return {{'cards': {cards}}}")
    assert check("--function", "class/right.py:play").returncode == 0
    both = check("--each", "class/*.py", "--function", "{file}:play")
    assert (both.returncode, "right.py" in both.stdout, "wrong.py" in both.stdout) == (1, True, True), both


def test_a_program_and_its_child_end_with_a_checker_that_is_killed():
    Path("mine.py").write_text(STAYS)
    with subprocess.Popen([*CHECK, f"--deal={DEAL}", "--", "python", "mine.py"]) as checker:
        wait_until(lambda: Path("numbers").exists() or checker.poll() is not None)
        started = [psutil.Process(int(number)) for number in Path("numbers").read_text().split()]
        checker.kill()
    assert_all_end(started)
