"""Any rules, any state, and what it is for a state to be well formed."""

import operator
from typing import Any

import z3

from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, constant, equal
from beggar_proofs.trusted.stand_ins.folds import Fold, every, mapping
from beggar_proofs.trusted.stand_ins.values import Flag, Int, Lookup, integer, sequence, term
from beggar_spec.cards import ACE, JACK, KING
from beggar_spec.game import deal_out
from beggar_spec.state import Hands, Rules, State

demand = z3.Function("demand", z3.IntSort(), z3.IntSort())
"""What each card demands. It is left open, so a proof holds for every table of demands."""

has_demand = z3.Function("has_demand", z3.IntSort(), z3.BoolSort())
"""Which cards the table of demands lists."""

DIRECTION, DEBT_PASSES = constant("direction", z3.IntSort()), constant("debt_passes", z3.BoolSort())
EITHER_WAY = any_of(DIRECTION == 1, DIRECTION == -1)

RULES: Any = Rules(Lookup(demand, has_demand), Int(DIRECTION), Flag(DEBT_PASSES))  # type: ignore[arg-type]
"""Any rules at all."""

CARD = z3.Int("card")

copies = Fold("copies", lambda card: z3.If(card == CARD, 1, 0), operator.add, z3.IntVal(0))
"""How many times a hand holds `CARD`."""

demands, all_have_demands = mapping(demand), every(has_demand)


def any_state(players: int) -> State:
    """Hands and a pile of any length."""
    hands = tuple(sequence(f"hand{seat}") for seat in range(players))
    return State(hands, sequence("pile"), integer("turn"), integer("owed"), integer("claimant"))


def small_deal(players: int) -> Hands:
    """A real one, for examples."""
    return deal_out((JACK, 2, ACE, 3, 4, KING, 5), players)


def stacks(state: State) -> list[Term]:
    """The hands, then the pile."""
    return [term(cards) for cards in (*state.hands, state.pile)]


def fields(state: State) -> list[Term]:
    return [*stacks(state), term(state.turn), term(state.owed), term(state.claimant)]


def same(one: State, other: State) -> Formula:
    return equal(zip(fields(one), fields(other), strict=True))


def size(cards: object) -> Term:
    return z3.Length(term(cards))


def cards_held(state: State) -> Term:
    return z3.Sum(*map(size, state.hands))


def holds_a_card(state: State, seat: object) -> Formula:
    return any_of(*(all_of(term(seat) == each, size(hand) > 0) for each, hand in enumerate(state.hands)))


def well_formed(state: State) -> Formula:
    """True of every state that play can reach, as `states-stay-well-formed` proves."""
    turn, owed, claimant = term(state.turn), term(state.owed), term(state.claimant)
    players, between_tricks = len(state.hands), size(state.pile) == 0
    must_collect = all_of(z3.Not(between_tricks), turn == claimant)
    return all_of(
        all_of(turn >= 0, turn < players, claimant >= 0, claimant < players),
        owed >= 0,
        z3.Implies(between_tricks, all_of(owed == 0, claimant == turn)),
        any_of(must_collect, holds_a_card(state, turn)),
    )


def is_legal_deal(hands: Hands) -> list[Formula]:
    return [EITHER_WAY, *(all_of(size(hand) > 0, all_have_demands(hand)) for hand in hands)]
