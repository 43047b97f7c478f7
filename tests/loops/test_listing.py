"""The listing of pieces, and their joining, against trying everything on the specification."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice, product

import numpy as np
import pytest

from beggar.loops.constructing import construct
from beggar.loops.pieces import exploring
from beggar.loops.pieces.joining import AT_REST
from beggar.loops.pieces.listing import Listing, Piece
from beggar.loops.positions import positions
from beggar.notation import read_cards, read_deal
from beggar.records import find_record
from beggar_spec.game import moments, opening, play
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Rules

MARKER = 99
"""A plain card that is told apart. It shows when the closing jack has been laid."""

DEMANDS = Rules({demand: demand for demand in range(10)} | {MARKER: 0})


@cache
def passage(piece):
    """The next phase and the tricks, or None if the short hand is not then `J-`."""
    for state, _, tricks in moments(DEMANDS, opening(((*piece, 1, MARKER), AT_REST))):
        long, short = state.hands
        if MARKER not in long:
            break
        if not state.pile and long[0] == MARKER:
            is_at_rest = (short, long[-2:], state.turn) == (AT_REST, AT_REST, 0) and long.count(1) == 1
            return ((0, *long[1:-2]), tricks) if is_at_rest else None
    return None


def as_piece(cards):
    phases, tricks = [cards], 0
    while after := passage(phases[-1]):
        tricks += after[1]
        if after[0] in phases:
            return Piece(tuple(phases), tricks) if after[0] == cards else None
        phases.append(after[0])
    return None


def rows(cards, size):
    """Every row of so many of these cards."""
    if not size:
        yield ()
    for card in +cards if size else ():
        yield from ((card, *rest) for rest in rows(cards - Counter([card]), size - 1))


def every_piece(cards, size):
    found = filter(None, (as_piece((0, *row)) for row in rows(cards - Counter([0]), size - 1)))
    return [piece for piece in found if piece.phases[0] == min(piece.phases)]


def listed(deck, size, steps=1_000):
    listing = Listing(np.array(deck))
    with ThreadPoolExecutor(2) as executor:
        while listing.finished < size:
            for _ in listing.go_on(steps, executor):
                if listing.finished == size:
                    break
    return listing.pieces


@pytest.mark.parametrize(
    ("pay_cards", "size"),
    [
        ({2: 4, 3: 4, 4: 4}, 8),
        ({2: 2, 3: 2, 4: 2}, 10),
        ({2: 6}, 14),
        ({3: 2, 4: 1}, 14),
        ({2: 1, 5: 2, 9: 1}, 11),
        ({}, 45),
    ],
)
def test_the_listing_is_exactly_what_trying_every_row_finds(pay_cards, size):
    # With this many plain cards, no piece is left out for want of others to use the rest of the deck.
    deck = np.bincount(list(Counter({0: 100, 1: 4} | pay_cards).elements()))
    expected = [
        piece for cards in range(1, size + 1) for piece in every_piece(Counter({0: 99} | pay_cards), cards)
    ]
    assert sorted(listed(deck, size)) == sorted(expected)
    assert len(expected) > 2


def test_sizes_that_are_dealt_into_shares_are_listed_whole():
    size = exploring.CARDS_IN_A_BRANCH + 6
    found = [piece for piece in listed([100, 4, 1, 1], size, steps=50) if len(piece.phases[0]) >= size - 2]
    expected = [
        piece
        for cards in range(size - 2, size + 1)
        for piece in every_piece(Counter({0: 99, 2: 1, 3: 1}), cards)
    ]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("name", ["Casella 2024", "Constructed, period 194"])
def test_the_pieces_of_published_and_sampled_loops_are_listed(name):
    record = find_record(name)
    cycle = islice(positions(CLASSIC.rules, read_deal(record.deal)), 10, 300)
    long = next(long for long, short in cycle if short == AT_REST)
    pieces = [tuple(piece) for piece in bytes(long[:-2]).split(b"\1") if len(piece) <= 26]
    phases = {phase for piece in listed([36, 4, 4, 4, 4], 26, steps=10**6) for phase in piece.phases}
    assert len(pieces) >= 2
    assert phases >= set(pieces)


def test_too_many_ways_to_fill_pieces_in_lower_the_pay_cards_that_are_claimed(monkeypatch):
    deck = "-" * 30 + "JJJJ" + "QQKKAA"
    whole = listed([30, 4, 2, 2, 2], 12)
    monkeypatch.setattr("beggar.loops.pieces.listing.MOST_FILLINGS", 20)
    result = construct(deck=deck, methods="pieces", any_split=True, rounds=1).pieces
    assert not result.complete
    assert 0 < result.pay_cards < 6

    def claimed(pieces):
        return [
            piece
            for piece in pieces
            if np.count_nonzero(piece.phases[0]) <= result.pay_cards and len(piece.phases[0]) <= 9
        ]

    assert claimed(listed([30, 4, 2, 2, 2], 12)) == claimed(whole)


def cycle_of(lead):
    return frozenset(islice(positions(DEMANDS, lead), play(DEMANDS, lead).tricks))


@pytest.mark.parametrize(
    "deck", ["-----JJKA", "-----------JJJQKA", "--------------JJJJKKA", "------------JJJJQQKA"]
)
def test_the_loops_are_exactly_those_that_any_pieces_make_of_the_whole_deck(deck):
    def demands(cards):
        return tuple(CLASSIC.rules.demands[card] for card in cards)

    cards = Counter(demands(read_cards(deck))) - Counter([0, 0, 1])
    count = cards.pop(1)
    largest = cards.total() - 2 * (count - 1)
    phases = [
        phase
        for size in range(1, largest + 1)
        for piece in every_piece(cards, size)
        for phase in piece.phases
    ]
    expected = {
        cycle_of(((*(card for piece in pieces for card in (*piece, 1)), 0), AT_REST))
        for pieces in product(phases, repeat=count)
        if sum(map(len, pieces)) == cards.total() and Counter(sum(pieces, ())) == cards
    }
    result = construct(deck=deck, methods="pieces", any_split=True, top=1_000)
    assert result.pieces.complete
    assert {cycle_of(tuple(map(demands, read_deal(loop.deal)))) for loop in result.loops} == expected
    assert expected
