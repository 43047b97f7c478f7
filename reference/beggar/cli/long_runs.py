"""The options and the progress display that `search` and `hunt` share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from beggar.cli.files import OutputPath
from beggar.cli.options import INDEX, progress_bar
from beggar.errors import InputError

if TYPE_CHECKING:
    from beggar.search import Snapshot

SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def seconds_in(text: str) -> float | None:
    """The seconds in a time with a unit, such as 90s or 12h, or None for any other text."""
    time = re.fullmatch(r"(\d+\.?\d*|\.\d+)\s*([smhd])", text)
    return float(time[1]) * SECONDS_IN[time[2]] if time else None


def _time_limit(text: str) -> float:
    try:
        return seconds_in(text) or float(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a time above 0, such as 90, 5m, 12h or 30d") from None


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--checkpoint", type=OutputPath(), help="Keep progress in this file, and go on from it."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."),
        click.option("--threads", type=int, help="[default: one for each CPU]"),
        click.option("--top", type=int, default=10, help="How many of the longest games to list."),
        click.option("--seed", type=INDEX, default=0, metavar="N", help="Decides the random deals."),
        click.option("--seconds", type=_time_limit, metavar="TIME", help="A limit, such as 90, 5m or 12h."),
        click.option("--range", "span", metavar="START:STOP", help="Take these indexes; STOP is left out."),
    ):
        command = option(command)
    return command


def range_arguments(span: str) -> dict[str, Any]:
    """`start` and `deals`, from START:STOP. Either end may be left out."""
    first, colon, last = span.partition(":")
    if not colon:
        raise InputError(f"--range is START:STOP, such as 0:1e9, not {span!r}")
    start = INDEX(first or "0")
    if last and INDEX(last) < start:
        raise InputError(f"--range {span} stops before it starts")
    return {"start": start, "deals": INDEX(last) - start if last else None}


@contextmanager
def announcer(top: int) -> Iterator[Callable[["Snapshot"], None]]:
    """A watcher that moves a bar, and announces what to expect, each new longest game and the first loops."""
    from beggar.search.describing import game_line

    said: set[object] = set()

    def say_once(topic: object, line: str) -> None:
        if topic not in said:
            said.add(topic)
            bar.console.print(line)

    def announce(snapshot: "Snapshot") -> None:
        total = None if snapshot.done is None else 1
        bar.update(task, description=f"{snapshot.deals:,} deals", completed=snapshot.done, total=total)
        if snapshot.expected_cards:
            say_once("forecast", f"Expect a game of about {snapshot.expected_cards:,} cards by the end.")
        for game in snapshot.longest[:1]:
            say_once(game.cards, f"Longest so far: {game_line(game, snapshot.indexes[game.deal])}")
        for game in snapshot.loops[:top]:
            say_once(game.deal, f"Loop: {game_line(game, snapshot.indexes[game.deal])}")

    with progress_bar() as bar:
        task = bar.add_task("Starting", total=None)
        yield announce
