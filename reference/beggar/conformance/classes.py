"""Checking one program for each of many files, as when a class hands in its homework."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from typing import NamedTuple

from beggar.conformance.checker import check_with
from beggar.conformance.options import Options
from beggar.conformance.reports.report import Report
from beggar.conformance.runners.commands import PLACEHOLDER
from beggar.conformance.runners.functions import Reference
from beggar.conformance.runners.processes import NotStartedError
from beggar.errors import InputError
from beggar.limits import usable_cpus

FILE = "{file}"


class Submission(NamedTuple):
    """A program as the command line names it: by a function, or else by the words of a command."""

    function: str
    words: Sequence[str]

    is_command: bool = False
    """Whether the file is the command itself, so that it is at fault if that does not start."""

    def check(self, options: Options) -> Report:
        try:
            return check_with(Reference.of(self.function) if self.function else self.words, options)
        except NotStartedError as error:
            if not self.is_command:
                raise
            return Report(error=str(error))


def submissions(patterns: Sequence[str], template: Submission) -> dict[str, Submission]:
    if not any(FILE in word for word in (template.function, *template.words)):
        raise InputError(
            f"`each=` needs {FILE}, in `function=` or in the command, to say where each file goes"
        )
    found: dict[str, Submission] = {}
    for pattern in patterns:
        # The pattern is quoted, so no shell has expanded a `~` in it.
        where = os.path.expanduser(pattern)  # noqa: PTH111
        matches = [where] if Path(where).is_file() else glob.glob(where, recursive=True)  # noqa: PTH207
        if not (files := sorted(filter(os.path.isfile, matches))):
            raise InputError(f"no file matches {pattern!r}")
        found |= {file: _for_file(template, file) for file in files}
    return found


def _for_file(template: Submission, file: str) -> Submission:
    if template.words and (mark := PLACEHOLDER.search(file)):
        raise InputError(f"rename {file}: in a command, {mark[0]} stands for the cards")
    is_command = FILE in "".join(template.words[:1])
    # A bare name would be looked for on the PATH, and one that starts with a dash be taken for an option.
    if file.startswith("-") or (is_command and not Path(file).parent.name):
        file = os.path.join(os.curdir, file)  # noqa: PTH118
    words = [word.replace(FILE, file) for word in template.words]
    return Submission(template.function.replace(FILE, file), words, is_command)


def check_each(programs: Mapping[str, Submission], options: Options) -> Iterator[tuple[str, Report]]:
    """As they are done, on all cores."""
    from beggar.jobs.workers import processes

    options.suite()  # bad options are refused before any worker starts
    with processes(min(usable_cpus(), len(programs)), int) as workers:
        files = {workers.executor.submit(program.check, options): file for file, program in programs.items()}
        yield from ((files[done], done.result()) for done in as_completed(files))
