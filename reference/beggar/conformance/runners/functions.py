"""Putting cases to a Python function, in a fresh process so that it cannot end, hang or corrupt this one.

A fork would spare sending the function, but has none of the threads that the function may rely on.
"""

import ctypes
import json
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, replace
from io import StringIO
from pathlib import Path
from threading import Thread
from typing import NamedTuple, Self

from beggar.conformance.results import Answer, Case, UnusableError
from beggar.conformance.runners.calling import SCRIPT, Function, lines
from beggar.conformance.runners.clock import PATIENT_SECONDS, Clock
from beggar.conformance.runners.processes import Run, run
from beggar.conformance.suites.replies import TYPES
from beggar.conformance.suites.suite import Suite
from beggar.errors import InputError


class Reference(NamedTuple):
    """A function that is still to be loaded, since loading it runs the code under test."""

    place: str
    name: str

    is_file: bool
    """Otherwise the place is a module."""

    @classmethod
    def of(cls, text: str) -> "Reference":
        place, _, name = text.rpartition(":")
        if not place:
            raise InputError(f"name the function as file.py:function or module:function, not {text!r}")
        if place.endswith(".py") and not Path(place).is_file():
            raise InputError(f"cannot load {place}: there is no such file")
        return cls(place, name, "." in place and Path(place).is_file())


@dataclass
class FunctionProgram:
    source: Reference | bytes | Function
    """Where to find it, a pickled copy or, if it must run in this process, the function itself."""

    suite: Suite

    wants_text: Sequence[bool] = ()
    """For each of its parameters."""

    loading_seconds: float = PATIENT_SECONDS

    @classmethod
    def of(cls, function: Function | Reference, suite: Suite) -> Self:
        if callable(function):
            import cloudpickle

            # Objects fail to be copied, or to be loaded again, in many ways.
            with suppress(Exception):
                return cls(cloudpickle.dumps(function), suite)._loaded()
        return cls(function, suite)._loaded()

    def _loaded(self) -> Self:
        result = self._run([], PATIENT_SECONDS)
        if not result.lines:
            raise UnusableError(f"the function cannot be loaded: {self._ended(result).detail}")
        kind, value, _ = json.loads(result.text)
        if kind == "unusable":
            raise UnusableError(f"the function cannot be loaded: {value}")
        return replace(self, wants_text=value, loading_seconds=5 + 2 * result.seconds)

    def shown(self, case: Case) -> str:
        return ", ".join(map(repr, self.suite.arguments(case, self.wants_text)))

    def answers(self, cases: Sequence[Case], clock: Clock) -> Iterator[Answer]:
        """A line is written as each call returns, so the case to blame for a mishap is known."""
        result = self._run(cases, clock.limit(cases))
        replies = result.text.split("\n")[1:-1][: len(cases)]
        if result.status == 0:
            clock.note(result.seconds)
        for line in replies:
            yield result.answer(answer := self._read(line), cases)
            if answer.mishap:
                return
        if len(replies) < len(cases):
            yield result.answer(self._ended(result), cases)

    def _run(self, cases: Sequence[Case], seconds: float) -> Run:
        calls = [self.suite.arguments(case, self.wants_text) for case in cases]
        result = Run(seconds, len(cases) + 1, len(cases) + 1, self.loading_seconds)
        if callable(self.source):
            return _run_here(lines(self.source, calls, list(TYPES)), result)
        source = self.source if isinstance(self.source, bytes) else tuple(self.source)
        job = pickle.dumps((sys.path, source, calls, list(TYPES)))
        return run([sys.executable, "-P", SCRIPT], job, result)

    def _ended(self, result: Run) -> Answer:
        if result.status is None and not result.flooded:
            return Answer({}, "timed-out", f"the function had not returned after {result.limit:.3g} s")
        ended = Answer({}, "crashed", f"the function ended its process, with exit status {result.status}")
        return result.mishap([result.status or 0]) or ended

    def _read(self, line: str) -> Answer:
        try:
            kind, value, seconds = json.loads(line)
        except (ValueError, TypeError):
            return Answer({}, "malformed", "the function writes to a file descriptor that it did not open")
        answer = self.suite.read(value) if kind == "returned" else Answer({}, kind, value)
        return answer._replace(seconds=seconds)


def _run_here(replies: Iterator[str], result: Run) -> Run:
    """In a thread, which can be left behind if it hangs in compiled code."""

    def call() -> None:
        for line in replies:
            result.take_output(line.encode())
        result.status = 0

    thread = Thread(target=call, daemon=True)
    with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
        thread.start()
        try:
            while thread.is_alive() and result.is_waiting():
                thread.join(0.05)
        finally:
            ended = replace(result, stdout=result.stdout[:])
            if ended.status is None:
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
                thread.join(1)
    ended.take_errors(printed.getvalue().encode(errors="replace"))
    return ended
