"""Running a process that may hang, flood its output or leave children behind."""

import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

from beggar.conformance.results import Answer, Case
from beggar.errors import InputError

MAX_LINE = 2**20
MAX_OUTPUT = 2**26
STDERR_KEPT = 4000
POLL_SECONDS = 0.05

DRAINING_SECONDS = 5
"""A pipe stays open for longer only if a child of the program has escaped with it."""


class NotStartedError(InputError):
    """The system does not start the command."""


@dataclass
class Run:
    seconds_for_a_reply: float

    replies: int
    """Each of so many lines restarts the clock."""

    max_lines: int

    seconds_to_start: float = 0.0
    """Allowed for the first line, if that is longer."""

    stdout: bytearray = field(default_factory=bytearray)
    stderr: bytes = b""
    lines: int = 0
    flooded: bool = False

    status: int | None = None
    """None if the program had to be stopped."""

    began: float = field(default_factory=time.monotonic)
    seconds: float = 0.0
    replied_after: float = 0.0

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def limit(self) -> float:
        return max(self.seconds_for_a_reply, 0 if self.lines else self.seconds_to_start)

    def is_waiting(self) -> bool:
        self.seconds = time.monotonic() - self.began
        return self.status is None and not self.flooded and self.seconds < self.replied_after + self.limit

    def take_output(self, chunk: bytes) -> None:
        if b"\n" in chunk and self.lines < self.replies:
            self.replied_after = time.monotonic() - self.began
        if not self.flooded:
            self.stdout += chunk
            self.lines += chunk.count(b"\n")
            size, line = len(self.stdout), len(self.stdout) - self.stdout.rfind(b"\n")
            self.flooded = self.lines > self.max_lines or line > MAX_LINE or size > MAX_OUTPUT

    def take_errors(self, chunk: bytes) -> None:
        self.stderr = (self.stderr + chunk)[-STDERR_KEPT:]

    def answer(self, answer: Answer, cases: Sequence[Case]) -> Answer:
        seconds = answer.seconds or (self.seconds if answer.mishap else self.seconds / len(cases))
        return answer._replace(stderr=self.stderr.decode(errors="replace"), seconds=seconds, run=cases)

    def mishap(self, good_statuses: Sequence[int]) -> Answer | None:
        if self.flooded:
            return Answer({}, "malformed", "the program floods its output")
        if self.status is None:
            return Answer({}, "timed-out", f"the program had not ended after {self.limit:.3g} s")
        if self.status < 0:
            return Answer({}, "crashed", f"killed by a signal: {signal.strsignal(-self.status)}")
        if self.status not in good_statuses:
            return Answer({}, "crashed", f"exit status {self.status}")
        return None


def run(command: Sequence[str], stdin: bytes, result: Run) -> Run:
    """Fills in the result. Nothing that the program starts outlives this."""
    with TemporaryFile() as file, _ending_with_us() as adopt:
        # Input comes from a file, so that a program which reads none of it blocks nobody.
        file.write(stdin)
        file.seek(0)
        # Left to itself, Windows looks beside this Python first, and for no `.cmd` file.
        words = [shutil.which(command[0]) or command[0], *command[1:]]
        try:
            process = Popen(words, 0, stdin=file, stdout=PIPE, stderr=PIPE, start_new_session=True)
        except (OSError, ValueError) as error:
            raise NotStartedError(f"cannot run {command[0]}: {getattr(error, 'strerror', error)}") from error
        adopt(process)
        readers = [_reader(process.stdout, result.take_output), _reader(process.stderr, result.take_errors)]
        while result.is_waiting():
            # The output usually closes a moment before the process ends.
            if readers[0].is_alive():
                readers[0].join(POLL_SECONDS)
            else:
                time.sleep(POLL_SECONDS / 100)
            result.status = process.poll()
    process.kill()
    process.wait()
    for reader in readers:
        reader.join(DRAINING_SECONDS)
    return result


def _reader(pipe: Any, take: Callable[[bytes], None]) -> Thread:
    """A thread, as Windows cannot wait on two pipes otherwise."""

    def read() -> None:
        with pipe:
            while chunk := pipe.read(2**16):
                take(chunk)

    thread = Thread(target=read, daemon=True)
    thread.start()
    return thread


@contextmanager
def _ending_with_us() -> Iterator[Callable[[Any], object]]:
    """Takes a process, which is killed with its children when the block ends or this process is killed."""
    if sys.platform == "win32":
        from ctypes import WinDLL, c_uint32, sizeof

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9, with JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE.
        kernel, limits = WinDLL("kernel32"), (c_uint32 * 36)(0, 0, 0, 0, 0x2000)
        job = kernel.CreateJobObjectW(None, None)
        try:
            kernel.SetInformationJobObject(job, 9, limits, sizeof(limits))
            yield lambda process: kernel.AssignProcessToJobObject(job, process._handle)
        finally:
            kernel.CloseHandle(job)
    else:
        # The second `read` ends on an empty line, or when the system closes the pipe for us.
        script = 'read group; read end; kill -s KILL -- "-$group"'
        with Popen(script, 0, shell=True, stdin=PIPE, stderr=DEVNULL, start_new_session=True) as keeper:
            orders: Any = keeper.stdin
            try:
                yield lambda process: orders.write(b"%d\n" % process.pid)
            finally:
                keeper.communicate(b"\n")
