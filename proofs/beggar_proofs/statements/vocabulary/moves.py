"""The gap model of a two-player trick, by Christopher D. Long (2026). It moves whole gaps of plain cards.

Pay cards are numbered from 0, through the leader's hand and then the other. Each player has at least one.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import z3

from beggar_proofs.trusted.logic import Formula, Term, all_of, equal

Deck = Counter[int]
"""How many cards make each demand. Plain cards demand 0."""


class Layout(NamedTuple):
    """A position between tricks."""

    held: int  # how many of the pay cards the leader has
    gaps: Sequence[Term]  # the plain cards in front of each pay card
    demands: Sequence[Term]
    tails: Sequence[Term]  # the plain cards that end the leader's hand, and the other

    @property
    def numbers(self) -> list[Term]:
        return [*self.gaps, *self.demands, *self.tails]


def same_layout(one: Layout, other: Layout) -> Formula:
    return all_of(one.held == other.held, equal(zip(one.numbers, other.numbers, strict=True)))


def holds_the_deck(layout: Layout, deck: Deck) -> Formula:
    gaps, demands = [*layout.gaps, *layout.tails], layout.demands
    return all_of(
        *(gap >= 0 for gap in gaps),
        z3.Sum(gaps) == deck[0],
        *(all_of(each >= 1, each <= max(deck)) for each in demands),
        *(z3.Sum([z3.If(each == kind, 1, 0) for each in demands]) == deck[kind] for kind in deck if kind),
    )


class Move(NamedTuple):
    """What a trick does with the pay cards."""

    held: int
    leader_opens: bool  # whether the leader lays the first of them
    pile: tuple[int, ...]
    unreached: int  # the loser's next, which comes too late to answer
    keeps_the_lead: bool
    held_after: int
    order: tuple[int, ...]  # the winner's hand afterwards, and then the loser's

    @property
    def facing(self) -> int:
        """The first pay card of the player who does not open."""
        return self.held if self.leader_opens else 0

    @property
    def drained(self) -> set[int]:
        """The pay cards whose gaps must shrink. Only that of the first in the pile can grow."""
        return {self.unreached} if self.leader_opens else {self.unreached, self.facing}


@cache
def moves(pay_cards: int, held: int) -> tuple[Move, ...]:
    """The players lay pay cards in turn. Whoever lays the last wins, and the loser has one left."""
    leader, other = tuple(range(held)), tuple(range(held, pay_cards))
    found = []
    for leader_opens, (player, debtor) in (True, (leader, other)), (False, (other, leader)):
        pile: tuple[int, ...] = ()
        while player and debtor:
            pile, player = (*pile, player[0]), player[1:]
            keeps_the_lead, winner = pile[-1] < held, player + pile
            found += [Move(held, leader_opens, pile, debtor[0], keeps_the_lead, len(winner), winner + debtor)]
            player, debtor = debtor, player
    return tuple(found)


def make(move: Move, before: Layout) -> tuple[list[Formula], Layout]:
    """What must be true for the trick to go this way, and the position after it."""
    gaps, demands, opening = list(before.gaps), before.demands, move.pile[0]
    winners_tail, losers_tail = before.tails if move.keeps_the_lead else before.tails[::-1]

    # The players lay plain cards in turn, until one comes to a pay card.
    matched = gaps[opening] if move.leader_opens else gaps[opening] + 1
    gaps[move.facing] -= matched
    conditions = [gaps[move.facing] >= 0]

    # Each pay card but the last is answered in time, and the last is paid in full.
    conditions += [gaps[answer] < demands[card] for card, answer in pairwise(move.pile)]
    owed = demands[move.pile[-1]]
    gaps[move.unreached] -= owed
    conditions += [gaps[move.unreached] >= 0]

    # The pile goes under the winner's hand.
    gaps[opening] += matched + winners_tail
    gaps, demands = [gaps[card] for card in move.order], [demands[card] for card in move.order]
    return conditions, Layout(move.held_after, gaps, demands, [owed, losers_tail])
