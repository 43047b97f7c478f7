"""Backward play for more than two players, in which those who are out come back one by one.

A player who is out may have laid their last cards in the trick before. Only tricks in which no debtor runs
out are taken back. Their piles are those of two-player play, and it is all one whether debts pass.

This only proposes. The specification plays every deal that is reported.
"""

import re
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from operator import sub

from beggar.loops.backward import predecessors
from beggar.loops.positions import Lead

Circle = tuple[bytes, ...]
"""The hands of those who are in, in the order of play from whoever lays next. A card is its demand."""

PLAIN = b"\0"
TURN = re.compile(rb"\0*[^\0]|\0+")
"""What one player lays, from the first pay card of a trick on."""

KEPT_AT_EACH_DEPTH = 1_500
MOST_POSITIONS = 2_000_000

STUCK_HAND = 8
"""A hand that ends in no pile can only grow. That is as bad as having so many cards in the wrong hands."""


def deal_leading_to(cycle: Iterable[Lead], sizes: list[int]) -> Circle | None:
    """Search for hands of these sizes that run into the cycle. Only the most promising are played back."""
    roots = {tuple(map(bytes, position)) for position in cycle}
    kept, tried = sorted(roots), 0
    while kept:
        promising = []
        for later in kept:
            for circle in trick_before(later, may_rejoin=len(later) < len(sizes)):
                if list(map(len, circle)) == sizes:
                    return circle
                if (tried := tried + 1) == MOST_POSITIONS:
                    return None
                if ends_in_a_pile(circle[0]) and circle not in roots:
                    stuck = [len(hand) for hand in circle if not ends_in_a_pile(hand)]
                    if max(stuck, default=0) <= sizes[0]:
                        promising.append((unevenness(circle, sizes) + STUCK_HAND * len(stuck), circle))
        kept = [circle for _, circle in nsmallest(KEPT_AT_EACH_DEPTH, promising)]
    return None


def trick_before(later: Circle, may_rejoin: bool) -> Iterator[Circle]:
    """The positions a trick earlier: with the same players and, if one may rejoin, with one more."""
    winner, follower, *others = later
    for _, laid in predecessors((tuple(winner), tuple(follower))):
        under = winner[:-laid]
        *turns, winning, payment = turns_of(winner[-laid:])
        same = (winning + under, payment + follower, *others)
        rejoined: list[Circle] = [(winning + under, payment, follower, *others)] if may_rejoin else []
        for turn in reversed(turns):
            rejoined = [(turn + circle[-1], *circle[:-1]) for circle in rejoined]
            if may_rejoin:
                rejoined.append((turn, *same))
            same = (turn + same[-1], *same[:-1])
        yield same
        yield from rejoined


def turns_of(pile: bytes) -> list[bytes]:
    in_debt = pile.lstrip(PLAIN)
    return [PLAIN] * (len(pile) - len(in_debt)) + TURN.findall(in_debt)


def ends_in_a_pile(hand: bytes) -> bool:
    """Whether it ends in a pay card and its payment, as it must if its owner has just won a trick."""
    above = hand.rstrip(PLAIN)
    return bool(above) and above[-1] == len(hand) - len(above)


def unevenness(circle: Circle, sizes: list[int]) -> int:
    return sum(map(abs, map(sub, map(len, circle), sizes))) + sum(sizes[len(circle) :])
