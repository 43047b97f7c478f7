"""A game that starts with the standard deck has it, gap by gap, at the start of every trick."""

from collections.abc import Sequence

import z3

from beggar_proofs.lemmas.cycles.steps import one_if
from beggar_proofs.lemmas.game.counts import by_steps, step_facts
from beggar_proofs.lemmas.game.gaps import in_range, unfolded
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.shortest_cycle_is_6 import DECK, KIND, has_the_standard_deck, of_a_kind
from beggar_proofs.statements.vocabulary.games import STEPS
from beggar_proofs.statements.vocabulary.gaps import CARDS, DEMAND, GAP, NUMBER, PAY_CARDS, is_pay_card
from beggar_proofs.statements.vocabulary.leads import GAME, START
from beggar_proofs.statements.vocabulary.states import size, stacks
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, equal, substitute
from beggar_proofs.trusted.stand_ins.values import but_first, first

KINDS = sorted(DECK)


def copies_of(kind: int, cards: Term) -> Term:
    return substitute(of_a_kind(cards), {KIND: kind})


def for_each_kind(*facts: Fact) -> list[Fact]:
    return [fact.where({KIND: kind}) for kind in KINDS for fact in facts]


@lemma
def the_deck_stays() -> Fact:
    """If a sound `START` has the standard deck, so has the state after `STEPS` steps."""

    def totals(state: Term) -> list[Term]:
        return [z3.Sum(*map(count, stacks(GAME.unpack(state)))) for count in (size, of_a_kind)]

    in_one_step = prove(
        "a-step-keeps-every-demand",
        equal(zip(totals(START), totals(GAME.step(START)), strict=True)),
        [GAME.is_sound(START)],
        [GAME.is_sound.at(START), *step_facts(GAME, START, of_a_kind)],
        opaque=True,
    )
    starts = all_of(GAME.is_sound(START), has_the_standard_deck(START))
    return by_steps(
        "the-deck-stays",
        z3.Implies(starts, has_the_standard_deck(GAME.after(START, STEPS))),
        GAME.after.at(START, STEPS),
        *for_each_kind(in_one_step.where({START: GAME.after(START, STEPS - 1)})),
        always_sound(2).where({STEPS: STEPS - 1}),
    )


def _by_top_card(name: str, claim: Formula, *facts: Fact) -> Fact:
    rest = but_first(CARDS)
    hypotheses = [{CARDS: rest}, {CARDS: rest, NUMBER: NUMBER - 1}]
    return induct(
        name, claim, by=[*facts, *lengths(rest)], measure=size(CARDS), hypotheses=hypotheses, opaque=True
    )


@lemma
def kinds_add_up() -> Fact:
    """The deck's kinds count at most all of `CARDS`. If they count all, each pay card is of such a kind."""
    plain, *paying = copies = [copies_of(kind, CARDS) for kind in KINDS]
    has_no_others = all_of(z3.Sum(paying) == PAY_CARDS(CARDS), DEMAND(CARDS, NUMBER) <= max(DECK))
    claim = all_of(
        plain >= 0, z3.Sum(copies) <= size(CARDS), z3.Implies(z3.Sum(copies) == size(CARDS), has_no_others)
    )
    return _by_top_card(
        "kinds-add-up", claim, *unfolded(CARDS, NUMBER), *for_each_kind(of_a_kind.definition.at(CARDS))
    )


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
        opaque=True,
    )


@lemma
def gaps_add_up(pay_cards: int) -> Fact:
    """If `CARDS` has so many pay cards, its gaps hold the rest, and its demands are its copies of `KIND`."""
    numbers, rest = range(pay_cards + 1), but_first(CARDS)
    claim = all_of(
        sum(GAP(CARDS, number) for number in numbers) == size(CARDS) - pay_cards,
        z3.Implies(KIND > 0, of_a_kind(CARDS) == sum(_is_of_the_kind(CARDS, each) for each in numbers[:-1])),
    )
    by = [*unfolded(CARDS, 0), *in_range(rest, 0), of_a_kind.definition.at(CARDS)]
    by += [the_top_card_shifts().where({NUMBER: number}) for number in numbers]
    by += [gaps_add_up(pay_cards - 1).where({CARDS: rest})] if pay_cards else []
    return _by_top_card("gaps-add-up", z3.Implies(PAY_CARDS(CARDS) == pay_cards, claim), *by)


def is_the_deck(hands: Sequence[Term]) -> Formula:
    kinds = (z3.Sum([copies_of(kind, hand) for hand in hands]) == DECK[kind] for kind in KINDS)
    return all_of(z3.Sum(*map(size, hands)) == DECK.total(), *kinds)
