import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import beggar
from beggar.errors import InputError
from beggar.notation import read_deal, read_position, read_suits, write_deal, write_position
from beggar.position import Position
from beggar.records import find_record
from beggar_spec.rule_sets import RULE_SETS

CASELLA = find_record("Casella 2024")
DEMANDS = ["-JQKA".index(card) for card in CASELLA.deal.replace("/", "")]


@pytest.mark.parametrize(
    ("written", "word"),
    [
        ("J--/-J-@2", "J--/-J-@2"),
        (" j-- | -j- @ 2 ", "J--/-J-@2"),
        ("100-010@2", "J--/-J-@2"),
        ("J 2 3 / / 4 J 5@3", "J--//-J-@3"),
        ("/J---@2", "/J---@2"),
        ("J-/@1", "J-/@1"),
        ("23/32@2", "--/--@2"),
        ({"A": "J-", "B": "Q--", "leader": "B"}, "J-/Q--@2"),
        ({"deal": "J-//Q--", "Leader": 3.0}, "J-//Q--@3"),
        ({"deal": "J-/Q--@2", "leader": "Player 2"}, "J-/Q--@2"),
        ({"deal": "J-/Q--", "leader": None}, "J-/Q--"),
        ({"p0": "J-", "p1": "Q--", "leader": 1}, "J-/Q--@2"),
        ({"p1": "J-", "p2": "Q--", "p3": "", "leader": 2}, "J-/Q--/@2"),
        (Position(((11,), (), (0, 2)), 2), "J//--@3"),
    ],
    ids=repr,
)
def test_a_position_keeps_its_seats_and_its_leader(written, word):
    assert write_position(read_position(written)) == word


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("J/-@3", "only 2 players"),
        ("J/@2", "holds no cards"),
        ("J/-@0", "number of the player who leads"),
        ("J/-@2@1", "number of the player who leads"),
        ("J@1", "only one hand"),
        ("J//////-@1", "7 hands"),
        ("-" * 10_001 + "/@1", "10,000 cards"),
        ({"deal": "J/-", "leader": 0}, "counted as the hands are"),
        ({"deal": "J/-", "leader": True}, "a player such as 2"),
        ({"deal": "J/-@1", "leader": 2}, "another leader"),
        (Position(((11,), (99,))), "no card numbered 99"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_position_is_refused(written, message):
    with pytest.raises(InputError, match=message):
        read_position(written)


@pytest.mark.parametrize(
    "deal",
    ["casella\n2024", CASELLA, DEMANDS, np.array(DEMANDS, np.uint8), str(DEMANDS), list(map(str, DEMANDS))],
    ids=lambda deal: repr(deal)[:20],
)
def test_records_and_flat_decks(deal):
    assert write_deal(read_deal(deal)) == CASELLA.deal


def test_an_outcome_stands_for_its_deal_whatever_the_notation():
    assert write_deal(read_deal(beggar.play("J-/Q"), notation="ranks")) == "J-/Q"


@given(st.data(), st.sampled_from(list(RULE_SETS.values())), st.booleans())
def test_every_written_position_reads_back(data, rule_set, only_low_numbers):
    cards = st.sampled_from([2, 3, 4, 10] if only_low_numbers else sorted(set(rule_set.deck)))
    hands = data.draw(st.lists(st.lists(cards, max_size=4).map(tuple), min_size=2, max_size=6).filter(any))
    leader = data.draw(st.sampled_from([seat for seat, hand in enumerate(hands) if hand]))
    position = Position(tuple(hands), leader)
    word = write_position(position, rule_set)
    assert write_position(read_position(word, rule_set), rule_set) == word
    in_ranks = read_position(write_position(position, rule_set, ranks=True), rule_set)
    assert in_ranks == (read_position(word, rule_set) if any(0 in hand for hand in hands) else position)


def test_suits_are_kept_where_they_are_written():
    assert read_suits("10♥ * JS / 2c", RULE_SETS["jokers"]) == (("H", None, "S"), ("C",))
    assert read_suits("2: QD 1: 3S 4H") == (("S", "H"), ("D",))
    assert read_suits("2H 3♢ 4S JC", halve=True) == (("H", "D"), ("S", "C"))
    assert read_suits("JCC/C") == ((None, None, None), (None,))
    deck = " ".join(suit + rank for suit in "CDHS" for rank in "23456789TJQKA")
    assert ["".join(hand) for hand in read_suits(deck)] == [
        "S" * 6 + "H" * 7 + "D" * 6 + "C" * 7,
        "S" * 7 + "H" * 6 + "D" * 7 + "C" * 6,
    ]
