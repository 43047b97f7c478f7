import dis
import sys
from collections import Counter
from itertools import islice

import pytest

import beggar
from beggar.conformance.cases import stored
from beggar.conformance.cases.coverage import goals, reached
from beggar.conformance.cases.generated import uneven_deals
from beggar.conformance.options import Options
from beggar.notation import read_deal
from beggar_spec import game, step
from beggar_spec.rule_sets import RULE_SETS
from tests.conformance import plain
from tests.conformance.student import student


def cases(**options):
    chosen = Options(**options)
    return chosen.cases(chosen.suite())


def paths_of_step(rules, deals):
    """The sets of lines that one call of `step` runs, over the start of each of these games."""
    paths, lines = set(), set()

    def watch(frame, event, argument):
        if event == "line":
            lines.add(frame.f_lineno)
        return watch

    for hands in deals:
        for state, _, _ in islice(game.moments(rules, game.opening(hands)), 12):
            if not step.is_over(state):
                sys.settrace(watch)
                step.step(rules, state)
                sys.settrace(None)
                paths.add(frozenset(lines))
                lines.clear()
    return paths


@pytest.mark.parametrize(("name", "players"), [("classic", 2), ("classic", 3), ("debt-passes", 4)])
def test_the_cases_take_every_path_of_step_that_ten_times_as_many_deals_take(name, players):
    rules, shape = RULE_SETS[name].rules, Options(rules=name, players=players).suite().shape
    taken = paths_of_step(rules, (case.hands for case in cases(rules=name, players=players, effort="quick")))
    assert taken >= paths_of_step(rules, (draft.hands for draft in islice(uneven_deals(shape, 1), 2500)))
    if rules.debt_passes:
        functions = step.step, step.lay, step.follower, step.must_collect, step.collect, step.with_hand
        bodies = {
            line for function in functions for _, line in list(dis.findlinestarts(function.__code__))[1:]
        }
        assert set().union(*taken) >= bodies


def test_the_default_cases_have_every_family_and_distinct_names():
    default = cases()
    assert len({case.name for case in default}) == len(default)
    families = {case.name.partition("/")[0] for case in default}
    assert families == {
        "rule",
        "small",
        "record",
        "long",
        "loop",
        "near-loop",
        "extreme",
        "uneven",
        "random",
        "cover",
    }
    assert {case.name.split("/")[1].split("-")[0] for case in default if "rule/" in case.name} == set(
        "123456789"
    )
    sizes = Counter(case.dealt for case in default)
    assert (sizes[2], sizes[3], sizes[4], max(sizes)) == (25, 250, 1875, 52)


def missed(**options):
    chosen = Options(**options)
    suite = chosen.suite()
    covering = [case for case in chosen.cases(suite) if not case.loops and case.expected["cards"] < 1600]
    seen = set().union(*(reached(suite.rule_set.rules, case.hands) for case in covering))
    assert seen <= goals(suite.shape)
    return goals(suite.shape) - seen


# A whole deck has pay cards, so a last pile that holds all of it cannot end on an unforced plain card.
NOT_WITH_A_WHOLE_DECK = {
    f"ends-on-a-plain-card-that-nobody-follows/player-{player}-wins-with-no-cards-left" for player in (1, 2)
}


@pytest.mark.parametrize(
    "title",
    [
        *stored.COVERED,
        *(f"{rules} 2 {hands}" for rules in ("classic", "camicia") for hands in ("any", "equal")),
    ],
)
def test_even_the_quick_cases_reach_every_goal(title):
    rules, players, hands = title.split()
    # Of two equal hands of plain cards, player 2's holds the last.
    impossible = {"any": set(), "equal": {min(NOT_WITH_A_WHOLE_DECK)}}.get(hands, NOT_WITH_A_WHOLE_DECK)
    assert missed(rules=rules, players=int(players), hands=hands, effort="quick") == impossible


def test_the_uva_cases_reach_every_goal():
    assert missed(notation="uva", effort="quick") == NOT_WITH_A_WHOLE_DECK


@pytest.mark.parametrize(
    "options", [{"max_size": 20}, {"rules": "debt-passes", "players": 3, "max_size": 24}]
)
def test_deals_are_constructed_for_a_shape_that_is_not_stored(options):
    assert missed(**options) == set()


def test_a_goal_of_size_needs_its_last_card_laid_again():
    def piles(deal):
        return {
            goal for goal in reached(RULE_SETS["classic"].rules, read_deal(deal)) if goal.startswith("pile")
        }

    assert "pile-of-2" in piles("J/---")
    assert "pile-of-2" not in piles("J/--")


