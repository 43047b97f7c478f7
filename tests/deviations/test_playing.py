import tracemalloc
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beggar import InputError
from beggar.deviations import DEVIATIONS, Misreading, Mistake, play_as, read_mistakes
from beggar.notation import read_position
from beggar.position import Position
from beggar.testing import deals
from beggar_spec import game
from beggar_spec.rule_sets import CLASSIC, RULE_SETS
from tests.test_manual import ROOT

WITHOUT_CHOICES = [name for name, rule_set in RULE_SETS.items() if not rule_set.choices]
MISTAKES = [
    Mistake(name, setting)
    for name, one in DEVIATIONS.items()
    if one.playable
    for setting in [*one.settings, *([one.learned.example] if one.learned else [])]
]


def steps_as(names, rule_set, position, max_cards=1000):
    return Misreading(read_mistakes(names), rule_set).steps(position, max_cards)


@st.composite
def positions(draw):
    rule_set = RULE_SETS[draw(st.sampled_from(WITHOUT_CHOICES))]
    hands = read_position(draw(deals(rule_set.name, players=draw(st.integers(2, 6)))), rule_set).hands
    leader, emptied = draw(st.integers(0, len(hands) - 1)), draw(st.integers(0, 9))
    hands = tuple(() if seat == emptied != leader else hand for seat, hand in enumerate(hands))
    return rule_set, Position(hands, leader)


@given(positions(), st.sampled_from([0, 7, 30, 10**7]))
def test_with_no_deviation_the_play_is_the_specification(table, max_cards):
    rule_set, position = table
    outcome = game.play_from(rule_set.rules, position.state, max_cards)
    assert vars(outcome).items() <= vars(play_as((), rule_set, position, max_cards)).items()
    steps = [tuple(step[:3]) for step in steps_as((), rule_set, position, max_cards)]
    assert steps == list(islice(game.moments(rule_set.rules, position.state), len(steps)))
    assert steps[-1][1:] == (outcome.cards, outcome.tricks)


def test_any_deviations_combine_for_any_table_and_the_steps_end_where_the_game_does():
    random = Random(0)
    for _ in range(4000):
        rule_set = RULE_SETS[random.choice(WITHOUT_CHOICES)]
        names = [str(Mistake(*pair)) for pair in dict(random.sample(MISTAKES, random.randint(1, 5))).items()]
        hands = [
            tuple(random.sample(rule_set.deck, random.randint(1, 5))) for _ in range(random.choice([2, 2, 4]))
        ]
        position = Position(tuple(hands), random.randrange(2))
        misreading = Misreading(read_mistakes(names), rule_set)
        played, (*_, last) = misreading.play(position, 100), misreading.steps(position, 100)
        assert last.state.hands == tuple(map(tuple, played.hands)), (names, position)
        outcome = misreading.outcome(played)
        assert (outcome is None) == (played.status == "crashed")


@pytest.mark.parametrize(
    ("name", "deal", "expected"),
    [
        ("counts-failed-draw", "-/-", ("finished", 3, 1, 2)),
        ("no-stop-at-sweep", "J/-", ("finished", 3, 2, 1)),
        ("forfeit-trick-uncounted", "-/-", ("finished", 2, 0, 2)),
        ("stop-on-any-empty-hand", "J/--", ("finished", 1, 1, 2)),
        ("last-card-never-played", "-/-", ("finished", 1, 0, 2)),
        ("stop-on-last-plain-card", "-/-", ("finished", 1, 1, 2)),
        ("loop-ignores-leader", "----J-/J", ("loop", 10, 3, None)),
        ("loop-skips-opening", "--J-/J-", ("loop", 9, 3, None)),
        ("loop-up-to-swap", "--J-/J-", ("loop", 3, 1, None)),
        ("reversed-pickup", "J/--", ("finished", 5, 2, 1)),
        ("loser-leads", "J/-J", ("finished", 4, 2, 1)),
        ("winner-inverted", "-/-", ("finished", 2, 1, 1)),
        ("cap-instead-of-loop", "J--/-J-", ("loop", 10_000, 3333, None)),
        ("cap-instead-of-loop=100", "J--/-J-", ("loop", 100, 33, None)),
        ("no-loop-check", "J--/-J-", ("unfinished", 10_000_000, 3_333_333, None)),
        ("deck-size-hard-coded", "-/-", ("loop", 3, 2, None)),
        ("no-stop-at-sweep,forfeit-trick-uncounted", "J/-", ("finished", 3, 1, 1)),
        ("wrong-demands=J:2", "J/--", ("finished", 3, 1, 1)),
        ("tricks-off-by=-1/+0", "-/-", ("finished", 2, 0, 2)),
        ("counts-failed-draw", "-/-@2", ("finished", 3, 1, 1)),
    ],
)
def test_playing_as_a_deviation(name, deal, expected):
    outcome = play_as(name, CLASSIC, read_position(deal))
    assert (outcome.status, outcome.cards, outcome.tricks, outcome.winner) == expected


def test_steps_show_the_programs_own_play_and_counts():
    steps = steps_as("counts-failed-draw,reversed-pickup", CLASSIC, read_position("Q/-"))
    assert [(step.state.hands, *step[1:]) for step in steps] == [
        (((12,), (0,)), 0, 0, 0, (), None),
        (((), (0,)), 1, 0, 0, (12,), None),
        (((), ()), 2, 0, 1, (0,), None),
        (((0, 12), ()), 3, 1, 0, (12, 0), "short"),
    ]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("crash-on-short-payment", "no outcome"),
        ("cheats", "no deviation is named"),
        ("looser-leads", "did you mean loser-leads"),
        ("wrong-demands", "is written wrong-demands=K:2/Q:3"),
        ("loser-leads=3", "is written loser-leads$"),
        ("cards-off-by=1,cards-off-by=2", "twice"),
        (7, "by their names"),
    ],
)
def test_playing_as_a_deviation_can_be_refused(names, message):
    with pytest.raises(InputError, match=message):
        play_as(names, CLASSIC, read_position("Q-/-"))


def test_memory_does_not_grow_with_the_size_of_the_deal():
    deck = tuple(Random(0).sample(192 * CLASSIC.deck, 9984))
    tracemalloc.start()
    outcome = play_as("reversed-pickup", CLASSIC, Position((deck[::2], deck[1::2])), 20_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert outcome.status == "unfinished"
    assert peak < 300 * outcome.tricks


def test_steps_keep_cards_that_carry_a_suit():
    class Suited(int):
        pass

    hearts, spades, jack = Suited(5), Suited(5), Suited(11)
    hearts.suit, spades.suit, jack.suit = "HSC"
    *_, last = steps_as("reversed-pickup", CLASSIC, Position(((hearts, spades), (jack,))))
    assert [card.suit for card in last.state.hands[1]] == ["S", "C", "H"]


def test_the_manual_describes_each_deviation_as_the_report_does():
    manual = (ROOT / "docs" / "deviations.md").read_text(encoding="utf-8")
    assert [name for name, one in DEVIATIONS.items() if f"| `{name}` | {one.does[:-1]} |" not in manual] == []
