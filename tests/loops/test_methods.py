"""The parts of the search, each against the specification."""

from itertools import islice, product

import numpy as np
import pytest

from beggar.loops.candidates import mutants, samples
from beggar.loops.cycles import cycles_of, play_on, position_of, rows_of
from beggar.loops.pieces.joining import AT_REST, Joiner
from beggar.loops.pieces.steady import FIRST, SteadySearch, filled_in
from beggar.loops.positions import positions
from beggar_spec.game import moments, opening, play
from beggar_spec.state import Rules

DEMANDS = Rules({demand: demand for demand in range(5)})


@pytest.fixture
def random():
    return np.random.default_rng(0)


def outlines(deck):
    search = SteadySearch(deck)
    while not search.finished:
        yield from search.outlines(1_000)


def passage(piece):
    """The piece after the long hand has laid it once, or None if the short hand is not then `J-`."""
    # The marker shows when the jack has been laid. It is a plain card that is told apart.
    rules, marker = Rules({**DEMANDS.demands, 9: 0}), 9
    for moment in islice(moments(rules, opening(((*piece, 1, marker), AT_REST))), 500):
        long, short = moment.state.hands
        if not moment.state.pile and long[:1] == (marker,):
            return (
                (0, *long[1:-2]) if (short, long[-2:], moment.state.turn) == (AT_REST, AT_REST, 0) else None
            )
    return None


def places(piece):
    return tuple(card > 0 for card in piece)


def test_the_lazy_search_finds_exactly_the_short_pieces_that_trying_them_all_does():
    kept = {
        places(piece)
        for size in range(1, 9)
        for piece in product((0, 2, 3), repeat=size)
        if (after := passage(piece)) and places(after) == places(piece)
    }
    found = {
        places(outline["most"][FIRST : outline["read"]]) for outline in outlines(np.array([10, 2, 4, 4]))
    }
    assert {piece for piece in found if len(piece) <= 8} == kept
    assert len(kept) == 5


def test_cycles_agree_with_the_specification(random):
    deck = np.array([9, 3, 1, 1])
    deals = samples(deck, 20_000, random)
    loops = [(hands, loop) for hands in map(position_of, deals) if (loop := play(DEMANDS, hands).loop)]
    cycles = cycles_of(deals, deck)
    assert len(cycles) == len(loops) > 20
    names = {}
    for cycle, (hands, loop) in zip(cycles, loops, strict=True):
        assert (cycle["tricks"], cycle["cards"]) == (loop.period_tricks, loop.period_cards)
        members = frozenset(
            islice(positions(DEMANDS, hands), loop.entry_tricks, loop.entry_tricks + loop.period_tricks)
        )
        assert position_of(cycle["deal"]) in members
        assert names.setdefault(members, cycle["key"]) == cycle["key"]
    assert len(set(names.values())) == len(names)


@pytest.mark.parametrize(
    "hands", [((), (1, 0)), ((1, 0), ()), ((0, 0, 1, 0, 1, 0), (1, 0)), ((0, 0, 7, 0), (7, 0))]
)
def test_what_is_not_a_deal_of_the_deck_is_skipped(hands):
    assert len(cycles_of(rows_of([hands, ((0, 0, 1, 0), (1, 0))]), np.array([9, 2]))) == 1


def test_playing_on_agrees_with_the_specification():
    hands = ((0, 0, 1, 0), (0,) * 15 + (1, 0, 0) * 2 + (1, 0))
    deals = rows_of([hands] * 30)
    play_on(deals, np.arange(30))
    assert list(map(position_of, deals)) == list(islice(positions(DEMANDS, hands), 30))


def test_mutants_of_the_largest_deal_stay_in_their_rows(random):
    parents = rows_of([((0, 2) * 59, AT_REST)] * 20)
    deals = mutants(parents, parents, np.array([60, 1, 59]), 200, random)
    assert (deals == 255).any(axis=1).all()
    assert len(np.unique(deals, axis=0)) > 2_000


def test_pieces_joined_at_random_loop_and_use_the_whole_deck(random):
    deck = np.array([16, 4, 2, 1, 1])
    joiner = Joiner(deck, random)
    for outline in outlines(deck):
        joiner.keep_pieces_of(cycles_of(filled_in(outline, deck, 100, random), deck))
    deals = [position_of(deal) for deal in joiner.at_random(300)]
    assert deals
    for long, short in deals:
        assert np.bincount(long + short).tolist() == deck.tolist()
        assert play(DEMANDS, (long, short)).loop
