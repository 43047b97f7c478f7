from collections import defaultdict
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import beggar
from beggar.loops.ancestry import ancestors, write_lead
from beggar.loops.backward import predecessors, walk_back
from beggar.loops.positions import positions
from beggar.notation import read_deal
from beggar.records import find_record
from beggar_spec.game import moments, opening
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Rules

DEMANDS = Rules({demand: demand for demand in range(10)})


def first_trick(hands):
    """The position after it, and its cards."""
    state, cards, _ = next(moment for moment in moments(DEMANDS, opening(hands)) if moment.tricks)
    return (state.hands[state.turn], state.hands[1 - state.turn]), cards


@pytest.mark.thorough
def test_predecessors_are_exactly_those_of_the_specification_for_all_small_positions():
    every = [(cards[:split], cards[split:]) for cards in product(range(4), repeat=7) for split in range(1, 7)]
    expected = defaultdict(list)
    for position in every:
        after, cards = first_trick(position)
        expected[after].append((position, cards))
    assert all(sorted(predecessors(position)) == sorted(expected[position]) for position in every)


hands = st.lists(st.sampled_from([0] * 12 + [1, 2, 3, 4, 9]), min_size=8, max_size=40).map(tuple)


@given(hands, hands)
def test_each_trick_of_a_game_is_undone(leader, other):
    for position in islice(positions(DEMANDS, (leader, other)), 5):
        if all(position) and all((trick := first_trick(position))[0]):
            found = list(predecessors(trick[0]))
            assert (position, trick[1]) in found
            assert all(first_trick(earlier) == (trick[0], cards) for earlier, cards in found)


@pytest.mark.parametrize(
    ("record", "deals", "count"),
    [
        ("Casella 2024", 30, 2_670),
        ("Long 2026, period 6", 19, 181),
        ("Long 2026, period 156", 72, 7_992),
        ("Long 2026, period 176", 0, 6_760),
        ("Long 2026, period 200", 0, 6_352),
    ],
)
def test_published_counts(run_json, record, deals, count):
    found = run_json("ancestors", record)
    assert (len(set(found["deals"])), found["positions"], found["complete"]) == (deals, count, True)
    period = beggar.play(record).loop.period_tricks
    assert all(beggar.play(deal).loop.period_tricks == period for deal in found["deals"])


def test_a_walk_finds_exactly_the_small_positions_that_reach_its_roots():
    every = [(cards[:split], cards[split:]) for cards in product(range(3), repeat=7) for split in range(1, 7)]
    roots, expected = set(every[::40]), {}
    for start in every:
        position, tricks, cards = start, 0, 0
        while all(position) and position not in roots and tricks < 50:
            position, laid = first_trick(position)
            tricks, cards = tricks + 1, cards + laid
        if position in roots:
            expected[start] = first_trick(start)[0] if tricks else ((), ()), tricks, cards
    assert sorted(walk_back(roots)) == sorted(expected.items())
    assert max(tricks for _, tricks, _ in expected.values()) > 2


@pytest.mark.parametrize("deal", ["--K-AJ--J-/J-", "--J-/J-", "--Q--K-J-/-A--J--Q--"])
def test_the_tree_gives_each_position_with_its_depth_and_successor(run_json, deal):
    found = run_json("ancestors", deal)
    tree = {each["position"]: each for each in found["tree"]}
    assert len(tree) == found["positions"] > 2
    assert tree.keys() >= set(found["deals"])
    assert [each["depth"] for each in found["tree"]] == sorted(each["depth"] for each in found["tree"])
    for position, each in tree.items():
        after, cards = first_trick(next(positions(CLASSIC.rules, read_deal(position))))
        if each["successor"] is None:
            assert (position, each["depth"], found["outcome"]["status"]) == (deal, 0, "finished")
            continue
        successor = tree[each["successor"]]
        assert each["successor"] == write_lead(after, CLASSIC)
        expected = (successor["depth"] + 1, successor["cards"] + cards) if each["depth"] else (0, 0)
        assert (each["depth"], each["cards"]) == expected
        assert each["depth"] or not successor["depth"]


