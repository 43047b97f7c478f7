"""Games with choices, which are played in Python, on several cores."""

import json
import os
import signal
import subprocess
import sys
from threading import Lock

import psutil
import pytest

from beggar import InputError, Player
from beggar.jobs.workers import ONE_CORE
from beggar.search import search, searching
from tests.search.test_checkpoint import deals_saved, needs_unix
from tests.search.test_search import timeless
from tests.waiting import wait_until

SCRIPT = """
import os, pathlib, beggar
from beggar.search import search

print("started")

class Last(beggar.Player):
    def choose(self, view):
        if len(view.pile) == 3:
            pathlib.Path(f"{os.getpid()}.pid").touch()
        return len(view.cards) - 1

job = dict(rules="hand-of-three", players=[Last(), beggar.Player()], max_cards=20)
shared = search(2000, threads=2, **job)
assert list(pathlib.Path().glob("*.pid")) and not pathlib.Path(f"{os.getpid()}.pid").exists()
alone = search(2000, threads=1, **job)
print(shared.as_json() | {"deals_per_second": 0} == alone.as_json() | {"deals_per_second": 0})
"""


@pytest.fixture
def always_processes(monkeypatch):
    monkeypatch.setattr(searching, "FEW_CARDS", 0)


@pytest.mark.parametrize(
    "words", [["script.py"], ["-c", SCRIPT]], ids=["no main guard", "no file, as in a notebook"]
)
@pytest.mark.thorough
def test_a_users_own_player_plays_in_other_processes(tmp_path, words):
    (tmp_path / "script.py").write_text(SCRIPT)
    result = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)
    assert (result.stdout, "Traceback" in result.stderr) == ("started\nTrue\n", False), result.stderr


def test_a_player_that_cannot_be_copied_plays_here(always_processes, caplog):
    lock = Lock()

    class Locking(Player):
        def choose(self, view):
            with lock:
                return super().choose(view)

    report = search(20, rules="hand-of-three", players=[Locking()], threads=2)
    assert timeless(report) == timeless(search(20, rules="hand-of-three", threads=1))
    assert ONE_CORE in caplog.text


def test_a_players_illegal_choice_comes_back_as_bad_input(always_processes):
    class Cheat(Player):
        def choose(self, view):
            return 5

    with pytest.raises(InputError, match="chose index 5"):
        search(20, rules="hand-of-three", players=[Cheat()], threads=2)


@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
@pytest.mark.thorough
@needs_unix
def test_no_process_outlives_the_search(tmp_path, ending):
    path = tmp_path / "search.json"
    words = (
        "search",
        "--random",
        "1e9",
        "--rules",
        "ratscrew",
        "--threads",
        "2",
        "--json",
        "--checkpoint",
        path,
    )
    with subprocess.Popen(
        [sys.executable, "-m", "beggar", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: deals_saved(path) > 100)
            assert len(psutil.Process(process.pid).children()) >= 2
            if ending == "ctrl-c":
                os.killpg(process.pid, signal.SIGINT)
            else:
                process.kill()
            # The pipes close only when every child has ended too.
            output, errors = process.communicate(timeout=120)
        finally:
            process.kill()
    if ending == "ctrl-c":
        assert (process.returncode, json.loads(output)["deals"]) == (130, deals_saved(path))
        assert b"Traceback" not in errors
