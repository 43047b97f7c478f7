"""`pack` and `play_turn` as plain Python. The proof lets a lane give up; these show when it does."""

import random

import numpy as np
import pytest

from beggar.engine.packing import NO_CARD, pack
from beggar.engine.turn import DEBT, FIRST, NARROW, SECOND, VACANT, WIDE, WON, play_turn, rows_used
from beggar_spec.game import play
from beggar_spec.outcome import Outcome
from beggar_spec.state import Rules

DEALS, MOST_CARDS = 1000, 150
RULES = Rules({demand: demand for demand in range(NO_CARD)})


class Plain(np.ndarray):
    """A vector or a mask."""

    def choose(self, if_true, if_false):
        return np.where(self, if_true, if_false).astype(np.uint8).view(Plain)


def on_lanes(capacity, deals):
    """What one lane makes of each deal, whose cards are demands. None means that it refuses or gives up."""
    longest = max(len(hand) for deal in deals for hand in deal)
    padded = [
        [card for hand in deal for card in (*hand, *[NO_CARD] * (longest - len(hand)))] for deal in deals
    ]
    cards = np.array(padded, np.uint8).T.view(Plain)
    lanes = list(np.zeros((rows_used(capacity), len(deals)), np.uint8).view(Plain))
    pack(capacity, cards, (0, longest), (longest, 2 * longest), lanes)
    counts = np.zeros((2, len(deals)), int)
    for mover, other in [(SECOND, FIRST), (FIRST, SECOND)] * MOST_CARDS:
        counts += np.array(play_turn(capacity, lanes, mover, other))
        if (lanes[DEBT] >= WON).all():
            break
    return [_outcome(*each) for each in zip(lanes[DEBT].tolist(), *counts.tolist(), strict=True)]


def _outcome(debt, cards, tricks):
    if debt < WON:
        return Outcome("unfinished", cards, tricks)
    return None if debt == VACANT else Outcome("finished", cards, tricks, debt - WON + 1)


def short_games(most_pay_cards, highest_demand):
    """Some are just too large for the lanes."""
    generator, games = random.Random(1), {}
    for _ in range(DEALS):
        pay_cards = generator.choice([1, 2, 3, 5, 8, most_pay_cards, most_pay_cards, most_pay_cards + 1])
        size = generator.choice([pay_cards + 1, 2 * pay_cards, 52, 63])
        cards = generator.choices(range(1, highest_demand + 1), k=pay_cards) + [0] * (size - pay_cards)
        generator.shuffle(cards)
        cut = generator.choice([1, size - 1, generator.randrange(1, size)])
        deal = tuple(cards[:cut]), tuple(cards[cut:])
        if (outcome := play(RULES, deal, MOST_CARDS)).winner:
            games[deal] = outcome
    return games


each_capacity = pytest.mark.parametrize(
    ("capacity", "pay_cards", "highest"), [(NARROW, 16, 4), (WIDE, 24, 5)]
)


@each_capacity
def test_lanes_give_the_outcomes_of_the_specification(capacity, pay_cards, highest):
    games = short_games(pay_cards, highest)
    for (deal, right), found in zip(games.items(), on_lanes(capacity, list(games)), strict=True):
        cards = deal[0] + deal[1]
        if len(cards) - cards.count(0) > pay_cards:
            assert found is None
        else:
            assert found == right or (found is None and capacity == WIDE and cards.count(0) > 40)


@each_capacity
def test_lanes_take_the_deals_within_their_limits_and_no_others(capacity, pay_cards, highest):
    within = [((highest,) + (0,) * 31, (0,) * 31), ((1,) * (pay_cards - 1), (2,)), ((0,), (1,)), ((1,), (0,))]
    beyond = [
        ((highest,) + (0,) * 32, (0,) * 31),
        ((1,) * (pay_cards - 1), (2, 2)),
        ((0,), (0,)),
        ((highest + 1, 1), (1,)),
        ((1,), (1, 254, 2)),
        ((), (1,)),
        ((1,), ()),
    ]
    assert on_lanes(capacity, within + beyond) == [play(RULES, deal) for deal in within] + [None] * len(
        beyond
    )


def test_wide_lanes_hold_gaps_of_50_and_no_longer():
    plain = (0,) * 50
    dealt = [((5,), plain), ((5,), (0, *plain)), ((1, *plain, 1), (0,)), ((1, 0, *plain, 1), (0,))]
    arising = [(plain[:25] + (5,), plain[:26]), (plain[:26], plain[:25] + (5,))]
    deals = dealt + arising
    assert on_lanes(WIDE, deals) == [
        None if number % 2 else play(RULES, deal) for number, deal in enumerate(deals)
    ]
