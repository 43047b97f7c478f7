from dataclasses import replace

import click

from beggar.cli.options import echo_json, json_option, named_rules
from beggar.game import play
from beggar.outcome import Outcome
from beggar.records import Record, all_records
from beggar.wording import describe
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RULE_SETS, RuleSet


@click.command("records")
@click.option("--rules", metavar="NAME|FILE.toml", help="Only the records of this rule set.")
@click.option("--players", type=click.IntRange(PLAYERS[0], PLAYERS[-1]), help="Only those for so many.")
@json_option
def command(rules: str | None, players: int | None, as_json: bool) -> None:
    """Replay the notable deals, with their rules and credit.

    Any command that takes a deal also takes one of these names.
    """
    wanted = None if rules is None else nameless(named_rules(rules))
    replayed = [
        (record, play(record))
        for record in all_records()
        if wanted in (None, nameless(RULE_SETS[record.rules])) and players in (None, record.players)
    ]
    if as_json:
        echo_json(
            [
                {"name": record.name, "credit": record.credit, "source": record.source, "rules": record.rules}
                | outcome.as_json()
                for record, outcome in replayed
            ]
        )
    else:
        click.echo("\n\n".join(entry(*each) for each in replayed) or "There is no record of that game.")


def nameless(rule_set: RuleSet) -> RuleSet:
    """What two descriptions of one game have in common."""
    deck = sorted(rule_set.rules.demands[card] for card in rule_set.deck)
    return replace(rule_set, name="", summary="", deck=tuple(deck))


def entry(record: Record, outcome: Outcome) -> str:
    others = [other.rules for other in all_records() if other.deal == record.deal and other != record]
    also = f" (the same deal also serves {' and '.join(others)})" if others else ""
    return (
        f"{click.style(record.name, bold=True)}\n  {outcome.deal}\n  {describe(outcome)}\n"
        f"  Rules: {record.rules}{also}\n  Credit: {record.credit}; {record.source}"
    )
