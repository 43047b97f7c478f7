"""Against a real scheduler and worker processes on loopback."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest

import beggar
import beggar_spec
from beggar import InputError, errors
from beggar.hunting import hunt
from beggar.jobs.running import NO_WORKERS
from beggar.search import search
from tests.search.test_checkpoint import deals_saved
from tests.search.test_search import timeless
from tests.waiting import wait_until


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def launch(self, role, *words, **environment):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", role, *words, *local]
        process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL
        )
        self.processes.append(process)
        return process

    def start(self):
        details = self.folder / "scheduler.json"
        self.scheduler = self.launch("scheduler", "--port", "0", "--scheduler-file", details)
        wait_until(lambda: details.exists() and details.read_text().endswith("}"))
        self.address = json.loads(details.read_text())["address"]

    def add_workers(self, count, **environment):
        from distributed import Client

        words = self.address, "--nthreads", "1", "--no-nanny"
        workers = [self.launch("worker", *words, **environment) for _ in range(count)]
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=300)
        return workers


@pytest.fixture
def cluster(tmp_path):
    pytest.importorskip("distributed")
    cluster = Cluster(tmp_path)
    try:
        cluster.start()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def listening():
    """Another test's server may be among them."""
    return {link.laddr for link in psutil.Process().net_connections() if link.status == "LISTEN"}


@pytest.mark.thorough
def test_a_worker_killed_midway_changes_nothing(cluster):
    victim, _ = cluster.add_workers(2)
    killed_at, earlier = [], listening()

    def kill_one(snapshot):
        assert listening() <= earlier
        if snapshot.deals > 100_000 and not killed_at:
            victim.kill()
            killed_at.append(snapshot.deals)

    shared = search(30_000_000, scheduler=cluster.address, watch=kill_one)
    assert timeless(shared) == timeless(search(30_000_000))
    assert killed_at[0] < 30_000_000


@pytest.mark.thorough
def test_a_hunt_gives_the_same_games(cluster):
    cluster.add_workers(1)
    assert hunt(1e6, scheduler=cluster.address).longest == hunt(1e6).longest


@pytest.mark.thorough
def test_a_lost_scheduler_is_a_clear_error_and_the_checkpoint_stands(cluster, tmp_path):
    cluster.add_workers(1)
    path = tmp_path / "search.json"
    with pytest.raises(InputError, match="dropped the job"):
        search(
            10**15,
            scheduler=cluster.address,
            checkpoint=path,
            watch=lambda snapshot: snapshot.deals and cluster.scheduler.kill(),
        )
    assert deals_saved(path) > 0


def test_with_no_workers_it_says_so_and_keeps_to_its_time_limit(cluster, caplog):
    report = search(seconds=1, scheduler=cluster.address)
    assert (report.deals, report.complete, caplog.text.count(NO_WORKERS)) == (0, False, 1)


@pytest.mark.parametrize(
    ("package", "file", "addition"),
    [(beggar_spec, "step.py", "CHANGED = 1"), (beggar, "version.py", "del source_digest")],
    ids=["other rules", "an old release"],
)
@pytest.mark.thorough
def test_a_worker_with_other_source_is_refused(cluster, tmp_path, package, file, addition):
    copy = shutil.copytree(package.__path__[0], tmp_path / "other" / package.__name__)
    with (copy / file).open("a") as source:
        print(addition, file=source)
    cluster.add_workers(1, PYTHONPATH=str(copy.parent))
    with pytest.raises(InputError, match="lacks this version"):
        search(100, scheduler=cluster.address)


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda module: None)
    for option, extra in (("--scheduler", "cluster"), ("--plot", "plot")):
        result = run("search", "--random", 1, option, "unused.png")
        assert (result.exit_code, f"[{extra}]" in result.stderr) == (2, True)
