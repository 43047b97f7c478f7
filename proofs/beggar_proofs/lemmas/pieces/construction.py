"""The proof that any long hand made of pieces never ends."""

import z3

from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.game.only_demands_matter import the_pattern_decides
from beggar_proofs.lemmas.game.sequences import BACK, EACH, laws
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.pieces_never_end import (
    A_JACK,
    GAME,
    ORDER,
    ByNumber,
    against_jack,
    are_pieces,
    leads,
    long_hand,
)
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, implies
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.values import but_first, first


def pattern_after(steps: Term) -> Term:
    return GAME.pattern(GAME.after(GAME.state, steps))


def the_next_pattern(steps: Term) -> list[Fact]:
    """The pattern after these steps decides whether the game is over, and what pattern comes next."""
    return [
        GAME.after.at(GAME.state, steps + 1),
        always_sound(2).where({STEPS: steps}),
        the_pattern_decides(2).where({GAME.state: GAME.after(GAME.state, steps)}),
    ]


@lemma
def cards_follow_their_pattern() -> Fact:
    """A game that is on its way to the pattern `Game.other` after `EARLIER` steps is so until `LATER`."""

    def on_its_way(steps: Term) -> Formula:
        return leads(pattern_after(steps), LATER - steps, GAME.other)

    given = [GAME.is_sound(GAME.state), on_its_way(EARLIER), EARLIER >= 0, EARLIER <= STEPS, STEPS <= LATER]
    before = STEPS - 1
    by = [leads.at(pattern_after(before), LATER - before, GAME.other), *the_next_pattern(before)]
    return by_steps("cards-follow-their-pattern", implies(given, on_its_way(STEPS)), *by)


def a_family_never_ends(phase: ByNumber, following: ByNumber, steps: ByNumber) -> Fact:
    """If every phase makes its passage, a game that holds the phases `ORDER` after `EARLIER` steps goes on.

    The first phase goes to the back as another one, which leaves a long hand of the same kind.
    """
    hand, closed = long_hand(phase), are_pieces(phase, following, steps)
    _, of_one, of_join, from_the_top, _ = laws(hand)
    number, rest = first(ORDER), but_first(ORDER)
    last = following(number)
    rotated, end = z3.Concat(rest, z3.Unit(last)), EARLIER + steps(number)
    goal = against_jack(hand(rest), phase(last), A_JACK)
    begins_so = against_jack(hand(ORDER)) == against_jack(phase(number), A_JACK, hand(rest))
    facts = [
        prove("the-first-phase", begins_so, [z3.Length(ORDER) > 0], [from_the_top.where({FRONT: ORDER})]),
        prove(
            "the-hand-after-a-passage",
            all_of(z3.Length(rotated) > 0, against_jack(hand(rotated)) == goal),
            by=[of_join.where({FRONT: rest, BACK: z3.Unit(last)}), of_one.where({EACH: last})],
        ),
        closed.at(number, hand(rest)),
        *the_next_pattern(STEPS),
    ]
    for moment in (STEPS, end):
        facts.append(cards_follow_their_pattern().where({STEPS: moment, LATER: end, GAME.other: goal}))
        facts.append(leads.at(pattern_after(moment), end - moment, goal))
    holds_them = all_of(z3.Length(ORDER) > 0, pattern_after(EARLIER) == against_jack(hand(ORDER)))
    return induct(
        "long-hands-never-end",
        z3.Not(GAME.is_over(GAME.after(GAME.state, STEPS))),
        given=[closed(), GAME.is_sound(GAME.state), holds_them, EARLIER >= 0, EARLIER <= STEPS],
        by=facts,
        measure=STEPS - EARLIER,
        hypotheses=[{ORDER: rotated, EARLIER: end}],
    )
