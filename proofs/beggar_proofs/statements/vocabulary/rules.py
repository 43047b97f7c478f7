"""Rules 2 to 9 as docs/rules.md words them. Nothing here calls the specification, or shares its code."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import z3

from beggar_proofs.statements.vocabulary.states import (
    DEBT_PASSES,
    DIRECTION,
    cards_held,
    demand,
    fields,
    size,
)
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import but_first, first, term
from beggar_spec.state import State


class Rule(NamedTuple):
    name: str
    when: Formula

    then: dict[str, Term]
    """What some parts of the next state must be, by the names that `field_names` gives."""


def field_names(players: int) -> list[str]:
    return [*(f"hand{seat}" for seat in range(players)), "pile", "turn", "owed", "claimant"]


def rules_of_a_step(state: State) -> list[Rule]:
    *hands, pile, player, owed, claimant = fields(state)
    hand = at_seat(hands, player)
    card, lays = first(hand), z3.Not(collects(state))
    plain = all_of(lays, demand(card) <= 0)
    runs_out = all_of(plain, owed > 1, size(hand) == 1)

    def with_hand(seat: Term, changed: Term) -> dict[str, Term]:
        return {f"hand{each}": z3.If(seat == each, changed, kept) for each, kept in enumerate(hands)}

    def next_up(turn: Term, owed: Term | int, claimant: Term) -> dict[str, Term]:
        return {"turn": turn, "owed": term(owed), "claimant": claimant}

    return [
        Rule(
            "rule 2: a player moves their top card to the pile",
            lays,
            with_hand(player, but_first(hand)) | {"pile": z3.Concat(pile, z3.Unit(card))},
        ),
        Rule(
            "rule 3: a plain card, when nothing is owed, hands on the turn",
            all_of(plain, owed == 0),
            next_up(next_player(hands, player, player), 0, player),
        ),
        Rule(
            "rule 4: a pay card cancels what was owed, and the next player owes its demand",
            all_of(lays, demand(card) > 0),
            next_up(next_player(hands, player, player), demand(card), player),
        ),
        Rule(
            "rule 5: the debtor keeps laying",
            all_of(plain, owed > 1, size(hand) > 1),
            next_up(player, owed - 1, claimant),
        ),
        Rule(
            "rule 6: once the debt is met, the creditor is to collect",
            all_of(plain, owed == 1),
            next_up(claimant, 0, claimant),
        ),
        Rule(
            "rules 6 and 8: the pile goes under the hand, even an empty one, and the collector leads",
            collects(state),
            with_hand(claimant, z3.Concat(at_seat(hands, claimant), pile))
            | {"pile": term(())}
            | next_up(claimant, 0, claimant),
        ),
        Rule(
            "rule 7: if the debtor runs out, the creditor collects anyway",
            all_of(runs_out, z3.Not(DEBT_PASSES)),
            next_up(claimant, 0, claimant),
        ),
        Rule(
            "the variant of rule 7: the next player pays the rest",
            all_of(runs_out, DEBT_PASSES),
            next_up(next_player(hands, player, claimant), owed - 1, claimant),
        ),
    ]


def collects(state: State) -> Formula:
    """The turn has come back to the player who claims the pile."""
    return all_of(size(state.pile) > 0, term(state.turn) == term(state.claimant))


def next_player(hands: Sequence[Term], player: Term, claimant: Term) -> Term:
    """The nearest other player with cards, in the direction of play. By rule 7, the claimant if none is."""
    nobody = len(hands)

    def distance(seat: int) -> Term:
        seats_on = z3.If(DIRECTION > 0, seat - player, player - seat)
        may_play = all_of(player != seat, claimant != seat, size(hands[seat]) > 0)
        return z3.If(may_play, z3.If(seats_on < 0, seats_on + len(hands), seats_on), nobody)

    nearest, least = claimant, term(nobody)
    for seat, away in enumerate(map(distance, range(len(hands)))):
        nearest, least = z3.If(away < least, seat, nearest), z3.If(away < least, away, least)
    return nearest


def has_ended(state: State) -> Formula:
    """Rule 9: there is no pile, and all the cards are in one hand."""
    return all_of(size(state.pile) == 0, any_of(*(size(hand) == cards_held(state) for hand in state.hands)))


def holds_every_card(state: State, seat: Term) -> Formula:
    return at_seat(list(map(size, state.hands)), seat) == cards_held(state) + size(state.pile)


def at_seat(values: Sequence[Term], seat: Term) -> Term:
    return reduce(
        lambda others, each: z3.If(seat == each, values[each], others), range(1, len(values)), values[0]
    )
