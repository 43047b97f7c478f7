import tomllib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beggar.errors import InputError
from beggar.notation import (
    NOTATIONS,
    deck_difference,
    read_cards,
    read_deal,
    read_suits,
    write_cards,
    write_deal,
)
from beggar.rule_sets import load_rules
from beggar_spec.cards import ACE
from beggar_spec.rule_sets import CLASSIC, RULE_SETS
from beggar_spec.state import Rules

DECK = "---K---Q-KQAJ-----AAJ--J------------Q----KQ-J-----KA"
SEVENS_PAY = replace(CLASSIC, rules=Rules({**CLASSIC.rules.demands, 7: 2, ACE: 0}))


def dashes(deal, rule_set=CLASSIC, *arguments, **options):
    return write_deal(read_deal(deal, rule_set, *arguments, **options), rule_set)


@pytest.mark.parametrize(
    "deal",
    [
        "-K-A/J-Q",
        " -k-a | j-q ",
        "-K-A J-Q",
        "-K-A\r\nJ-Q\r\n",
        "-K-A\tJ-Q",
        "-K-A, J-Q",
        "- K - A / J - Q",
        "12. -K-A/J-Q",
        "3) 0304-102",
        "7: -K-A/J-Q",
        "\ufeff-K-A\N{NO-BREAK SPACE}J-Q",
        '"-K-A/J-Q"',
        "-K-A/J-Q  # a note: 1/2",
        "1: -K-A 2: J-Q",
        "1:-K-A2:J-Q",
        "p2: J-Q, p1: -K-A",
        "A: -K-A\nB: J-Q",
        "Player 1:\n-K-A\nPlayer 2:\nJ-Q",
        "Player\n1:\n-K-A\nPlayer\n2:\nJ-Q",
        "CKCA/JCQ",
        "0K0A/J0Q",
        "0304-102",
        "0304 | 102",
        "x3x4-1x2",
        "0,3,0,4/1,0,2",
        "2 K 10 A / J 9 Q",
        "2, K, T, A / J, 9, Q",
        "2K10A/J9Q",
        "2H KC 10S AD / JC 9C QH",
        "2hkctsad/jc9cqh",
        "2♥ K♣ 10♠ A♦ / J❤\ufe0f 9♧ Q♡",
        '{"playerA": ["2", "K", "10", "A"], "playerB": ["J", "3", "Q"]}',
        {"playerB": ["J", 3, "Q"], "playerA": [2, "K", 10, "A"]},
        {"deal": "-K-A/J-Q", "cards": 7},
        ("-K-A", "J-Q"),
        [list("-K-A"), list("J-Q")],
        [["2H", "KC", "10S", "AD"], ["JC", "9C", "QH"]],
        [[0, 3, 0, 4], np.array([1, 0, 2])],
        "('-K-A', 'J-Q')",
        "{'playerA': ['2', 'K', '10', 'A'], 'playerB': ['J', '3', 'Q'], 'seen': True}",
        {"Player 0": "-K-A", "Player 1": "J-Q"},
        {"p1": "-K-A", "p2": "J-Q", "p3": "", "p4": None},
        {"Deal": "-K-A/J-Q", "Hand 1": 4, "Hand 2": 3},
        {"deal": 7, "A": "-K-A", "B": "J-Q", "leader": "A", "rules": "Classic"},
        "-K-A/J-Q@1",
        ((0, 13, 0, 14), (11, 0, 12)),
    ],
    ids=repr,
)
def test_every_way_of_writing_one_deal(deal):
    assert dashes(deal) == "-K-A/J-Q"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("23/32", {"ranks": "--/--", "demands": "QK/KQ"}),
        ("2 3 / 3 2", {"ranks": "--/--", "demands": "QK/KQ"}),
        ("10/10", {"ranks": "-/-", "demands": "J-/J-"}),
        ("JC/QC", {"letters": "J-/Q-", "suits": "J/Q"}),
    ],
)
def test_two_readings_are_refused_until_one_is_named(text, readings):
    with pytest.raises(InputError, match="`notation=`") as refusal:
        read_deal(text)
    for notation, deal in readings.items():
        assert f"{notation} ({deal})" in str(refusal.value)
        assert dashes(text, CLASSIC, notation) == deal


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("23-32", "QK/KQ"),
        ("AC KC / QC", "AK/Q"),
        ("10 2 / 3 4", "--/--"),
        ([["2", "3"], ["3"]], "--/-"),
        ({"playerA": [2, 3], "playerB": [3]}, "--/-"),
    ],
)
def test_the_form_can_leave_one_reading(deal, expected):
    assert dashes(deal) == expected


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ("J--/-Z-", "unknown card 'Z' at position 2 of hand 2"),
        ("10 9 ? / J", "unknown card '?' at position 3 of hand 1"),
        ("0102-00Z", "unknown card 'Z' at position 3 of hand 2"),
        ("J-\N{KELVIN SIGN}/--", "(kelvin sign) at position 3"),
        ("2\N{LATIN SMALL LETTER LONG S}/3S", "at position"),
        (
            "J\N{EM DASH}/-J-",
            "long dash '\N{EM DASH}' at position 2 of hand 1, in 'J\N{EM DASH}', may stand for one, two",
        ),
        ("J-7/--", "keeps to one notation"),
        ("5H 6 / 7H", "at position 2 of hand 1 needs a suit"),
        ("J*/--", "'*' at position 2 of hand 1, in 'J*', is not a card of classic"),
        ("", "the deal is empty"),
        ("J--", "only one hand"),
        ("2,A,7", "only one hand"),
        ("/".join("J" * 7), "7 hands"),
        (" ".join("J" * 7), "only one hand, of 7 cards"),
        (" ".join(DECK[at::7] for at in range(7)), "where the hands end"),
        ("J--//-J", "hand 2 is empty"),
        ("1: J-- 3: -J-", "labelled for player 1, 3"),
        ("best 1: J-- 2: -J-", "in 'BEST'"),
        ("-" * 10_000 + "/J", "10,000 cards"),
        ("-" * 10**7, "10,000 cards"),
        ([range(10**12), [1]], "10,000 cards"),
        ('{"playerA": ["J"', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ({"left": "J", "right": "-"}, "playerA"),
        ([["23"], ["4"]], "must be one card"),
        ([[10, 0], [0, 1]], "keeps to one notation"),
        ([["10", "0"], ["0", "1"]], "keeps to one notation"),
        ([["JC", "C"], ["Q"]], "must be one card"),
        ([0, 1, 0, 0], "only one hand"),
        (np.array(3), "not ndarray"),
        ("['J-' 'Q-', 'K']", "not valid JSON or Python"),
        ('{"deal": "J/-", "deal": "Q/-"}', "'deal' is given twice"),
        ("- J-- / -J-", "'-' may be cards, or a bullet"),
        ("1 100/010", "'1' may be cards"),
        ("1 J--/-J-", "'1' at position 1 of hand 1 is not a card in dashes"),
        ("J--/-J- A", "'A' may be cards"),
        ("J 5 6 / 7 J 8 2345", "'2345' may be cards"),
        ("J 5 6 / 7 J 8, 2", "one kind of gap"),
        ("-K -A / J - Q", "as one word: J--/-J- or J 5 6 / 7 J 8"),
        ("J--/-J- -Q---/--K-", "there may be two deals"),
        ("J--/-J- | -", "unknown card '|'"),
        ("J-- - -J-", "split the hands with /"),
        ("J-- -J- Q-", "split the hands with /"),
        ("JCC CJC", "split the hands with /"),
        ("100 - 010", "split the hands with /"),
        ("2 K 10 A\nJ 9 Q", "split the hands with /"),
        ("p1: J--", "label two hands or more"),
        (" ".join(DECK[1:]), "it lacks 1 plain card"),
        (f"- {DECK[1:26]} / {DECK[26:]}", "'-' may be cards"),
        (" ".join(DECK[:30]) + "\n" + " ".join(DECK[30:]), "where the hands end"),
        (" ".join(DECK[:26]) + " / " + " ".join(DECK[26:-1]) + ", A", "one kind of gap"),
        ("#NAME?", "a spreadsheet has put #NAME?"),
        ({"deal": {"0": DECK, "1": DECK}}, 'orient="records"'),
        ({"deal": "Q/-", "rules": "mine.toml"}, "one of classic"),
        ("J-/Q@2", "is no deal"),
        ("Casela 2024", "did you mean 'Casella 2024'"),
        ([["2", ""], ["4"]], "must be one card"),
        ([[None], ["4"]], "must be one card"),
        ([[True], [False]], "must be one card"),
        (["J/-", "-"], "unknown card '/'"),
        (None, "not NoneType"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_deal_gets_one_line_that_says_what_and_where(deal, message):
    with pytest.raises(InputError) as refusal:
        read_deal(deal)
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_the_largest_deal_is_read():
    assert [len(hand) for hand in read_deal("10♥\ufe0f, " * 9_999 + "/ J♠")] == [9_999, 1]


def test_a_deck_is_halved_if_whole_or_on_request():
    assert dashes(DECK) == dashes(" ".join(DECK)) == f"{DECK[:26]}/{DECK[26:]}"
    assert dashes(f"{DECK[:30]},{DECK[30:]}") == f"{DECK[:30]}/{DECK[30:]}"
    assert dashes("010203", halve=True) == dashes("010-203", halve=True) == "-J-/Q-K"
    with pytest.raises(InputError, match="`halve=True`"):
        read_deal(DECK[2:])
    with pytest.raises(InputError, match="51 cards has no halves"):
        read_deal(DECK[1:], halve=True)


@pytest.mark.parametrize(
    "text",
    [
        f"- {DECK[:26]} / {DECK[26:]}",
        f"12 {DECK}",
        f"3: {DECK}",
        "* " + " ".join(DECK),
        f"{DECK[:13]} {DECK[13:26]} | {DECK[26:39]}\n{DECK[39:]}",
        " ".join(DECK[:26]) + "\n" + " ".join(DECK[26:]),
        f"4 {DECK[:26]} = {DECK[26:]}".translate(str.maketrans("-JQKA=", "01234-")),
        f"{DECK[:26]} {DECK[26:]}".replace("-", "C"),
    ],
)
def test_a_whole_deck_may_be_untidy(text):
    assert dashes(text) == f"{DECK[:26]}/{DECK[26:]}"


def test_a_run_is_split_as_the_options_say():
    assert dashes("JQKA---", deal_out=True) == "JK--/QA-"
    assert dashes("J Q K A - - -", deal_out=True, players=3) == "JA-/Q-/K-"
    assert dashes([1, 2, 3, 4, 0, 0, 0], players=3) == "JQK/A-/--"
    assert dashes("J-- -J", players=2) == "J--/-J"
    assert read_suits("2H 3D 4S JC", deal_out=True) == (("H", "S"), ("D", "C"))


@pytest.mark.parametrize(
    ("deal", "options", "message"),
    [
        ("J--/-J-", {"deal_out": True}, "`deal_out=True` is for one run"),
        ("Casella 2024", {"deal_out": True}, "`deal_out=True` is for one run"),
        ("J--/-J", {"halve": True}, "`halve=True` is for one run"),
        ("J--/-J-", {"players": 3}, "the deal has 2 hands"),
        ("J---J-", {"halve": True, "players": 3}, "does not go with"),
        ("J---J-", {"halve": True, "deal_out": True}, "does not go with"),
        ("J-", {"deal_out": True, "players": 3}, "no hand may be empty"),
        ({"deal": "Q/-/J", "rules": "debt-passes"}, {}, "give those rules with `rules=`"),
    ],
)
def test_an_option_is_obeyed_or_refused(deal, options, message):
    with pytest.raises(InputError, match=message):
        read_deal(deal, CLASSIC, **options)


def test_an_italian_is_told_how_to_type_real_cards():
    with pytest.raises(InputError, match="A = 1, 2 = 2, 3 = 3, J = 0") as refusal:
        read_deal("A 2 5 / 3 J 7", RULE_SETS["camicia"])
    real_cards = load_rules(tomllib.loads(str(refusal.value).partition("rule file with ")[2]))
    assert write_deal(read_deal("A 2 5 / 3 J 7", real_cards), real_cards, "demands") == "120-300"


def test_the_rule_set_says_what_the_cards_are():
    assert dashes("05-1", RULE_SETS["jokers"]) == dashes("2H * / JS", RULE_SETS["jokers"]) == "-*/J"
    assert dashes("123/302", RULE_SETS["camicia"]) == "JQK/K-Q"
    assert dashes("7 A / 2 J", SEVENS_PAY) == dashes("7-/-J", SEVENS_PAY) == "7-/-J"


def test_a_slap_game_keeps_ranks_and_refuses_dashes():
    assert dashes("2 3 10/3 2", RULE_SETS["slap"]) == dashes("23T/32", RULE_SETS["slap"]) == "23T/32"
    with pytest.raises(InputError, match="needs real ranks"):
        read_deal("J-/-J", RULE_SETS["slap"])


def test_a_bare_run_of_cards():
    assert write_cards(read_cards("--jj qq")) == write_cards(read_cards("001122")) == "--JJQQ"


def test_a_deal_is_compared_with_the_whole_deck():
    assert deck_difference(read_deal(DECK), CLASSIC) is None
    assert deck_difference(read_deal(f"{DECK[2:]}/J"), CLASSIC) == (
        "This is not the whole classic deck of 52 cards: it lacks 2 plain cards and adds 1 jack."
    )


PIECES = [*"-/|JQKA*CXT0123456789HS♥ ,;:\n#\"'[]{}\N{EN DASH}", "10", "1:", "B:", "player", "HA " * 13]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES)).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["deal", "playerA", "playerB", 1]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(TEXTS | VALUES, st.sampled_from(list(RULE_SETS.values())), st.none() | st.sampled_from(NOTATIONS))
def test_anything_gives_a_legal_deal_or_one_line(deal, rule_set, notation):
    try:
        hands = read_deal(deal, rule_set, notation)
    except InputError as refusal:
        lines = str(refusal).splitlines()
    else:
        lines = write_deal(hands, rule_set).splitlines()
        assert 2 <= len(hands) <= 6
        assert all(hands)
    assert len(lines) == 1
