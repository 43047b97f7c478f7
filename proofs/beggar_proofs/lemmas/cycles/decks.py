"""A game that starts with the standard deck has it, gap by gap, at the start of every trick."""

import z3

from beggar_proofs.lemmas.cycles.steps import one_if
from beggar_proofs.lemmas.game.gaps import by_top_card, in_range, unfolded
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.shortest_cycle_is_6 import DECK, KIND, of_a_kind
from beggar_proofs.statements.vocabulary.gaps import CARDS, DEMAND, GAP, NUMBER, PAY_CARDS, is_pay_card
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Term, all_of, substitute
from beggar_proofs.trusted.stand_ins.values import but_first, first

KINDS = sorted(DECK)


def copies_of(kind: int, cards: Term) -> Term:
    return substitute(of_a_kind(cards), {KIND: kind})


def for_each_kind(*facts: Fact) -> list[Fact]:
    return [fact.where({KIND: kind}) for kind in KINDS for fact in facts]


@lemma
def kinds_add_up() -> Fact:
    """The deck's kinds count at most all of `CARDS`. If they count all, each pay card is of such a kind."""
    plain, *paying = copies = [copies_of(kind, CARDS) for kind in KINDS]
    has_no_others = all_of(z3.Sum(paying) == PAY_CARDS(CARDS), DEMAND(CARDS, NUMBER) <= max(DECK))
    claim = all_of(
        plain >= 0, z3.Sum(copies) <= size(CARDS), z3.Implies(z3.Sum(copies) == size(CARDS), has_no_others)
    )
    by = [
        *unfolded(CARDS, NUMBER),
        *for_each_kind(of_a_kind.definition.at(CARDS)),
        *lengths(but_first(CARDS)),
    ]
    return by_top_card("kinds-add-up", claim, *by)


def _is_of_the_kind(cards: Term, number: Term | int) -> Term:
    return one_if(DEMAND(cards, number) == KIND)


@lemma
def the_top_card_shifts() -> Fact:
    """How each `NUMBER` of `CARDS` stands to the rest of them, in the terms that `gaps_add_up` adds."""
    rest, is_first = but_first(CARDS), one_if(NUMBER == 0)
    shifts = all_of(*(of(CARDS, NUMBER + 1) == of(rest, NUMBER) for of in (GAP, _is_of_the_kind)))
    stays = all_of(
        GAP(CARDS, NUMBER) == GAP(rest, NUMBER) + is_first,
        _is_of_the_kind(CARDS, NUMBER) == _is_of_the_kind(rest, NUMBER),
    )
    return prove(
        "the-top-card-shifts",
        z3.If(is_pay_card(first(CARDS)), shifts, stays),
        [size(CARDS) > 0, NUMBER >= 0],
        [*unfolded(CARDS, NUMBER, NUMBER + 1), *lengths(rest)],
    )


@lemma
def gaps_add_up(pay_cards: int) -> Fact:
    """If `CARDS` has so many pay cards, its gaps hold the rest, and its demands are its copies of `KIND`."""
    numbers, rest = range(pay_cards + 1), but_first(CARDS)
    claim = all_of(
        sum(GAP(CARDS, number) for number in numbers) == size(CARDS) - pay_cards,
        z3.Implies(KIND > 0, of_a_kind(CARDS) == sum(_is_of_the_kind(CARDS, each) for each in numbers[:-1])),
    )
    by = [*unfolded(CARDS, 0), *in_range(rest, 0), of_a_kind.definition.at(CARDS), *lengths(rest)]
    by += [the_top_card_shifts().where({NUMBER: number}) for number in numbers]
    by += [gaps_add_up(pay_cards - 1).where({CARDS: rest})] if pay_cards else []
    return by_top_card("gaps-add-up", z3.Implies(PAY_CARDS(CARDS) == pay_cards, claim), *by)
