import io
import sys
from collections.abc import Callable
from typing import Any

import click

from beggar.cli import options
from beggar.cli.files import InputFile
from beggar.errors import InputError
from beggar.notation import Reader
from beggar.rule_sets import refuse_choices
from beggar_spec.rule_sets import RuleSet


def file_of_deals(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the file, its `columns`, and the options of a `Reader`."""
    column_option = click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="NAME|N",
        help="The column or key that holds the deal. Give it once for each player to name the hands.",
    )
    for option in (
        options.players_option,
        options.deal_out_option,
        options.halve_option,
        options.notation_option,
    ):
        command = option(command)
    return click.argument("file", type=InputFile("rb"))(column_option(options.deal_rules_option(command)))


@click.command("batch")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["jsonl", "csv"], case_sensitive=False),
    default="jsonl",
    help="How outcomes are written.",
)
@file_of_deals
@options.max_cards_option
@options.json_option
def command(
    file: io.BufferedIOBase,
    format_name: str,
    columns: tuple[str, ...],
    rule_set: RuleSet | None,
    max_cards: int,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play a file of deals, and print one outcome a line.

    FILE is text, a table, JSON, Python values or UVa input, or - for standard input.
    Answers come in input order, as the deals arrive. Other columns are carried along.
    """
    from beggar.batch.answering import Answers
    from beggar.batch.formats import Csv, JsonLines

    if as_json and format_name != "jsonl":
        raise InputError("--json and --format csv ask for different output; give one")
    reader = Reader(rule_set, **reading)
    refuse_choices(reader.rule_set)
    output = Csv() if format_name == "csv" else JsonLines()
    Answers(reader, max_cards, output, sys.stdout.buffer).answer(file, columns)
