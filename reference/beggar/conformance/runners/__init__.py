"""Putting cases to a command or a function."""

import os
import shlex
from collections.abc import Iterable, Sequence

from beggar.conformance.options import Options
from beggar.conformance.runners.calling import Function
from beggar.conformance.runners.commands import PLACEHOLDER, LineProgram, ProgramPerDeal
from beggar.conformance.runners.functions import FunctionProgram, Reference
from beggar.conformance.suites.suite import Suite
from beggar.errors import InputError

Implementation = Function | Reference | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

Program = FunctionProgram | LineProgram | ProgramPerDeal
"""Each `answers` cases in order, and the caller may stop early. `shown` is the input as it gets it."""


def connect(implementation: Implementation, suite: Suite, options: Options) -> Program:
    if callable(implementation) or isinstance(implementation, Reference):
        return FunctionProgram.of(implementation, suite)
    if isinstance(implementation, str):
        try:
            # On Windows a backslash is part of a path, and escapes nothing.
            implementation = shlex.split(implementation.replace("\\", "\0" if os.name == "nt" else "\\"))
        except ValueError as error:
            raise InputError(f"the command cannot be split into words: {error}") from error
        implementation = [word.replace("\0", "\\") for word in implementation]
    words = [implementation] if isinstance(implementation, os.PathLike) else implementation
    if not (isinstance(words, Iterable) and (command := list(map(str, words)))):
        raise InputError("there is no function or command to check")
    if (stdin := options.stdin) is not None:
        if not any(map(PLACEHOLDER.search, (stdin, *command))):
            raise InputError("`stdin=` needs {deal}, or {1} and {2}, to say where the deal goes")
        return ProgramPerDeal(command, suite, stdin.replace(r"\n", "\n").removesuffix("\n") + "\n")
    if any(map(PLACEHOLDER.search, command)):
        return ProgramPerDeal(command, suite, "")
    return ProgramPerDeal(command, suite, "{deal}\n") if options.pattern else LineProgram(command, suite)
