"""Games of every length, and the records, on both engines."""

from dataclasses import asdict
from functools import cache

import numpy as np
import pytest

from beggar.dealing.shuffling import shuffled
from beggar.engine import play_columns
from beggar.engine.vectors import WIDTH
from beggar.notation import read_deal
from beggar.records import all_records
from beggar.rule_sets import load_rules
from beggar_spec.game import DEFAULT_MAX_CARDS, moments, opening, play
from beggar_spec.outcome import Outcome
from tests.deals import RULES, cut
from tests.engine.agreement import assert_agreement, each_engine, settled_by_lanes

MOST_CARDS, MOST_TRICKS = 3000, 400

DECKS = {
    "16 pay cards": (1, 2, 3, 4) * 4 + (0,) * 47,
    "24 pay cards": (1, 1, 1, 1, 2, 2, 3, 5) * 3 + (0,) * 39,
}


def longest_deals(deck, count, among=1 << 20):
    """The engine only picks these out. What is expected of them comes from the specification."""
    columns = shuffled(deck, np.random.SeedSequence(1), among)
    results = play_columns(columns, (32, 31), among, RULES, DEFAULT_MAX_CARDS)
    longest = np.argsort(np.where(results.winner, results.cards, 0))[-count:]
    return [cut(columns[number // WIDTH, :, number % WIDTH].tolist(), [32]) for number in longest]


def endings(deal):
    """Each position between tricks is a deal too, whose outcome is the rest of the game."""
    *positions, end = (now for now in moments(RULES, opening(deal)) if not now.state.pile)
    for state, cards, tricks in positions:
        winner = 1 if end.state.turn == state.turn else 2
        outcome = Outcome("finished", end.cards - cards, end.tricks - tricks, winner)
        yield (state.hands[state.turn], state.hands[1 - state.turn]), outcome


@cache
def games_of_every_length(name):
    games = [game for deal in longest_deals(DECKS[name], 100) for game in endings(deal)]
    return tuple(zip(*games, strict=True))


@pytest.mark.parametrize("name", DECKS)
def test_every_count_of_cards_and_of_tricks(name):
    deals, outcomes = games_of_every_length(name)
    on_lanes = [each for each, settled in zip(outcomes, settled_by_lanes(deals), strict=True) if settled]
    assert not set(range(2, MOST_CARDS + 1)) - {each.cards for each in on_lanes}
    assert not set(range(1, MOST_TRICKS + 1)) - {each.tricks for each in on_lanes}
    assert_agreement(deals, expected=outcomes)


@pytest.mark.parametrize("record", all_records(), ids=lambda record: record.name)
def test_a_record_has_its_figures(record):
    rule_set = load_rules(record.rules)
    deal, rules = read_deal(record.deal, rule_set), rule_set.rules
    assert asdict(play(rules, deal)) == record.reported
    for results in each_engine([deal], rules):
        assert asdict(results.outcome(0)) == record.reported