@pytest.mark.parametrize("hands", ["any", "26/26"])
@pytest.mark.thorough
def test_the_cases_show_the_loss_of_the_last_card_of_a_pile_of_any_size(hands):
    covering = cases(hands=hands, effort="quick", loops=False, skip=["record/*"])
    for size in range(2, 52):
        play = student("extend(pile)", f"extend(pile[:-1] if len(pile) == {size} else pile)")
        assert any(play(case.text)["cards"] != case.expected["cards"] for case in covering), size


@pytest.mark.parametrize(
    "title",
    [
        title if title == "camicia 2 20/20" else pytest.param(title, marks=pytest.mark.slow)
        for title in (stored.LONG, *stored.COVERED)
    ],
)
@pytest.mark.thorough
def test_the_stored_deals_are_those_that_the_generator_finds(title):
    assert list(stored.found_again(title)) == stored.section(title)


def test_the_extremes_are_extreme():
    extremes = {case.name: case.expected for case in cases(effort="quick", only="extreme/*")}
    for name in ("plain-then-rising/in-turn", "only-pay-cards/in-turn", "all-demand-1/in-turn"):
        assert (extremes[f"extreme/{name}"]["cards"], extremes[f"extreme/{name}"]["tricks"]) == (52, 1)
    assert extremes["extreme/late-reversals-of-4"]["tricks"] == 1


def test_a_name_and_a_seed_fix_the_deal():
    def named(**options):
        return {
            case.name: case.text for case in cases(only=["random/*", "uneven/*"], hands="20/20", **options)
        }

    assert named(effort="quick").items() < named().items()
    assert named(effort="quick", seed=1) != named(effort="quick")


@pytest.mark.parametrize(
    ("options", "accepts"),
    [
        (
            {"hands": "26/26"},
            lambda deal: deal.index("/") == 26 and sorted(deal) == sorted(36 * "-" + "/" + 4 * "JQKA"),
        ),
        (
            {"hands": "20/20", "rules": "camicia"},
            lambda deal: deal.index("/") == 20 and deal.count("-") == 28,
        ),
        ({"hands": "equal"}, lambda deal: 2 * deal.index("/") + 1 == len(deal)),
        ({"hands": "3/5"}, lambda deal: (deal.index("/"), len(deal)) == (3, 9)),
        ({"max_size": 9}, lambda deal: len(deal) <= 10),
        ({"loops": False}, lambda deal: plain.play(deal)["status"] == "finished"),
    ],
    ids=["26/26", "20/20", "equal", "3/5", "max-size", "no-loops"],
)
@pytest.mark.thorough
def test_cases_and_shrinking_keep_to_a_shape(options, accepts):
    def weak_kings(deal):
        assert accepts(deal)
        return plain.play(deal.replace("K", "Q"))

    report = beggar.check(weak_kings, effort="quick", **options)
    assert (report.smallest.result, report.counts["crashed"]) == ("wrong", 0)
    assert accepts(report.smallest.deal)


def test_a_failure_beyond_the_small_deals_is_shrunk():
    def wrong_on_five_kings(deal):
        return {"cards": plain.play(deal)["cards"] + (deal.count("K") >= 5)}

    smallest = beggar.check(wrong_on_five_kings, effort="quick").smallest
    assert (smallest.name, sorted(smallest.deal)) == ("shrunk", sorted("KKKKK/"))


@pytest.mark.slow
def test_larger_deals_can_be_asked_for():
    def small_buffer(deal):
        return {"cards": plain.play(deal)["cards"] if len(deal) <= 65 else 0}

    assert beggar.check(small_buffer, effort="quick").passed
    assert len(beggar.check(small_buffer, effort="quick", max_size=100).smallest.deal) == 66


@pytest.mark.parametrize("name", [name for name, rule_set in RULE_SETS.items() if not rule_set.choices])
@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.thorough
def test_every_table_has_loops_and_a_very_long_game(name, players):
    chosen = cases(rules=name, players=players, effort="quick")
    assert all(len(case.hands) == players for case in chosen)
    assert any(case.loops for case in chosen)
    assert max(case.expected["cards"] for case in chosen if not case.loops) > 600


def test_a_table_gets_only_its_own_endless_record():
    chosen = cases(rules="short-deck", players=3, effort="quick", only="record/*")
    assert [case.name for case in chosen] == ["record/endless-short-deck-3-players"]
