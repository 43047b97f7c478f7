"""`pack` makes a lane follow the watched game from its start, or else leaves the lane vacant."""

from collections.abc import Iterator
from functools import cache

import z3

from beggar.engine import turn
from beggar.engine.packing import LONGEST_HAND, Hand, pack, pack_hand
from beggar.engine.turn import SECOND, Capacity
from beggar.engine.vectors import WIDTH
from beggar_proofs.lemmas.game.gaps import in_range, unfolded
from beggar_proofs.lemmas.tools.machines import arrays_of
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.lemmas.two_player_lanes.layout import (
    Lane,
    Standing,
    any_games,
    any_slots,
    encodes,
    following,
    follows,
    lane_in,
    slot_at,
    stores_queue,
)
from beggar_proofs.lemmas.two_player_lanes.views import NOW, instances, the_first_view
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
from beggar_proofs.trusted.kernel import Universal, for_all, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, Part
from beggar_proofs.trusted.stand_ins.compiled.lanes import LANE, Strip, StripOfCards, Vector
from beggar_proofs.trusted.stand_ins.compiled.words import within
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.state import Seat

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


@lemma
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


def _waiting(capacity: Capacity) -> Strip:
    return any_games(capacity, "lane")


@summary
def pack_hand_summary(capacity: Capacity, seat: Seat) -> Summary:
    """The player's rows and the result describe the hand. No other row changes."""
    (start, end), stored, at = map(term, SPANS[seat]), stores_hand(capacity), slot_at(capacity)
    before = lane_in(capacity, _waiting(capacity))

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
            yield one_row_more().where({ROW: old_row, END_ROW: end, NUMBER: each})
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
    arguments = capacity, CARD_ROWS, SPANS[seat], _waiting(capacity), seat
    any_hand = Hand._make([Vector(term(0), BYTE_VALUES, "lane")] * len(Hand._fields))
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
        Call(pack, capacity, CARD_ROWS, *SPANS, _waiting(capacity), changes=arrays_of),
        requires=MAY_PACK,
        ensures=lambda *after: z3.Implies(HAS_THE_DEAL, is_dealt(lane_in(capacity, after[-1]))),
        plan=Plan(
            calls={pack_hand: lambda site: pack_hand_summary(capacity, site.arguments[-1]).use()},
            hints=hints,
            by=[is_in_its_column.at()],
        ),
    )
