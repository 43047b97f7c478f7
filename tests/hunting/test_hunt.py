import json
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import beggar
from beggar import InputError
from beggar.dealing.sources import Source, with_deck
from beggar.hunting import hunt, hunting, starts
from beggar.hunting.job import HuntJob
from beggar.hunting.starts import Starts
from beggar.jobs import running
from beggar.loops.positions import positions
from beggar.notation import read_deal, write_deal
from beggar.records import find_record
from beggar.search import search
from beggar_spec.rule_sets import CLASSIC, RULE_SETS
from tests.search.test_checkpoint import interrupt_after
from tests.search.test_dealing import table

STANDARD = "-" * 36 + "JQKA" * 4


def timeless(report):
    return replace(report, deals_per_second=0, outlook={})


def passed_through(outcome):
    return set(positions(CLASSIC.rules, read_deal(outcome.deal)))


@pytest.mark.parametrize(
    ("rules", "deck"),
    [
        *((name, None) for name in ("classic", "camicia", "jokers")),
        ("classic", STANDARD + "-"),
        ("classic", STANDARD * 2),
        ("classic", "-" * 12 + "JJQQKKAA"),
        ("classic", "---" + "JQKA" * 5),
        ("classic", "------JJQ"),
        ("classic", "-J"),
        ("classic", "----"),
    ],
)
def test_it_lists_even_deals_of_the_deck_as_they_are_played(rules, deck):
    report = hunt(150_000, rules=rules, deck=deck, top=5)
    source = Source(with_deck(RULE_SETS[rules], deck), 2, 0)
    assert report.complete
    assert report.longest == sorted(report.longest, key=lambda game: -game.cards) != []
    for game in report.longest:
        assert game == beggar.play(game.deal, rules)
        assert game.status == "finished"
        assert [len(hand) for hand in game.deal.split("/")] == source.sizes
        assert sorted(game.deal) == sorted(write_deal(source.deal(0), source.rule_set))


@pytest.mark.parametrize("deck", [STANDARD, "-" * 10 + "JJQK", "-" * 12 + "JJQQKKAA"])
def test_no_two_listed_games_run_into_one_another(deck):
    games = [passed_through(game) for game in hunt(1e6, deck=deck, top=20).longest]
    assert len(games) == 20
    assert not any(one & other for one, other in combinations(games, 2))


def test_on_a_small_deck_it_finds_the_longest_unrelated_games_there_are():
    deck, expected, seen = "-" * 9 + "JJQK", [], set()
    for game in search(exhaustive=True, deck=deck, top=200).longest:
        if not passed_through(game) & seen:
            expected.append(game.cards)
        seen |= passed_through(game)
    assert [game.cards for game in hunt(300_000, deck=deck).longest] == expected[:10]


def test_it_finds_long_games_far_more_often_than_a_search_of_as_many_deals():
    hunted, searched = hunt(5e6, top=100), search(5e6)
    assert sum(game.cards >= 3000 for game in hunted.longest) > 20
    assert sum(searched.cards.histogram[3000:]) < 6


def test_it_reports_the_loops_that_it_meets(run_json):
    report = run_json("hunt", "--deck", "----JJ", "--range", ":1000")
    assert report["loops"] == [beggar.play("J--/-J-").as_json()]
    assert report["loop_count"] == search(1000, deck="----JJ").loop_count > 1


def test_starts_are_whole_decks_all_different_and_end_in_paid_debts():
    source = Starts(CLASSIC, 2, 3)
    deals = table(source, 15 * source.block - 5000, 16 * source.block + 5000)
    assert (np.sort(deals) == source.deck).all()
    assert len(np.unique(deals.view("V52"))) == len(deals)
    for hand in deals[::97].reshape(-1, 26):
        last = np.flatnonzero(hand)[-1]
        assert (hand[last], np.count_nonzero(hand == 1), np.count_nonzero(hand)) == (25 - last, 2, 8)


def test_some_starts_are_the_searchs_so_that_any_deal_can_come_up():
    index = starts.UNIFORM_EVERY * Source(CLASSIC, 2, 3).block + 7
    assert Starts(CLASSIC, 2, 3).deal(index) == Source(CLASSIC, 2, 3).deal(index)


