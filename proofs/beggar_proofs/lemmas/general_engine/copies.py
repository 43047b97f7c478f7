"""`copy_cards` adds a stretch of cards to the end of a hand, though it writes whole vectors."""

from collections.abc import Callable, Iterator

import numpy as np
import z3

from beggar.engine.tape import SEATS, copy_cards
from beggar.engine.vectors import WIDTH
from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.general_engine.stretches import DEPTH, agree, equal_if_agreed, join
from beggar_proofs.lemmas.tools.machines import cells
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements.vocabulary.engines import LONGEST_ARRAY, stretch
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all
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
    written,
)
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.values import term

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


@lemma
def after_a_store() -> Fact:
    """What is at `DEPTH`, once `COUNT` cells have been stored."""
    store = TARGET, PLACE, SOURCE, START, COUNT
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
        vector = {TARGET: cells(before.target), PLACE: PLACE + done, SOURCE: read, START: START + done}
        yield is_copied.at(*so_far(before), depth)
        yield after_a_store().where(vector | {COUNT: WIDTH, DEPTH: depth})
        for pair in (copy, HEAD, old, HEAD, PLACE - HEAD), (copy, PLACE, read, START, COUNT):
            yield equal_if_agreed(*pair)
            yield is_copied.at(*so_far(now), pair[1] + agree.counterexample(*pair)[0])
        yield join(copy, HEAD, PLACE - HEAD, COUNT)

    arguments = source, Word(START), target, Word(PLACE), Word(COUNT)
    call = Call(copy_cards, *arguments, changes=lambda *given: [_whole(given[2])])
    kept, added = stretch(old, HEAD, PLACE - HEAD), stretch(read, START, COUNT)
    hand = stretch(cells(call.after[2]), HEAD, PLACE + COUNT - HEAD)
    loop = Invariant(
        copy_cards,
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


def copying_behind(head: object) -> dict[Callable[..., object], Callable[[Site], Use]]:
    """For a `Plan`'s `calls`, where the hand that is added to starts here."""

    def choose(site: Site) -> Use:
        source, _, target, *_ = site.arguments
        return copy_cards_summary(isinstance(source, Part), isinstance(target, Part)).use({HEAD: term(head)})

    return {copy_cards: choose}
