from math import inf
from typing import Any

import click

from beggar.cli.long_runs import announcer, range_arguments, run_options
from beggar.cli.options import INTERRUPTED, deck_option, echo_json, json_option, rules_option
from beggar_spec.rule_sets import RuleSet


@click.command("hunt")
@rules_option
@deck_option
@run_options
@json_option
def command(
    seconds: float | None, span: str | None, rule_set: RuleSet, top: int, as_json: bool, **options: Any
) -> None:
    """Look for the longest games that end, by playing long ones backward.

    It takes ten seconds, unless --seconds or --range is given. Ctrl-C prints the result so far.
    """
    from beggar.hunting import hunt
    from beggar.hunting.report import report_lines

    if span is not None:
        options |= range_arguments(span)
        seconds = inf if seconds is None else seconds
    with announcer(top) as watch:
        report = hunt(seconds=seconds, rules=rule_set, top=top, watch=watch, **options)
    if as_json:
        echo_json(report.as_json())
    else:
        click.echo("\n".join(report_lines(report, top)))
    if report.interrupted:
        raise SystemExit(INTERRUPTED)
