"""A whole trick, for hands of any length, in terms of the gaps that it starts with.

The *opener* lays the trick's first pay card. Pairs are in the order of play: the opener's, then the other's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import z3

from beggar_proofs.lemmas.cycles.steps import (
    ON_A_CYCLE,
    both_hold_a_pay_card,
    control_at,
    is_between_tricks,
    one_if,
    play_goes_on,
    stacks_at,
    step_facts_at,
    trailing,
)
from beggar_proofs.lemmas.game.counts import counts_only_grow
from beggar_proofs.lemmas.game.gaps import joined
from beggar_proofs.lemmas.game.tricks_end import tricks_are_counted
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.shortest_cycle_is_6 import IS_A_TRICK, NOW, THEN, hands_at, leader_at
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS
from beggar_proofs.statements.vocabulary.gaps import DEMAND, GAP, NUMBER, PAY_CARDS
from beggar_proofs.statements.vocabulary.leads import GAME, START
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.state import Seat


class Trick(NamedTuple):
    hands: Sequence[Term]  # at the start
    head_start: Term  # 1 if the opener is not the leader, or else 0

    @property
    def matched(self) -> Term:
        """The plain cards that the other player lays before the first pay card."""
        return GAP(self.hands[0], 0) + self.head_start

    @property
    def is_opened(self) -> Formula:
        """The opener does come to a pay card first."""
        return GAP(self.hands[1], 0) >= self.matched

    def gap(self, player: int, number: Term) -> Term:
        """The plain cards that this player owes towards a debt, on the way to this pay card."""
        whole = GAP(self.hands[player], number)
        return whole - z3.If(number == 0, self.matched, 0) if player else whole

    def owed(self, creditor: int, laid: Sequence[Term]) -> Term:
        return DEMAND(self.hands[creditor], laid[creditor] - 1)

    def is_left(self, player: int, hand: Term, laid: Term, paid: Term | int) -> Formula:
        """At `NUMBER`, the hand is what remains after so many pay cards and then so many plain ones."""
        return all_of(
            GAP(hand, NUMBER) == self.gap(player, NUMBER + laid) - z3.If(NUMBER == 0, paid, 0),
            DEMAND(hand, NUMBER) == DEMAND(self.hands[player], NUMBER + laid),
        )

    def is_piled(
        self, stack: Term, laid: Sequence[Term], start: Term | int = 0, tail: Term | int = 0
    ) -> Formula:
        """Each player's pay card `NUMBER` came in time. The pile lies from `start` on, behind `tail`."""
        claims = []
        for player in 0, 1:
            place, gap = start + 2 * NUMBER + player, self.gap(player, NUMBER)
            is_first = all_of(player == 0, NUMBER == 0)
            lies_there = all_of(
                GAP(stack, place) == gap + z3.If(is_first, self.matched + tail, 0),
                DEMAND(stack, place) == DEMAND(self.hands[player], NUMBER),
                any_of(is_first, gap < DEMAND(self.hands[1 - player], NUMBER + player - 1)),
            )
            claims.append(z3.Implies(laid[player] > NUMBER, lies_there))
        return all_of(*claims)

    def is_won(self, winner: int, won: Term, lost: Term) -> Formula:
        """At `NUMBER`, these are the winner's and the loser's hands afterwards."""
        loser, answers = 1 - winner, PAY_CARDS(self.hands[1 - winner]) - PAY_CARDS(lost)
        laid = [answers + 1, answers] if winner == 0 else [answers, answers]
        kept, owed = PAY_CARDS(self.hands[winner]) - laid[winner], self.owed(winner, laid)
        return all_of(
            *(self.is_opened, laid[winner] > 0, kept >= 0, PAY_CARDS(lost) > 0, GAP(lost, 0) >= 0),
            PAY_CARDS(won) == kept + laid[0] + laid[1],
            trailing(won) == owed,
            z3.Implies(kept > NUMBER, self.is_left(winner, won, laid[winner], 0)),
            self.is_piled(won, laid, kept, trailing(self.hands[winner])),
            self.is_left(loser, lost, laid[loser], owed),
        )


def trick_opened_by(seat: Seat) -> Trick:
    """The one that starts after `NOW` steps."""
    hands = stacks_at(NOW)
    return Trick([hands[seat], hands[1 - seat]], one_if(leader_at(NOW) != seat))


