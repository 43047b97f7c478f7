"""Seeded players. Subclass `Player` to write your own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from beggar.errors import InputError
from beggar.limits import Number, player_count
from beggar.wording import counted
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Cards, Seat

if TYPE_CHECKING:
    from random import Random

    from beggar_spec.choices.table import Table

ROUNDING = 1e-9

Value = TypeVar("Value")


class View(NamedTuple):
    """A moment of the game from one seat. The properties give what a player there could see."""

    rule_set: RuleSet
    table: "Table"
    seat: Seat

    pattern: str | None
    """When a slap is on offer, the pattern that the pile shows, if any."""

    random: "Random"
    """Draw from this, and the game follows from its seed."""

    @property
    def cards(self) -> Cards:
        """The player's cards within reach, oldest first."""
        return self.table.state.hands[self.seat][: self.rule_set.options.reach]

    @property
    def demands(self) -> list[int]:
        """What each of those cards demands."""
        return [self.rule_set.rules.demands[card] for card in self.cards]

    @property
    def pile(self) -> Cards:
        return self.table.state.pile

    @property
    def owed(self) -> int:
        return self.table.state.owed

    @property
    def sizes(self) -> list[int]:
        """How many cards each seat holds."""
        return [len(hand) for hand in self.table.state.hands]


def highest(view: View) -> int:
    demands = view.demands
    return demands.index(max(demands))


def lowest(view: View) -> int:
    demands = view.demands
    return demands.index(min(demands))


STRATEGIES: dict[str, Callable[[View], int]] = {
    "random": lambda view: view.random.randrange(len(view.cards)),
    "oldest": lambda view: 0,
    "highest": highest,
    "lowest": lowest,
    "thrifty": lambda view: highest(view) if view.owed else lowest(view),
}


@dataclass(frozen=True)
class Player:
    """Decides for one seat in a game with choices. Subclass it, and override `choose` or `slaps`."""

    strategy: str = "random"

    first: float | None = None
    """The chance of being first to a pattern. None is an equal share of what the others leave."""

    false_slap: float = 0.0
    """The chance of slapping each card that shows no pattern."""

    def __post_init__(self) -> None:
        if not isinstance(self.strategy, str) or self.strategy not in STRATEGIES:
            raise InputError(f"no strategy is named {self.strategy!r}; choose from {', '.join(STRATEGIES)}")
        for chance in (self.first or 0, self.false_slap):
            if not isinstance(chance, Real) or not 0 <= float(chance) <= 1:
                raise InputError(f"a chance is a number from 0 to 1, not {chance!r}")

    def choose(self, view: View) -> int:
        """The index in `view.cards` of the card to lay."""
        return STRATEGIES[self.strategy](view)

    def slaps(self, view: View) -> bool:
        """Whether to go for the pile. Asked once after each card."""
        return view.pattern is not None or (self.false_slap > 0 and view.random.random() < self.false_slap)


Players = Number | Sequence[Player]
"""How many play or, in a game with choices, the players themselves."""


def head_count(players: Players | None) -> int | None:
    """How many play, if this says. One player in a list stands for everyone."""
    if isinstance(players, str) or not isinstance(players, Sequence):
        return None if players is None else player_count(players)
    if not all(isinstance(player, Player) for player in players):
        raise InputError("players: expected a number, or a list such as [Player('highest'), Player()]")
    return player_count(len(players)) if len(players) > 1 else None


def seating(players: Players | None, rule_set: RuleSet) -> tuple[int | None, tuple[Player, ...]]:
    """How many play, and who they are."""
    count, seated = head_count(players), tuple(players) if isinstance(players, Sequence) else ()
    if seated and not rule_set.choices:
        raise InputError(f"players have nothing to choose in {rule_set.name}")
    return count, seated


class Lineup(NamedTuple):
    """Built-in players, described before their number is known. A field has one value for all or one each."""

    strategy: tuple[str, ...] = ()
    first: tuple[float, ...] = ()
    false_slap: tuple[float, ...] = ()

    def players(self, rule_set: RuleSet, count: int) -> tuple[Player, ...]:
        choices = rule_set.options
        if self.strategy and choices.reach == 1:
            raise InputError(f"`strategy=` needs a game with a choice of cards, and {rule_set.name} has none")
        if (self.first or self.false_slap) and not choices.patterns:
            raise InputError(f"`first=` and `false_slap=` need slaps, and {rule_set.name} has none")
        players = tuple(
            map(
                Player,
                one_each("`strategy=`", self.strategy or [Player.strategy], count),
                one_each("`first=`", self.first or [Player.first], count),
                one_each("`false_slap=`", self.false_slap or [Player.false_slap], count),
            )
        )
        chances_of_being_first(players)
        return players


def one_each(name: str, values: Sequence[Value], count: int) -> Sequence[Value]:
    if len(values) == 1:
        return [values[0]] * count
    if len(values) != count:
        raise InputError(
            f"{name}: got {len(values)} for {counted(count, 'hand')}; give one for all, or one each"
        )
    return values


def chances_of_being_first(players: Sequence[Player]) -> list[float]:
    """One for each player, and last the chance that nobody notices a pattern."""
    given = [player.first for player in players if player.first is not None]
    if sum(given) > 1 + ROUNDING:
        raise InputError(
            f"the players' chances of being first add up to {sum(given):g}, which is more than 1"
        )
    rest = max(0.0, 1 - sum(given))
    if sharing := len(players) - len(given):
        return [rest / sharing if player.first is None else player.first for player in players] + [0.0]
    return [*given, rest]


def players_seed(seed: int, index: int) -> int | str:
    """What the players draw from in a seed's deal of this index."""
    return f"{seed}/{index}" if index else seed
