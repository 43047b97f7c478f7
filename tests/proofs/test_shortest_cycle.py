"""The plain Python that `shortest-cycle-is-6` trusts. `cycle_bugs.toml` has the bugs that it must catch."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import pytest
import z3

from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.statements.known_loops_never_end import LOOPS
from beggar_proofs.statements.shortest_cycle_is_6 import (
    DECK,
    LONGS_CYCLE,
    LONGS_LAYOUTS,
    PAYING,
    SHORTEST,
    SPLITS,
    any_layout,
    closes,
    layout_in,
    layout_of,
)
from beggar_proofs.statements.vocabulary.itineraries import itineraries, leaks
from beggar_proofs.statements.vocabulary.moves import holds_the_deck, make, same_layout
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.game import play
from tests.deals import RULES

thorough = pytest.mark.thorough


@cache
def listing(tricks):
    return [each for held in SPLITS for each in itineraries(DECK, held, tricks)]


def rotations(ring):
    return {ring[start:] + ring[:start] for start in range(len(ring))}


def can_share(sizes, copies):
    """Whether each orbit can be given cards of one demand."""
    return not sizes or any(
        left >= sizes[0] and can_share(sizes[1:], [*copies[:kind], left - sizes[0], *copies[kind + 1 :]])
        for kind, left in enumerate(copies)
    )


@pytest.mark.parametrize(
    ("tricks", "count"), [(2, 2), (3, 10), (4, 163), (5, 1026), pytest.param(6, 21_407, marks=thorough)]
)
def test_there_are_as_many_itineraries_as_long_reports(tricks, count):
    # Long fixes the order of winners, and leaves out those in which one player wins every trick.
    def is_counted(ring):
        winners = tuple(move.keeps_the_lead for move in ring)
        return not all(winners) and winners == min(rotations(winners))

    rings = {
        rotated
        for ring, orbits in listing(tricks)
        if len(ring) == tricks and can_share(sorted(map(len, orbits), reverse=True), [4] * 4)
        for rotated in rotations(ring)
    }
    assert sum(map(is_counted, rings)) == count


def plain(layout, value=z3.simplify):
    return layout.held, *(value(number).as_long() for number in layout.numbers)


def cycles_by_play(deck):
    """Each position that comes back within 6 tricks, and after how many. It may go round several times."""
    pay_cards, size = [kind for kind in deck.elements() if kind], deck.total()
    for order, places, cut in product(
        set(permutations(pay_cards)), combinations(range(size), len(pay_cards)), range(1, size)
    ):
        cards = tuple(dict(zip(places, order, strict=True)).get(place, 0) for place in range(size))
        loop = play(RULES, hands := (cards[:cut], cards[cut:])).loop
        if loop and not loop.entry_tricks:
            for tricks in range(loop.period_tricks, SHORTEST + 1, loop.period_tricks):
                yield plain(layout_of(hands, 0)), tricks


def cycles_by_solving(deck):
    pay_cards, solver = deck.total() - deck[0], z3.SimpleSolver()
    for held in range(1, pay_cards):
        start = any_layout(pay_cards, held)
        for ring, orbits in itineraries(deck, held, SHORTEST):
            known = [holds_the_deck(start, deck), closes(start, ring)]
            while not leaks(ring, orbits) and solver.check(z3.And(known)) == z3.sat:
                model, layout = solver.model(), start
                known.append(z3.Or([number != model[number] for number in start.numbers]))
                for move in ring:
                    _, layout = make(move, layout)
                    yield plain(layout, model.eval), len(ring)


@pytest.mark.parametrize(
    ("pay_cards", "plain_cards"),
    [
        ((1, 1), 7),
        ((1, 2), 7),
        ((1, 1, 2), 5),
        ((1, 1, 3), 5),
        pytest.param((1, 1, 1, 1), 8, marks=thorough),
    ],
)
def test_the_rings_that_close_are_exactly_the_cycles_of_a_small_deck(pay_cards, plain_cards):
    deck = Counter(pay_cards + (0,) * plain_cards)
    found = set(cycles_by_play(deck))
    assert found
    assert set(cycles_by_solving(deck)) == found


@pytest.mark.parametrize("tricks", [4, pytest.param(5, marks=thorough)])
def test_z3_finds_that_no_ring_with_a_leak_closes(tricks):
    dropped = 0
    for held in SPLITS:
        start, solver = any_layout(PAYING, held), z3.SimpleSolver()
        solver.add(holds_the_deck(start, DECK))
        for ring, orbits in itineraries(DECK, held, tricks):
            if leaks(ring, orbits):
                dropped += 1
                assert solver.check(closes(start, ring)) == z3.unsat
    assert dropped > 100


@thorough
def test_as_many_rings_are_kept_as_the_manual_says_and_longs_is_among_them():
    kept = [ring for ring, orbits in listing(SHORTEST) if not leaks(ring, orbits)]
    assert (len(kept), len(listing(SHORTEST))) == (3340, 19_421)
    start = min(LONGS_LAYOUTS, key=lambda layout: layout.held)
    rings = (ring for ring in kept if ring[0].held == start.held)
    assert [len(ring) for ring in rings if z3.is_true(z3.simplify(closes(start, ring)))] == [SHORTEST]


def test_longs_cycle_is_the_one_on_record_and_has_six_positions():
    assert LOOPS["Long 2026, period 6, on the cycle"] == LONGS_CYCLE
    assert len(set(map(plain, LONGS_LAYOUTS))) == SHORTEST


@pytest.mark.parametrize("leader", [0, 1])
def test_the_layout_of_real_hands_is_the_one_that_the_definitions_give(leader):
    hands = (0, 1, 2, 0, 0, 3, 4, 4, 0, 1, 3), (2, 2, 0, 1, 1, 3, 4, 0, 2, 3, 4, 0, 0)
    real = layout_of(hands, leader)
    is_so, defined = layout_in((term(hands[leader]), term(hands[1 - leader])), real.held)
    evaluator = Evaluator(lambda demand_of_a_card: demand_of_a_card.arg(0))
    assert z3.is_true(evaluator.value(z3.And(is_so, same_layout(real, defined))))
