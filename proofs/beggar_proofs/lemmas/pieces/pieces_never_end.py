"""Each passage of some particular pieces is proved, and the construction does the rest."""

from collections.abc import Iterator, Sequence
from itertools import islice

import z3

from beggar.loops.phases import Passage, describe_piece, passages_of
from beggar_proofs.bookkeeping import Note, record
from beggar_proofs.lemmas.pieces.construction import a_family_never_ends
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude, is_met
from beggar_proofs.statements.pieces_never_end import (
    A_JACK,
    A_PLAIN_CARD,
    ANY_FAMILY,
    GAME,
    OTHERS,
    ByNumber,
    against_jack,
    are_pieces,
    leads,
    passage,
    phases_of,
    table_of,
)
from beggar_proofs.statements.vocabulary.games import EARLIER
from beggar_proofs.statements.vocabulary.states import fields
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Term
from beggar_proofs.trusted.stand_ins.containers import tupled
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.game import moments
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Cards, Rules, State

UNSEEN = -1
"""In plain play, it stands for all that follows the jack. A passage never lays it."""


def from_the_start(*family: ByNumber) -> list[Fact]:
    return [a_family_never_ends(*family).where({EARLIER: 0}), GAME.after.at(GAME.state, 0)]


def any_pieces(claim: Claim) -> Conclusion:
    _, others = are_pieces(*ANY_FAMILY).counterexample()
    is_made = _is_made(Passage((0, 0), (0, 0), cards=6, tricks=2)).where({OTHERS: others})
    return conclude(claim, *from_the_start(*ANY_FAMILY), met=is_met(claim, is_made, z3_options={}))


def these_pieces(claim: Claim, rule_set: RuleSet, pieces: Sequence[Cards], max_cards: int) -> Conclusion:
    played = [passages_of(rule_set, piece, max_cards) for piece in pieces]
    record(*(Note("finding", describe_piece(rule_set, passages)) for passages in played))
    in_demands = (each.in_demands(rule_set.rules) for passages in played for each in passages)
    by_phase, phases = {each.phase: each for each in in_demands}, phases_of(rule_set, pieces, max_cards)
    passages = [by_phase[each] for each in phases]
    phase = table_of("phase", phases)
    following = table_of("following", [phases.index(each.next_phase) for each in passages])
    steps = table_of("steps", [each.cards + each.tricks for each in passages])
    closed = are_pieces(phase, following, steps)
    number, others = closed.counterexample()
    facts = [_is_made(each).where({OTHERS: others}) for each in passages]
    facts += [phase.at(number), following.at(number), steps.at(number), phase.at(following(number))]
    every_passage = prove("every-passage-is-made", closed(), by=facts)
    return conclude(claim, every_passage, *from_the_start(phase, following, steps))


def _is_made(played: Passage) -> Fact:
    """Whatever `OTHERS` follow the jack."""
    phase, next_phase, steps = term(played.phase), term(played.next_phase), played.cards + played.tricks
    goal = against_jack(OTHERS, next_phase, A_JACK)
    facts = [leads.at(goal, 0, goal)]
    for done, state in enumerate(_patterns_on_the_way(played)):
        facts += [leads.at(state, steps - done, goal), GAME.step_on_demands.at(state), GAME.is_over.at(state)]
    return prove("the-passage", passage(phase, next_phase, term(steps), OTHERS), by=facts, opaque=False)


def _patterns_on_the_way(played: Passage) -> Iterator[Term]:
    rules = Rules({demand: demand for demand in (*played.phase, 0, 1)})
    start = State(((*played.phase, 1, UNSEEN), (1, 0)))
    for state, _, _ in islice(moments(rules, start), played.cards + played.tricks):
        long = state.hands[0]
        place = long.index(UNSEEN)
        hand = z3.Concat(term(long[:place]), OTHERS, A_PLAIN_CARD, term(long[place + 1 :]))
        yield tupled([hand, *fields(state)[1:]])
