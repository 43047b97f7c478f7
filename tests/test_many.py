import numpy as np
import pytest

import beggar
from beggar import InputError

DEALS = ["J--/-J-", "-Q---/--K-", "Q/-/J", "-/-"]


def test_columns_hold_each_outcome_in_order():
    results = beggar.play_many(DEALS * 5000)
    for index in (0, 1, 2, 3, 16_383, 16_384, 19_999):
        deal = DEALS[index % 4]
        assert results.outcome(index) == results[index] == beggar.play(deal)
    assert results.status[:2].tolist() == ["loop", "finished"]
    assert results.winner[:4].tolist() == [0, 2, 3, 2]


@pytest.mark.parametrize(
    "deals",
    [
        ["j-- -j-"],
        ["J--\n-J-"],
        [["J--", "-J-"]],
        [{"playerA": ["J", "2", "3"], "playerB": ["4", "J", "5"]}],
        (deal for deal in ["J--/-J-"]),
        np.array(["J--/-J-"]),
        np.array([[1, 0, 0, 0, 1, 0]]),
        np.array([[1, 0, 0, 0, 1, 0]], np.uint8),
        np.array([[1, 9, 0, 9, 0, 9, 0, 9, 1, 9, 0, 9]])[:, ::2],
    ],
)
def test_every_way_to_give_a_deal(deals):
    assert beggar.play_many(deals).cards.tolist() == [8]


def test_the_first_hands_of_an_array_take_the_odd_cards():
    results = beggar.play_many(np.array([[2, 0, 0, 1]]), players=3)
    assert results[0] == beggar.play("Q-/-/J")


@pytest.mark.parametrize(("size", "players"), [(52, 2), (9, 2), (130, 2), (20, 4)])
def test_an_array_gives_what_its_deals_give_as_text(size, players):
    table = np.random.default_rng(0).choice([0] * 9 + [1, 2, 3, 4], (17_000, size))
    texts = ["/".join(map("".join, np.array_split(deal, players))) for deal in np.array(list("-JQKA"))[table]]
    from_array, from_text = beggar.play_many(table, players=players), beggar.play_many(texts)
    for name, column in from_array.as_columns().items():
        assert (column == getattr(from_text, name)).all(), name


@pytest.mark.parametrize("deals", [[], np.zeros((0, 52), int)])
def test_no_deals(deals):
    assert len(beggar.play_many(deals)) == 0


@pytest.mark.parametrize(
    ("deals", "options", "message"),
    [
        (["J/-", "J/Z"], {}, r"deals\[1\].*Z"),
        (["J/-"] * 5000 + ["J/"], {}, r"deals\[5000\]"),
        (["J/-", ""], {}, r"deals\[1\]"),
        (["J/-\nJ/-/-/-/-/-/-"], {}, r"deals\[0\]"),
        (["-/-/-/-/-/-/-"], {}, r"deals\[0\]"),
        (["-" * 10_000 + "/J"], {}, "10,000"),
        (["A/-"], {"rules": "camicia"}, "A"),
        ([None], {}, r"deals\[0\]"),
        ("J/-", {}, "a list of deals"),
        (np.array([[0, 5]]), {}, r"deals\[0, 1\].*5"),
        (np.array([[0, 0], [-1, 0]]), {}, r"deals\[1, 0\]"),
        (np.array([[0, 257]]), {}, "257"),
        (np.array([[0.5, 1]]), {}, "integers"),
        (np.array([0, 1]), {}, "2 dimensions"),
        (np.array([[0, 1]]), {"players": 3}, "no hand may be empty"),
        (np.zeros((1, 10_001), int), {}, "10,000"),
        (np.array([[2, 3]]), {"notation": "ranks"}, "an array holds demands"),
        (np.array([[0, 1, 0]]), {"halve": True}, "no halves"),
        (["J/-/Q", "J/-"], {"players": 3}, r"deals\[1\].*2 hands"),
        (["J/-"], {"max_cards": -1}, "budget"),
        (["J/2"], {"rules": "slap"}, "the players choose"),
    ],
)
def test_bad_input_is_named(deals, options, message):
    with pytest.raises(InputError, match=message):
        beggar.play_many(deals, **options)


def test_results_are_a_sequence_of_the_outcomes_that_play_gives():
    deals = [*DEALS, "2 3 J / 4 Q", "Casella 2024"]
    results, outcomes = beggar.play_many(deals), [beggar.play(deal) for deal in deals]
    assert list(results) == results[:] == outcomes
    assert results[-1] == results[results.cards.argmax()] == outcomes[-1]
    assert repr(results) == "<Results of 6 deals: 4 finished, 2 loop, 0 unfinished>"
    with pytest.raises(IndexError):
        results[6]


def test_columns_hold_deals_and_periods():
    columns = beggar.play_many(DEALS).as_columns()
    assert columns["deal"].tolist() == DEALS
    assert columns["period_cards"].tolist() == [6, 0, 0, 0]
    assert columns["period_tricks"].tolist() == [2, 0, 0, 0]


def test_results_keep_their_deals_when_the_array_is_used_again():
    array = np.array([[1, 0, 0, 0, 1, 0]], np.uint8)
    results = beggar.play_many(array)
    array[:] = 0
    assert results[0] == beggar.play("J--/-J-")


@pytest.mark.parametrize("container", [list, np.array])
def test_a_run_is_split_alike_in_a_list_and_in_an_array(container):
    runs = container([[1, 2, 3, 4, 0, 0, 0, 0]])
    assert beggar.play_many(runs, players=4)[0] == beggar.play("JQ/KA/--/--")
    assert beggar.play_many(runs, players=4, deal_out=True)[0] == beggar.play("J-/Q-/K-/A-")
    assert beggar.play_many(runs, halve=True, notation="demands")[0] == beggar.play("JQKA/----")


def test_each_record_is_played_by_its_own_rules():
    records = beggar.records.all_records()
    for outcome, record in zip(beggar.play_many(record.name for record in records), records, strict=True):
        assert outcome.as_json() == {"deal": record.deal, **record.reported}
