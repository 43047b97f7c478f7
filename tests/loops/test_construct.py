import json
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
OURS = [record for record in all_records() if record.name.startswith("Constructed")]


def cycle_of(deal):
    return frozenset(roots(read_deal(deal), CLASSIC, beggar.play(deal)))


@pytest.mark.parametrize("command", sorted({record.source for record in OURS}))
def test_each_record_of_ours_is_found_by_its_command(run_json, command):
    found = {loop["deal"] for loop in run_json(*shlex.split(command)[1:])["loops"]}
    assert {record.deal for record in OURS if record.source == command} <= found


def test_our_records_are_not_published_cycles():
    loops = [record for record in all_records() if record.reported["loop"]]
    published = {cycle_of(record.deal) for record in loops if record not in OURS}
    assert OURS
    assert published.isdisjoint(cycle_of(record.deal) for record in OURS)


def test_any_split_lists_distinct_cycles_of_the_whole_deck_longest_first(run_json):
    loops = run_json("construct", "--any-split", "--rounds", 6, "--top", 20)["loops"]
    assert loops == [beggar.play(loop["deal"]).as_json() for loop in loops]
    assert [deck_difference(read_deal(loop["deal"]), CLASSIC) for loop in loops] == [None] * 20
    assert len({cycle_of(loop["deal"]) for loop in loops}) == 20
    periods = [loop["loop"]["period_tricks"] for loop in loops]
    assert periods == sorted(periods, reverse=True)


def test_camicia_gives_an_even_deal(run_json):
    (loop,) = run_json("construct", "--rules", "camicia", "--seed", 2, "--rounds", 51, "--top", 1)["loops"]
    assert loop == beggar.play(loop["deal"], "camicia").as_json()
    assert loop["deal"].index("/") == 20
    assert Counter(loop["deal"]) == Counter("-" * 28 + "JQK" * 4 + "/")


def test_a_deck_without_jacks_gives_even_deals_of_distinct_cycles():
    loops = construct(deck=SMALL, rounds=5).loops
    assert len({cycle_of(loop.deal) for loop in loops}) == len(loops) > 1
    for loop in loops:
        assert loop.deal.index("/") == 13
        assert Counter(loop.deal) == Counter(SMALL + "/")


def test_the_result_depends_on_the_seed():
    assert construct(deck=SMALL, seed=1, rounds=5).loops != construct(deck=SMALL, seed=2, rounds=5).loops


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
    assert "in 1 round.\nEvery piece that this deck can use is listed: " in result.stdout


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
        (["--top", 0], "1 to 1,000"),
        (["--threads", 0], "threads"),
        (["--method", "mutate"], "needs loops to start from"),
    ],
)
def test_refusals(run, arguments, message):
    result = run("construct", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
