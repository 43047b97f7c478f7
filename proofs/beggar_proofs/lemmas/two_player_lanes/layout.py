"""What a lane's rows say about the watched game. This is the invariant of the proof."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import z3

from beggar.engine import turn
from beggar.engine.turn import DEALT, DEBT, LARGEST_DEAL, LEADING, PAY_CARDS, PENDING, VACANT, WON, Capacity
from beggar_proofs.lemmas.tools.machines import cells
from beggar_proofs.lemmas.two_player_lanes.runs import leads, owes
from beggar_proofs.lemmas.two_player_lanes.views import NOW, View, view
from beggar_proofs.statements.vocabulary.gaps import NUMBER
from beggar_proofs.trusted.kernel import Definition, Universal, define, for_all
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES
from beggar_proofs.trusted.stand_ins.compiled.lanes import Aligned, Strip
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.state import Seat

CARDS, TRICKS, STORED = z3.Ints("cards_counted tricks_counted pay_cards_stored")


def any_games(capacity: Capacity, watched: str = "group lane", name: str = "games") -> Strip:
    return Strip(Aligned(name, turn.rows_used(capacity), BYTE_VALUES, watched))


class Lane(NamedTuple):
    """The rows that `turn` works on, as one lane has them."""

    capacity: Capacity
    rows: Sequence[Term]

    def slot_rows(self, seat: Seat) -> list[int]:
        return [turn.slot_row(seat, place) for place in range(1, len(self.capacity.places))]

    def slots(self, seat: Seat) -> list[Term]:
        return [self.rows[row] for row in self.slot_rows(seat)]

    @property
    def is_vacant(self) -> Formula:
        return self.rows[DEBT] == VACANT

    def differs_only_in(self, changed: Sequence[int], other: "Lane") -> Formula:
        return equal(
            pair for row, pair in enumerate(zip(self.rows, other.rows, strict=True)) if row not in changed
        )


def lane_in(capacity: Capacity, games: object) -> Lane:
    held = cells(games)
    return Lane(capacity, [held[row] for row in range(turn.rows_used(capacity))])


def any_lane(capacity: Capacity) -> Lane:
    return Lane(capacity, [z3.Int(f"any_row{row}") for row in range(turn.rows_used(capacity))])


def any_slots(capacity: Capacity, name: str = "slot") -> list[Term]:
    return [z3.Int(f"{name}{place}") for place in range(1, len(capacity.places))]


@cache
def slot_at(capacity: Capacity) -> Definition:
    """Given a player's slots and a place in the queue, from 1 on."""
    slots = any_slots(capacity)
    found = slots[-1]
    for place, slot in enumerate(slots[:-1], 1):
        found = z3.If(place == NUMBER, slot, found)
    return define("slot-at", [*slots, NUMBER], found)


def encodes(capacity: Capacity, slot: Term, gap: Term, demand: Term) -> Formula:
    in_range = gap >= 0, gap <= capacity.longest_gap, demand >= 1, demand <= capacity.highest_demand
    return all_of(slot == gap * capacity.highest_demand + demand - 1, *in_range)


@cache
def stores_queue(capacity: Capacity, seat: Seat) -> Universal:
    """Given a player's slots, the steps played and a count: the slots hold that much of their queue."""
    slots, queue = any_slots(capacity), view(NOW).queues[seat]
    is_right = encodes(capacity, slot_at(capacity)(*slots, NUMBER), queue.gap(NUMBER), queue.demand(NUMBER))
    claim = z3.Implies(all_of(NUMBER >= 1, NUMBER < STORED), is_right)
    return for_all("stores-queue", [*slots, NOW, STORED], [NUMBER], claim)


