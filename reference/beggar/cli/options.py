"""Options and output that several commands share."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal, InvalidOperation
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from beggar.choices.players import STRATEGIES, Lineup
from beggar.cli.files import reads
from beggar.limits import LARGEST_COUNT, MOST_DEALS
from beggar.notation import NOTATIONS
from beggar.notation.marks import NEXT_ARGUMENT
from beggar.rule_sets import load_rules
from beggar_spec.game import DEFAULT_MAX_CARDS, PLAYERS
from beggar_spec.rule_sets import RULE_SETS, RuleSet

if TYPE_CHECKING:
    from rich.progress import Progress

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

# Options are lower-case words, so nothing else that starts with a dash can be one.
OPTION = re.compile(r"-h|--|--(?![jqkac]+$)[a-z][a-z0-9]+(-[a-z0-9]+)*(=.*)?", re.DOTALL)

# No real argument can hold a NUL, so one hides a deal's leading dash from click.
SHIELD = "\0"


class DealCommand(click.Command):
    """A command whose arguments may be deals that start with a dash."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [option for option in self.params if isinstance(option, click.Option)]
        takes_value = {name: not option.is_flag for option in options for name in option.opts}
        shielded = [
            SHIELD + word
            if word.startswith("-")
            and not OPTION.fullmatch(word)
            and word not in takes_value
            and not takes_value.get(before)
            else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)


def join_arguments(words: Iterable[str]) -> str:
    """The text of a deal, or of a record's name, that came as several arguments."""
    return NEXT_ARGUMENT.join(word.removeprefix(SHIELD) for word in words)


class Count(click.ParamType[int]):
    """A whole number, as people write large ones."""

    name = "count"

    def __init__(self, least: int = 0, most: int = LARGEST_COUNT) -> None:
        self.least, self.most = least, most

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(InvalidOperation):
            number = Decimal(re.sub(r",(?=\d{3}(,|$))", "", str(value)))
            if self.least <= number <= self.most and number == int(number):
                return int(number)
        raise click.BadParameter(
            f"{value!r} is not a whole number from {self.least} to {self.most:.0e}, such as 5000 or 1e6"
        )


def named_rules(name: str) -> RuleSet:
    """The rule set that the command was given. If it is in a file, no output may go there."""
    if name.lower() not in RULE_SETS:
        reads(Path(name), "--rules")
    return load_rules(name)


deal_argument = click.argument("deal", nargs=-1, callback=lambda ctx, param, words: join_arguments(words))
"""The words of a deal or of a record's name. Needs `cls=DealCommand`."""

optional_deal_argument = click.argument(
    "deal", nargs=-1, callback=lambda ctx, param, words: join_arguments(words) if words else None
)
"""None if there are no words. An empty word, as from a variable that is not set, is still a bad deal."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")

_rules_option = partial(
    click.option,
    "--rules",
    "rule_set",
    metavar="NAME|FILE.toml",
    callback=lambda ctx, param, name: None if name is None else named_rules(name),
    shell_complete=lambda ctx, param, typed: [name for name in RULE_SETS if name.startswith(typed)],
)

rules_option = _rules_option(default="classic", help="The rule set; `beggar rules` lists them.")

deal_rules_option = _rules_option(
    help="The rule set; `beggar rules` lists them.  [default: a record's own, or else classic]"
)
"""None unless it is given, so that a record can bring its own."""

max_cards_option = click.option(
    "--max-cards",
    type=Count(),
    default=DEFAULT_MAX_CARDS,
    help="Call a game unfinished once this many cards are laid.",
)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value))


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Drawn on stderr, and only on a terminal. Its `console` prints above the bar."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as progress:
        yield progress


INDEX = Count(most=MOST_DEALS)

deck_option = click.option(
    "--deck", metavar="CARDS", help="Deal these cards, such as ----JJQQ, and not the rule set's deck."
)

players_option = click.option(
    "--players", type=click.IntRange(PLAYERS[0], PLAYERS[-1]), help="How many to deal to.  [default: 2]"
)


notation_option = click.option(
    "--notation",
    type=click.Choice(NOTATIONS, case_sensitive=False),
    help="How deals are written. Needed only for text with two readings, such as 23/32.",
)

halve_option = click.option(
    "--halve", is_flag=True, help="Split an unsplit deck of any size: first half against second."
)

deal_out_option = click.option(
    "--deal-out", is_flag=True, help="Deal an unsplit deck one card at a time, to two or to --players."
)


def words(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[str, ...]:
    return () if text is None else tuple(word.strip() for word in text.split(","))


def chances(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, ...]:
    try:
        return tuple(float(word) for word in words(ctx, param, text))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a list of chances from 0 to 1, such as 0.6,0.4") from None


def lineup_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds three options, which reach the command as one argument, `lineup`."""

    @click.option(
        "--strategy",
        metavar="NAME,...",
        callback=words,
        help=f"How each player chooses a card: {', '.join(STRATEGIES)}.  [default: random]",
    )
    @click.option(
        "--first",
        metavar="CHANCE,...",
        callback=chances,
        help="Each player's chance of being first to slap a pattern.  [default: equal shares of 1]",
    )
    @click.option(
        "--false-slap",
        metavar="CHANCE,...",
        callback=chances,
        help="Each player's chance of slapping a card that shows no pattern.  [default: 0]",
    )
    @wraps(command)
    def with_lineup(*arguments: Any, **options: Any) -> None:
        lineup = Lineup(*(options.pop(field) for field in Lineup._fields))
        command(*arguments, lineup=lineup, **options)

    return with_lineup
