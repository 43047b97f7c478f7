"""The files that a command reads and writes. None is written that is read, or written twice."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import click

from beggar.errors import InputError


class Use(NamedTuple):
    identity: object
    role: str
    written: bool


def reads(file: Path | IO[Any], role: str) -> None:
    """Note a file that this command reads. `role` names it in a message, as in "--rules"."""
    _note(Use(_identity(file), role, written=False), file)


def writes(file: Path | IO[Any], role: str) -> None:
    _note(Use(_identity(file), role, written=True), file)


def _note(use: Use, file: Path | IO[Any]) -> None:
    uses: list[Use] = click.get_current_context().meta.setdefault(__name__, [])
    for other in uses:
        if use.identity is not None and use.identity == other.identity and (use.written or other.written):
            name = f", {file}" if isinstance(file, Path) else ""
            raise InputError(f"{other.role} and {use.role} are the same file{name}; give another name")
    uses.append(use)


def _identity(file: Path | IO[Any]) -> object:
    """The same under every name and link. Terminals and pipes have none, as they can be shared."""
    with suppress(OSError, ValueError):
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return os.path.realpath(file) if isinstance(file, Path) else None


def _role(param: click.Parameter | None) -> str:
    return param.opts[0] if isinstance(param, click.Option) else "the input"


class InputFile(click.File):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> IO[Any]:
        if value == "-" and sys.stdin is None:
            raise InputError("standard input is closed")
        file = super().convert(value, param, ctx)
        reads(file, _role(param))
        return file


class OutputPath(click.Path):
    """Checked before the work starts, so that a result is not lost for want of a folder."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if not path.exists() and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise InputError(f"{path}: there is no folder {path.parent} that can be written to")
        writes(path, _role(param))
        return path
