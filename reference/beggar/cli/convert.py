import io
import sys
from typing import Any

import click

from beggar.cli.batch import file_of_deals
from beggar.cli.options import json_option
from beggar.notation import WRITERS, Reader
from beggar_spec.rule_sets import RuleSet


@click.command("convert")
@click.option(
    "--to",
    "target",
    type=click.Choice([*WRITERS, "uva-answer"], case_sensitive=False),
    default="dashes",
    help="The notation to write. uva-answer is the answer that UVa problem 162 expects.",
)
@file_of_deals
@json_option
def command(
    file: io.BufferedIOBase,
    target: str,
    columns: tuple[str, ...],
    rule_set: RuleSet | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Write a file of deals in another notation.

    FILE is anything that `beggar batch` reads, or - for standard input:

    \b
        echo J--/-J- | beggar convert - --to ranks
    """
    from beggar.batch.converting import convert_file

    convert_file(file, Reader(rule_set, **reading), columns, target, as_json, sys.stdout.buffer)
