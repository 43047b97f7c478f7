import json
import os
from pathlib import Path
from typing import Any

import click

from beggar.choices.logs import Log
from beggar.choices.players import Lineup, players_seed
from beggar.cli.files import OutputPath
from beggar.cli.options import (
    INDEX,
    DealCommand,
    deal_rules_option,
    deck_option,
    echo_json,
    halve_option,
    json_option,
    lineup_options,
    max_cards_option,
    notation_option,
    optional_deal_argument,
    players_option,
)
from beggar.errors import InputError
from beggar.game import Game, dealt_hands, play_game
from beggar.notation import deck_difference, read_game, read_suits
from beggar.notation.writing import Suits
from beggar.position import Position
from beggar.records import find_record
from beggar.tracing import trace_lines, trace_steps
from beggar.wording import describe, length
from beggar_spec.rule_sets import CLASSIC, RuleSet

NEW_SEEDS = 10**9


@click.command("play", cls=DealCommand)
@optional_deal_argument
@click.option("--trace", is_flag=True, help="Show the hands after each trick.")
@click.option("--trace-cards", is_flag=True, help="Show each card as well.")
@click.option("--html", type=OutputPath(), help="Write a page that replays the game.")
@click.option("--physical", is_flag=True, help="For a loop, also give the period with every card told apart.")
@deal_rules_option
@click.option(
    "--as",
    "deviations",
    metavar="DEVIATION",
    multiple=True,
    help="Play under this misreading or house rule; may be repeated.",
)
@notation_option
@halve_option
@max_cards_option
@click.option("--seed", type=click.IntRange(0), help="Decides the random deal, and the players' choices.")
@click.option(
    "--index", type=INDEX, help="Which of the seed's deals; with no seed, which of all deals in order."
)
@deck_option
@players_option
@lineup_options
@click.option(
    "--log", type=OutputPath(), help="In a game with choices, write the log that `beggar referee` reads."
)
@json_option
def command(
    deal: str | None,
    trace: bool,
    trace_cards: bool,
    html: Path | None,
    physical: bool,
    rule_set: RuleSet | None,
    deviations: tuple[str, ...],
    notation: str | None,
    halve: bool,
    max_cards: int,
    seed: int | None,
    index: int | None,
    deck: str | None,
    players: int | None,
    lineup: Lineup,
    log: Path | None,
    as_json: bool,
) -> None:
    """Play one deal, and give its canonical result.

    DEAL is in any notation, or is the name of a record, or a position from a trace. With none, the deal is
    a random one. `beggar rules classic` explains the game.

    \b
        beggar play -Q---/--K- --trace
        beggar play Casella 2024 --html casella.html
        beggar play --seed 7 --players 4
    """
    trace = trace or trace_cards
    if deviations and physical:
        raise InputError("--physical follows the real rules, so it does not go with --as")
    if deal is not None and (deck or players):
        raise InputError("--deck and --players are for dealing, so they do not go with a DEAL")
    if is_new := deal is None and seed is None and index is None:
        seed = int.from_bytes(os.urandom(8)) % NEW_SEEDS
    if deal is None:
        rule_set = rule_set or CLASSIC
        position = Position(dealt_hands(rule_set, deck, players or 2, seed, index))
    else:
        rule_set, position = read_game(deal, rule_set, notation, halve=halve)
    if log and not rule_set.choices:
        raise InputError(f"--log needs a game with choices, and {rule_set.name} has none")

    seated = lineup.players(rule_set, len(position.hands))
    drawn_from, keep_actions = players_seed(seed or 0, index or 0), bool(trace or html or log)
    game = play_game(
        rule_set,
        position,
        max_cards,
        deviations,
        seated if rule_set.choices else None,
        drawn_from,
        keep_actions=keep_actions,
    )
    suits = read_suits(deal, rule_set, notation, halve=halve) if deal and html else None
    _write_files(game, deal, suits, html, log)
    if as_json:
        echo_json(_as_json(game, trace, trace_cards, physical) | ({"seed": seed} if is_new else {}))
        return
    _echo_game(game, trace, trace_cards, physical)
    if is_new:
        click.echo(f"This deal was random. Add --seed {seed} to get it again.")
    elif deal and not find_record(deal) and (difference := deck_difference(position.hands, rule_set)):
        click.echo(difference)


def _write_files(
    game: Game, deal: str | None, suits: Suits | None, html: Path | None, log: Path | None
) -> None:
    if html:
        from beggar.pictures.replay import replay_page

        record = find_record(deal or "")
        html.write_text(replay_page(game, record.name if record else None, suits), encoding="utf-8")
    if log:
        fields = Log(game.rule_set, game.position.hands, game.actions, game.position.leader).as_json()
        log.write_text(f"{json.dumps(fields)}\n", encoding="utf-8")


def _echo_game(game: Game, trace: bool, each_card: bool, physical: bool) -> None:
    outcome = game.outcome
    for line in (
        trace_lines(game.rule_set, game.scenes(), each_card, outcome.loop) if trace else [outcome.deal]
    ):
        click.echo(line)
    click.echo(describe(outcome))
    if physical and (loop := game.physical_loop()):
        click.echo(
            f"With every card told apart, the loop is {length(loop.period_cards, loop.period_tricks)}."
        )


def _as_json(game: Game, trace: bool, each_card: bool, physical: bool) -> dict[str, Any]:
    fields = game.outcome.as_json()
    if physical:
        fields["physical_loop"] = (loop := game.physical_loop()) and vars(loop)
    if trace:
        fields["trace"] = [step.as_json() for step in trace_steps(game.rule_set, game.scenes(), each_card)]
    return fields
