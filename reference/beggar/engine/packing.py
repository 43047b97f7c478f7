"""From cards to the rows that `turn` works on, for a vector of deals at once."""

from typing import NamedTuple

from beggar.engine.compiling import inlined, unrolled
from beggar.engine.turn import (
    DEALT,
    DEBT,
    FIRST,
    GAP,
    HELD,
    LARGEST_DEAL,
    PAY_CARDS,
    RANK,
    SECOND,
    TAIL,
    VACANT,
    Capacity,
    as_slot,
    slot_row,
)
from beggar.engine.vectors import Mask, Rows, Vector

NO_CARD = 255
"""Pads a hand that is shorter than its neighbours."""

LONGEST_HAND = 63
"""No more rows than this are read for a hand, so that a count of cards stays within a byte."""

Span = tuple[int, int]
"""The first row of a hand, and the row after its last."""


class Hand(NamedTuple):
    """What is known of a hand so far, apart from its slots."""

    cards: Vector
    pay_cards: Vector
    highest_demand: Vector
    gap: Vector
    rank: Vector
    tail: Vector


@inlined
def fits(capacity: Capacity, one: Hand, other: Hand) -> Mask:
    """Whether lanes take a deal of these two hands."""
    pay_cards = one.pay_cards + other.pay_cards
    return (
        (one.cards + other.cards <= LARGEST_DEAL)
        & (pay_cards >= 1)
        & (pay_cards <= len(capacity.places))
        & hand_fits(capacity, one)
        & hand_fits(capacity, other)
    )


@inlined
def hand_fits(capacity: Capacity, hand: Hand) -> Mask:
    has_room = hand.cards - hand.pay_cards <= capacity.longest_gap
    return (hand.cards >= 1) & has_room & (hand.highest_demand <= capacity.highest_demand)


@inlined
def pack(capacity: Capacity, cards: Rows, first: Span, second: Span, lanes: Rows) -> None:
    """A deal that does not fit leaves its lane vacant."""
    one = pack_hand(capacity, cards, first, lanes, FIRST)
    other = pack_hand(capacity, cards, second, lanes, SECOND)
    lanes[PAY_CARDS] = one.pay_cards + other.pay_cards
    lanes[DEBT] = fits(capacity, one, other).choose(DEALT, VACANT)


@inlined
def pack_hand(capacity: Capacity, cards: Rows, span: Span, lanes: Rows, player: int) -> Hand:
    """Build the queue from the bottom card up."""
    zero = lanes[DEBT] & 0
    hand, row = Hand(zero, zero, zero, zero, zero, zero), span[1]
    while row > span[0]:
        row -= 1
        hand = put_on_top(capacity, cards[row], hand, lanes, player)
    lanes[GAP + player], lanes[RANK + player] = hand.gap, hand.rank
    lanes[HELD + player], lanes[TAIL + player] = hand.pay_cards, hand.tail
    return hand


@unrolled
def put_on_top(capacity: Capacity, card: Vector, hand: Hand, lanes: Rows, player: int) -> Hand:
    present = card != NO_CARD
    pay = present & (card != 0)
    for place in range(len(capacity.places) - 1, 0, -1):
        ahead = lanes[slot_row(player, place - 1)] if place > 1 else as_slot(capacity, hand.gap, hand.rank)
        lanes[slot_row(player, place)] = pay.choose(ahead, lanes[slot_row(player, place)])
    return Hand(
        cards=present.choose(hand.cards + 1, hand.cards),
        pay_cards=pay.choose(hand.pay_cards + 1, hand.pay_cards),
        highest_demand=(pay & (card > hand.highest_demand)).choose(card, hand.highest_demand),
        gap=pay.choose(0, present.choose(hand.gap + 1, hand.gap)),
        rank=pay.choose(card - 1, hand.rank),
        tail=(pay & (hand.pay_cards == 0)).choose(hand.gap, hand.tail),
    )
