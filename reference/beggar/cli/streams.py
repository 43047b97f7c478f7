"""The standard streams of the `beggar` process, made to behave alike on every system."""

import errno
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import cast


class Remarks(TextIOWrapper):
    """Standard error. No result is in it, so a command goes on if it cannot be written."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


@contextmanager
def standard_streams() -> Iterator[None]:
    """Python gives None for a stream that is closed, and on Windows writes files and pipes in a code page."""
    errors = sys.stderr.buffer if sys.stderr else Path(os.devnull).open("wb")  # noqa: SIM115
    sys.stderr = Remarks(errors, "utf-8", "backslashreplace", line_buffering=True)
    if sys.stdout is None:
        raise OSError("standard output is closed")
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("distributed.client", "tornado.application"):
        logging.getLogger(name).disabled = True  # They log tracebacks for what a command reports in a line.
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try what is left again at exit, and complain.
        if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
            sys.exit(1)  # The pipe's reader has gone. Elsewhere click knows that, and ends as quietly.
        raise
