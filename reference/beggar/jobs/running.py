"""A job from start to finish: handing out tasks, adding up their results, and keeping to the time limit."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack
from math import inf
from pathlib import Path
from typing import Generic

import numpy as np

from beggar.engine.vectors import WIDTH
from beggar.jobs import checkpoint
from beggar.jobs.job import Job, Summed, Wanted
from beggar.jobs.workers import Workers

TASK_SECONDS = 0.25
"""Short enough that little is in hand when a run is killed, and long enough to hide the handing out."""

SAVE_SECONDS = 0.5

GRACE_SECONDS = 1.0
"""How long the tasks in hand may take once time is up."""

LOADING_SECONDS = 120
"""The longest that a time limit waits for a worker to compile the engine."""

NO_WORKERS = "The cluster has no workers. Waiting for one to join."


class Run(Generic[Summed]):
    """Tasks are added up in order, so `summary` always covers the job's first deals."""

    def __init__(self, job: Job[Summed], seconds: float) -> None:
        self.job, self.seconds = job, seconds
        self.summary = job.summary_type()
        self.interrupted = False
        self.deals_per_second = 0.0

        self._checkpoint: Path | None = None
        self._saved_at = -inf
        self._began = time.perf_counter()
        self._had_workers = True

    @property
    def complete(self) -> bool:
        return self.summary.deals == self.job.stop - self.job.start

    @property
    def seconds_used(self) -> float:
        return time.perf_counter() - self._began

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.seconds_used

    def play(self, crew: AbstractContextManager[Workers], path: object, watch: Callable[[], object]) -> None:
        """Go on until the job is complete, time is up, or Ctrl-C. `watch` is called as the summary grows."""
        with ExitStack() as stack:
            if path is not None:
                self._checkpoint = stack.enter_context(checkpoint.claimed(path))
                self.summary = checkpoint.load(self._checkpoint, self.job)
            try:
                self._save()
                with crew as workers:
                    if not self.complete and self._load(workers):
                        self._hand_out(workers, watch)
            except KeyboardInterrupt:
                self.interrupted = True
            finally:
                self._save()

    def _load(self, workers: Workers) -> bool:
        """Wait until a worker is ready, and start the clock. Waiting for one to join uses up the time."""
        self._began = time.perf_counter()
        loading = workers.executor.submit(self.job.load)
        while not wait([loading], timeout=TASK_SECONDS).done:
            if self.seconds_left < (-LOADING_SECONDS if self._count(workers) else 0):
                return False
        loading.result()
        self._began = time.perf_counter()
        return True

    def _hand_out(self, workers: Workers, watch: Callable[[], object]) -> None:
        job, deals_before = self.job, self.summary.deals
        pending: deque[Future[tuple[Summed, float]]] = deque()
        start, size = job.start + deals_before, 1
        while True:
            room = 2 * max(1, self._count(workers))
            while len(pending) < room and start < job.stop and self.seconds_left > 0:
                stop = min(job.stop, _rounded(start, size, job.source.block))
                wanted = job.wanted(self.summary, Wanted())
                pending.append(workers.executor.submit(timed_play, job, start, stop, wanted))
                start = stop
            if not pending or self.seconds_left < -GRACE_SECONDS:
                return
            wait([pending[0]], timeout=TASK_SECONDS)
            while pending and pending[0].done():
                part, seconds = pending.popleft().result()
                aim = min(TASK_SECONDS, self.seconds / 8)
                size = max(1, min(8 * part.deals, int(part.deals * aim / seconds)))
                self.summary = self.summary.followed_by(part, job.top)
                self.deals_per_second = (self.summary.deals - deals_before) / self.seconds_used
            if time.perf_counter() - self._saved_at >= SAVE_SECONDS:
                self._save()
            watch()

    def _count(self, workers: Workers) -> int:
        count = workers.size()
        if self._had_workers and not count:
            logging.getLogger("beggar").warning(NO_WORKERS)
        self._had_workers = count > 0
        return count

    def _save(self) -> None:
        if self._checkpoint:
            checkpoint.save(self._checkpoint, self.job, self.summary)
            self._saved_at = time.perf_counter()


def timed_play(job: Job[Summed], start: int, stop: int, wanted: Wanted) -> tuple[Summed, float]:
    # Once glibc has freed this much at a stroke, it keeps smaller arrays for reuse. Until then it gives each
    # block's memory back to the system and asks for it again, which takes a tenth of a search's time.
    np.empty(30_000_000, np.uint8)
    began = time.perf_counter()
    return job.play(start, stop, wanted), time.perf_counter() - began


def _rounded(start: int, size: int, block: int) -> int:
    """Where a task ends: on a whole block or vector if it is that large, as those are cheapest to deal."""
    unit = max(unit for unit in (1, WIDTH, block) if unit <= size)
    return (start + size) // unit * unit
