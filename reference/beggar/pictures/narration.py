"""What the replay page says at each step of a game, and why that step happened."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from beggar.rule_sets.explaining import PATTERN_WORDS
from beggar.tracing import Scene, burnt_by
from beggar.wording import card_name, counted, listed
from beggar_spec.choices.patterns import pattern_shown
from beggar_spec.choices.table import Action
from beggar_spec.outcome import Outcome
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Seat, State
from beggar_spec.step import is_over, must_collect

TOP_CARD = "{card}"
"""The page names this card itself, as another card of the same kind is there on each lap of a loop."""

TURN, WINNER, OUT = "their turn", "the winner", "out"


class Mark(NamedTuple):
    place: int
    """A seat or, after the last seat, the pile."""

    card: int
    kind: Literal["reach", "chosen", "match"]


class Frame(NamedTuple):
    scene: Scene
    words: str

    roles: tuple[str, ...]
    """What the table says of each player, if anything."""

    marks: tuple[Mark, ...] = ()


def frames(rule_set: RuleSet, scenes: Iterable[Scene], outcome: Outcome) -> Iterator[Frame]:
    """One for each scene, and one more ahead of a choice or a good slap, to show what the player saw."""
    scenes = iter(scenes)
    before = next(scenes)
    opening = before.table.state
    lead = "" if is_over(opening) else f" It is for {player(opening.turn)} to start the pile."
    last = Frame(before, f"The cards are dealt.{lead}", _roles(before))
    for scene in scenes:
        assert scene.action
        for frame in Narrator(rule_set, before, scene.action, scene).frames():
            yield last
            last = frame
        before = scene
    yield last._replace(words=f"{last.words} {_ending(outcome)}")


def roles_of(scene: Scene, roles: Mapping[Seat, str]) -> tuple[str, ...]:
    return tuple(roles.get(seat, "") for seat in range(len(scene.table.out)))


def _roles(scene: Scene, slapper: Seat | None = None) -> tuple[str, ...]:
    state = scene.table.state
    roles = {seat: OUT for seat, is_out in enumerate(scene.table.out) if is_out or is_over(state)}
    if slapper is not None:
        roles[slapper] = "slaps the pile"
    elif is_over(state):
        roles[state.turn] = WINNER
    else:
        roles[state.turn] = f"owes {counted(state.owed, 'card')}" if state.owed else TURN
        if state.owed or must_collect(state):
            roles[state.claimant] = "stands to take the pile"
    return roles_of(scene, roles)


class Narrator:
    """Tells one action."""

    def __init__(self, rule_set: RuleSet, before: Scene, action: Action, after: Scene) -> None:
        self.rule_set, self.before, self.action, self.after = rule_set, before, action, after
        self.old, self.new = before.table.state, after.table.state
        self.actor = player(action.seat).capitalize()

    def frames(self) -> Iterator[Frame]:
        pattern = self._pattern(self.old)
        if self.action.kind == "slap" and pattern:
            void = " A good slap cancels any debt." if self.old.owed else ""
            words = f"{self.actor} is first to slap {PATTERN_WORDS[pattern].name}.{void}"
            yield Frame(self.before, words, _roles(self.before, self.action.seat), self._matches(self.old))
            yield self._frame(self._taking("for the slap"))
        elif self.action.kind == "slap":
            yield self._frame(self._false_slap())
        else:
            missed = ["Nobody slaps."] if pattern else []
            if self.action.kind == "collect":
                yield self._frame([*missed, *self._taking(self._claim())])
            elif (reach := len(self.old.hands[self.action.seat][: self.rule_set.options.reach])) > 1:
                yield self._choice(reach, missed)
                yield self._frame(self._laying())
            else:
                yield self._frame([*missed, *self._laying()])

    def _frame(self, sentences: Iterable[str]) -> Frame:
        return Frame(self.after, " ".join(sentences), _roles(self.after), self._matches(self.new))

    def _pattern(self, state: State) -> str | None:
        return pattern_shown(self.rule_set.rules, self.rule_set.options, state.pile) if state.pile else None

    def _matches(self, state: State) -> tuple[Mark, ...]:
        places = PATTERN_WORDS[pattern].places if (pattern := self._pattern(state)) else ()
        return tuple(Mark(len(state.hands), place % len(state.pile), "match") for place in places)

    def _choice(self, reach: int, missed: list[str]) -> Frame:
        _, seat, depth = self.action
        chosen = card_name(self.old.hands[seat][depth])
        words = f"{self.actor} may lay any of their top {reach} cards, and chooses {chosen}."
        marks = tuple(Mark(seat, place, "chosen" if place == depth else "reach") for place in range(reach))
        return Frame(self.before, " ".join([*missed, words]), _roles(self.before), marks)

    def _laying(self) -> Iterator[str]:
        last = "" if self.new.hands[self.action.seat] else "their last card, "
        if self.new.owed and self.new.claimant == self.action.seat:
            answer = f" This pay card cancels their debt of {self.old.owed}." if self.old.owed else ""
            yield f"{self.actor} lays {last}{TOP_CARD}.{answer}"
            yield (
                "Nobody else has a card to pay with."
                if must_collect(self.new)
                else f"Now {player(self.new.turn)} must pay {counted(self.new.owed, 'card')}."
            )
        elif self.old.owed:
            yield f"{self.actor} pays {last}{TOP_CARD}."
            yield self._rest_of_debt(self.old.owed - 1)
        else:
            yield f"{self.actor} lays {last}{TOP_CARD}."
            yield self._next_turn()
        if pattern := self._pattern(self.new):
            name, meaning, _ = PATTERN_WORDS[pattern]
            yield f"The pile shows {name}, as {meaning}."

    def _next_turn(self) -> str:
        if must_collect(self.new):
            return "Nobody else has a card to follow it."
        return f"Nothing is owed, so it is {player(self.new.turn)}'s turn."

    def _rest_of_debt(self, unpaid: int) -> str:
        if must_collect(self.new):
            return (
                f"They have run out, with {counted(unpaid, 'card')} unpaid."
                if unpaid
                else "The debt is paid."
            )
        if self.new.turn == self.old.turn:
            return f"They still owe {counted(self.new.owed, 'card')}."
        return f"The debt passes on, so {player(self.new.turn)} must pay {counted(self.new.owed, 'card')}."

    def _claim(self) -> str:
        if any(self.rule_set.rules.demands[card] for card in self.old.pile):
            return "for laying the last pay card"
        return "because nobody could follow"

    def _taking(self, reason: str) -> Iterator[str]:
        taker = self.new.turn
        gained = counted(len(self.new.hands[taker]) - len(self.old.hands[taker]), "card")
        yield f"{player(taker).capitalize()} takes the pile {reason}, and adds {gained} to their hand."
        if not self.old.hands[taker]:
            yield "They had no cards, and this keeps them in the game."
        playing_on = not is_over(self.new)
        for seat, hand in enumerate(self.new.hands):
            if not hand and not self.before.table.out[seat]:
                fate = (
                    "but may slap back in" if playing_on and not self.after.table.out[seat] else "and is out"
                )
                yield f"{player(seat).capitalize()} has no cards, {fate}."
        if playing_on:
            yield f"{player(taker).capitalize()} starts the next pile."

    def _false_slap(self) -> Iterator[str]:
        seat = self.action.seat
        yield f"{self.actor} slaps, but the pile shows no pattern."
        if burnt := burnt_by(seat, self.before.table, self.after.table):
            names = listed(list(map(card_name, burnt))) if len(burnt) <= 3 else counted(len(burnt), "card")
            yield f"They burn {names}. A burnt card goes with the pile, but is no part of any pattern."
        if not self.new.pile:
            yield from self._taking("as a forfeit")
        elif self.after.table.out[seat]:
            yield "They have no card to lose, so they are out for good."
        elif self.new.turn != self.old.turn:
            yield "That was their last card."
            yield self._rest_of_debt(self.old.owed) if self.old.owed else self._next_turn()
        elif not burnt:
            spared = "They have no card to lose, but stay in, as the pile may yet be theirs."
            yield "It costs them nothing." if self.old.hands[seat] else spared


def _ending(outcome: Outcome) -> str:
    if outcome.winner:
        return f"{player(outcome.winner - 1).capitalize()} holds every card, and wins."
    if outcome.loop:
        when = f"after trick {outcome.loop.entry_tricks:,}" if outcome.loop.entry_tricks else "at the deal"
        return f"This counts as the same position as {when}, so the game is a loop and never ends."
    return "The game stops here, at the limit on cards laid, with no winner."


def player(seat: Seat) -> str:
    return f"player {seat + 1}"
