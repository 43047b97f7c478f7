from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from beggar.cli.options import (
    INTERRUPTED,
    Count,
    deck_option,
    echo_json,
    json_option,
    players_option,
    progress_bar,
    rules_option,
)
from beggar.loops import METHODS, default_seconds
from beggar.outcome import Outcome
from beggar.wording import counted, length
from beggar_spec.rule_sets import RuleSet

if TYPE_CHECKING:
    from rich.progress import Progress

    from beggar.loops.constructing import Construction, PiecesListed


@click.command("construct")
@rules_option
@deck_option
@players_option
@click.option("--seed", type=int, default=0, help="Decides every random choice.")
@click.option(
    "--seconds",
    type=float,
    help=f"Stop after this long.  [default: {default_seconds(2)}, or {default_seconds(3)} for more than two "
    "players; no limit with --rounds]",
)
@click.option("--rounds", type=Count(1), help="Stop after this much work, which is the same on any machine.")
@click.option("--any-split", is_flag=True, help="List the longest cycles, even if no even deal reaches them.")
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS),
    multiple=True,
    default=METHODS,
    help="How to find cycles; may be repeated.",
)
@click.option(
    "--top", type=int, help="How many deals to list.  [default: 10, or 1 for more than two players]"
)
@click.option("--threads", type=int, help="[default: one for each CPU]")
@json_option
def command(rule_set: RuleSet, players: int | None, as_json: bool, **options: Any) -> None:
    """Build deals that never end, from nothing.

    Small loops are found, joined into loops of the whole deck, and played backward to an even deal.
    For two players, the longest cycles are listed. For more, the first deals found are.
    Ctrl-C prints what has been found so far.
    """
    from beggar.loops.constructing import construct

    players = players or 2
    with progress_bar() as bar:
        watcher = Watcher(bar, options["seconds"], options["rounds"], players)
        result = construct(rule_set, players=players, watch=watcher, **options)
    if as_json:
        echo_json(result.as_json())
    else:
        click.echo("\n".join(report(result, options["any_split"])))
    if result.interrupted:
        raise SystemExit(INTERRUPTED)


def report(result: "Construction", any_split: bool) -> Iterator[str]:
    yield from map(loop_line, result.loops)
    kind = "cycle" if any_split else "cycle with an even deal"
    rounds = counted(result.rounds, "round")
    if not result.loops:
        yield f"No {kind} was found in {rounds}."
    else:
        yield f"These are the longest found in {rounds}." if result.longest else f"Found in {rounds}."
    if result.longest and not any_split:
        yield f"From any split: {loop_line(result.longest)}"
    if result.pieces:
        yield pieces_line(result.pieces)


def pieces_line(listed: "PiecesListed") -> str:
    size = f"{counted(listed.size, 'card')} and {counted(listed.pay_cards, 'pay card')}"
    extent = "" if listed.complete else f", up to {size}"
    return f"The list of {counted(listed.count, 'piece')} has every one that this deck can use{extent}."


def loop_line(outcome: Outcome) -> str:
    return f"{outcome.deal}  a loop of {period(outcome)}"


def period(outcome: Outcome) -> str:
    assert outcome.loop
    return length(outcome.loop.period_cards, outcome.loop.period_tricks)


class Watcher:
    """Moves the bar, and announces each cycle that is the longest so far, and each size of piece finished."""

    def __init__(self, bar: "Progress", seconds: float | None, rounds: int | None, players: int) -> None:
        self._bar, self._start, self._by_rounds = bar, monotonic(), bool(rounds and not seconds)
        self._task = bar.add_task("Constructing", total=seconds or rounds or default_seconds(players))
        self._announced: set[tuple[bool, str]] = set()
        self._pieces: PiecesListed | None = None

    def __call__(self, result: "Construction") -> None:
        done = result.rounds if self._by_rounds else monotonic() - self._start
        self._bar.update(self._task, description=f"Round {result.rounds:,}", completed=done)
        for outcome in filter(None, (result.longest, *result.loops[:1])):
            if (record := (outcome in result.loops[:1], period(outcome))) not in self._announced:
                self._announced.add(record)
                self._bar.console.print(f"Round {result.rounds:,}: {loop_line(outcome)}")
        if result.pieces and result.pieces != self._pieces:
            self._pieces = result.pieces
            self._bar.console.print(f"Round {result.rounds:,}: {pieces_line(result.pieces)}")
