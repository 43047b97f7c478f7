"""The compiled general engine and crowd lanes against the specification: what their proofs cannot see."""

import random
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest

from beggar.engine import Results, play_stream, play_table
from beggar.engine.crowd_step import SLOTS
from beggar.engine.crowds import LARGEST_DEAL, play_crowds
from beggar.engine.dispatch import new_columns, transpose
from beggar.engine.streams import crowd_table, stream_of, stream_of_dashes, stream_of_table
from beggar.limits import LARGEST_COUNT, MAX_DEAL_SIZE
from beggar.notation.reading import Reader, read_deal
from beggar_spec.game import PLAYERS, deal_out, moments, opening, play
from beggar_spec.rule_sets import RULE_SETS
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE
from tests.deals import RULES, hands
from tests.engine.agreement import assert_agreement, each_engine, shuffles

HOUSES = {
    f"{name}{', debts pass' * passes}": replace(RULES, direction=direction, debt_passes=passes)
    for name, direction in (("clockwise", CLOCKWISE), ("counterclockwise", COUNTERCLOCKWISE))
    for passes in (False, True)
}
in_every_house = pytest.mark.parametrize("rules", HOUSES.values(), ids=HOUSES)
for_any_players = pytest.mark.parametrize("players", PLAYERS)

STANDARD = (0,) * 36 + (1, 2, 3, 4) * 4
CASELLA = hands("---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA")
LONGEST = hands("---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---")


def table_of(deals):
    return np.array([sum(deal, ()) for deal in deals], np.uint8), list(map(len, deals[0]))


def from_the_crowd_lanes(deals, rules=RULES, max_cards=10**6):
    table, sizes = table_of(deals)
    columns, results = new_columns(*table.shape), Results.blank(len(deals))
    transpose(table, columns)
    play_crowds(columns, sizes, rules, max_cards, results)
    return results


@in_every_house
@for_any_players
def test_shuffled_deals(players, rules):
    assert_agreement(shuffles((*STANDARD, 5, 100), players, 20), rules)


@in_every_house
@for_any_players
def test_loops_in_every_seat(players, rules):
    deals = shuffles((0,) * 11 + (1, 1, 1, 2), players, 1500)
    statuses = play_stream(stream_of(deals, rules), rules, 10**4).status
    loops = [deal for deal, status in zip(deals, statuses, strict=True) if status == "loop"][:40]
    expected = [play(rules, deal) for deal in loops]
    assert_agreement(loops, rules, expected=expected)
    repeats = [
        next(islice(moments(rules, opening(deal)), outcome.cards + outcome.tricks, None)).state
        for deal, outcome in zip(loops, expected, strict=True)
    ]
    assert all(any(state.hands[seat] for state in repeats) for seat in range(players))


@pytest.mark.parametrize("deal", ["J--/-J-", "--J-/J-", "-/-", "Q-/-/-J", "-K/--/J/-Q-/--/A-", "-/--J-/J-"])
def test_every_budget_of_a_short_game(deal):
    for budget in range(play(RULES, hands(deal)).cards + 3):
        assert_agreement([hands(deal)], RULES, budget)


