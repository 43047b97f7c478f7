"""How a lane's rows stand for the watched game, and that `pack` sets them out so. This is the invariant."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import z3

from beggar.engine import turn
from beggar.engine.packing import LONGEST_HAND, Hand, pack, pack_hand
from beggar.engine.turn import DEALT, DEBT, LARGEST_DEAL, LEADING, PENDING, SECOND, VACANT, WON, Capacity
from beggar.engine.vectors import WIDTH
from beggar_proofs.lemmas.game.gaps import in_range, unfolded
from beggar_proofs.lemmas.tools.machines import arrays_of, byte, cells, law
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.lemmas.two_player_lanes.views import NOW, instances, leads, owes, the_first_view, view
from beggar_proofs.statements.engine_refines_spec import (
    END_ROW,
    HANDS,
    NUMBERS_FIT,
    ROW,
    SPANS,
    card_in,
    cards_in,
    holds_a_card,
    is_in_its_column,
    rows_are_demands,
)
from beggar_proofs.statements.vocabulary.engines import BLOCK, BLOCKS, COLUMN_ROWS, COLUMNS, OFFSET
from beggar_proofs.statements.vocabulary.gaps import DEMAND, GAP, NUMBER, PAY_CARDS, is_pay_card
from beggar_proofs.statements.vocabulary.states import demand
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import Definition, Universal, define, for_all, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, Part
from beggar_proofs.trusted.stand_ins.compiled.lanes import LANE, Aligned, Strip, StripOfCards
from beggar_proofs.trusted.stand_ins.compiled.words import within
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


def any_slots(capacity: Capacity) -> list[Term]:
    return [z3.Int(f"slot{place}") for place in range(1, len(capacity.places))]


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
        self.view = view(self.steps)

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
            self.lane.rows[turn.PAY_CARDS] == pay_cards,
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


SPANS_ARE_LEGAL = all_of(
    *(
        all_of(start >= 0, start <= end, end <= COLUMN_ROWS, end - start <= LONGEST_HAND)
        for start, end in (map(term, span) for span in SPANS)
    )
)

PACKED_BLOCK, FIRST_LANE = z3.Ints("packed_block first_lane")
CARD_ROWS = StripOfCards(Part(COLUMNS, (PACKED_BLOCK,)), FIRST_LANE)

MAY_PACK = [SPANS_ARE_LEGAL, NUMBERS_FIT, within(PACKED_BLOCK, BLOCKS), within(FIRST_LANE + LANE, WIDTH)]
HAS_THE_DEAL = all_of(PACKED_BLOCK == BLOCK, FIRST_LANE + LANE == OFFSET, is_in_its_column())
"""Nothing is promised of a strip that lacks the watched deal."""


@law(ROW, END_ROW, NUMBER)
def one_row_more() -> Fact:
    """How the cards from the row before `ROW` differ from those from `ROW`."""
    cards, below, card = cards_in(ROW - 1, END_ROW), cards_in(ROW, END_ROW), card_in(ROW - 1)
    is_pay, is_present = all_of(holds_a_card(ROW - 1), is_pay_card(card)), holds_a_card(ROW - 1)
    gap = z3.If(is_pay, GAP(below, NUMBER - 1), GAP(below, NUMBER))
    demanded = z3.If(is_pay, DEMAND(below, NUMBER - 1), DEMAND(below, NUMBER))
    claim = all_of(
        z3.Length(cards) == z3.Length(below) + z3.If(is_present, 1, 0),
        PAY_CARDS(cards) == PAY_CARDS(below) + z3.If(is_pay, 1, 0),
        GAP(cards, NUMBER) == z3.If(NUMBER == 0, z3.If(is_pay, 0, gap + z3.If(is_present, 1, 0)), gap),
        DEMAND(cards, NUMBER) == z3.If(all_of(NUMBER == 0, is_pay), demand(card), demanded),
    )
    return prove(
        "one-row-more", claim, [ROW <= END_ROW], [cards_in.at(ROW - 1, END_ROW), *unfolded(cards, NUMBER)]
    )


@cache
def stores_hand(capacity: Capacity) -> Universal:
    """Given a player's slots and a span: the slots hold as many of its pay cards as they can."""
    slots, cards = any_slots(capacity), cards_in(ROW, END_ROW)
    is_stored = all_of(NUMBER >= 1, PAY_CARDS(cards) > NUMBER, len(capacity.places) > NUMBER)
    is_right = encodes(capacity, slot_at(capacity)(*slots, NUMBER), GAP(cards, NUMBER), DEMAND(cards, NUMBER))
    return for_all("stores-hand", [*slots, ROW, END_ROW], [NUMBER], z3.Implies(is_stored, is_right))