class Standing:
    """A lane between turns, with the cards and tricks that have been counted for it."""

    def __init__(self, lane: Lane, mover: Seat, cards: Term | int, tricks: Term | int) -> None:
        self.capacity, self.lane, self.mover = lane.capacity, lane, mover
        self.cards, self.tricks, self.debt = term(cards), term(tricks), lane.rows[DEBT]
        self.is_paying = all_of(self.debt > DEALT, self.debt < LEADING)
        self.has_ended = any_of(self.debt == WON, self.debt == WON + 1)

        self.laid_early = z3.If(self.debt == LEADING, lane.rows[turn.GAP + mover], 0)
        """The other's plain cards that the lane has counted, and the specification has yet to lay."""

        self.steps = self.cards + self.tricks - self.laid_early
        self.view: View = view(self.steps)

    def can_win(self, seat: Seat) -> Formula:
        """A player with no pay card and no claim on the pile never collects again, so needs no queue."""
        return any_of(self.view.queues[seat].held > 0, seat != self.mover and self.is_paying)

    def queue(self, seat: Seat) -> list[Term]:
        """The arguments of `stores_queue`. The pending card is in no slot yet."""
        stored = self.view.pay_cards_in(seat) - (z3.If(self.is_paying, 1, 0) if seat == self.mover else 0)
        return [*self.lane.slots(seat), self.steps, z3.If(self.can_win(seat), stored, 0)]

    def _player(self, seat: Seat) -> Formula:
        held, tail, gap, demand = self.view.queues[seat]
        own_gap = self.lane.rows[turn.GAP + seat] + (0 if seat == self.mover else self.laid_early)
        front = all_of(
            own_gap == gap(0),
            self.lane.rows[turn.RANK + seat] == demand(0) - 1,
            demand(0) <= self.capacity.highest_demand,
            self.lane.rows[turn.TAIL + seat] == tail,
        )
        return all_of(
            self.lane.rows[turn.HELD + seat] == held,
            self.lane.rows[turn.GAP + seat] >= 0,
            z3.If(self.can_win(seat), front, own_gap == tail),
        )

    def _phase(self) -> Formula:
        now, mover = self.view, self.mover
        last, queue = now.pay_cards_in(mover) - 1, now.queues[mover]
        is_pending = encodes(self.capacity, self.lane.rows[PENDING], queue.gap(last), queue.demand(last))
        return any_of(
            all_of(self.debt == DEALT, mover == turn.SECOND, leads(now, 1 - mover)),
            all_of(self.debt == LEADING, leads(now, mover)),
            all_of(
                self.is_paying,
                owes(now, mover),
                self.debt == now.owed,
                now.owed <= self.capacity.highest_demand,
                now.trailing == 0,
                z3.Implies(self.can_win(mover), is_pending),
            ),
        )

    def counts_agree(self) -> Formula:
        """All of the invariant but the slots."""
        now = self.view
        pay_cards = now.pay_cards_in(0) + now.queues[1].held
        goes_on = all_of(
            self._phase(),
            self._player(0),
            self._player(1),
            self.lane.rows[PAY_CARDS] == pay_cards,
            pay_cards >= 1,
            pay_cards <= len(self.capacity.places),
            now.size <= LARGEST_DEAL,
        )
        return all_of(
            now.cards == self.cards - self.laid_early,
            self.tricks >= 0,
            self.tricks + z3.If(self.is_paying, 1, 0) <= now.cards,
            z3.If(self.has_ended, all_of(now.lasts, now.is_over, now.turn == self.debt - WON), goes_on),
        )

    def queue_agrees(self, seat: Seat) -> Formula:
        return any_of(self.has_ended, stores_queue(self.capacity, seat)(*self.queue(seat)))

    def arguments(self) -> list[Term]:
        return [*self.lane.rows, self.cards, self.tricks]


@cache
def following(capacity: Capacity, mover: Seat) -> Definition:
    """Given a lane's rows and its counts: it stands for the watched game, with this player next to move."""
    lane = Standing(any_lane(capacity), mover, CARDS, TRICKS)
    return define("follows", lane.arguments(), all_of(lane.counts_agree(), *map(lane.queue_agrees, (0, 1))))


def follows(lane: Lane, mover: Seat, cards: Term | int, tricks: Term | int) -> Formula:
    """The invariant. Its last two parts are implied, and are said again so that they need no unfolding."""
    hidden = following(lane.capacity, mover)(*lane.rows, cards, tricks)
    return all_of(hidden, term(tricks) >= 0, term(tricks) <= cards)
