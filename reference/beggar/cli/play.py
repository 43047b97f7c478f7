import json
import os
from pathlib import Path
from typing import Any

import click

from beggar.choices.logs import Log
from beggar.choices.players import Lineup, players_seed
from beggar.cli import options
from beggar.cli.files import OutputPath
from beggar.errors import InputError
from beggar.game import Game, dealt_hands, play_game
from beggar.notation import Reader, deck_difference
from beggar.notation.alphabets import symbols_of
from beggar.notation.reading import Reading
from beggar.records import find_record
from beggar.tracing import trace_lines, trace_steps
from beggar.wording import describe, length
from beggar_spec.rule_sets import CLASSIC, RuleSet

NEW_SEEDS = 10**9


@click.command("play", cls=options.DealCommand)
@options.optional_deal_argument
@click.option("--trace", is_flag=True, help="Show the hands after each trick.")
@click.option("--trace-cards", is_flag=True, help="Show each card as well.")
@click.option("--html", type=OutputPath(), help="Write a page that replays the game.")
@click.option("--physical", is_flag=True, help="For a loop, also give the period with every card told apart.")
@options.deal_rules_option
@click.option(
    "--as",
    "deviations",
    metavar="DEVIATION",
    multiple=True,
    help="Play under this misreading or house rule; may be repeated.",
)
@options.notation_option
@options.halve_option
@options.deal_out_option
@options.max_cards_option
@click.option("--seed", type=click.IntRange(0), help="Decides the random deal, and the players' choices.")
@click.option(
    "--index",
    type=options.INDEX,
    help="Which of the seed's deals; with no seed, which of all deals in order.",
)
@options.deck_option
@options.players_option
@options.lineup_options
@click.option(
    "--log", type=OutputPath(), help="In a game with choices, write the log that `beggar referee` reads."
)
@options.json_option
def command(
    deal: str | None,
    trace: bool,
    trace_cards: bool,
    html: Path | None,
    physical: bool,
    deviations: tuple[str, ...],
    max_cards: int,
    seed: int | None,
    index: int | None,
    lineup: Lineup,
    log: Path | None,
    as_json: bool,
    **dealing: Any,
) -> None:
    """Play one deal, and give its canonical result.

    DEAL is in any notation, or is the name of a record, or a position from a trace. With none, the deal is
    a random one. `beggar rules classic` explains the game.

    \b
        beggar play -Q---/--K- --trace
        beggar play Casella 2024 --html casella.html
        beggar play --seed 7 --players 4
    """
    if deviations and physical:
        raise InputError("--physical follows the real rules, so it does not go with --as")
    if is_new := deal is None and seed is None and index is None:
        seed = int.from_bytes(os.urandom(8)) % NEW_SEEDS
    reading = _deal_to_play(deal, seed, index, **dealing)
    rule_set, position, trace = reading.rule_set, reading.position, trace or trace_cards
    if log and not rule_set.choices:
        raise InputError(f"--log needs a game with choices, and {rule_set.name} has none")

    seated = lineup.players(rule_set, len(position.hands))
    players, drawn_from = (seated, players_seed(seed or 0, index or 0)) if rule_set.choices else (None, 0)
    keep_actions = bool(trace or html or log)
    game = play_game(
        rule_set, position, max_cards, deviations, players, drawn_from, keep_actions=keep_actions
    )
    record = find_record(deal or "")
    if html:
        from beggar.pictures.replay import replay_page

        html.write_text(replay_page(game, record.name if record else None, reading.suits), encoding="utf-8")
    if log:
        fields = Log(rule_set, position.hands, game.actions, position.leader).as_json()
        log.write_text(f"{json.dumps(fields)}\n", encoding="utf-8")
    if as_json:
        options.echo_json(_as_json(game, trace, trace_cards, physical) | ({"seed": seed} if is_new else {}))
        return
    _echo_game(game, trace, trace_cards, physical)
    if is_new:
        click.echo(f"This deal was random. Add --seed {seed} to get it again.")
    elif deal and not record and (difference := deck_difference(position.hands, rule_set)):
        click.echo(difference)


def _deal_to_play(
    deal: str | None,
    seed: int | None,
    index: int | None,
    rule_set: RuleSet | None,
    deck: str | None,
    players: int | None,
    **how: Any,
) -> Reading:
    if deal is None:
        if any(how.values()):
            raise InputError("--notation, --halve and --deal-out say how to read a DEAL, and there is none")
        hands = dealt_hands(rule_set or CLASSIC, deck, players or 2, seed, index)
        return Reading(rule_set or CLASSIC, list(map(symbols_of, hands)))
    if deck is not None:
        raise InputError("--deck is for dealing at random, so it does not go with a DEAL")
    reading = Reader(rule_set, players=players, **how).read(deal)
    if (seed, index) != (None, None) and not reading.rule_set.choices:
        raise InputError(
            f"with a DEAL, --seed and --index decide the choices, and {reading.rule_set.name} has none"
        )
    for note in reading.notes("Add --deal-out to deal it one card at a time."):
        click.echo(note, err=True)
    return reading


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