def describes(capacity: Capacity, hand: Hand, slots: list[Term], row: Term, end: Term) -> Formula:
    """The invariant of `pack_hand`, once it has come up to this row."""
    size, pay_cards, highest, gap, rank, tail = map(term, hand)
    cards = cards_in(row, end)
    has_room = all_of(highest <= capacity.highest_demand, size - pay_cards <= capacity.longest_gap)
    return all_of(
        size == z3.Length(cards),
        size <= end - row,
        pay_cards == PAY_CARDS(cards),
        gap == GAP(cards, 0),
        z3.Implies(
            pay_cards > 0, all_of(rank + 1 == DEMAND(cards, 0), rank < highest, tail == GAP(cards, pay_cards))
        ),
        z3.Implies(has_room, stores_hand(capacity)(*slots, row, end)),
    )


@summary
def pack_hand_summary(capacity: Capacity, seat: Seat) -> Summary:
    """The player's rows and the result describe the hand. No other row changes."""
    (start, end), stored, at = map(term, SPANS[seat]), stores_hand(capacity), slot_at(capacity)
    waiting = any_games(capacity, "lane")
    before = lane_in(capacity, waiting)

    def so_far(now: Variables) -> Formula:
        lane, row = lane_in(capacity, now.lanes), term(now.row)
        is_right = z3.Implies(HAS_THE_DEAL, describes(capacity, now.hand, lane.slots(seat), row, end))
        return all_of(start <= row, row <= end, is_right, lane.differs_only_in(lane.slot_rows(seat), before))

    def hints(head: Variables, now: Variables) -> Iterator[Fact]:
        if head is now:
            return
        old_slots, slots = (lane_in(capacity, each.lanes).slots(seat) for each in (head, now))
        old_row, (number,) = term(head.row), stored.counterexample(*slots, term(now.row), end)
        for each in 0, number, term(now.hand.pay_cards):
            yield one_row_more(old_row, end, each)
        for each in number - 1, number:
            yield from (stored.at(*old_slots, old_row, end, each), at.at(*old_slots, each))
        yield from (
            at.at(*slots, number),
            rows_are_demands.at(old_row - 1),
            *in_range(cards_in(old_row, end), 0),
        )

    def is_packed(hand: Hand, *after: object) -> Formula:
        lane = lane_in(capacity, after[3])
        fronts = {turn.GAP: hand.gap, turn.RANK: hand.rank, turn.HELD: hand.pay_cards, turn.TAIL: hand.tail}
        return all_of(
            z3.Implies(HAS_THE_DEAL, describes(capacity, hand, lane.slots(seat), start, end)),
            *(lane.rows[row + seat] == term(value) for row, value in fronts.items()),
            lane.differs_only_in([*lane.slot_rows(seat), *(row + seat for row in fronts)], before),
        )

    loop = Invariant(
        pack_hand, "while", so_far, lambda now: term(now.row) - start, lambda now: [now.lanes.array], hints
    )
    arguments = capacity, CARD_ROWS, SPANS[seat], waiting, seat
    any_hand = Hand._make([byte(term(0))] * len(Hand._fields))
    by = [is_in_its_column.at(), cards_in.at(end, end), *unfolded(cards_in(end, end), 0)]
    return Summary(
        Call(pack_hand, *arguments, results=[any_hand], changes=arrays_of),
        requires=MAY_PACK,
        ensures=is_packed,
        plan=Plan(loops=[loop], by=by, each_path=True),
    )


def is_dealt(lane: Lane) -> Formula:
    return any_of(lane.is_vacant, follows(lane, SECOND, 0, 0))


@summary
def pack_summary(capacity: Capacity) -> Summary:
    """The lane follows the watched game from its start, or is vacant."""

    def hints(*after: object) -> Iterator[Fact]:
        packed = Standing(lane_in(capacity, after[-1]), SECOND, 0, 0)
        yield following(capacity, SECOND).at(*packed.arguments())
        yield from instances(the_first_view(), NOW, packed.steps, 0)
        for seat in (0, 1):
            (number,) = stores_queue(capacity, seat).counterexample(*packed.queue(seat))
            yield from instances(the_first_view(), NOW, packed.steps, number)
            yield stores_hand(capacity).at(*packed.lane.slots(seat), *map(term, SPANS[seat]), number)
            yield from in_range(term(HANDS[seat]), 0)

    return Summary(
        Call(pack, capacity, CARD_ROWS, *SPANS, any_games(capacity, "lane"), changes=arrays_of),
        requires=MAY_PACK,
        ensures=lambda *after: z3.Implies(HAS_THE_DEAL, is_dealt(lane_in(capacity, after[-1]))),
        plan=Plan(
            calls={pack_hand: lambda site: pack_hand_summary(capacity, site.arguments[-1]).use()},
            hints=hints,
            by=[is_in_its_column.at()],
        ),
    )
