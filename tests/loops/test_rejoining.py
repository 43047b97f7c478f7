"""Backward play for more players, against playing every small position on the specification."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from beggar.loops import rejoining
from beggar.loops.rejoining import deal_leading_to, trick_before
from beggar_spec.game import moments, opening
from beggar_spec.state import Rules

DEMANDS = Rules({demand: demand for demand in range(3)})
CARDS = 6


def circles(players):
    for cards in product(range(3), repeat=CARDS):
        for splits in combinations(range(1, CARDS), players - 1):
            yield tuple(bytes(cards[start:end]) for start, end in pairwise((0, *splits, CARDS)))


def trick_after(circle, rules=DEMANDS):
    """The hands of those who are still in, and whether the last debt was paid in full."""
    steps = pairwise(moments(rules, opening(tuple(map(tuple, circle)))))
    pile, state = next((before.state.pile, after.state) for before, after in steps if after.tricks)
    hands = state.hands[state.turn :] + state.hands[: state.turn]
    paid, demand = next(((paid, card) for paid, card in enumerate(reversed(pile)) if card), (0, None))
    return tuple(bytes(hand) for hand in hands if hand), paid == demand


def test_the_tricks_taken_back_are_those_with_debts_paid_in_full_and_at_most_one_player_going_out():
    expected = defaultdict(list)
    for players in (2, 3, 4):
        for circle in circles(players):
            later, paid = trick_after(circle)
            if paid and len(later) >= max(players - 1, 2):
                expected[later].append(circle)
                assert trick_after(circle, replace(DEMANDS, debt_passes=True))[0] == later
    assert {len(circle) - len(later) for later in expected for circle in expected[later]} == {0, 1}
    for later in (*circles(2), *circles(3)):
        assert sorted(trick_before(later, may_rejoin=True)) == sorted(expected[later])
        same = [circle for circle in expected[later] if len(circle) == len(later)]
        assert sorted(trick_before(later, may_rejoin=False)) == sorted(same)


@pytest.mark.parametrize(("limit", "is_found"), [(1, False), (100, True)])
def test_the_search_gives_up_at_its_limit(monkeypatch, limit, is_found):
    monkeypatch.setattr(rejoining, "MOST_POSITIONS", limit)
    assert bool(deal_leading_to([((0, 0, 1, 0), (1, 0))], [2, 2, 2])) == is_found