@pytest.mark.parametrize("position", ["J-/--K-AJ--J-@2", "J-//--K-AJ--J-@3", "--K-AJ--J-/J-@1"])
def test_a_position_means_the_deal_with_its_leader_first(run_json, position):
    found, expected = run_json("ancestors", position), run_json("ancestors", "--K-AJ--J-/J-")
    assert found.pop("outcome")["loop"] == expected.pop("outcome")["loop"]
    assert found == expected


def test_the_winner_of_a_position_keeps_their_seat():
    assert ancestors("-/J-@2").outcome.winner == 2


def test_options_are_those_of_play(run_json):
    assert run_json("ancestors", "J---J-", "--halve") == ancestors("J--/-J-", max_positions=1e3).as_json()
    assert run_json("ancestors", "100/010", "--notation", "demands")["deals"] == ["J--/-J-"]
    assert repr(ancestors("Casella 2024")) == "<Ancestors: 30 even deals among 2,670 positions>"


def test_a_cycle_that_swaps_the_seats_is_counted_once():
    assert beggar.play("--J-/J-").loop.period_tricks == 2
    found = ancestors("--J-/J-")
    assert (found.deals, found.positions) == (("J--/-J-",), 3)


def test_a_finite_game_gives_the_longest_even_deal_that_runs_into_it(run_json):
    record = beggar.play("Nessler 2022")  # which reaches this position after one trick
    later = run_json("ancestors", "--Q---------QAKQJJ-QK------A--AJ-/---KJ-K--------A---")
    assert record.deal in later["deals"]
    assert (
        later["longest"]["cards"] == max(beggar.play(deal).cards for deal in later["deals"]) >= record.cards
    )


def test_a_deal_with_no_longer_ancestor_is_itself_the_longest():
    found = ancestors("-J/-Q", max_positions=1)
    assert (found.longest, found.complete) == (beggar.play("-J/-Q"), True)
    assert found in {ancestors("-J/-Q")}


def test_the_largest_deal_is_taken():
    assert ancestors("-" * 118 + "J/J").positions == 1


def test_an_unsplit_deck_is_halved_only_on_request():
    with pytest.raises(beggar.InputError):
        ancestors("J---J-")


def test_an_odd_card_goes_to_the_leader():
    assert "--/J" in ancestors("--/J").deals
    assert "J/--" not in ancestors("J/--").deals


def test_ranks_are_read_and_cards_of_equal_demand_are_alike():
    assert ancestors("2 3 J 4 / J 9").deals == ancestors("--J-/J-").deals


def test_other_rules(run_json):
    record = find_record("Endless jokers, 2 players")
    assert record.deal in run_json("ancestors", record.name)["deals"]
    assert "*-----/-*----" in run_json("ancestors", "--rules", "jokers", "*-----/-*----")["deals"]


@pytest.mark.parametrize(("limit", "complete"), [(180, False), (181, True)])
def test_a_tree_past_the_limit_is_partial(run, limit, complete):
    found = ancestors("Long 2026, period 6", max_positions=limit)
    assert (found.positions, found.complete) == (limit, complete)
    assert ("partial" in run("ancestors", "Long 2026, period 6", "--max-positions", limit).stdout) != complete


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["J-/--/Q-"], "3 hands"),
        (["J---/@1"], "already over: player 1 has won"),
        (["/J---@2"], "already over: player 2 has won"),
        (["J-/Q-", "--rules", "hand-of-three"], "the players choose"),
        (["J-/Q-", "--rules", "slap"], "the players choose"),
        (
            ["Casella 2024", "--max-cards", 100],
            "neither ends nor repeats within 100 cards; raise --max-cards",
        ),
        (["J" + "-" * 200 + "/J-"], "at most 120 cards"),
        (["J-/Q-", "--max-positions", 0], "whole number"),
    ],
)
def test_refusals(run, arguments, message):
    result = run("ancestors", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    "options", [{"max_positions": 0}, {"max_positions": "9"}, {"max_cards": -1}, {"notation": "morse"}]
)
def test_refusals_from_python(options):
    with pytest.raises(beggar.InputError):
        ancestors("J-/Q-", **options)
