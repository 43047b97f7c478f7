"""What the functions of `engine.tape` do to the hands on a tape."""

from collections.abc import Sequence

import numpy as np
import z3

from beggar.engine import tape as engine
from beggar.engine.tape import SEATS, Tape
from beggar.engine.vectors import WIDTH
from beggar.limits import MAX_DEAL_SIZE
from beggar_proofs.lemmas.general_engine.copies import copying_behind
from beggar_proofs.lemmas.general_engine.stretches import (
    agree,
    agreed_if_equal,
    equal_if_agreed,
    join,
    length,
    one_more,
    short,
)
from beggar_proofs.lemmas.tools.machines import cells
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.general_engine_refines_spec import (
    BYTES,
    FIRST_BYTE,
    STREAM,
    STREAM_LENGTH,
    hand_size,
)
from beggar_proofs.statements.vocabulary.engines import LONGEST_ARRAY, stretch
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import Array, stored
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within
from beggar_proofs.trusted.stand_ins.shapes import Holder
from beggar_proofs.trusted.stand_ins.values import term, truth

DEAL_SIZE, ROW_LENGTH, SEAT, LAID = z3.Ints("deal_size row_length seat laid")
PILE_LENGTH = DEAL_SIZE + WIDTH

SIZE_IS_ALLOWED = all_of(
    within(DEAL_SIZE, MAX_DEAL_SIZE + 1), DEAL_SIZE + PILE_LENGTH <= ROW_LENGTH, ROW_LENGTH < LONGEST_ARRAY
)


def any_tape(name: str) -> Tape:
    """One with room for deals of `DEAL_SIZE` cards. The last step shows that `new_tape` makes such a one."""
    rows = Array.named(f"{name}.cards", [SEATS, Word(ROW_LENGTH)], np.uint8)
    ends = (Array.named(f"{name}.{each}", [SEATS], np.int64) for each in ("heads", "tails"))
    return Tape._make([rows, *ends, Array.named(f"{name}.pile", [Word(PILE_LENGTH)], np.uint8)])


TAPE, SPARE = any_tape("tape"), any_tape("spare")


def size(tape: Tape, seat: Term | int) -> Term:
    return cells(tape.tails)[seat] - cells(tape.heads)[seat]


def extent(tape: Tape, seat: Term | int) -> tuple[Term, Term, Term]:
    return cells(tape.cards)[seat], cells(tape.heads)[seat], size(tape, seat)


def hand(tape: Tape, seat: Term | int) -> Term:
    return stretch(*extent(tape, seat))


def has_room(tape: Tape, seat: Term | int) -> Formula:
    """The hand lies in its row, with room behind it for any pile."""
    _, head, held = extent(tape, seat)
    return all_of(head >= 0, within(held, DEAL_SIZE + 1), cells(tape.tails)[seat] + PILE_LENGTH <= ROW_LENGTH)


def the_hands(tape: Tape, *_: object) -> Sequence[Holder]:
    return tape.cards, tape.heads, tape.tails


def keeps_other_seats(tape: Tape) -> Formula:
    arrays = zip(map(cells, the_hands(TAPE)), map(cells, the_hands(tape)), strict=True)
    return all_of(*(new == z3.Store(old, SEAT, new[SEAT]) for old, new in arrays))


def is_given(tape: Tape, cards: Term, count: Term) -> Formula:
    """It is `TAPE`, with these cards as the hand of `SEAT`."""
    return all_of(
        hand(tape, SEAT) == cards, size(tape, SEAT) == count, has_room(tape, SEAT), keeps_other_seats(tape)
    )


@summary
def move_back_summary() -> Summary:
    """The hand stays the same, and has room again."""
    _, head, held = extent(TAPE, SEAT)
    return Summary(
        Call(engine.move_back, TAPE, Word(SEAT), changes=lambda tape, _: tape),
        requires=[
            all_of(SIZE_IS_ALLOWED, within(SEAT, SEATS), head >= 0, within(held, DEAL_SIZE + 1)),
            head + held + WIDTH <= ROW_LENGTH,
        ],
        ensures=lambda _, tape, __: is_given(tape, hand(TAPE, SEAT), held),
        plan=Plan(calls=copying_behind(0)),
    )


@summary
def take_pile_summary() -> Summary:
    """The pile goes under the hand."""
    _, head, held = extent(TAPE, SEAT)
    longer = z3.Concat(hand(TAPE, SEAT), stretch(cells(TAPE.pile), 0, LAID))
    return Summary(
        Call(engine.take_pile, TAPE, Word(SEAT), Word(LAID), changes=lambda tape, *_: tape),
        requires=[
            SIZE_IS_ALLOWED,
            within(SEAT, SEATS),
            has_room(TAPE, SEAT),
            within(LAID, DEAL_SIZE - held + 1),
        ],
        ensures=lambda _, tape, *__: is_given(tape, longer, held + LAID),
        plan=Plan(calls=copying_behind(head) | calling(move_back_summary())),
    )


