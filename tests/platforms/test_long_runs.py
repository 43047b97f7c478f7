"""What a long run needs from the system: replacing a file, and ending its processes."""

import json
import os
import sys
import threading
import time
from subprocess import DEVNULL, PIPE, Popen

import psutil
from loky.backend.queues import Queue

from beggar.jobs.workers import processes
from beggar.search import search
from tests.waiting import assert_all_end

PARENT = """
import os, time
from beggar.jobs.workers import processes

with processes(1, int) as workers:
    print(os.getpid(), workers.executor.submit(os.getpid).result(), flush=True)
    workers.executor.submit(time.sleep, 86_400).result()
"""


def test_a_program_that_holds_the_checkpoint_open_does_not_end_the_run(tmp_path, caplog):
    path, job = tmp_path / "search.json", {"rules": "slap", "threads": 1}
    search(1, checkpoint=path, **job)
    with path.open("rb"):
        assert search(2, checkpoint=path, **job).deals == 2
    assert ("is locked" in caplog.text) == (os.name == "nt")
    assert search(3, checkpoint=path, **job).deals == 3
    assert json.loads(path.read_bytes())["contents"]["summary"]["deals"] == 3


def test_a_worker_ends_with_a_parent_that_is_killed():
    with Popen([sys.executable, "-c", PARENT], stdout=PIPE, stderr=DEVNULL) as started:
        parent, worker = (psutil.Process(int(number)) for number in started.stdout.readline().split())
        assert worker != parent
        parent.kill()
        assert_all_end([worker])


def test_no_thread_of_the_workers_is_left_to_free_semaphores_at_exit(monkeypatch):
    feed, feeders = Queue._feed, []

    def lingering(*arguments):
        feeders.append(threading.current_thread())
        feed(*arguments)
        time.sleep(0.05)

    monkeypatch.setattr(Queue, "_feed", staticmethod(lingering))
    with processes(1, int):
        pass
    assert [feeder.is_alive() for feeder in feeders] == [False]