def test_a_seed_keeps_its_games_from_release_to_release():
    (best,) = hunt(1, start=19_532_766).longest
    assert (best.deal, best.cards) == ("--JJ--AK---Q-------Q--A--J/KQK------K---A-----J--A-Q-", 4504)


def test_the_records_command_finds_its_game(run_json):
    record = find_record("Hunted, 6117 cards")
    assert run_json(*record.source.split()[1:])["longest"] == [{"deal": record.deal, **record.reported}]


def test_the_result_does_not_depend_on_how_the_work_is_cut(monkeypatch):
    expected = timeless(hunt(1e6, seed=4, threads=1))
    monkeypatch.setattr(running, "TASK_SECONDS", 0.001)
    assert timeless(hunt(1e6, seed=4, threads=3)) == expected
    assert hunt(1e6, seed=5).longest != expected.longest


def test_a_listed_game_is_found_again_from_its_index(run_json):
    report = run_json("hunt", "--seed", 2, "--range", "1e17:100000000000500000", "--top", 1)
    (index,) = report["indexes"].values()
    assert isinstance(index, str)
    assert (
        run_json("hunt", "--seed", 2, "--range", f"{index}:{int(index) + 1}")["longest"] == report["longest"]
    )


def test_a_stored_checkpoint_of_version_1_resumes(tmp_path):
    path = shutil.copy(Path(__file__).with_name("checkpoint-1.json"), tmp_path)
    job, shown = {"deals": 5000, "deck": "-------JJQ", "top": 2}, []
    assert timeless(hunt(**job, checkpoint=path, watch=shown.append)) == timeless(hunt(**job))
    assert shown[0].deals >= 300


def test_an_interrupted_hunt_resumes_and_extends_to_the_same_result(tmp_path):
    job = {"deck": "-" * 10 + "JJQK", "checkpoint": tmp_path / "hunt.json"}
    assert hunt(100_000, **job, watch=interrupt_after(1000)).interrupted
    hunt(100_000, **job)
    assert timeless(hunt(250_000, **job)) == timeless(hunt(250_000, deck=job["deck"]))
    with pytest.raises(InputError, match="not the checkpoint of a search"):
        search(250_000, **job)


@pytest.mark.thorough
def test_the_expected_length_is_the_median_of_real_hunts():
    reports = [hunt(1.5e6, seed=seed, top=1) for seed in range(21)]
    assert 6 <= sum(report.longest[0].cards > report.expected_cards for report in reports) <= 15
    assert reports[0].expected_cards < reports[0].outlook["hour"] < reports[0].outlook["year"]


def test_no_length_is_promised_that_the_deck_does_not_hold():
    assert (
        hunt(3e6, rules="camicia", top=0).outlook["year"]
        < beggar.play("N1k06 2026, longest reported").cards + 250
    )
    assert hunt(1e5, deck="-" * 10 + "JJQK").expected_cards is None


def test_the_command_says_what_to_expect_and_announces_new_bests(run, monkeypatch):
    monkeypatch.setattr(hunting, "SETTLING_SECONDS", 0)
    result = run("hunt", "--range", ":3e6")
    assert result.stderr.count("Expect a game of about") == 1
    assert "Longest so far" in result.stderr
    assert "Longest games, replayed on the specification" in result.stdout


def test_with_no_limit_given_it_stops(run, monkeypatch):
    monkeypatch.setattr(hunting, "DEFAULT_SECONDS", 0.1)
    report = json.loads(run("hunt", "--json").stdout)
    assert (report["complete"], report["interrupted"]) == (False, False)


def test_a_wrong_result_is_caught_by_the_replay(monkeypatch):
    def miscounted(*arguments):
        return [find._replace(outcome=replace(find.outcome, tricks=1)) for find in finds(*arguments)]

    finds = HuntJob._finds
    monkeypatch.setattr(HuntJob, "_finds", miscounted)
    with pytest.raises(AssertionError, match="disagree"):
        hunt(10_000)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--rules ratscrew", "players choose"),
        ("--deck " + STANDARD * 3, "at most"),
        ("--deck J", "empty"),
        ("--seconds 0", "above 0"),
        ("--seconds soon", "not a time"),
        ("--top 1001", "listed"),
        ("--threads 0", "threads"),
        ("--seed -1", "whole number"),
        ("--range 5", "START:STOP"),
    ],
)
def test_bad_usage(run, words, cause):
    result = run("hunt", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
