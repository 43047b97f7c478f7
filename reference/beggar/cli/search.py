from math import inf
from pathlib import Path
from typing import Any

import click

from beggar.choices.players import Lineup
from beggar.cli.files import OutputPath
from beggar.cli.long_runs import announcer, range_arguments, run_options, seconds_in
from beggar.cli.options import (
    INTERRUPTED,
    Count,
    deck_option,
    echo_json,
    json_option,
    lineup_options,
    max_cards_option,
    players_option,
    rules_option,
)
from beggar.errors import InputError
from beggar.limits import duration
from beggar_spec.rule_sets import RuleSet


@click.command("search")
@click.option(
    "--random",
    "amount",
    metavar="N|TIME",
    help="Play N random deals (1e9), or play for a time (90s, 5m, 12h, 30d).",
)
@click.option("--all", "exhaustive", is_flag=True, help="Play every even deal, or a --range, in order.")
@rules_option
@deck_option
@players_option
@lineup_options
@max_cards_option
@run_options
@click.option("--plot", type=OutputPath(), help="Draw the game lengths: .png, .svg or .pdf.")
@json_option
def command(
    amount: str | None,
    exhaustive: bool,
    span: str | None,
    seconds: float | None,
    rule_set: RuleSet,
    players: int | None,
    lineup: Lineup,
    top: int,
    plot: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many deals, and report statistics, the longest games and the loops.

    The result depends only on the job and the seed. Ctrl-C prints the result so far.
    """
    from beggar.pictures.plot import check_plot_file, plot_lengths
    from beggar.search import search
    from beggar.search.describing import report_lines

    extent = _extent(amount, exhaustive, span, seconds)
    if plot:
        check_plot_file(plot)
    seated = lineup.players(rule_set, players or 2)
    with announcer(top) as watch:
        report = search(
            rules=rule_set,
            players=seated if rule_set.choices else len(seated),
            top=top,
            watch=watch,
            **extent,
            **options,
        )
    if as_json:
        echo_json(report.as_json())
    else:
        click.echo("\n".join(report_lines(report, top)))
    if plot:
        plot_lengths(report, plot)
    if report.interrupted:
        raise SystemExit(INTERRUPTED)


def _extent(amount: str | None, exhaustive: bool, span: str | None, seconds: float | None) -> dict[str, Any]:
    """The arguments that say which deals to play, and for how long. Of two time limits, the shorter holds."""
    if (amount is not None) == (exhaustive or span is not None):
        raise InputError("give one of --random N and --all; --range goes with --all")
    limit = inf if seconds is None else duration(seconds)
    if amount is None:
        return {"exhaustive": True, "seconds": limit} | range_arguments(":" if span is None else span)
    if (time := seconds_in(amount)) is not None:
        return {"seconds": min(limit, time)}
    return {"deals": Count(1)(amount), "seconds": limit}
