"""docs/engine-proof.md explains the three engines' theorems."""

from functools import partial

import z3

from beggar.engine.lanes import LONGEST_GAME, MOST_DEALS, Task, is_legal, play_lanes
from beggar.engine.packing import LONGEST_HAND, NO_CARD
from beggar.engine.results import Results
from beggar.engine.turn import NARROW, WIDE, Capacity
from beggar.engine.vectors import WIDTH
from beggar_proofs.statements.vocabulary.engines import (
    BLOCK,
    BLOCKS,
    COLUMN,
    COLUMNS,
    COMPILERS,
    OFFSET,
    is_kept_or_right,
    is_one_of,
    real_columns,
    won,
)
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.statements.vocabulary.states import RULES, any_state, demand, is_legal_deal, small_deal
from beggar_proofs.trusted.kernel import define, define_recursively, for_all
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of, any_of, constant
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.compiled.arrays import stored
from beggar_proofs.trusted.stand_ins.compiled.lanes import (
    GROUP_LANE,
    LANE,
    STRIP_WIDTH,
    Scattered,
    on_this_cpu,
)
from beggar_proofs.trusted.stand_ins.compiled.words import within, word
from beggar_proofs.trusted.stand_ins.containers import filled
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, Int, term, truth
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.rule_sets import CLASSIC

HANDS = filled(any_state(2).hands, (constant(f"dealt{seat}", SEQUENCE) for seat in (0, 1)))
SPANS = tuple((word(f"first_row{seat}"), word(f"end_row{seat}")) for seat in (0, 1))
OUTPUTS = tuple(
    Scattered.named(name, [word(f"{name}_length")], getattr(Results.blank(0), name).dtype.type)
    for name in ("cards", "tricks", "winner")
)
TASK = Task._make([COLUMNS, *SPANS, word("limit"), *OUTPUTS])

NUMBERS_FIT = all_of(
    *(within(number, 1 << 48) for number in (BLOCKS, OUTPUTS[0].length, *SPANS[0], *SPANS[1]))
)
"""So that nothing in `is_legal` passes the width of a word."""

ROW, END_ROW = z3.Ints("row end_row")

card_in = z3.Function("card_in_row", z3.IntSort(), z3.IntSort())
"""The card that each row of `DEAL` stands for."""


def holds_a_card(row: Term) -> Formula:
    return stored(COLUMN[row]) != NO_CARD


def _cards_in(itself: z3.FuncDeclRef) -> Term:
    below = itself(ROW + 1, END_ROW)
    return z3.If(
        ROW < END_ROW, z3.If(holds_a_card(ROW), z3.Concat(z3.Unit(card_in(ROW)), below), below), term(())
    )


cards_in = define_recursively("cards_in_rows", [ROW, END_ROW], SEQUENCE, _cards_in, END_ROW - ROW)

_IN_A_SPAN = any_of(*(all_of(start.term <= ROW, end.term > ROW) for start, end in SPANS))

rows_are_demands = for_all(
    "rows_are_demands",
    [],
    [ROW],
    z3.Implies(all_of(_IN_A_SPAN, holds_a_card(ROW)), stored(COLUMN[ROW]) == demand(card_in(ROW))),
)

is_in_its_column = define(
    "is_in_its_column",
    [],
    all_of(
        rows_are_demands(),
        *(term(hand) == cards_in(*map(term, span)) for hand, span in zip(HANDS, SPANS, strict=True)),
    ),
)
"""Each of `HANDS` is in its span of the rows of `DEAL`, as demands, with padding anywhere."""

LANES_EXIST = all_of(within(LANE, STRIP_WIDTH), within(GROUP_LANE, STRIP_WIDTH))

IS_WATCHED = all_of(
    is_one_of(OUTPUTS[0].length), on_this_cpu(lambda width: OFFSET % width) == LANE, is_in_its_column()
)
"""`DEAL` is any one of the deals. It is packed in `LANE`, and any `GROUP_LANE` may play it."""


def asking_if_legal() -> Call:
    return Call(is_legal, TASK, results=[False])


def playing_lanes(capacity: Capacity) -> Call:
    return Call(play_lanes, capacity, TASK, changes=lambda _, task: task[-3:])


def always_return(capacity: Capacity) -> Claim:
    """Whatever bytes the columns hold."""
    given = [asking_if_legal().gives(truth), NUMBERS_FIT, LANES_EXIST]
    return Claim(given, playing_lanes(capacity).returns, _example())


def record_only_what_play_returns(capacity: Capacity) -> Claim:
    call, safe = playing_lanes(capacity), always_return(capacity)
    before, after = (won(each.term for each in arrays) for arrays in (OUTPUTS, call.after[1][-3:]))
    given = [*safe.given, IS_WATCHED, *is_legal_deal(HANDS), term(TASK.limit) <= BUDGET]
    return Claim(given, all_of(call.returns, is_kept_or_right(HANDS, before, after)), safe.example)


def _example() -> Pairs:
    deal, results = small_deal(2), Results.blank(1)
    cut, cards = len(deal[0]), sum(deal, ())
    task = Task(
        real_columns(deal), (0, cut), (cut, len(cards)), 100, results.cards, results.tricks, results.winner
    )
    return [
        *matched((TASK, HANDS, RULES, Int(BUDGET)), (task, deal, CLASSIC.rules, 100)),
        *((card_in(row), term(card)) for row, card in enumerate(cards)),
        *((each, term(0)) for each in (BLOCK, OFFSET, LANE, GROUP_LANE)),
    ]


THEOREM = Theorem(
    "engine-refines-spec",
    "Every result that the two-player lanes record for a legal deal has the cards, tricks and winner that "
    "`play` gives, at any budget not below their limit. This holds for every task that `play_lanes` takes as "
    f"legal, if its columns are bytes in blocks of {WIDTH} deals: up to {MOST_DEALS:,} deals at once, whose "
    f"hands are any two spans of up to {LONGEST_HAND} rows, with any limit up to {LONGEST_GAME:,} cards, "
    "under any rules without choices. It covers packing, seating, play, scoring and giving up, in narrow and "
    "wide lanes, 16, 32 or 64 at a time. The kernels return, and stay within their arrays. It does not say "
    "that a deal gets a result: those that get none go to the general engine.",
    {
        f"{claim.__name__.replace('_', ' ')}, {name} lanes": partial(claim, capacity)
        for name, capacity in (("narrow", NARROW), ("wide", WIDE))
        for claim in (record_only_what_play_returns, always_return)
    },
    trusts=[
        COMPILERS,
        "The formula speaks of what any one lane writes to the results. That covers them all, as every write "
        "is some lane's, and the stand-ins let no lane read them.",
    ],
)
