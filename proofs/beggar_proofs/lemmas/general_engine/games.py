"""The game that the engines are held to: six seats, some of which may be empty, and each card its demand."""

import z3

from beggar.engine.tape import SEATS
from beggar_proofs.lemmas.game.counts import counts_only_grow, unfold
from beggar_proofs.lemmas.game.only_demands_matter import the_pattern_decides
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS
from beggar_proofs.statements.vocabulary.rules import next_player
from beggar_proofs.statements.vocabulary.states import EITHER_WAY, size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import term

OPENING = GAME.state
IS_SOUND = GAME.is_sound(OPENING)


def after(steps: Term | int) -> Term:
    return GAME.after(OPENING, steps)


def seen(steps: Term | int) -> Term:
    """What an engine must hold after this many steps."""
    return GAME.pattern(after(steps))


def cards(steps: Term | int) -> Term:
    return GAME.cards(OPENING, steps)


def tricks(steps: Term | int) -> Term:
    return steps - cards(steps)


def lasts(steps: Term | int) -> Formula:
    return GAME.lasts(OPENING, steps)


def is_over(steps: Term | int) -> Formula:
    return GAME.is_over(after(steps))


def is_between_tricks(steps: Term | int) -> Formula:
    return GAME.is_between_tricks(after(steps))


def turn(steps: Term | int) -> Term:
    return term(GAME.unpack(after(steps)).turn)


STATE, CLAIMANT = GAME.other, z3.Int("claimant")
HANDS = [term(hand) for hand in GAME.unpack(STATE).hands]
PLAYER = term(GAME.unpack(STATE).turn)

next_up = define("next_up", [STATE, CLAIMANT], next_player(HANDS, PLAYER, CLAIMANT))
"""Who follows the player on turn, given who then claims the pile."""


@lemma
def _one_step() -> Fact:
    """A step from `STATE`. Whoever follows is the claimant, or another player who holds a card."""
    claimants, step = (PLAYER, term(GAME.unpack(STATE).claimant)), GAME.step_on_demands.at(STATE)
    named = [(next_player(HANDS, PLAYER, each), next_up(STATE, each)) for each in claimants]
    claim = [z3.substitute(step.formula, *named)]
    for claimant in claimants:
        seat = next_up(STATE, claimant)
        holds_a_card = any_of(*(all_of(seat == each, size(hand) > 0) for each, hand in enumerate(HANDS)))
        claim.append(any_of(seat == claimant, all_of(seat != PLAYER, holds_a_card)))
    by = [step, *(next_up.at(STATE, each) for each in claimants)]
    return prove("one-step", all_of(*claim), by=by)


def one_step(state: Term) -> Fact:
    """The definition of a step, in terms of `next_up`, which spares the solvers the order of the seats."""
    return _one_step().where({STATE: state})


@lemma
def _next_step() -> Fact:
    """What is seen after `STEPS` steps decides the next, and how it is counted."""
    now, later = seen(STEPS), STEPS + 1
    claim = all_of(
        EITHER_WAY,
        seen(later) == GAME.step_on_demands(now),
        cards(later) == cards(STEPS) + z3.If(GAME.collects(now), 0, 1),
        lasts(later) == all_of(lasts(STEPS), z3.Not(is_over(STEPS))),
        is_over(STEPS) == GAME.is_over(now),
        z3.Implies(is_over(STEPS), is_between_tricks(STEPS)),
        is_between_tricks(STEPS) == GAME.is_between_tricks(now),
        turn(STEPS) == term(GAME.unpack(now).turn),
    )
    by = [
        *unfold(GAME, OPENING, later),
        *(each.at(after(STEPS)) for each in (GAME.pattern, GAME.is_over, GAME.is_sound)),
        always_sound(SEATS),
        the_pattern_decides(SEATS).where({OPENING: after(STEPS)}),
    ]
    return prove("the-next-step", claim, [IS_SOUND, STEPS >= 0], by)


def next_step(steps: Term | int) -> Fact:
    return _next_step().where({STEPS: steps})


@lemma
def _in_order() -> Fact:
    """From `EARLIER` to `STEPS` no count falls, and a moment between tricks has more tricks."""
    last = after(STEPS - 1)
    ends_a_trick = prove(
        "only-collecting-empties-the-pile",
        z3.Implies(size(GAME.unpack(GAME.step(last)).pile) == 0, GAME.collects(last)),
        by=[GAME.step.at(last)],
    )
    grow = counts_only_grow(SEATS)
    claim = all_of(
        cards(EARLIER) >= 0,
        tricks(EARLIER) >= 0,
        cards(EARLIER) <= cards(STEPS),
        tricks(EARLIER) <= tricks(STEPS),
        z3.Implies(all_of(EARLIER < STEPS, is_between_tricks(STEPS)), tricks(EARLIER) < tricks(STEPS)),
        z3.Implies(lasts(STEPS), all_of(lasts(EARLIER), z3.Or(EARLIER == STEPS, z3.Not(is_over(EARLIER))))),
    )
    by = [grow, grow.where({STEPS: STEPS - 1}), grow.where({EARLIER: 0, STEPS: EARLIER}), ends_a_trick]
    by += [*unfold(GAME, OPENING, STEPS), GAME.cards.at(OPENING, 0)]
    return prove("moments-come-in-order", claim, [EARLIER >= 0, EARLIER <= STEPS], by)


def in_order(one: Term | int, other: Term | int) -> list[Fact]:
    """Whichever comes first."""
    return [
        _in_order().where({EARLIER: first, STEPS: second}) for first, second in ((one, other), (other, one))
    ]
