"""A stretch of an array of bytes, as a sequence of cards."""

import z3

from beggar_proofs.lemmas.tools.machines import law
from beggar_proofs.statements.vocabulary.engines import stretch
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all, induct, prove
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.stand_ins.compiled.arrays import COUNT, PLACE, SOURCE, START, TARGET, stored
from beggar_proofs.trusted.stand_ins.compiled.words import within
from beggar_proofs.trusted.stand_ins.values import but_first, first, term

MORE, DEPTH, CARD = z3.Ints("more depth new_card")
NO_CARDS = term(())

_ONE, _OTHER = (SOURCE, START, COUNT), (TARGET, PLACE, COUNT)
_SHORTER = {START: START + 1, PLACE: PLACE + 1, COUNT: COUNT - 1}

agree = for_all(
    "agree",
    [SOURCE, START, TARGET, PLACE, COUNT],
    [DEPTH],
    z3.Implies(within(DEPTH, COUNT), stored(SOURCE[START + DEPTH]) == stored(TARGET[PLACE + DEPTH])),
)
"""Two stretches have the same card at every depth."""


@law(*_ONE)
def length() -> Fact:
    """A stretch has as many cards as it counts."""
    claim = z3.Length(stretch(*_ONE)) == z3.If(COUNT > 0, COUNT, 0)
    return induct("length", claim, by=[stretch.at(*_ONE)], measure=COUNT, hypotheses=[_SHORTER])


@law(*_ONE)
def cut() -> Fact:
    """The top card of a stretch is its first cell, and the rest is a stretch."""
    cards = stretch(*_ONE)
    claim = all_of(
        first(cards) == stored(SOURCE[START]), but_first(cards) == stretch(SOURCE, START + 1, COUNT - 1)
    )
    return prove("top-card-and-the-rest", claim, [COUNT > 0], [stretch.at(*_ONE)])


@law(SOURCE, START)
def short() -> Fact:
    """The stretches of no card and of one."""
    none, one = (SOURCE, START, 0), (SOURCE, START, 1)
    claim = all_of(stretch(*none) == NO_CARDS, stretch(*one) == z3.Unit(stored(SOURCE[START])))
    return prove(
        "short-stretches", claim, by=[stretch.at(*each) for each in (none, one, (SOURCE, START + 1, 0))]
    )


@law(*_ONE, MORE)
def join() -> Fact:
    """Two stretches side by side make one."""
    whole = SOURCE, START, COUNT + MORE
    claim = stretch(*whole) == z3.Concat(stretch(*_ONE), stretch(SOURCE, START + COUNT, MORE))
    by = [stretch.at(*_ONE), stretch.at(*whole)]
    return induct("join", claim, [COUNT >= 0, MORE >= 0], by, measure=COUNT, hypotheses=[_SHORTER])


@law(*agree.parameters)
def equal_if_agreed() -> Fact:
    """Stretches that agree at every depth are equal."""
    pair = agree.parameters
    (depth,) = agree.counterexample(SOURCE, START + 1, TARGET, PLACE + 1, COUNT - 1)
    by = [stretch.at(*_ONE), stretch.at(*_OTHER), agree.at(*pair, 0), agree.at(*pair, depth + 1)]
    claim = z3.Implies(agree(*pair), stretch(*_ONE) == stretch(*_OTHER))
    return induct("equal-if-they-agree", claim, by=by, measure=COUNT, hypotheses=[_SHORTER])


@law(*agree.parameters, DEPTH)
def agreed_if_equal() -> Fact:
    """Equal stretches agree at `DEPTH`."""
    same_card = stored(SOURCE[START + DEPTH]) == stored(TARGET[PLACE + DEPTH])
    claim = z3.Implies(all_of(stretch(*_ONE) == stretch(*_OTHER), within(DEPTH, COUNT)), same_card)
    by = [cut(*_ONE), cut(*_OTHER)]
    return induct("agree-if-equal", claim, by=by, measure=COUNT, hypotheses=[_SHORTER | {DEPTH: DEPTH - 1}])


@law(SOURCE, COUNT, CARD)
def one_more() -> Fact:
    """A card that is stored just behind a stretch is added to it."""
    cells, longer = z3.Store(SOURCE, COUNT, CARD), COUNT + 1
    return prove(
        "one-more-card",
        stretch(cells, 0, longer) == z3.Concat(stretch(SOURCE, 0, COUNT), z3.Unit(stored(CARD))),
        [COUNT >= 0],
        [join(cells, 0, COUNT, 1), equal_if_agreed(cells, 0, SOURCE, 0, COUNT), short(cells, COUNT)],
    )
