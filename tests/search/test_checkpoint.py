import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from beggar import InputError
from beggar.search import search
from tests.search.test_search import timeless
from tests.waiting import wait_until

ENDLESS = [sys.executable, "-m", "beggar", "search", "--random", "1e15", "--json", "--threads", "1"]

needs_unix = pytest.mark.skipif(os.name == "nt", reason="it needs the signals of Unix")


def deals_saved(path):
    return json.loads(path.read_text())["contents"]["summary"]["deals"] if path.exists() else 0


def start(path):
    """A search that has saved some progress."""
    before = deals_saved(path)
    process = subprocess.Popen(
        [*ENDLESS, "--checkpoint", path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: deals_saved(path) > before + 100_000)
    return process


def assert_is_the_first_deals(report):
    expected = search(report["deals"]).as_json()
    assert [report[name] for name in ("wins", "cards", "tricks", "longest")] == [
        expected[name] for name in ("wins", "cards", "tricks", "longest")
    ]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.json"


def interrupt_after(deals):
    def watch(snapshot):
        if snapshot.deals > deals:
            raise KeyboardInterrupt

    return watch


def test_an_interrupted_search_resumes_to_the_same_result(path):
    job = {"deals": 100_000, "deck": "-------JJJQ", "threads": 1}
    assert search(**job, checkpoint=path, watch=interrupt_after(50)).interrupted
    assert 50 < deals_saved(path) < 100_000
    for _ in range(2):
        assert timeless(search(**job, checkpoint=path)) == timeless(search(**job))


@pytest.mark.thorough
@needs_unix
def test_kill_9_and_then_ctrl_c_lose_and_repeat_nothing(path):
    with start(path) as process:
        process.kill()
    with start(path) as process:
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate()[0])
    assert (process.returncode, report["interrupted"], report["deals"]) == (130, True, deals_saved(path))
    assert_is_the_first_deals(report)


@needs_unix
def test_a_checkpoint_in_use_is_refused_and_no_port_is_open(path):
    with start(path) as process:
        try:
            assert psutil.Process(process.pid).net_connections() == []
            with pytest.raises(InputError, match="in use"):
                search(10**15, checkpoint=path)
        finally:
            process.kill()


def test_a_failed_write_leaves_the_last_checkpoint(path):
    resource = pytest.importorskip("resource")
    search(10**15, checkpoint=path, watch=interrupt_after(1000))
    before = path.read_bytes()
    full = subprocess.run(
        [*ENDLESS, "--checkpoint", path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2,) * 2),
    )
    assert (full.returncode, path.read_bytes()) == (2, before)
    assert "cannot save" in full.stderr.splitlines()[-1]
    assert_is_the_first_deals(search(10**15, checkpoint=path, watch=interrupt_after(100_000)).as_json())


@pytest.mark.parametrize("job", [{}, {"exhaustive": True, "start": 10**20}])
def test_a_finished_search_is_extended_without_playing_a_deal_again(path, job):
    search(12_345, checkpoint=path, **job)
    shown = []
    assert timeless(search(54_321, checkpoint=path, watch=shown.append, **job)) == timeless(
        search(54_321, **job)
    )
    assert shown[0].deals >= 12_345
    assert search(seconds=0.01, checkpoint=path, **job).deals >= 54_321


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ({"deals": 99}, "cannot stop before 100"),
        ({"start": 1}, "must start at 0"),
        ({"seed": 5}, "seed: 0 there, and 5 here"),
        ({"rules": "debt-passes"}, "debt_passes: false there, and true here"),
        ({"deck": "---JJ"}, '{"-": 3, "J": 2} here'),
    ],
)
def test_a_refusal_says_what_was_saved(path, other, reason):
    search(100, checkpoint=path)
    with pytest.raises(InputError, match="holds 100 deals from seed 0") as caught:
        search(**{"deals": 100} | other, checkpoint=path)
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 1},
        {"deals": 99},
        {"deck": "---JJ"},
        {"players": 3},
        {"rules": "debt-passes"},
        {"top": 3},
        {"exhaustive": True},
        {"max_cards": 99},
    ],
)
def test_another_jobs_checkpoint_is_refused_untouched(path, other):
    search(100, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="another job"):
        search(**{"deals": 100} | other, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved[: len(saved) // 2], "damaged"),
        (lambda saved: saved.replace(b'"deals": 100', b'"deals": 10'), "damaged"),
        (lambda saved: b"", "damaged"),
        (lambda saved: b"[1]", "damaged"),
        (lambda saved: b"\xff\x00\x81", "damaged"),
        (lambda saved: saved.replace(b'"version": 1', b'"version": 2'), "version 2"),
    ],
)
def test_a_damaged_checkpoint_is_refused_untouched(path, damage, message):
    search(100, checkpoint=path)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        search(100, checkpoint=path)
    assert path.read_bytes() == damaged


def test_a_stored_checkpoint_of_version_1_resumes(path):
    path.write_bytes(Path(__file__).with_name("checkpoint-1.json").read_bytes())
    job = {"deals": 5000, "deck": "-------JJQ", "top": 2}
    assert 0 < deals_saved(path) < 5000
    assert timeless(search(**job, checkpoint=path)) == timeless(search(**job))


def test_the_same_job_still_writes_the_stored_checkpoint(path):
    stored = json.loads(Path(__file__).with_name("checkpoint-1.json").read_bytes())["contents"]
    search(128, deck="-------JJQ", top=2, checkpoint=path)
    stored["job"]["range of deals"] = [0, 128]
    assert json.loads(path.read_bytes())["contents"] == stored


def test_a_rule_that_older_checkpoints_lack_tells_jobs_apart_only_when_it_is_used(path, monkeypatch):
    monkeypatch.setattr("beggar.jobs.job.FIRST_RULES", ())
    search(10, rules="slap", checkpoint=path)
    assert json.loads(path.read_bytes())["contents"]["job"]["rules"] == {"patterns": ["doubles"]}
    with pytest.raises(InputError, match="back_in: none there, and true here"):
        search(10, rules={"base": "slap", "back_in": True}, checkpoint=path)
