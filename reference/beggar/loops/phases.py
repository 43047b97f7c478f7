"""Finds a candidate's phases by plain play. No proof rests on this: wrong phases only make it fail."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from beggar.errors import InputError, naming
from beggar.notation import read_cards, write_cards
from beggar.rule_sets import refuse_choices
from beggar.wording import counted, length
from beggar_spec.cards import JACK, PLAIN
from beggar_spec.game import demands_of, moments, opening
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Cards, Rules

LONG, SHORT = 0, 1
AT_REST = (JACK, PLAIN)
"""The short hand between passages, and the end of the long hand."""


class UnshownPieceError(Exception):
    """Play does not show that the candidate is a piece. Its games may still be endless."""


class Passage(NamedTuple):
    """The play that takes one phase and its jack from the front of the long hand."""

    phase: Cards

    next_phase: Cards
    """What is then at the back."""

    cards: int
    tricks: int

    def in_demands(self, rules: Rules) -> "Passage":
        return self._replace(
            phase=demands_of(rules, self.phase), next_phase=demands_of(rules, self.next_phase)
        )


def read_pieces(texts: Iterable[str], rule_set: RuleSet) -> list[Cards]:
    refuse_choices(rule_set)
    if [rule_set.rules.demands.get(card) for card in AT_REST] != [1, 0]:
        raise InputError("pieces need rules in which a jack demands 1 card, and some card is plain")
    pieces = []
    for text in texts:
        with naming(f"the piece {text!r:.60}"):
            if not text.strip():
                raise InputError("it has no cards")
            pieces.append(read_cards(text, rule_set))
    return list({demands_of(rule_set.rules, piece): piece for piece in pieces}.values())


def passages_of(rule_set: RuleSet, candidate: Cards, max_cards: int) -> list[Passage]:
    """One passage after another, until the next phase is one that has been played."""
    name, phase, laid = write_cards(candidate, rule_set), candidate, 0
    played: dict[Cards, Passage] = {}
    while (pattern := demands_of(rule_set.rules, phase)) not in played:
        try:
            passage = played[pattern] = _passage(rule_set, phase)
        except UnshownPieceError as error:
            phases = " then ".join(_names(rule_set, [*(each.phase for each in played.values()), phase]))
            raise UnshownPieceError(
                f"{name} is no piece. It fails at passage {len(played) + 1} ({phases}): {error}."
            ) from None
        phase, laid = passage.next_phase, laid + passage.cards
        if laid > max_cards:
            raise UnshownPieceError(
                f"{name} has not repeated a phase within the budget of {counted(max_cards, 'card')}."
            )
    return list(played.values())


def _passage(rule_set: RuleSet, phase: Cards) -> Passage:
    rules, unlaid = rule_set.rules, len(phase) + 1
    for before, (state, cards, tricks) in pairwise(moments(rules, opening((phase + AT_REST, AT_REST)))):
        if state.pile:
            unlaid -= before.state.turn == LONG
            if unlaid < 0:
                raise UnshownPieceError(
                    f"in trick {tricks + 1} player 1 must lay a card from beyond the jack"
                )
        elif not state.hands[SHORT]:
            raise UnshownPieceError(f"in trick {tricks} player 2 loses their last card")
        elif not unlaid:
            if demands_of(rules, state.hands[SHORT]) != demands_of(rules, AT_REST):
                held = write_cards(state.hands[SHORT], rule_set)
                raise UnshownPieceError(
                    f"after trick {tricks}, which the jack wins, player 2 holds {held} and not J-"
                )
            return Passage(phase, state.hands[LONG][: len(phase)], cards, tricks)
    raise UnshownPieceError("the game ends")


def describe_piece(rule_set: RuleSet, passages: Sequence[Passage]) -> str:
    names = _names(rule_set, [passages[0].phase, *(each.next_phase for each in passages)])
    moves = [
        f"{name} after {length(each.cards, each.tricks)}"
        for name, each in zip(names[1:], passages, strict=True)
    ]
    return (
        f"{names[0]} is a piece with {counted(len(passages), 'phase')}. It becomes {', then '.join(moves)}."
    )


def family_claim(rule_set: RuleSet, pieces: Sequence[Cards]) -> str:
    names = _names(rule_set, pieces)
    chosen = (
        f"copies of the piece {names[0]}"
        if len(names) == 1
        else f"of the pieces {' and '.join(names)}, in any order"
    )
    return (
        f"A long hand of one or more {chosen}, each followed by a jack, and then one plain card, "
        "never ends against J-, whichever physical cards are used."
    )


def _names(rule_set: RuleSet, phases: Iterable[Cards]) -> list[str]:
    return [write_cards(phase, rule_set) for phase in phases]