def _is_under_way(opener: Seat) -> Formula:
    """Where the cards are after `STEPS` steps, as far as `NUMBER` tells."""
    trick, seats, (*by_seat, pile) = trick_opened_by(opener), (opener, 1 - opener), stacks_at(STEPS)
    hands, (turn, owed, claimant) = [by_seat[seat] for seat in seats], control_at(STEPS)
    laid = [PAY_CARDS(old) - PAY_CARDS(new) for old, new in zip(trick.hands, hands, strict=True)]
    plain = [GAP(old, 0) - GAP(new, 0) for old, new in zip(trick.hands, hands, strict=True)]
    is_open = all_of(
        *(laid[0] == 0, laid[1] == 0, owed == 0, z3.Not(GAME.collects(GAME.after(START, STEPS)))),
        trailing(pile) == plain[0] + plain[1],
        plain[1] + one_if(turn != opener) == plain[0] + trick.head_start,
        trick.is_left(0, hands[0], term(0), plain[0]),
        trick.is_left(1, hands[1], term(0), plain[1] - trick.matched),
    )

    def is_claimed(creditor: int) -> Formula:
        debtor, paid, due = 1 - creditor, trailing(pile), trick.owed(creditor, laid)
        is_settled = any_of(paid == due, size(hands[debtor]) == 0)
        return all_of(
            laid[0] == laid[1] + 1 - creditor,
            z3.If(turn == claimant, is_settled, all_of(owed == due - paid, owed > 0)),
            trick.is_left(creditor, hands[creditor], laid[creditor], 0),
            trick.is_left(debtor, hands[debtor], laid[debtor], paid),
        )

    is_contested = all_of(trick.is_piled(pile, laid), z3.If(claimant == opener, is_claimed(0), is_claimed(1)))
    return all_of(PAY_CARDS(pile) == laid[0] + laid[1], z3.If(PAY_CARDS(pile) == 0, is_open, is_contested))


@lemma
def a_trick_unfolds(opener: Seat) -> Fact:
    """On a cycle, `_is_under_way` holds until the trick that began at `NOW` is collected."""
    only_lays = GAME.cards(START, STEPS) - GAME.cards(START, NOW) == STEPS - NOW
    return induct(
        "a-trick-unfolds",
        _is_under_way(opener),
        [
            *ON_A_CYCLE,
            NOW >= 0,
            STEPS >= NOW,
            NUMBER >= 0,
            is_between_tricks(NOW),
            only_lays,
            trick_opened_by(opener).is_opened,
        ],
        [
            *step_facts_at(0, NUMBER, 2 * NUMBER, 2 * NUMBER + 1),
            *(both_hold_a_pay_card(), GAME.cards.at(START, STEPS)),
            counts_only_grow(2).where({EARLIER: NOW, STEPS: STEPS - 1}),
        ],
        measure=STEPS,
        hypotheses=[{STEPS: STEPS - 1, NUMBER: number} for number in (0, NUMBER, NUMBER + 1)],
    )


def is_won(old: Sequence[Term], new: Sequence[Term], leader_opens: bool, keeps_the_lead: bool) -> Formula:
    """At `NUMBER`, such a trick leads from the old hands to the new. Each pair has the leader's first."""
    trick = Trick(old, term(0)) if leader_opens else Trick(old[::-1], term(1))
    return trick.is_won(int(leader_opens != keeps_the_lead), *new)


def is_played(old: Sequence[Term], new: Sequence[Term], same_leader: Formula) -> Formula:
    """The gaps decide who opens, and the trick is won accordingly."""
    led, followed = (
        z3.If(same_leader, is_won(old, new, opens, True), is_won(old, new, opens, False))
        for opens in (True, False)
    )
    return z3.If(Trick(old, term(0)).is_opened, led, followed)


@lemma
def a_trick_is_played() -> Fact:
    """On a cycle, `is_played` holds of the trick from `NOW` to `THEN`."""
    given, last = [*ON_A_CYCLE, IS_A_TRICK, NUMBER >= 0], THEN - 1
    (*hands, pile), after = stacks_at(last), stacks_at(THEN)
    collects = prove(
        "the-last-step-collects",
        all_of(GAME.collects(GAME.after(START, last)), GAME.cards(START, last) == GAME.cards(START, THEN)),
        [GAME.is_sound(START), IS_A_TRICK],
        [tricks_are_counted(2).where({STEPS: THEN}), GAME.cards.at(START, THEN)],
    )
    known = [
        collects,
        both_hold_a_pay_card().where({NOW: THEN}),
        *(fact.where({STEPS: THEN}) for fact in step_facts_at(0)),
    ]

    def won_by(opener: Seat, seat: Seat) -> Fact:
        trick, kept = trick_opened_by(opener), PAY_CARDS(hands[seat])
        return prove(
            "a-trick-is-won",
            trick.is_won(int(seat != opener), after[seat], after[1 - seat]),
            [*given, trick.is_opened, leader_at(THEN) == seat],
            [
                *known,
                *(
                    a_trick_unfolds(opener).where({STEPS: last, NUMBER: number})
                    for number in (0, NUMBER, kept)
                ),
                *joined(
                    hands[seat],
                    pile,
                    NUMBER,
                    kept + 2 * NUMBER,
                    kept + 2 * NUMBER + 1,
                    kept + PAY_CARDS(pile),
                ),
            ],
        )

    return prove(
        "a-trick-is-played",
        is_played(hands_at(NOW), hands_at(THEN), leader_at(NOW) == leader_at(THEN)),
        given,
        [
            *(won_by(opener, seat) for opener in (0, 1) for seat in (0, 1)),
            *(play_goes_on().where({STEPS: steps}) for steps in (NOW, THEN)),
        ],
    )
