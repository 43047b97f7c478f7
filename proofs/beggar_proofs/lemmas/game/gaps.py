"""The laws of gaps, which the lanes and the shortest cycle share."""

import z3

from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.gaps import CARDS, DEMAND, GAP, NUMBER, PAY_CARDS
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, but_first, first

BEHIND = z3.Const("behind", SEQUENCE)


def unfolded(cards: Term, *numbers: Term | int) -> list[Fact]:
    return [PAY_CARDS.at(cards), *(each.at(cards, number) for each in (GAP, DEMAND) for number in numbers)]


def by_top_card(name: str, claim: Formula, *facts: Fact) -> Fact:
    """Induction on `CARDS`, whose top card may be a pay card or not."""
    hypotheses = [{CARDS: but_first(CARDS)}, {CARDS: but_first(CARDS), NUMBER: NUMBER - 1}]
    return induct(name, claim, by=facts, measure=z3.Length(CARDS), hypotheses=hypotheses)


@lemma
def gaps_are_in_range() -> Fact:
    """Gap `NUMBER` of `CARDS` is no longer than its plain cards, and pay card `NUMBER` makes a demand."""
    pay_cards, gap, plain = PAY_CARDS(CARDS), GAP(CARDS, NUMBER), z3.Length(CARDS) - PAY_CARDS(CARDS)
    claim = all_of(
        pay_cards >= 0,
        gap >= 0,
        gap <= plain,
        z3.Implies(all_of(pay_cards == 0, NUMBER == 0), gap == plain),
        z3.Implies(all_of(NUMBER >= 0, pay_cards > NUMBER), DEMAND(CARDS, NUMBER) > 0),
    )
    return by_top_card("gaps-are-in-range", claim, *unfolded(CARDS, NUMBER))


@lemma
def gaps_join() -> Fact:
    """Of `CARDS`, `BEHIND` and `NUMBER`: the last gap of the one runs into the first gap of the other."""
    both, own = z3.Concat(CARDS, BEHIND), PAY_CARDS(CARDS)
    gap = z3.If(own >= NUMBER, GAP(CARDS, NUMBER), 0) + z3.If(own <= NUMBER, GAP(BEHIND, NUMBER - own), 0)
    demanded = z3.If(own > NUMBER, DEMAND(CARDS, NUMBER), DEMAND(BEHIND, NUMBER - own))
    claim = all_of(
        PAY_CARDS(both) == own + PAY_CARDS(BEHIND),
        own >= 0,
        z3.Implies(NUMBER >= 0, all_of(GAP(both, NUMBER) == gap, DEMAND(both, NUMBER) == demanded)),
    )
    same_top = all_of(first(both) == first(CARDS), but_first(both) == z3.Concat(but_first(CARDS), BEHIND))
    splits = prove("a-join-splits", z3.If(z3.Length(CARDS) > 0, same_top, both == BEHIND))
    return by_top_card("gaps-join", claim, splits, *unfolded(CARDS, NUMBER), *unfolded(both, NUMBER))


def in_range(cards: Term, *numbers: Term | int) -> list[Fact]:
    return [gaps_are_in_range().where({CARDS: cards, NUMBER: number}) for number in numbers]


def joined(cards: Term, behind: Term, *numbers: Term | int) -> list[Fact]:
    return [gaps_join().where({CARDS: cards, BEHIND: behind, NUMBER: number}) for number in numbers]
