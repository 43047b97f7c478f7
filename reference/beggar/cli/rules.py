import click

from beggar.cli.options import echo_json, json_option, named_rules
from beggar.rule_sets.explaining import REAL_ITALIAN_CARDS, how_to_play, is_italian, what_to_deal
from beggar.rule_sets.tables import as_table, toml_of
from beggar_spec.rule_sets import RULE_SETS, RuleSet


@click.command("rules")
@click.argument("name", required=False, metavar="[NAME|FILE.toml]")
@click.option("--rules", "option", metavar="NAME|FILE.toml", hidden=True)
@click.option("--toml", "as_toml", is_flag=True, help="Print one rule set as a file to start your own from.")
@json_option
def command(name: str | None, option: str | None, as_toml: bool, as_json: bool) -> None:
    """List the rule sets, or explain how to play one."""
    if name and option:
        raise click.UsageError("name one rule set, not two")
    name = name or option
    if as_toml and as_json:
        raise click.UsageError("choose --toml or --json, not both")
    if as_json:
        echo_json([as_table(rule_set) for rule_set in ([named_rules(name)] if name else RULE_SETS.values())])
    elif as_toml:
        click.echo(toml_of(named_rules(name or "classic")))
    elif name:
        echo_explanation(named_rules(name))
    else:
        for rule_set in RULE_SETS.values():
            click.echo(f"{rule_set.name:<19}{rule_set.summary}")
        click.echo("\n`beggar rules NAME` explains one; add --toml to start your own from it.")


def echo_explanation(rule_set: RuleSet) -> None:
    click.echo(f"{rule_set.name}: {rule_set.summary}")
    for paragraph in (what_to_deal(rule_set), *how_to_play(rule_set)):
        click.echo(f"\n{click.wrap_text(paragraph)}")
    if is_italian(rule_set):
        click.echo(f"\n{click.wrap_text(REAL_ITALIAN_CARDS)}.")
