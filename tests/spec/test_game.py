import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from beggar.notation import read_deal
from beggar.records import all_records, find_record
from beggar_spec.game import deal_out, play, told_apart
from beggar_spec.outcome import Loop, Outcome
from beggar_spec.physical import physical_loop
from beggar_spec.rule_sets import CLASSIC_RULES, RULE_SETS
from beggar_spec.state import Rules, State
from beggar_spec.step import step
from tests.deals import RULES, any_rules, every_deal, hands

LOOPS = [deal for players in (2, 3) for deal in every_deal(8, players, (0, 1)) if play(RULES, deal).loop]


def test_rule_1_cards_are_dealt_one_at_a_time():
    assert deal_out((1, 2, 3, 4, 5, 6, 7), 3) == ((1, 4, 7), (2, 5), (3, 6))


@pytest.mark.parametrize("deal", ["J-", "J/", "/J", "-/-/-/-/-/-/-"])
def test_rule_1_refuses_other_tables(deal):
    with pytest.raises(ValueError, match="rule 1"):
        play(RULES, hands(deal))


@pytest.mark.parametrize(
    ("deal", "cards", "tricks", "winner"),
    [
        ("-/-", 2, 1, 2),
        ("J/-", 2, 1, 1),
        ("K/-", 2, 1, 1),
        ("J/--", 4, 2, 1),
        ("J/-J", 5, 2, 2),
        ("Q/-/J", 5, 2, 3),
        ("-/-/-/-/-/-", 6, 1, 6),
    ],
)
def test_small_games(deal, cards, tricks, winner):
    assert play(RULES, hands(deal)) == Outcome("finished", cards, tricks, winner)


def test_rule_10_counts_up_to_the_first_repeat():
    assert play(RULES, hands("J--/-J-")) == Outcome("loop", 8, 3, None, Loop(2, 1, 6, 2))


def test_rule_10_remembers_the_opening_and_tells_swapped_hands_apart():
    assert play(RULES, hands("--J-/J-")).loop == Loop(0, 0, 6, 2)


def test_rule_10_tells_leaders_apart():
    assert play(RULES, hands("----J-/J")) == Outcome("finished", 16, 4, 1)


def test_rule_10_takes_cards_of_equal_demand_as_alike():
    assert play(CLASSIC_RULES, ((2, 3, 11, 4), (11, 5))).loop == Loop(0, 0, 6, 2)


@pytest.mark.parametrize(
    ("deal", "budget", "outcome"),
    [
        ("J/--", 0, Outcome("unfinished", 0, 0)),
        ("J/--", 2, Outcome("unfinished", 2, 1)),
        ("J/--", 3, Outcome("unfinished", 3, 1)),
        ("J/--", 4, Outcome("finished", 4, 2, 1)),
        ("--J-/J-", 5, Outcome("unfinished", 5, 1)),
        ("--J-/J-", 6, Outcome("loop", 6, 2, None, Loop(0, 0, 6, 2))),
    ],
)
def test_the_budget_is_exact_and_never_makes_a_loop(deal, budget, outcome):
    assert play(RULES, hands(deal), budget) == outcome


@pytest.mark.parametrize("record", all_records(), ids=lambda record: record.name)
def test_records_have_their_reported_figures(record):
    outcome = play(RULE_SETS[record.rules].rules, read_deal(record))
    assert vars(outcome) | {"loop": outcome.loop and vars(outcome.loop)} == record.reported


def test_casella_with_every_card_told_apart():
    deal = read_deal(find_record("Casella 2024").deal)
    assert physical_loop(CLASSIC_RULES, deal, play(CLASSIC_RULES, deal).loop) == Loop(34, 4, 33_000, 4_650)


def test_numbering_the_cards_keeps_their_demands():
    numbered = Rules({0: 1, 1: 0, 2: 3}, debt_passes=True), ((0, 1), (2,))
    assert told_apart(Rules(RULES.demands, debt_passes=True), hands("J-/K")) == numbered


@given(any_rules, st.sampled_from(LOOPS))
def test_the_physical_loop_is_the_first_repeat_of_the_numbered_cards(rules, deal):
    loop = play(rules, deal).loop
    assume(loop)
    numbered_rules, numbered = told_apart(rules, deal)
    state, seen, tricks = State(numbered), {}, 0
    while state not in seen:
        seen[state] = tricks
        while (state := step(numbered_rules, state)).pile:
            pass
        tricks += 1
    physical = physical_loop(rules, deal, loop)
    assert (physical.entry_tricks, physical.period_tricks) == (seen[state], tricks - seen[state])
