"""Runs of plain cards, taken whole: where a debt leads, and where open play leads.

Both are proved by induction on the plain cards still to be laid.
"""

import z3

from beggar_proofs.lemmas.tools.concluding import LINEAR
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.two_player_lanes.views import (
    NOW,
    THEN,
    View,
    comes_to,
    instances,
    one_step,
    soundness,
    view,
)
from beggar_proofs.statements.vocabulary.gaps import NUMBER
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_spec.state import Seat


def is_next(now: View, seat: Seat) -> Formula:
    """The other player laid the top card, and has the turn again if this one holds no card."""
    return all_of(now.lasts, now.claimant == 1 - seat, now.turn == now.turn_after(1 - seat))


def owes(now: View, seat: Seat) -> Formula:
    return all_of(is_next(now, seat), now.owed > 0, now.piled > 0)


def leads(now: View, seat: Seat) -> Formula:
    """A trick is about to start, in a game that is not over."""
    control = all_of(now.turn == seat, now.owed == 0, now.claimant == seat)
    return all_of(now.lasts, control, z3.Not(now.has_a_pile), z3.Not(now.is_over))


def is_open(now: View, seat: Seat) -> Formula:
    """No pay card has been laid on this pile, and this player is next."""
    follows = all_of(is_next(now, seat), now.owed == 0, now.piled == 0)
    return z3.If(now.has_a_pile, follows, leads(now, seat))


def can_answer(now: View, debtor: Seat) -> Formula:
    return all_of(now.queues[debtor].held > 0, now.queues[debtor].front < now.owed)


def payment(now: View, debtor: Seat) -> Term:
    """The plain cards that a debtor lays."""
    front = now.queues[debtor].front
    return z3.If(front < now.owed, front, now.owed)


def _steps(seat: Seat, steps: Term) -> list[Fact]:
    plain, pay, _ = one_step(seat)
    return [*instances(plain, steps, THEN, 0, NUMBER), *instances(pay, steps, THEN, NUMBER)]


def _collects(seat: Seat, steps: Term) -> list[Fact]:
    return instances(one_step(seat)[2], steps, THEN, NUMBER)


@lemma
def a_debt_is_settled(debtor: Seat) -> Fact:
    """The debtor lays plain cards, and then either lays a pay card or loses the pile."""
    now = view(NOW)
    paid = now.after_plain_cards(debtor, payment(now, debtor))
    answered, lost = paid.after_pay_card(debtor), paid.after_collecting(1 - debtor)
    return induct(
        "a-debt-is-settled",
        z3.If(can_answer(now, debtor), comes_to(answered), comes_to(lost)),
        [owes(now, debtor)],
        [
            *soundness(NOW, 0),
            *_steps(debtor, NOW),
            *instances(one_step(debtor)[0], NOW, THEN, NUMBER + 1),
            *_collects(1 - debtor, NOW),
            *_collects(1 - debtor, NOW + 1),
        ],
        measure=now.owed,
        hypotheses=[{NOW: NOW + 1}],
        **LINEAR,
    )


def _open_play(now: View, seat: Seat) -> Formula:
    """Both lay plain cards until one has no more. That one lays a pay card, or else has lost the game."""
    own, other = now.queues[seat].front, now.queues[1 - seat].front

    def ends(striker: Seat, own_cards: Term, other_cards: Term) -> Formula:
        laid = now.after_plain_cards(seat, own_cards).after_plain_cards(1 - seat, other_cards)
        strikes, loses = laid.after_pay_card(striker), laid.after_collecting(1 - striker)
        return z3.If(now.queues[striker].held > 0, comes_to(strikes), comes_to(loses))

    return z3.Implies(
        is_open(now, seat), z3.If(own <= other, ends(seat, own, own), ends(1 - seat, other + 1, other))
    )


@lemma
def open_play_ends() -> tuple[Fact, Fact]:
    """For each player who may be next. A plain card hands on the turn, so one induction does both."""
    now = view(NOW)
    by = soundness(NOW, 0)
    for seat in (0, 1):
        by += [
            *_steps(seat, NOW),
            *instances(one_step(seat)[0], NOW, THEN, NUMBER + 1),
            *_collects(seat, NOW),
        ]
    both = induct(
        "open-play-ends",
        all_of(*(_open_play(now, seat) for seat in (0, 1))),
        by=by,
        measure=now.queues[0].front + now.queues[1].front,
        hypotheses=[{NOW: NOW + 1}],
        **LINEAR,
    )
    first, second = (prove("for-one-player", _open_play(now, seat), by=[both], **LINEAR) for seat in (0, 1))
    return first, second
