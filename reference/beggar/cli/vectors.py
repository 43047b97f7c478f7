from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from beggar.cli.files import OutputPath
from beggar.cli.options import json_option, named_rules
from beggar.errors import InputError

USUAL_TRICKS = 50

Command = TypeVar("Command", bound=Callable[..., None])

CASE_OPTIONS = [
    click.option(
        "--rules", metavar="NAME|FILE.toml", help="See `beggar rules`.  [default: classic, or a record's own]"
    ),
    click.option("--players", type=int, help="From 2 to 6.  [default: 2]"),
    click.option(
        "--hands", default="any", metavar="any|equal|26/26", help="The sizes of hand that are accepted."
    ),
    click.option(
        "--max-size", type=int, metavar="CARDS", help="The largest deal.  [default: the deck's size]"
    ),
    click.option(
        "--no-loops",
        "loops",
        flag_value=False,
        default=True,
        show_default=False,
        help="Leave out games that never end.",
    ),
    click.option(
        "--notation", metavar="NAME", help="Write deals in this notation; uva also sets the answers."
    ),
    click.option(
        "--accept", multiple=True, metavar="DEVIATION", help="Treat this deviation as a house rule."
    ),
    click.option(
        "--effort",
        type=click.Choice(["quick", "normal", "thorough"]),
        help="How many cases.  [default: normal, or quick if each deal needs a process]",
    ),
    click.option("--seed", default=0, help="For the random cases."),
    click.option(
        "--only", multiple=True, metavar="GLOB", help="Keep the cases with such a name, as in 'loop/*'."
    ),
    click.option("--skip", multiple=True, metavar="GLOB", help="Leave out the cases with such a name."),
    click.option(
        "--deal",
        "deals",
        multiple=True,
        metavar="DEAL",
        help="Use this deal, position, record or log. May be repeated.",
    ),
]


def case_options(command: Command) -> Command:
    """Those of the `Options` that choose the cases."""
    for option in reversed(CASE_OPTIONS):
        command = option(command)
    return command


@click.command("vectors")
@case_options
@click.option(
    "--after-tricks",
    type=click.IntRange(1),
    is_flag=False,
    flag_value=USUAL_TRICKS,
    metavar="[N]",
    help=f"With --json, add the hands after each of the first N tricks.  [default N: {USUAL_TRICKS}]",
)
@click.option("--output", "-o", type=OutputPath(), help="Write here, not to stdout.")
@json_option
def command(
    rules: str | None, after_tricks: int | None, output: Path | None, as_json: bool, **others: Any
) -> None:
    """Write the cases of `check` with their answers, one a line."""
    from beggar.conformance.options import Options
    from beggar.conformance.reports import case_lists

    if after_tricks and not as_json:
        raise InputError("--after-tricks needs --json")
    options = Options(rules=rules and named_rules(rules), **others)
    suite = options.suite()
    cases = options.cases(suite)
    text = (
        case_lists.as_json(suite, cases, after_tricks)
        if as_json
        else "\n".join(case_lists.as_table(suite, cases))
    )
    if output:
        output.write_text(f"{text}\n", encoding="utf-8")
    else:
        click.echo(text)
