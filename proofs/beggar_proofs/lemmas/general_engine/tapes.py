"""What the functions of `engine.tape` do to the hands on a tape."""

from collections.abc import Iterator, Sequence

import numpy as np
import z3

from beggar.engine import tape as engine
from beggar.engine.tape import SEATS, Tape
from beggar.engine.vectors import WIDTH
from beggar.limits import MAX_DEAL_SIZE
from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.general_engine import stretches
from beggar_proofs.lemmas.general_engine.stretches import DEPTH
from beggar_proofs.lemmas.tools.machines import cells, law
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements.general_engine_refines_spec import (
    BYTES,
    FIRST_BYTE,
    STREAM,
    STREAM_LENGTH,
    hand_size,
)
from beggar_proofs.statements.vocabulary.engines import LONGEST_ARRAY, stretch
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all, induct
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use
from beggar_proofs.trusted.stand_ins.compiled.arrays import (
    CELLS,
    COUNT,
    PLACE,
    SOURCE,
    START,
    TARGET,
    Array,
    Part,
    stored,
    written,
)
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.shapes import Holder
from beggar_proofs.trusted.stand_ins.values import term, truth

COPY, HEAD = z3.Const("copy", CELLS), z3.Int("head")

is_copied = for_all(
    "is_copied",
    [COPY, TARGET, SOURCE, COUNT],
    [DEPTH],
    z3.Implies(
        DEPTH < PLACE + COUNT,
        COPY[DEPTH] == z3.If(DEPTH < PLACE, TARGET[DEPTH], SOURCE[START + DEPTH - PLACE]),
    ),
)
"""`COPY` is the target up to `PLACE`, and then has so many cells of the source, from `START` on."""


@law(*written.parameters, DEPTH)
def after_a_store() -> Fact:
    """What is at `DEPTH`, once `COUNT` cells have been stored."""
    store = written.parameters
    cell = z3.If(within(DEPTH - PLACE, COUNT), SOURCE[START + DEPTH - PLACE], TARGET[DEPTH])
    claim = written(*store)[DEPTH] == cell
    return by_steps("after-a-store", claim, written.at(*store), on=COUNT)


def _any_bytes(name: str, is_a_row: bool) -> Array | Part:
    room = word(f"{name}_room")
    if is_a_row:
        return Part(Array.named(f"{name}_rows", [SEATS, room], np.uint8), (z3.Int(f"{name}_row"),))
    return Array.named(name, [room], np.uint8)


def _whole(cards: Array | Part) -> Array:
    return cards.whole if isinstance(cards, Part) else cards


@summary
def copy_cards_summary(from_a_row: bool, to_a_row: bool) -> Summary:
    """A hand that runs from `HEAD` to `PLACE` gains the cards at its end, and no other row changes."""
    source, target = _any_bytes("source", from_a_row), _any_bytes("target", to_a_row)
    read, old = cells(source), cells(target)

    def keeps_other_rows(now: Array | Part) -> Formula | bool:
        if isinstance(now, Part):
            return now.whole.term == z3.Store(_whole(target).term, *now.places, now.cells)
        return True

    def so_far(now: Variables) -> tuple[Term, ...]:
        return cells(now.target), old, read, term(now.copied)

    def hints(before: Variables, now: Variables) -> Iterator[Fact]:
        (depth,), done, copy = is_copied.counterexample(*so_far(now)), term(before.copied), cells(now.target)
        yield is_copied.at(*so_far(before), depth)
        yield after_a_store(cells(before.target), PLACE + done, read, START + done, WIDTH, depth)
        for pair in (copy, HEAD, old, HEAD, PLACE - HEAD), (copy, PLACE, read, START, COUNT):
            yield stretches.equal_if_agreed(*pair)
            yield is_copied.at(*so_far(now), pair[1] + stretches.agree.counterexample(*pair)[0])
        yield stretches.join(copy, HEAD, PLACE - HEAD, COUNT)

    arguments = source, Word(START), target, Word(PLACE), Word(COUNT)
    call = Call(engine.copy_cards, *arguments, changes=lambda *given: [_whole(given[2])])
    kept, added = stretch(old, HEAD, PLACE - HEAD), stretch(read, START, COUNT)
    hand = stretch(cells(call.after[2]), HEAD, PLACE + COUNT - HEAD)
    loop = Invariant(
        engine.copy_cards,
        "while",
        lambda now: all_of(term(now.copied) >= 0, is_copied(*so_far(now)), keeps_other_rows(now.target)),
        measure=lambda now: COUNT - term(now.copied),
        changes=lambda now: [_whole(now.target)],
        hints=hints,
    )
    return Summary(
        call,
        requires=[
            all_of(START >= 0, HEAD >= 0, HEAD <= PLACE, COUNT >= 0),
            all_of(term(source.length) >= START + COUNT + WIDTH, term(source.length) < LONGEST_ARRAY),
            all_of(term(target.length) >= PLACE + COUNT + WIDTH, term(target.length) < LONGEST_ARRAY),
        ],
        ensures=all_of(
            hand == z3.Concat(kept, added),
            z3.Implies(HEAD == PLACE, hand == added),
            keeps_other_rows(call.after[2]),
        ),
        plan=Plan(loops=[loop]),
    )


