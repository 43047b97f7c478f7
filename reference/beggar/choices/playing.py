"""Playing a game with choices: the players decide, and the specification says what follows."""

from collections.abc import Callable, Sequence
from functools import cache
from numbers import Integral
from random import Random
from typing import NamedTuple

from beggar.choices.logs import table_at
from beggar.choices.players import Player, View, chances_of_being_first, one_each
from beggar.errors import InputError
from beggar.position import Position
from beggar_spec.cards import PLAIN
from beggar_spec.choices.legality import objection_to_laying
from beggar_spec.choices.patterns import pattern_shown
from beggar_spec.choices.results import result
from beggar_spec.choices.table import Action
from beggar_spec.game import DEFAULT_MAX_CARDS, position
from beggar_spec.outcome import Outcome
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands, Seat
from beggar_spec.step import is_over, must_collect

# A long log then holds many references to a few actions.
shared_action = cache(Action)


class Played(NamedTuple):
    outcome: Outcome
    actions: list[Action]


def play_choices(
    rule_set: RuleSet,
    hands: Hands,
    players: Sequence[Player] = (),
    seed: int | str = 0,
    max_cards: int = DEFAULT_MAX_CARDS,
    *,
    leader: Seat = 0,
    keep_actions: bool = True,
    between_tricks: Callable[[], object] = lambda: None,
) -> Played:
    """Play until someone wins or `max_cards` are laid. Players have choices, so a repeat is no loop.

    `between_tricks` may raise, to give up a game that is no longer wanted.
    """
    if rule_set.needs_ranks and any(PLAIN in hand for hand in hands):
        raise InputError(f"{rule_set.name} has slaps, so its deals need real ranks in place of -")
    seated = one_each("players", players or [Player()], len(hands))
    game = Sitting(rule_set, Position(hands, leader), seated, Random(seed), keep_actions)
    if not keep_actions and game.is_predictable():
        game.skip_laps(max_cards, between_tricks)
    while game.play_trick(max_cards):
        between_tricks()
    if is_over(game.table.state):
        return Played(Outcome("finished", game.cards, game.tricks, game.table.state.turn + 1), game.actions)
    return Played(Outcome("unfinished", game.cards, game.tricks), game.actions)


class Sitting:
    """A game in progress, with its players."""

    def __init__(
        self,
        rule_set: RuleSet,
        start: Position,
        players: Sequence[Player],
        random: Random,
        keep_actions: bool,
    ) -> None:
        self.rule_set, self.rules, self.choices = rule_set, rule_set.rules, rule_set.options
        self.players, self.random = players, random
        *self.first, self.unnoticed = chances_of_being_first(players)
        self.table = table_at(start, rule_set)
        self.cards = self.tricks = 0
        self.keep_actions = keep_actions
        self.actions: list[Action] = []

        # Built-in players who never slap falsely need not be asked about a pile that shows nothing.
        self.rash = [
            seat for seat, player in enumerate(players) if type(player) is not Player or player.false_slap
        ]

    def play_trick(self, max_cards: int) -> bool:
        """Play one trick, unless the game is over or the budget runs out first."""
        if is_over(self.table.state):
            return False
        while self.cards < max_cards:
            self.lay()
            if self.choices.patterns:
                self.offer_slaps()
            if must_collect(self.table.state):
                self.apply(shared_action("collect", self.table.state.turn))
            if not self.table.state.pile:
                self.tricks += 1
                return True
        return False

    def lay(self) -> None:
        seat = self.table.state.turn
        self.apply(self.choice(seat) if self.choices.reach > 1 else shared_action("lay", seat))
        self.cards += 1

    def choice(self, seat: Seat) -> Action:
        depth = self.players[seat].choose(View(self.rule_set, self.table, seat, None, self.random))
        if not isinstance(depth, (int, Integral)):
            raise InputError(f"player {seat + 1} chose {depth!r}, which is not an index into view.cards")
        action = shared_action("lay", seat, int(depth))
        if refusal := objection_to_laying(self.choices, self.table.state, action):
            raise InputError(f"player {seat + 1} chose index {depth}; rule {refusal.rule}: {refusal.reason}")
        return action

    def offer_slaps(self) -> None:
        """One of those who go for a pattern gets there first. All who slap falsely pay for it."""
        table = self.table
        pattern = pattern_shown(self.rules, self.choices, table.state.pile)
        slappers = [
            seat
            for seat in (range(len(self.players)) if pattern else self.rash)
            if not table.out[seat]
            and self.players[seat].slaps(View(self.rule_set, table, seat, pattern, self.random))
        ]
        if pattern:
            slappers = self.race(slappers)
        elif len(slappers) > 1:
            self.random.shuffle(slappers)
        for seat in slappers:
            # A false slap may forfeit the pile, and then those who come later have nothing to slap.
            if self.table.state.pile:
                self.apply(shared_action("slap", seat))

    def race(self, slappers: list[Seat]) -> list[Seat]:
        """The one who is first, or nobody. The chances of those who take part keep their proportions."""
        weights = [self.first[seat] for seat in slappers]
        if not any(weights):
            return []
        return self.random.choices([*([seat] for seat in slappers), []], [*weights, self.unnoticed])[0]

    def apply(self, action: Action) -> None:
        self.table = result(self.rules, self.choices, self.table, action)
        if self.keep_actions:
            self.actions.append(action)

    def is_predictable(self) -> bool:
        """Whether the demands of the cards and the leader settle everything that these players will do."""
        slapping = self.choices.patterns and any(self.first)
        choosing = self.choices.reach > 1 and any(player.strategy == "random" for player in self.players)
        return not (self.rash or slapping or choosing)

    def skip_laps(self, max_cards: int, between_tricks: Callable[[], object]) -> None:
        """Play until a position repeats (Brent's method), and count the whole laps that the budget allows."""
        marked, cards, tricks = position(self.rules, self.table.state), 0, 0
        while self.play_trick(max_cards):
            between_tricks()
            reached = position(self.rules, self.table.state)
            if reached == marked:
                laps = (max_cards - self.cards) // (self.cards - cards)
                self.cards += laps * (self.cards - cards)
                self.tricks += laps * (self.tricks - tricks)
                return
            if self.tricks >= 2 * tricks:
                marked, cards, tricks = reached, self.cards, self.tricks
