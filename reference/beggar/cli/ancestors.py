from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from beggar.cli.files import OutputPath
from beggar.cli.options import (
    Count,
    DealCommand,
    deal_argument,
    deal_rules_option,
    echo_json,
    halve_option,
    json_option,
    max_cards_option,
    notation_option,
)
from beggar.loops.ancestry import DEFAULT_MAX_POSITIONS, Ancestors, ancestors
from beggar.wording import counted, describe, length
from beggar_spec.rule_sets import RuleSet


@click.command("ancestors", cls=DealCommand)
@deal_argument
@deal_rules_option
@click.option(
    "--max-positions",
    type=Count(least=1),
    default=DEFAULT_MAX_POSITIONS,
    help="Stop after this many positions, and call the answer partial.",
)
@max_cards_option
@notation_option
@halve_option
@click.option("--plot", type=OutputPath(), metavar="FILE", help="Draw the family tree, as PNG, SVG or PDF.")
@json_option
def command(deal: str, rule_set: RuleSet | None, plot: Path | None, as_json: bool, **options: Any) -> None:
    """List the even deals that run into a deal or its cycle.

    DEAL is a deal or a position in which two players hold cards, or the name of a record. Play goes
    backward from its cycle or, if the game ends, from the deal itself. Deals are written leader first,
    so swapping seats makes no new one. The JSON has every position of the tree.
    """
    if plot:
        from beggar.pictures.plot import check_plot_file

        check_plot_file(plot)
    found = ancestors(deal, rule_set, **options)
    if as_json:
        echo_json(found.as_json())
    else:
        click.echo("\n".join(report(found)))
    if plot:
        from beggar.pictures.family_tree import plot_family_tree

        plot_family_tree(found, plot)


def report(found: Ancestors) -> Iterator[str]:
    yield from found.deals
    yield describe(found.outcome)
    goal = "the loop" if found.outcome.loop else "this deal"
    counts = f"{counted(len(found.deals), 'even deal')} among {counted(found.positions, 'position')}"
    yield f"Backward play from {goal} finds {counts}."
    if longest := found.longest:
        yield f"The longest is {longest.deal}, with {length(longest.cards, longest.tricks)}."
    if not found.complete:
        yield "This answer is partial: there are more positions than --max-positions."