DEAL_SIZE, ROW_LENGTH, SEAT, LAID = z3.Ints("deal_size row_length seat laid")
PILE_LENGTH = DEAL_SIZE + WIDTH

SIZE_IS_ALLOWED = all_of(
    within(DEAL_SIZE, MAX_DEAL_SIZE + 1), DEAL_SIZE + PILE_LENGTH <= ROW_LENGTH, ROW_LENGTH < LONGEST_ARRAY
)


def any_tape(name: str) -> Tape:
    """One with room for deals of `DEAL_SIZE` cards."""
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


def copying(site: Site) -> Use:
    """Cards go to the start of an array, or else behind the hand of `SEAT`."""
    source, _, target, place, _ = site.arguments
    head = term(0) if isinstance(place, int) else cells(TAPE.heads)[SEAT]
    return copy_cards_summary(isinstance(source, Part), isinstance(target, Part)).use({HEAD: head})


@summary
def take_pile_summary() -> Summary:
    """The pile goes under the hand, which has room again."""
    held = size(TAPE, SEAT)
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
        plan=Plan(calls={engine.copy_cards: copying}),
    )


@law(FIRST_BYTE)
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
            no_size_is_negative(place + 1),
            stretches.one_more(row, done, stored(BYTES[place])),
            stretches.join(BYTES, FIRST_BYTE, done, 1),
            stretches.short(BYTES, place),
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
        plan=Plan(calls={engine.copy_cards: copying}),
    )


@summary
def same_hand_summary() -> Summary:
    """It tells whether the seat has the same hand on both tapes."""
    mine, theirs = extent(TAPE, SEAT), extent(SPARE, SEAT)
    both = *mine[:2], *theirs[:2]

    def hints(before: Variables, now: Variables) -> list[Fact]:
        return [
            stretches.agree.at(
                *both, term(before.passes), *stretches.agree.counterexample(*both, term(now.passes))
            ),
            stretches.agreed_if_equal(*both, mine[2], now.passes),
            stretches.equal_if_agreed(*both, now.passes),
        ]

    loop = Invariant(
        engine.same_hand, "for", lambda now: stretches.agree(*both, term(now.passes)), hints=hints
    )
    return Summary(
        Call(engine.same_hand, TAPE, SPARE, Word(SEAT), results=[False]),
        requires=[SIZE_IS_ALLOWED, within(SEAT, SEATS), has_room(TAPE, SEAT), has_room(SPARE, SEAT)],
        ensures=lambda same, *_: truth(same) == (hand(TAPE, SEAT) == hand(SPARE, SEAT)),
        plan=Plan(loops=[loop], by=[stretches.length(*mine), stretches.length(*theirs)]),
    )
