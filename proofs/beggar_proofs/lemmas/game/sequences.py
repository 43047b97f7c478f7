"""The laws of the functions of a whole hand.

Quantifiers defeat one solver or the other. So each law is proved once, by induction, and a query is
given the instances that its own sequences call for.
"""

from collections.abc import Iterator

import z3

from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Term, all_of, subterms
from beggar_proofs.trusted.stand_ins.folds import FRONT, Fold
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, but_first, but_last, first, last, term

BACK, EACH = z3.Const("back", SEQUENCE), z3.Int("each_card")


def laws_in(fold: Fold, *terms: Term) -> list[Fact]:
    """What the laws say of each sequence in these terms."""
    return [fact for cards in subterms(*terms) if z3.is_seq(cards) for fact in _laws_of(fold, cards)]


def _laws_of(fold: Fold, cards: Term) -> Iterator[Fact]:
    of_nothing, of_one, of_join, from_the_top, from_the_bottom = laws(fold)
    if z3.is_app_of(cards, z3.Z3_OP_SEQ_UNIT):
        yield of_one.where({EACH: cards.arg(0)})
    elif z3.is_app_of(cards, z3.Z3_OP_SEQ_CONCAT):
        front, *others = cards.children()
        back = z3.Concat(*others) if len(others) > 1 else others[0]
        yield of_join.where({FRONT: front, BACK: back})
        yield from _laws_of(fold, back) if len(others) > 1 else ()
    else:
        yield of_nothing.where({FRONT: cards})
    if z3.is_app_of(cards, z3.Z3_OP_SEQ_EXTRACT):
        whole = cards.arg(0)
        yield (from_the_top if cards.eq(but_first(whole)) else from_the_bottom).where({FRONT: whole})


@lemma
def laws(fold: Fold) -> tuple[Fact, Fact, Fact, Fact, Fact]:
    """Its value on no card, on `EACH`, on `FRONT` joined to `BACK`, and on `FRONT` from either end."""
    at, is_empty, both = fold.definition.at, z3.Length(FRONT) == 0, z3.Concat(FRONT, BACK)
    unit, rest, bottom = z3.Unit(EACH), but_last(FRONT), last(FRONT)
    of_nothing = prove("of-nothing", z3.Implies(is_empty, fold(FRONT) == fold.of_nothing), by=[at(FRONT)])
    from_the_top = fold.join(fold.of_card(first(FRONT)), fold(but_first(FRONT)))
    top = prove("top", z3.Or(is_empty, fold(FRONT) == from_the_top), by=[at(FRONT)])
    of_one = prove("of-one-card", fold(unit) == fold.of_card(EACH), by=[at(unit), at(but_first(unit))])
    same_top = all_of(first(both) == first(FRONT), but_first(both) == z3.Concat(but_first(FRONT), BACK))
    of_join = induct(
        "of-a-join",
        fold(both) == fold.join(fold(FRONT), fold(BACK)),
        by=[top, top.where({FRONT: both}), of_nothing, prove("same-top", z3.Or(is_empty, same_top))],
        measure=z3.Length(FRONT),
        hypotheses=[{FRONT: but_first(FRONT)}],
    )
    from_the_bottom = prove(
        "bottom",
        z3.Or(is_empty, fold(FRONT) == fold.join(fold(rest), fold.of_card(bottom))),
        by=[
            prove("splits", z3.Or(is_empty, z3.Concat(rest, z3.Unit(bottom)) == FRONT)),
            of_join.where({FRONT: rest, BACK: z3.Unit(bottom)}),
            of_one.where({EACH: bottom}),
        ],
    )
    return of_nothing, of_one, of_join, top, from_the_bottom


@lemma
def laws_of_length() -> tuple[Fact, Fact, Fact, Fact]:
    """The length of any sequence, of one card, of a join, and of all but the top card."""
    length, is_empty = z3.Length, term(()) == FRONT
    return (
        prove("of-any", all_of(length(FRONT) >= 0, (length(FRONT) == 0) == is_empty)),
        prove("of-one-card", length(z3.Unit(EACH)) == 1),
        prove("of-a-join", length(z3.Concat(FRONT, BACK)) == length(FRONT) + length(BACK)),
        prove("of-a-cut", z3.Or(is_empty, length(but_first(FRONT)) == length(FRONT) - 1)),
    )


def lengths(*terms: Term) -> list[Fact]:
    """The lengths of the sequences in these terms, for a query in which sequences are `opaque`."""
    of_any, of_one, of_join, of_cut = laws_of_length()
    facts = []
    for cards in filter(z3.is_seq, subterms(*terms)):
        facts.append(of_any.where({FRONT: cards}))
        if z3.is_app_of(cards, z3.Z3_OP_SEQ_UNIT):
            facts.append(of_one.where({EACH: cards.arg(0)}))
        elif z3.is_app_of(cards, z3.Z3_OP_SEQ_CONCAT):
            facts.append(of_join.where({FRONT: cards.arg(0), BACK: cards.arg(1)}))
        elif z3.is_app_of(cards, z3.Z3_OP_SEQ_EXTRACT):
            facts.append(of_cut.where({FRONT: cards.arg(0)}))
    return facts
