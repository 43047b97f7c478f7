"""The `beggar` command. Each subcommand is the `command` of one module, loaded when it is called."""

import atexit
import gc
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import Any

import click

from beggar.cli.files import writes
from beggar.cli.options import INTERRUPTED
from beggar.cli.streams import standard_streams
from beggar.errors import InputError
from beggar.version import VERSION

BAD_INPUT = 2

MODULES = {
    name: f"beggar.cli.{name}"
    for name in (
        "play",
        "batch",
        "convert",
        "records",
        "rules",
        "referee",
        "check",
        "vectors",
        "search",
        "hunt",
        "ancestors",
        "construct",
    )
} | {"prove": "beggar_proofs.cli"}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = import_module(MODULES[cmd_name]).command
        return command

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        try:
            with standard_streams() if args is None else nullcontext():
                # On Windows click would replace even a quoted "loop*" with the names of files.
                return super().main(args, *more, windows_expand_args=False, **options)
        except InputError as error:
            message = error.for_command_line()
        except OSError as error:
            message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        click.ClickException(message).show()
        sys.exit(BAD_INPUT)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(VERSION)
def main() -> None:
    """The verified reference implementation of Beggar-My-Neighbour.

    A deal is written hand/hand, top card first, with - for a plain card:

    \b
        beggar play -Q---/--K-

    `beggar rules classic` explains how the game is played.
    """
    writes(sys.stdout, "standard output")
    # Numba and Z3 make many lasting objects. Searching them for garbage costs half a second a run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
