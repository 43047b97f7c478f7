"""One game, as people ask for it: dealt, played and traced."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from beggar.choices.players import Players, head_count, seating
from beggar.errors import InputError
from beggar.limits import Number, whole_budget, whole_seed
from beggar.notation import DealLike, read_game, write_deal, write_position
from beggar.oracle import Oracle
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.rule_sets import RulesLike, load_rules
from beggar.tracing import Scene, TraceStep, scenes_of_actions, scenes_of_rules, scenes_of_states, trace_steps
from beggar_spec.choices.table import Action
from beggar_spec.game import DEFAULT_MAX_CARDS, Moment
from beggar_spec.outcome import Loop
from beggar_spec.physical import physical_loop
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands

if TYPE_CHECKING:
    from beggar.deviations import Mistake


class Game(NamedTuple):
    """A game that has been played, and what more can be asked of it."""

    rule_set: RuleSet
    position: Position
    outcome: Outcome

    actions: Sequence[Action] = ()
    """What the players did, in a game with choices."""

    mistakes: Sequence["Mistake"] = ()
    """The deviations under which it was played."""

    max_cards: int = DEFAULT_MAX_CARDS

    def scenes(self) -> Iterator[Scene]:
        if self.rule_set.choices:
            return scenes_of_actions(self.rule_set, self.position, self.actions)
        if self.mistakes:
            return scenes_of_states(self._misread_steps())
        return scenes_of_rules(self.rule_set, self.position, self.outcome)

    def _misread_steps(self) -> Iterator[tuple[Moment, Action | None]]:
        from beggar.deviations import Misreading

        steps = Misreading(self.mistakes, self.rule_set).steps(self.position, self.max_cards)
        for number, step in enumerate(steps):
            action = Action("collect" if step.ending else "lay", step.player) if number else None
            yield Moment(step.state, step.cards, step.tricks), action

    def physical_loop(self) -> Loop | None:
        loop = self.outcome.loop
        return loop and physical_loop(self.rule_set.rules, self.position.as_deal(), loop)


def play(
    deal: DealLike,
    rules: RulesLike | None = None,
    *,
    max_cards: Number = DEFAULT_MAX_CARDS,
    notation: str | None = None,
    halve: bool = False,
    deal_out: bool = False,
    deviations: str | Iterable[str] = (),
    players: Players | None = None,
    seed: Number | str = 0,
) -> Outcome:
    """The canonical outcome of a deal in any notation, of a position, or of the record of that name.

    `deviations` names misreadings to play under. `players` and `seed` decide a game with choices.
    """
    rule_set, position = read_game(
        deal, rules, notation, halve=halve, deal_out=deal_out, players=head_count(players)
    )
    return play_game(rule_set, position, max_cards, deviations, players, seed, keep_actions=False).outcome


def trace(
    deal: DealLike,
    rules: RulesLike | None = None,
    *,
    each_card: bool = False,
    max_cards: Number = DEFAULT_MAX_CARDS,
    notation: str | None = None,
    halve: bool = False,
    deal_out: bool = False,
    deviations: str | Iterable[str] = (),
    players: Players | None = None,
    seed: Number | str = 0,
) -> Iterator[TraceStep]:
    """The game that `play` counts: the deal, the end of each trick and, with `each_card`, every step."""
    rule_set, position = read_game(
        deal, rules, notation, halve=halve, deal_out=deal_out, players=head_count(players)
    )
    game = play_game(rule_set, position, max_cards, deviations, players, seed, keep_actions=True)
    return trace_steps(rule_set, game.scenes(), each_card)


def deal(
    seed: Number | None = None,
    *,
    index: Number | None = None,
    rules: RulesLike = "classic",
    deck: str | None = None,
    players: Players = 2,
) -> str:
    """Deal number `index` of a seed's random deals or, with no seed, of all the deals in order.

    These are the numbers that `search` reports. With neither, the deal is a new random one.
    """
    rule_set = load_rules(rules)
    if seed is None and index is None:
        from secrets import randbits

        seed = randbits(64)
    return write_deal(dealt_hands(rule_set, deck, seating(players, rule_set)[0] or 2, seed, index), rule_set)


def dealt_hands(
    rule_set: RuleSet, deck: str | None, players: int, seed: Number | None, index: Number | None
) -> Hands:
    from beggar.dealing.sources import Source, with_deck

    source = Source(with_deck(rule_set, deck), players, None if seed is None else whole_seed(seed))
    return source.deal(0 if index is None else index)


def play_game(
    rule_set: RuleSet,
    position: Position,
    max_cards: Number,
    deviations: str | Iterable[str],
    players: Players | None,
    seed: Number | str,
    *,
    keep_actions: bool,
) -> Game:
    budget, seated = whole_budget(max_cards), seating(players, rule_set)[1]
    if seed != 0 and not rule_set.choices:
        raise InputError(
            f"with a given deal, `seed=` decides the players' choices, and {rule_set.name} has none"
        )
    if deviations and rule_set.choices:
        raise InputError(
            f"`deviations=` is for games without choices, and in {rule_set.name} the players choose"
        )
    if deviations:
        from beggar.deviations import play_as, read_mistakes

        mistakes = read_mistakes(deviations)
        outcome = play_as(map(str, mistakes), rule_set, position, budget)
        return Game(rule_set, position, outcome, mistakes=mistakes, max_cards=budget)
    if not rule_set.choices:
        return Game(rule_set, position, Oracle(rule_set, budget).outcome(position))

    from beggar.choices.playing import play_choices

    hands, leader = position
    drawn_from = seed if isinstance(seed, str) else whole_seed(seed)
    played, actions = play_choices(
        rule_set, hands, seated, drawn_from, budget, leader=leader, keep_actions=keep_actions
    )
    return Game(rule_set, position, Outcome.of(write_position(position, rule_set), played), actions)
