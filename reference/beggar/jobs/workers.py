"""Who does the work: threads or processes here, or a Dask cluster."""

import logging
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from multiprocessing import Pipe
from threading import Event, Thread
from typing import Any, NamedTuple

from beggar.errors import InputError, require_extra
from beggar.limits import Number, usable_cpus, whole_number
from beggar.version import source_digest

MOST_THREADS = 1024

ONE_CORE = "The players cannot be copied to other processes, so they play on one core."

_dismissed: ContextVar[Event] = ContextVar("dismissed")
"""In one of our threads, whether its work is no longer awaited."""


class Workers(NamedTuple):
    executor: Executor

    size: Callable[[], int]
    """A cluster's may change."""


def worker_count(count: Number | None) -> int:
    return usable_cpus() if count is None else whole_number(count, "the number of threads", 1, MOST_THREADS)


@contextmanager
def threads(count: Number | None) -> Iterator[Workers]:
    """For compiled code, which runs without Python's lock."""
    size, dismissed = worker_count(count), Event()
    executor = ThreadPoolExecutor(size, initializer=_dismissed.set, initargs=(dismissed,))
    try:
        yield Workers(executor, lambda: size)
    finally:
        dismissed.set()
        executor.shutdown(wait=False, cancel_futures=True)


def stop_if_dismissed() -> None:
    """A thread cannot be stopped from outside, so a task that may take long calls this now and then."""
    if (dismissed := _dismissed.get(None)) and dismissed.is_set():
        raise CancelledError


@contextmanager
def processes(count: int, trial: Callable[[], object]) -> Iterator[Workers]:
    """For Python code, if another process can run `trial`. Otherwise one thread does the work.

    Loky does not run the main script again, and it sends the classes of a script or notebook by value.
    """
    from loky import ProcessPoolExecutor

    with ExitStack() as stack:
        lifeline, _held_here = map(stack.enter_context, Pipe(duplex=False))
        try:
            executor = ProcessPoolExecutor(count, initializer=_serve, initargs=(lifeline,))
            stack.callback(_shut_down, executor)
            executor.submit(trial).result()
            workers = Workers(executor, lambda: count)
        except Exception:
            # Users' objects fail to be copied in many ways. A real fault in `trial` will show again.
            stack.close()
            logging.getLogger("beggar").warning(ONE_CORE)
            workers = stack.enter_context(threads(1))
        try:
            yield workers
        except BrokenExecutor as error:
            raise InputError("a worker process was ended; `threads=1` plays in this process") from error


def _shut_down(executor: Any) -> None:
    feeder = executor._call_queue._thread
    # Interrupted while it starts, loky tries to join a thread that is not yet running.
    with suppress(RuntimeError):
        executor.shutdown(kill_workers=True)
        # Loky leaves this thread to free its semaphores. If our exit cuts that short, it warns of a leak.
        if feeder:
            feeder.join(1)


def _serve(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with its parent, whose end of the pipe then closes."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def cluster(address: object) -> Iterator[Workers]:
    """A client only connects out. It listens on no port."""
    if not isinstance(address, str) or not address:
        raise InputError(f"`scheduler=` takes an address such as tcp://host:8786, not {address!r:.40}")
    require_extra("distributed", "cluster", "`scheduler=`")
    from distributed import Client, KilledWorker
    from distributed.comm.core import CommClosedError

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            yield Workers(Guarded(client.get_executor(pure=False)), lambda: sum(client.nthreads().values()))
        except (CancelledError, CommClosedError, KilledWorker) as error:
            raise InputError(f"the cluster at {address} dropped the job ({type(error).__name__})") from error
        except ImportError as error:
            raise InputError(f"a worker lacks this version of beggar ({error}); install it on all") from error


class Guarded(Executor):
    """Gives tasks only to workers that run the same source as this process."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        import cloudpickle

        digest, task = source_digest(), cloudpickle.dumps((function, arguments, keywords))

        # A local function travels by value, so it runs even on a worker that could not read the task.
        def guarded() -> Any:
            from beggar.version import source_digest

            if source_digest() != digest:
                raise ImportError("its source differs")
            function, arguments, keywords = pickle.loads(task)
            return function(*arguments, **keywords)

        return self._executor.submit(guarded)
