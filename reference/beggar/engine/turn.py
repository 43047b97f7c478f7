"""One turn of a two-player game, in every lane at once and without a branch.

`engine-refines-spec` runs this file on solver terms, and proves it against the specification.

A lane does not lay plain cards one by one. It keeps only each player's *pay* cards, each with its *gap*:
the number of plain cards in front of it. Players alternate, and a turn runs up to and including the
mover's next pay card. A player's *queue* is their hand followed by the pile, as far as the last pay card
that they laid. That is what they would hold if they collected, so collecting changes only a count.
"""

from typing import NamedTuple

from beggar.engine.compiling import inlined, unrolled
from beggar.engine.vectors import Mask, Rows, Vector

LARGEST_DEAL = 63

FIRST, SECOND = 0, 1

# The rows of the game.
DEBT = 0  # what the mover owes, or one of the values below
PAY_CARDS = 1  # how many the deal has
PENDING = 2  # the pay card just laid, as a slot of the mover's queue, which does not hold it yet

# The rows of a player. Add FIRST or SECOND to each.
GAP = 3  # the plain cards in front of the first pay card of the queue
RANK = 5  # that card's demand, less one
HELD = 7  # how many pay cards of the queue are in the hand
TAIL = 9  # the plain cards behind the last of those
SLOTS = 11  # the rest of the queue, one byte for each pay card

DEALT = 0  # SECOND moves first and settles this debt of nothing, so FIRST leads
LEADING = 100  # the mover leads, and the other has already laid one plain card for each of the mover's gap
WON = 101  # add FIRST or SECOND, whoever won
VACANT = 103  # the lane holds no game


class Capacity(NamedTuple):
    """What a lane has room for."""

    places: tuple[int, ...]
    """Of a queue: one for each pay card. A compiler knows a tuple's length, and so unrolls loops over it."""

    highest_demand: int

    longest_gap: int
    """A slot is one byte, `gap * highest_demand + rank`. A lane gives up if a longer gap arises."""


NARROW = Capacity(tuple(range(16)), highest_demand=4, longest_gap=63)
WIDE = Capacity(tuple(range(24)), highest_demand=5, longest_gap=50)


class Counts(NamedTuple):
    cards: Vector
    tricks: Vector


class Laid(NamedTuple):
    """The pay card that a turn lays."""

    where: Mask
    after_pending: Mask
    place: Vector  # in the mover's queue, counting from 0
    slot: Vector


@inlined
def slot_row(player: int, place: int) -> int:
    """Place 0, the front of the queue, has no slot. It is kept in GAP and RANK."""
    return SLOTS + player + 2 * (place - 1)


@inlined
def rows_used(capacity: Capacity) -> int:
    return slot_row(FIRST, len(capacity.places))


@inlined
def as_slot(capacity: Capacity, gap: Vector, rank: Vector) -> Vector:
    return gap * capacity.highest_demand + rank


@inlined
def play_turn(capacity: Capacity, lanes: Rows, mover: int, other: int) -> Counts:
    debt, pay_cards = lanes[DEBT], lanes[PAY_CARDS]
    gap, rank, held = lanes[GAP + mover], lanes[RANK + mover], lanes[HELD + mover]
    other_gap, other_held, other_tail = lanes[GAP + other], lanes[HELD + other], lanes[TAIL + other]
    playing, bare = debt < WON, held == 0

    # If the mover pays and has a card left, the other collects and leads.
    pays = playing & (gap >= bare.choose(debt + 1, debt))
    collected = pays & (debt != DEALT)
    other_held = pays.choose(pay_cards - held, other_held)
    other_tail = collected.choose(debt, other_tail)

    # Both then lay plain cards, and the mover may be the first to have no more.
    left = gap - debt
    overtakes = pays & (left < other_gap)
    plain = playing.choose((gap < debt + other_gap).choose(gap, debt + other_gap), 0)
    other_plain = overtakes.choose(left + 1, 0)

    # Behind the gap is a pay card, or else the end of the hand and of the game.
    crosses = overtakes | (playing & ~pays)
    lays, loses = crosses & ~bare, crosses & bare
    answers = ~pays & (debt < LEADING)

    # The first pay card of a pile would follow the plain cards that end a hand, and those that open the pile.
    opening = (debt < LEADING).choose(left + left + 1, gap + gap)
    own_gap = answers.choose(gap, lanes[TAIL + mover] + opening)
    pending_gap = answers.choose(gap, other_tail + opening)
    own = as_slot(capacity, own_gap, rank)
    front = move_up(capacity, lanes, mover, Laid(lays, answers, pay_cards - other_held - 1, own))
    front_gap = front // capacity.highest_demand

    debt = lays.choose(rank + 1, loses.choose(WON + other, pays.choose(LEADING, debt)))
    if capacity.longest_gap < LARGEST_DEAL:
        overflows = (own_gap > capacity.longest_gap) | (pending_gap > capacity.longest_gap)
        debt = (lays & overflows).choose(VACANT, debt)
    lanes[DEBT], lanes[PENDING] = debt, as_slot(capacity, pending_gap, rank)
    lanes[GAP + mover] = lays.choose(front_gap, gap - plain)
    lanes[RANK + mover] = lays.choose(front - front_gap * capacity.highest_demand, rank)
    lanes[HELD + mover] = lays.choose(held - 1, held)
    lanes[GAP + other] = (answers & (other_held == 0)).choose(other_tail, other_gap - other_plain)
    lanes[HELD + other], lanes[TAIL + other] = other_held, other_tail
    return Counts(plain + other_plain + lays.choose(1, 0), collected.choose(1, 0) + loses.choose(1, 0))


@unrolled
def move_up(capacity: Capacity, lanes: Rows, player: int, laid: Laid) -> Vector:
    """Where a pay card was laid, take it from the front of the queue to the back. Gives the new front.

    The pending card goes in just ahead of it. Slots past the end of a queue may hold anything, so the
    two are written in turn all the way to the last slot, which takes one comparison for each.
    """
    is_even = (laid.place & 1) == 0
    at_even, at_odd = is_even.choose(laid.slot, lanes[PENDING]), is_even.choose(lanes[PENDING], laid.slot)

    # The mask changes nothing. It lets a CPU that compares only signed bytes do so in one step.
    kept = laid.after_pending.choose(laid.place - 1, laid.place) & 127
    following = lanes[slot_row(player, 1)]
    front = (kept > 0).choose(following, at_even)
    for place in range(1, len(capacity.places)):
        current, moved = following, at_odd if place % 2 else at_even
        if place + 1 < len(capacity.places):
            following = lanes[slot_row(player, place + 1)]
            moved = (kept > place).choose(following, moved)
        lanes[slot_row(player, place)] = laid.where.choose(moved, current)
    return front
