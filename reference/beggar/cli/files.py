"""The files that a command reads and writes. None is written that is read, or written twice."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import click

from beggar.errors import InputError


def reads(file: Path | IO[Any], role: str) -> None:
    """Note a file that this command reads. `role` names it in a message, as in "--rules"."""
    _note(file, role, is_written=False)


def writes(file: Path | IO[Any], role: str) -> None:
    _note(file, role, is_written=True)


def _note(file: Path | IO[Any], role: str, is_written: bool) -> None:
    uses, identity = click.get_current_context().meta.setdefault(__name__, {}), _identity(file)
    if identity is not None and identity in uses:
        earlier_role, was_written = uses[identity]
        if is_written or was_written:
            name = f", {file}" if isinstance(file, Path) else ""
            raise InputError(f"{earlier_role} and {role} are the same file{name}; give another name")
    uses.setdefault(identity, (role, is_written))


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
