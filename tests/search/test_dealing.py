"""Random deals are uniform. tests/verify checks which deal each index names."""

from math import sqrt

import numpy as np
import pytest

from beggar.dealing.shuffling import below, biased
from beggar.dealing.sources import Source, with_deck
from beggar.engine.compiling import kernel
from beggar.engine.memory import rows
from beggar_spec.rule_sets import CLASSIC, RULE_SETS


def table(source, start, stop):
    """A row for each deal."""
    parts = [
        columns.transpose(0, 2, 1).reshape(-1, len(source.deck))[:deals]
        for _, deals, columns in source.blocks(start, stop)
    ]
    return np.concatenate(parts)


def assert_even(counts, expected):
    """Pearson's statistic is within five standard deviations of its mean."""
    statistic = ((counts - expected) ** 2 / expected).sum()
    assert statistic < counts.size + 5 * sqrt(2 * counts.size)


@kernel
def reduce_all(bound, draws, refused):
    for row in range(len(draws)):
        draw = rows(draws)[row]
        rows(draws)[row], rows(refused)[row] = below(bound, draw), biased(bound, draw).choose(1, 0)


@pytest.mark.parametrize("bound", [*range(1, 55), 1000, 9999, 10_000])
def test_over_all_draws_each_number_below_the_bound_is_kept_equally_often(bound):
    draws = np.arange(1 << 16, dtype=np.uint16).reshape(-1, 64)
    refused = np.zeros(draws.shape, np.uint8)
    reduce_all(bound, draws, refused)
    assert np.bincount(draws[refused == 0]).tolist() == [(1 << 16) // bound] * bound


def test_every_deal_of_a_small_deck_is_as_likely():
    deals = table(Source(with_deck(CLASSIC, "---JJQK"), 2, 0), 0, 420_000)
    _, counts = np.unique(deals @ 4 ** np.arange(7), return_counts=True)
    assert len(counts) == 420
    assert_even(counts, 1000)


def test_every_place_of_the_standard_deck_holds_each_kind_as_often():
    deals = table(Source(CLASSIC, 2, 0), 0, 260_000)
    counts = np.array([(deals == demand).sum(axis=0) for demand in range(5)])
    assert_even(counts, 5000 * np.array([[36], [4], [4], [4], [4]]))
    assert len(set(map(bytes, deals))) == len(deals)


@pytest.mark.parametrize(
    "rule_set", [*RULE_SETS.values(), with_deck(CLASSIC, "-------JQK" * 1000)], ids=lambda rules: rules.name
)
def test_a_deal_is_the_whole_deck(rule_set):
    source = Source(rule_set, 3, 5)
    assert (np.sort(table(source, 0, 100)) == source.deck).all()