@pytest.mark.parametrize("deal", [CASELLA, LONGEST], ids=["loop", "finished"])
def test_budgets_at_the_edges_of_a_long_game(deal):
    outcome = play(RULES, deal)
    assert outcome.cards in (474, 8344)
    for budget in (33, 34, 35, outcome.cards // 2, outcome.cards - 1):
        assert_agreement([deal], RULES, budget)
    for budget in (outcome.cards, outcome.cards + 1, 2**32 + 1, LARGEST_COUNT):
        assert_agreement([deal], RULES, budget, [outcome])


def test_a_loop_that_outlasts_many_marks_and_many_rows_of_tape():
    for results in each_engine([hands("--J--Q-Q-K-A-J--Q-K-A-A-Q-A-K-K-J-/J-")]):
        loop = results.outcome(0).loop
        assert (loop.period_cards, loop.period_tricks) == (76_482, 8_658)


@pytest.mark.parametrize("players", [2, 5])
def test_piles_of_every_size_round_the_width_of_a_vector(players):
    """The first trick takes the run of plain cards, and the pay cards then depend on how it was copied."""
    random_cards = random.Random(players).choices
    for run in range(24 // players, 140 // players):
        deal = tuple((0,) * run + (*random_cards((0, 1, 2, 3), k=4),) for _ in range(players))
        assert_agreement([deal], RULES, 600)


@pytest.mark.parametrize("players", [2, 6])
def test_the_largest_deal_in_one_pile(players):
    deal = deal_out((0,) * (MAX_DEAL_SIZE - 1) + (1,), players)
    assert_agreement([deal], RULES, 2 * MAX_DEAL_SIZE)


def test_a_small_deal_is_not_disturbed_by_what_a_large_one_left_on_the_tape():
    deals = [*shuffles(STANDARD * 6, 6, 1), hands("J--/-J-"), hands("-/Q/--"), CASELLA, hands("-/-")]
    assert_agreement(deals * 2, RULES, 3000)


@in_every_house
@pytest.mark.parametrize("players", [3, 6])
def test_the_crowd_lanes_settle_standard_deals(players, rules):
    """More deals than lanes, so that each lane is used again."""
    deals = shuffles(STANDARD, players, 200)
    results, (_, general) = from_the_crowd_lanes(deals, rules), each_engine(deals, rules)
    assert [results.outcome(deal) for deal in range(200)] == [general.outcome(deal) for deal in range(200)]


@pytest.mark.parametrize("count", [1, 63, 64, 65, 128, 129])
def test_any_number_of_deals_in_the_crowd_lanes(count):
    deals = shuffles((0,) * 6 + (2, 3, 4), 4, count)
    results, expected = from_the_crowd_lanes(deals), [play(RULES, deal) for deal in deals]
    assert results.winner.tolist() == [outcome.winner or 0 for outcome in expected]
    assert results.cards.tolist() == [outcome.cards if outcome.winner else 0 for outcome in expected]


@pytest.mark.parametrize(
    ("pay_cards", "size"), [*product([0, SLOTS, SLOTS + 1], [52, LARGEST_DEAL, LARGEST_DEAL + 1])]
)
def test_the_edges_of_the_crowd_lanes(pay_cards, size):

    deals = shuffles(((100, 4, 3, 2) * 5)[:pay_cards] + (0,) * (size - pay_cards), 3, 4)
    assert from_the_crowd_lanes(deals).winner.all() == (pay_cards <= SLOTS and size <= LARGEST_DEAL)
    results = play_table(*table_of(deals), RULES, 10**6)
    assert [results.outcome(index) for index in range(4)] == [play(RULES, deal) for deal in deals]


def test_the_crowd_lanes_keep_to_the_budget():
    (deal,) = shuffles(STANDARD, 5, 1)
    cards = play(RULES, deal).cards
    assert [from_the_crowd_lanes([deal], RULES, cards + spare).winner.any() for spare in (-1, 0)] == [
        False,
        True,
    ]


@for_any_players
def test_a_table_and_a_list_make_the_same_stream(players):
    deals = shuffles(STANDARD, players, 3)
    assert stream_of_table(*table_of(deals)).tolist() == stream_of(deals, RULES).tolist()


@pytest.mark.parametrize(
    ("deals", "is_a_table"),
    [
        (["J-/Q/--", "--/A/-K"], True),
        (["J-/Q", "--/A"], False),
        (["J-/Q/--", "-/-A/-K"], False),
        (["J-/Q/--", "--/A/-KK"], False),
        (["J--/Q/-", "-/-/A/K"], False),
        (["J/Q/-", "-/-", "K/-", "J/-"], False),
        ([], False),
    ],
)
def test_only_deals_of_one_shape_make_a_table(deals, is_a_table):
    deals = list(map(hands, deals))
    found = crowd_table(stream_of(deals, RULES))
    assert (found is not None) == is_a_table
    if found:
        assert (found[0].tolist(), found[1]) == (table_of(deals)[0].tolist(), table_of(deals)[1])


@pytest.mark.parametrize("name", ["classic", "camicia", "jokers"])
def test_the_short_way_in_takes_just_the_lines_that_the_reader_calls_clean(name):
    rule_set = RULE_SETS[name]
    reader = Reader(rule_set)
    texts = ["".join(each) + "\n" for size in range(5) for each in product("-JA*2/\n", repeat=size)]
    texts += ["/".join("J" * players) + "\n" for players in range(1, 9)] + ["J/-", "J/-\n-/K\n", "j/-\n"]
    for text in texts:
        stream = stream_of_dashes(text.encode(), rule_set)
        assert (stream is not None) == bool(reader.clean_lines.fullmatch(text)), text
        if stream is not None:
            deals = [read_deal(line, rule_set) for line in text.split()]
            assert stream.tolist() == stream_of(deals, rule_set.rules).tolist()


def test_the_short_way_in_keeps_to_the_largest_deal():
    lines = [b"J/" + b"-" * (MAX_DEAL_SIZE - 1 + extra) + b"\n" for extra in (0, 1)]
    assert [stream_of_dashes(line, RULE_SETS["classic"]) is None for line in lines] == [False, True]
