import json
import re
import shlex
from collections import Counter

import numpy as np
import pytest

import beggar
from beggar.loops.ancestry import roots
from beggar.loops.constructing import construct
from beggar.notation import deck_difference, read_deal
from beggar.records import all_records, find_record
from beggar_spec.rule_sets import CLASSIC

SMALL = "------------------QQQKKAA"
OURS = [record for record in all_records() if record.source.startswith("beggar construct")]

QUICK = {"beggar construct --rules camicia --players 6"}
THOROUGH = {
    "beggar construct --seed 1 --rounds 6",
    "beggar construct --rules camicia --seed 1 --rounds 10",
    "beggar construct --rules suck-the-well-dry --players 5",
    "beggar construct --rules debt-passes --players 5",
}


def by_cost(command):
    marks = () if command in QUICK else pytest.mark.thorough if command in THOROUGH else pytest.mark.slow
    return pytest.param(command, marks=marks)


def cycle_of(deal):
    return frozenset(roots(read_deal(deal), CLASSIC, beggar.play(deal)))


@pytest.mark.parametrize("command", [by_cost(each) for each in sorted({record.source for record in OURS})])
def test_each_record_of_ours_is_found_by_its_command(run_json, command):
    found = {loop["deal"] for loop in run_json(*shlex.split(command)[1:], "--seconds", "inf")["loops"]}
    assert {record.deal for record in OURS if record.source == command} <= found


def test_our_records_are_not_published_cycles():
    loops = [record for record in all_records() if record.reported["loop"]]
    published = {cycle_of(record.deal) for record in loops if record.credit != "this project"}
    ours = {cycle_of(record.deal) for record in OURS if record.name.startswith("Constructed")}
    assert len(ours) == 3
    assert published.isdisjoint(ours)


@pytest.mark.thorough
def test_any_split_lists_distinct_cycles_of_the_whole_deck_longest_first(run_json):
    loops = run_json("construct", "--any-split", "--rounds", 6, "--top", 20)["loops"]
    assert loops == [beggar.play(loop["deal"]).as_json() for loop in loops]
    assert [deck_difference(read_deal(loop["deal"]), CLASSIC) for loop in loops] == [None] * 20
    assert len({cycle_of(loop["deal"]) for loop in loops}) == 20
    periods = [loop["loop"]["period_tricks"] for loop in loops]
    assert periods == sorted(periods, reverse=True)


@pytest.mark.parametrize("rules", ["classic", "suck-the-well-dry", "debt-passes"])
@pytest.mark.parametrize(("players", "sizes"), [(3, [7, 7, 6]), (6, [4, 4, 3, 3, 3, 3])])
def test_more_players_get_even_deals_and_the_search_then_stops(rules, players, sizes):
    deck = "-" * 14 + "JJJQQK"
    result = construct(rules, deck=deck, players=players, rounds=50)
    (loop,) = result.loops
    assert (result.rounds < 50, result.longest, result.pieces) == (True, None, None)
    assert list(map(len, loop.deal.split("/"))) == sizes
    assert Counter(loop.deal.replace("/", "")) == Counter(deck)
    assert beggar.play(loop.deal, rules).loop


def test_more_players_can_ask_for_several_deals(run):
    *deals, last = run(
        "construct", "--rules", "camicia", "--players", 3, "--top", 2, "--rounds", 9
    ).stdout.splitlines()
    assert [deal.count("/") for deal in set(deals)] == [2, 2]
    assert re.fullmatch(r"Found in \d rounds.", last)


def test_a_deck_without_jacks_gives_even_deals_of_distinct_cycles():
    loops = construct(deck=SMALL, rounds=5).loops
    assert len({cycle_of(loop.deal) for loop in loops}) == len(loops) > 1
    for loop in loops:
        assert loop.deal.index("/") == 13
        assert Counter(loop.deal) == Counter(SMALL + "/")


def test_the_result_depends_on_the_seed():
    assert construct(deck=SMALL, seed=1, rounds=5).loops != construct(deck=SMALL, seed=2, rounds=5).loops


@pytest.mark.thorough
def test_the_result_does_not_depend_on_the_threads():
    one, many = (construct(rounds=3, any_split=True, top=100, threads=threads) for threads in (1, 3))
    assert one == many
    assert one.loops


