"""Two-player positions between tricks, without seats. A *lead* is the leader's demands, and the other's."""

import z3

from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of
from beggar_proofs.trusted.stand_ins.containers import Members, tupled, untupled
from beggar_proofs.trusted.stand_ins.values import sequence, term
from beggar_proofs.trusted.verdict import Claim

GAME = game_of(2)
START = GAME.state

ANY_HANDS = sequence("leader"), sequence("other")
NO_LEADS = Members(ANY_HANDS)

LEAD = z3.Const("lead", NO_LEADS.term.domain())


def packed_lead(hands: object) -> Term:
    return NO_LEADS.pack(hands)


def is_live(lead: Term) -> Formula:
    """Both players hold cards."""
    return all_of(*(size(hand) > 0 for hand in untupled(lead)))


def lead_after(steps: Term | int) -> Term:
    """In the game from `START`."""
    pattern = GAME.unpack(GAME.pattern(GAME.after(START, steps)))
    return tupled([z3.If(term(pattern.turn) == seat, *map(term, pattern.hands)) for seat in (0, 1)])


def first_trick_lays(cards: Term) -> Formula:
    """The game from `START` lays so many cards, and then collects them."""
    return all_of(
        cards > 0, GAME.cards(START, cards + 1) == cards, GAME.is_between_tricks(GAME.after(START, cards + 1))
    )


def meets(leads: Term, steps: Term) -> Formula:
    """After so many steps, the game from `START` is at one of this set of leads."""
    is_between_tricks = GAME.is_between_tricks(GAME.after(START, steps))
    return all_of(GAME.lasts(START, steps), is_between_tricks, leads[lead_after(steps)])


def of_any_position(then: Formula, *given: Formula, example: Pairs | None = None) -> Claim:
    return GAME.claim(then, GAME.is_between_tricks(START), *given, example=example)
