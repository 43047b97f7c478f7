"""A search's figures are what the specification gives for its deals, added up in plain Python."""

from collections import Counter
from functools import cache, partial
from statistics import pstdev

import numpy as np
import pytest

from beggar.dealing.sources import Source, with_deck
from beggar.engine import Results
from beggar.search import search
from beggar.search.tallying import BINS, Tally
from beggar_spec.game import play
from beggar_spec.rule_sets import RULE_SETS
from tests.deals import RULES, hands

SEARCHES = {
    "across blocks": {"deck": "-----JJQ", "seed": 3, "start": 65_536 - 101, "deals": 66_000},
    "all in order": {"deck": "------JJQK", "exhaustive": True},
    "far along the order": {"exhaustive": True, "start": 2**64 - 70, "deals": 140},
    "a budget": {"seed": 2**63 + 1, "deals": 130, "max_cards": 190},
    "jokers": {"rules": "jokers", "seed": 1, "deals": 70},
    "wide bins": {"deck": "-" * 60 + "JQKAA", "seed": 1, "deals": 70},
    **{
        f"{players} players": {
            "deck": "--------JJJQK",
            "players": players,
            "seed": 1,
            "start": 7,
            "deals": 300,
        }
        for players in range(3, 7)
    },
}


def deals_of(options):
    """Each deal's index and hands. test_dealing.py shows that these are the right ones."""
    rule_set = with_deck(RULE_SETS[options.get("rules", "classic")], options.get("deck"))
    source = Source(rule_set, options.get("players", 2), options.get("seed"))
    demands = rule_set.rules.demands
    for first, deals, columns in source.blocks(*source.span(options.get("start", 0), options.get("deals"))):
        for number in range(deals):
            yield (
                first + number,
                tuple(tuple(map(demands.get, hand)) for hand in source.hands(columns, number)),
            )


@pytest.mark.parametrize("options", SEARCHES.values(), ids=SEARCHES)
def test_every_figure_of_a_search(options):
    report = search(**options, top=3, threads=2)
    outcome_of = cache(partial(play, RULES, max_cards=options.get("max_cards", 10**6)))
    deals = dict(deals_of(options))
    outcomes = {index: outcome_of(deal) for index, deal in deals.items()}
    statuses, winners = (
        Counter(getattr(each, name) for each in outcomes.values()) for name in ("status", "winner")
    )
    assert (report.deals, report.next_index) == (len(deals), max(deals) + 1)
    assert (report.loop_count, report.unfinished) == (statuses["loop"], statuses["unfinished"])
    assert report.wins == [winners[seat + 1] for seat in range(options.get("players", 2))]

    finished = [index for index, outcome in outcomes.items() if outcome.winner]
    for name in "cards", "tricks":
        lengths, found = [getattr(outcomes[index], name) for index in finished], getattr(report, name)
        assert (found.total, found.max) == (sum(lengths), max(lengths))
        assert (found.mean, found.standard_deviation) == pytest.approx((np.mean(lengths), pstdev(lengths)))
        assert +Counter(dict(enumerate(found.histogram))) == Counter(
            each // found.bin_width for each in lengths
        )

    longest = sorted(finished, key=lambda index: -outcomes[index].cards)[:3]
    loops = [index for index, outcome in outcomes.items() if outcome.loop][:1000]
    for listed, indexes in (report.longest, longest), (report.loops, loops):
        assert [hands(each.deal) for each in listed] == list(dict.fromkeys(map(deals.get, indexes)))
        assert all(deals[report.indexes[each.deal]] == hands(each.deal) for each in listed)


@pytest.mark.parametrize("bin_bits", [0, 2, 14])
def test_games_of_every_length_that_is_counted_and_beyond(bin_bits):
    """No search of a test's size meets such games, so their results are made up."""
    edges = [(BINS << bin_bits) + step for step in (-1, 0, 1)]
    cards = [*range(1, BINS + 3), *edges, *[10**9 - 1] * 40] * 2
    tricks = [each // 2 for each in cards[: len(cards) // 2]] + cards[len(cards) // 2 :]
    tally, games = Tally(6, bin_bits), []
    for shift in 0, 1:
        results = Results.blank(len(cards))
        results.cards[:], results.tricks[:] = cards, tricks
        results.winner[:] = winners = [(number + shift) % 7 for number in range(len(cards))]
        tally.add(results)
        games += [game for game in zip(cards, tricks, winners, strict=True) if game[-1]]
    summary, (*columns, winners) = tally.summary(), zip(*games, strict=True)
    assert summary.wins == [winners.count(seat + 1) for seat in range(6)]
    for found, lengths in zip((summary.cards, summary.tricks), columns, strict=True):
        squares = sum(length**2 for length in lengths)
        assert (found.total, found.squares, found.most) == (sum(lengths), squares, max(lengths))
        bins = Counter(min(length >> bin_bits, BINS - 1) for length in lengths)
        assert +Counter(dict(enumerate(found.histogram))) == bins
