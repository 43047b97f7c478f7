"""The real process, with standard streams that are closed, full, or not in UTF-8."""

import json
import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

BEGGAR = [sys.executable, "-m", "beggar"]

needs_unix = pytest.mark.skipif(os.name == "nt", reason="it needs a Unix shell")
needs_full_device = pytest.mark.skipif(not Path("/dev/full").is_char_device(), reason="it needs /dev/full")


@pytest.fixture(autouse=True)
def buffered(monkeypatch):
    """As output usually is. A write then fails later, perhaps only as Python exits."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def redirected(redirection, *words):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *BEGGAR, *words]
    return subprocess.run(command, capture_output=True, text=True)


def without_a_reader(stream, *words):
    reading, writing = os.pipe()
    os.close(reading)
    try:
        return subprocess.run([*BEGGAR, *words], **{"stdout": PIPE, "stderr": PIPE, stream: writing})
    finally:
        os.close(writing)


def test_output_is_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "house.toml").write_text('name = "Straccia ♠"', encoding="utf-8")
    for words, stream in ((["rules", "house.toml", "--toml"], "stdout"), (["rules", "♠.toml"], "stderr")):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        result = subprocess.run([*BEGGAR, *words], cwd=tmp_path, env=environment, capture_output=True)
        assert "♠" in getattr(result, stream).decode()


@pytest.mark.parametrize("words", ["--help", "play J--/-J- --trace", "convert deals.txt"])
def test_a_pipe_whose_reader_has_gone_ends_a_command_quietly(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    Path("deals.txt").write_text("J--/-J-\n")
    result = without_a_reader("stdout", *words.split())
    assert (result.returncode, result.stderr) == (1, b"")


def test_a_hunt_gives_its_result_though_nobody_reads_its_remarks():
    result = without_a_reader("stderr", "hunt", "--range", "0:10000", "--json")
    assert (result.returncode, json.loads(result.stdout)["deals"]) == (0, 10_000)


@needs_unix
@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=needs_full_device)])
def test_results_and_statuses_do_not_need_standard_error(redirection):
    words = "search", "--random", "5", "--rules", "slap", "--json"
    result = redirected(redirection, *words)
    assert (result.returncode, json.loads(result.stdout)["deals"]) == (0, 5)
    refused = redirected(redirection, "play", "nonsense")
    assert (refused.returncode, refused.stdout) == (2, "")


@needs_unix
@pytest.mark.parametrize("words", ["--help", "batch -", "hunt --seconds 30d"])
def test_a_closed_standard_output_is_refused_before_any_work(words):
    result = redirected(">&-", *words.split())
    assert (result.returncode, result.stderr) == (2, "Error: standard output is closed\n")


@needs_unix
@needs_full_device
@pytest.mark.parametrize("words", ["--help", "play J--/-J-"])
def test_a_full_disk_is_one_line(words):
    result = redirected(">/dev/full", *words.split())
    assert (result.returncode, result.stderr) == (2, "Error: [Errno 28] No space left on device\n")


@needs_unix
def test_a_closed_standard_input_matters_only_to_a_command_that_reads_it():
    assert redirected("<&-", "check", "--deal=J--/-J-", "--", *BEGGAR, "batch", "-").returncode == 0
    for command in ("batch", "convert", "referee"):
        result = redirected("<&-", command, "-")
        assert (result.returncode, result.stderr) == (2, "Error: standard input is closed\n")


def test_a_word_with_a_star_is_not_taken_for_the_names_of_files(tmp_path):
    (tmp_path / "loops.txt").touch()
    listed = subprocess.check_output([*BEGGAR, "vectors", "--only", "loop*"], cwd=tmp_path, text=True)
    assert "\nloop/" in listed