@lemma
def no_size_is_negative() -> Fact:
    """The hand at `FIRST_BYTE` has no fewer than 0 cards."""
    return induct(
        "no-size-is-negative",
        hand_size(FIRST_BYTE) >= 0,
        by=[hand_size.at(FIRST_BYTE)],
        measure=STREAM_LENGTH - FIRST_BYTE,
        hypotheses=[{FIRST_BYTE: FIRST_BYTE + 1}],
    )


@summary
def deal_hand_summary() -> Summary:
    """The seat gets the hand that the stream has at `FIRST_BYTE`."""
    dealt = hand_size(FIRST_BYTE)

    def so_far(now: Variables) -> Formula:
        done = term(now.count)
        return all_of(
            within(done, dealt + 1),
            dealt == done + hand_size(FIRST_BYTE + done),
            stretch(cells(now.tape.cards)[SEAT], 0, done) == stretch(BYTES, FIRST_BYTE, done),
            keeps_other_seats(now.tape),
        )

    def hints(before: Variables, _: Variables) -> list[Fact]:
        row, done = cells(before.tape.cards)[SEAT], term(before.count)
        place = FIRST_BYTE + done
        return [
            hand_size.at(place),
            no_size_is_negative().where({FIRST_BYTE: place + 1}),
            one_more(row, done, stored(BYTES[place])),
            join(BYTES, FIRST_BYTE, done, 1),
            short(BYTES, place),
        ]

    loop = Invariant(
        engine.deal_hand,
        "while",
        so_far,
        lambda now: dealt - term(now.count),
        lambda now: [now.tape.cards],
        hints,
    )
    return Summary(
        Call(engine.deal_hand, TAPE, Word(SEAT), STREAM, Word(FIRST_BYTE), results=[0], changes=the_hands),
        requires=[
            all_of(SIZE_IS_ALLOWED, within(SEAT, SEATS), within(dealt, DEAL_SIZE + 1)),
            all_of(FIRST_BYTE >= 0, FIRST_BYTE + dealt < STREAM_LENGTH, STREAM_LENGTH < LONGEST_ARRAY),
        ],
        ensures=lambda end, tape, *_: all_of(
            term(end) == FIRST_BYTE + dealt, is_given(tape, stretch(BYTES, FIRST_BYTE, dealt), dealt)
        ),
        plan=Plan(loops=[loop], by=[stretch.at(cells(TAPE.cards)[SEAT], 0, 0)]),
    )


def is_a_copy(copy: Tape) -> Formula:
    """Of the hands on `TAPE`."""
    return all_of(
        *(hand(copy, seat) == hand(TAPE, seat) for seat in range(SEATS)),
        *(all_of(size(copy, seat) == size(TAPE, seat), has_room(copy, seat)) for seat in range(SEATS)),
    )


@summary
def copy_hands_summary() -> Summary:
    """The second tape gets the hands of the first."""
    return Summary(
        Call(engine.copy_hands, TAPE, SPARE, changes=lambda _, target: the_hands(target)),
        requires=[SIZE_IS_ALLOWED, *(has_room(TAPE, seat) for seat in range(SEATS))],
        ensures=lambda _, __, copy: is_a_copy(copy),
        plan=Plan(calls=copying_behind(0)),
    )


@summary
def same_hand_summary() -> Summary:
    """It tells whether the seat has the same hand on both tapes."""
    mine, theirs = extent(TAPE, SEAT), extent(SPARE, SEAT)
    both = *mine[:2], *theirs[:2]

    def hints(before: Variables, now: Variables) -> list[Fact]:
        return [
            agree.at(*both, term(before.passes), *agree.counterexample(*both, term(now.passes))),
            agreed_if_equal(*both, mine[2], now.passes),
            equal_if_agreed(*both, now.passes),
        ]

    loop = Invariant(engine.same_hand, "for", lambda now: agree(*both, term(now.passes)), hints=hints)
    return Summary(
        Call(engine.same_hand, TAPE, SPARE, Word(SEAT), results=[False]),
        requires=[SIZE_IS_ALLOWED, within(SEAT, SEATS), has_room(TAPE, SEAT), has_room(SPARE, SEAT)],
        ensures=lambda same, *_: truth(same) == (hand(TAPE, SEAT) == hand(SPARE, SEAT)),
        plan=Plan(loops=[loop], by=[length(*mine), length(*theirs)]),
    )
