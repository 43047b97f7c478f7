"""An index names the right deal: the one that plain Python draws from the seed, or counts to."""

import random
from collections import Counter
from itertools import permutations
from math import factorial, prod

import numpy as np
import pytest

import beggar
from beggar.dealing.enumeration import arrangement, arrangement_count
from beggar.dealing.sources import Source, with_deck
from beggar_spec.rule_sets import CLASSIC, RULE_SETS
from tests.search.test_dealing import table


def draws(seed, block):
    """Rows of 64 numbers of 16 bits, from 64 of NumPy's own generators, which give a word each in turn."""
    words = np.random.SeedSequence(seed, spawn_key=(block,)).generate_state(3 * 64, np.uint64)
    generators = [np.random.SFC64() for _ in range(64)]
    for lane, generator in enumerate(generators):
        generator.state = generator.state | {"state": {"state": [*words[lane::64], 1]}}
    while True:
        words = np.transpose([generator.random_raw(64) for generator in generators])
        yield from words.astype("<u8", order="C").view("<u2").reshape(-1, 64).tolist()


def plain_shuffles(deck, seed, block, groups):
    """By Lemire's method. Each group of 64 deals takes a row for each card, and more while any is refused."""
    source, deals = draws(seed, block), []
    for _ in range(groups):
        left, group = [sorted(deck) for _ in range(64)], [[] for _ in range(64)]
        for bound in range(len(deck), 0, -1):
            waiting = range(64)
            while waiting:
                row, refused = next(source), []
                for lane in waiting:
                    place, rest = divmod(row[lane] * bound, 1 << 16)
                    if rest < (1 << 16) % bound:
                        refused.append(lane)
                    else:
                        group[lane].append(left[lane].pop(place))
                waiting = refused
        deals += group
    return deals


def deck_of(size):
    return with_deck(CLASSIC, ("--J-Q--K-A" * size)[:size])


@pytest.mark.parametrize(
    ("rule_set", "groups"),
    [
        (CLASSIC, 40),
        *((RULE_SETS[name], 2) for name in ("camicia", "jokers", "ratscrew")),
        *((deck_of(size), 2) for size in (2, 3, 64, 65, 127, 128, 129, 255, 256, 257, 300)),
        *((with_deck(CLASSIC, "-" * plain + "J"), 1) for plain in (254, 255, 256)),
        (deck_of(10_000), 1),
    ],
    ids=lambda each: f"{each.name} {len(each.deck)}" if hasattr(each, "deck") else "",
)
def test_a_seed_gives_the_deals_that_plain_python_draws(rule_set, groups):
    source = Source(rule_set, 2, 7)
    assert table(source, 0, 64 * groups).tolist() == plain_shuffles(source.deck, 7, 0, groups)


@pytest.mark.parametrize(("size", "deals_a_block"), [(9, 65_536), (64, 65_536), (65, 64_512), (300, 13_952)])
@pytest.mark.parametrize(("seed", "block"), [(0, 1), (2**32, 2), (2**63 + 5, 2**32 + 3)])
def test_each_block_of_deals_has_its_own_stream(seed, block, size, deals_a_block):
    source, first = Source(deck_of(size), 2, seed), block * deals_a_block
    assert table(source, first - 1, first + 64)[1:].tolist() == plain_shuffles(source.deck, seed, block, 1)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_first_hands_take_the_odd_cards(players):
    for index, cards in enumerate(plain_shuffles(Source(deck_of(23), 2, 0).deck, 5, 0, 2)[60:70], 60):
        symbols = iter("-JQKA"[card] for card in cards)
        expected = "/".join(
            "".join(next(symbols) for _ in range(seat, 23, players)) for seat in range(players)
        )
        assert beggar.deal(5, index=index, deck=("--J-Q--K-A" * 3)[:23], players=players) == expected


@pytest.mark.parametrize("seed", [None, 3])
def test_a_deal_is_the_same_however_it_is_reached(seed):
    source = Source(CLASSIC, 2, seed)
    whole = table(source, 0, 70_000)
    for start, stop in [(1, 2), (63, 130), (64, 65), (100, 128), (65_500, 65_600)]:
        assert (table(source, start, stop) == whole[start:stop]).all()


def test_a_seed_keeps_its_deals_from_release_to_release():
    assert beggar.deal(0, index=18_874_218) == "-K------JAK--K-----JQ-A-Q-/--------J----KJ-AQA------Q"


def test_enumeration_is_every_arrangement_once_in_order():
    source = Source(with_deck(CLASSIC, "---JJQK"), 2, None)
    expected = sorted(set(permutations(source.deck)))
    assert list(map(tuple, table(source, 0, source.count))) == expected
    assert [arrangement(source.deck, index) for index in range(420)] == expected


def index_of(cards):
    """How many arrangements come first: those that agree up to some place, and have a lower card there."""
    left, index = Counter(cards), 0
    for place, card in enumerate(cards):
        lower = sum(copies for other, copies in left.items() if other < card)
        index += lower * factorial(len(cards) - place - 1) // prod(map(factorial, left.values()))
        left[card] -= 1
    return index


@pytest.mark.parametrize(
    ("name", "deck"),
    [
        ("classic", None),
        ("camicia", None),
        ("jokers", None),
        ("classic", "-J" * 32),
        ("classic", "-JQKA" * 8),
    ],
)
def test_an_index_counts_the_deals_before_it(name, deck):
    """Anywhere, and across each place where the next deal changes every card from some card on."""
    source, generator = Source(with_deck(RULE_SETS[name], deck), 2, None), random.Random(name)
    for place in range(len(source.deck)):
        cards = generator.sample(source.deck, len(source.deck))
        last_alike = index_of(cards[:place] + sorted(cards[place:], reverse=True))
        start = min(last_alike - generator.randrange(66), source.count - 67)
        deals = table(source, start, start + 67).tolist()
        assert deals == sorted(deals)
        assert len(set(map(tuple, deals))) == 67
        assert all(tuple(sorted(deal)) == source.deck for deal in deals)
        assert (index_of(deals[0]), index_of(deals[-1])) == (start, start + 66)


def test_indexes_beyond_64_bits():
    source = Source(CLASSIC, 2, None)
    assert source.count == 653_534_134_886_878_245_000
    assert arrangement_count(Source(RULE_SETS["camicia"], 2, None).deck) == 193_584_473_082_000
    deals = table(source, source.count - 100, source.count)
    assert tuple(deals[-1]) == source.deck[::-1]
    assert Counter(deals[0].tolist()) == Counter(source.deck)