@pytest.mark.slow
def test_the_listing_alone_finds_the_longest_cycle_that_is_known():
    def stop_at_30_cards(result):
        if result.pieces.size >= 30:
            raise KeyboardInterrupt

    result = construct(methods="pieces", any_split=True, rounds=100, watch=stop_at_30_cards)
    assert (result.longest.loop.period_tricks, result.pieces.complete) == (200, False)
    assert cycle_of(find_record("Long 2026, period 200").deal) in {
        cycle_of(loop.deal) for loop in result.loops
    }


def test_the_size_that_is_finished_is_reported(run, run_json):
    listed = run_json("construct", "--method", "pieces", "--rounds", 1)["pieces"]
    assert listed == {"size": 20, "pay_cards": 12, "count": 4_385, "complete": False}
    assert "up to 20 cards and 12 pay cards" in run("construct", "--method", "pieces", "--rounds", 1).stdout
    assert run_json("construct", "--method", "sample", "--rounds", 1)["pieces"] is None


def test_a_listing_that_is_complete_ends_the_search(run):
    result = run("construct", "--deck", "-----JJKA", "--method", "pieces", "--any-split", "--rounds", 100)
    assert re.search(
        r"in 1 round.\nThe list of \d+ pieces has every one that this deck can use.\n", result.stdout
    )


def test_a_deck_with_many_jacks_joins_listed_pieces_at_random():
    deck = "-" * 15 + "JJJJJJKA"
    result = construct(deck=deck, methods="pieces", any_split=True, rounds=3)
    assert (result.rounds, result.pieces.complete) == (3, True)
    assert Counter(result.longest.deal) == Counter(deck + "/")


def test_numbers_are_taken_as_everywhere_else():
    given = construct(deck=SMALL, seed=np.int64(3), rounds=2.0, top=np.uint8(2), methods="sample")
    assert given == construct(deck=SMALL, seed=3, rounds=2, top=2, methods=["sample"])
    assert len(repr(given)) < 80


@pytest.mark.parametrize(
    "options",
    [
        {"seed": "1"},
        {"seconds": "1"},
        {"rounds": 1.5},
        {"top": "1"},
        {"methods": 3},
        {"methods": [[]]},
        {"methods": ()},
        {"deck": 5},
        {"watch": 1},
        {"threads": "2"},
        {"players": 7},
        {"players": "3"},
    ],
    ids=str,
)
def test_refusals_from_python(options):
    with pytest.raises(beggar.InputError):
        construct(**options)


def test_a_timed_run_is_repeated_by_its_rounds():
    timed = construct(deck=SMALL, seconds=0.2)
    assert construct(deck=SMALL, rounds=timed.rounds) == timed


@pytest.mark.parametrize("methods", [["pieces"], ["sample"], ["sample", "mutate"]])
def test_each_method_finds_loops(methods):
    assert construct(deck="--------JJJQQ", rounds=3, methods=methods, any_split=True).loops


def test_an_interrupted_search_keeps_what_it_has(run, monkeypatch):
    def interrupt(watcher, result):
        if result.rounds == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr("beggar.cli.construct.Watcher.__call__", interrupt)
    result = run("construct", "--deck", SMALL, "--json", "--rounds", 100)
    assert result.exit_code == 130
    expected = construct(deck=SMALL, rounds=5)
    assert expected.loops
    assert json.loads(result.stdout) == expected.as_json() | {"interrupted": True}


def test_progress_goes_to_stderr_and_an_empty_result_is_said(run):
    assert "Round" in run("construct", "--deck", SMALL, "--rounds", 3).stderr
    assert (
        run("construct", "--deck", "-J", "--rounds", 2).stdout
        == "No cycle with an even deal was found in 2 rounds.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rules", "slap"], "the players choose"),
        (["--deck", "----"], "both plain cards and pay cards"),
        (["--deck", "JJQ"], "both plain cards and pay cards"),
        (["--deck", "J" + "-" * 120], "at most 120 cards"),
        (["--seconds", 0], "above 0"),
        (["--seconds", "nan"], "above 0"),
        (["--seed", -1], "a seed is a whole number"),
        (["--players", 3, "--any-split"], "--any-split is for two players"),
        (["--players", 4, "--deck", "-J-"], "3 cards cannot be dealt to 4 players"),
        (["--top", 0], "1 to 1,000"),
        (["--threads", 0], "threads"),
        (["--method", "mutate"], "needs loops to start from"),
    ],
)
def test_refusals(run, arguments, message):
    result = run("construct", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
