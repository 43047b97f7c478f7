"""Time limits, Ctrl-C, huge games and huge numbers."""

import os
from math import inf, nan
from threading import current_thread
from time import perf_counter
from types import SimpleNamespace

import numpy as np
import pytest

import beggar
from beggar import InputError
from beggar.hunting import hunt
from beggar.jobs import running, workers
from beggar.search import findings, search
from tests.search.test_search import timeless
from tests.waiting import wait_until

STANDARD = "-" * 36 + "JQKA" * 4
DAY = 86_400


@pytest.mark.parametrize("words", ["--random 30d --seconds 0.1", "--random 0.1s --seconds 30d"])
def test_the_shorter_of_two_time_limits_holds(run_json, words):
    assert not run_json("search", *words.split())["complete"]


@pytest.fixture
def let_a_month_pass(monkeypatch):
    """Moves a run's clock on, so that no test depends on how much is done in a given time."""
    clock = SimpleNamespace(perf_counter=perf_counter)
    monkeypatch.setattr(running, "time", clock)
    return lambda: setattr(clock, "perf_counter", lambda: perf_counter() + 30 * DAY)


def test_a_time_limit_ends_the_run_with_its_result(let_a_month_pass):
    report = search(seconds=DAY, watch=lambda snapshot: snapshot.deals and let_a_month_pass())
    assert report.deals == sum(report.wins) > 0
    assert (report.complete, report.interrupted) == (False, False)


def test_a_game_that_goes_on_is_given_up_when_the_time_is(let_a_month_pass):
    class Rash(beggar.Player):
        def slaps(self, view):
            playing.add(current_thread())
            return True

    playing = set()
    report = search(
        seconds=DAY,
        rules={"base": "ratscrew", "burn": 0, "forfeit": True},
        players=[Rash(), Rash()],
        max_cards=1e9,
        threads=1,
        watch=lambda snapshot: playing and let_a_month_pass(),
    )
    assert (report.deals, report.complete) == (0, False)
    (thread,) = playing
    wait_until(lambda: not thread.is_alive())


def test_a_game_too_long_for_the_specification_is_marked_as_not_replayed(run, run_json):
    words = "search", "--deck", STANDARD * 192, "--random", 3, "--max-cards", "1e8"
    report = run_json(*words)
    assert [report["replayed_on"][game["deal"]] for game in report["longest"]] == [None] * 3
    assert not report["interrupted"]
    assert "Longest games, not replayed:" in run(*words).stdout


def test_every_listed_game_of_one_deck_is_replayed_on_the_specification():
    assert list(search(1e6, top=150).replayed_on.values()) == ["specification"] * 150


def test_ctrl_c_during_the_replay_keeps_the_result(run, monkeypatch):
    def interrupted(outcome, oracle):
        if outcome.cards < 3000:
            raise KeyboardInterrupt
        return replay(outcome, oracle)

    replay = findings._replay
    monkeypatch.setattr(findings, "_replay", interrupted)
    result = run("search", "--random", "1e6", "--top", 2)
    assert result.exit_code == 130
    assert result.stdout.index("replayed on the specification") < result.stdout.index("3,592 cards")
    assert (
        result.stdout.index("3,592 cards")
        < result.stdout.index("not replayed")
        < result.stdout.index("2,755")
    )


def test_only_indexes_past_2_to_the_53_are_strings_and_each_gives_its_deal(run_json):
    report = run_json("search", "--range", f"{2**53 - 2}:{2**53 + 3}")
    assert set(report["indexes"].values()) == {2**53 - 2, 2**53 - 1, 2**53, str(2**53 + 1), str(2**53 + 2)}
    assert report["next_index"] == str(2**53 + 3)
    for deal, index in report["indexes"].items():
        assert run_json("play", "--index", index)["deal"] == deal


@pytest.mark.parametrize(("seed", "written"), [(0, 0), (2**53, 2**53), (2**53 + 1, "9007199254740993")])
def test_a_seed_is_written_in_the_same_way(run_json, seed, written):
    assert run_json("search", "--random", 1, "--seed", seed)["seed"] == written


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system has no CPU affinity")
def test_the_number_of_threads_follows_the_affinity():
    usual = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(usual)})
    try:
        with workers.threads(None) as crew:
            assert crew.size() == 1
    finally:
        os.sched_setaffinity(0, usual)


@pytest.mark.parametrize("function", [search, hunt])
def test_numbers_and_rules_come_in_any_form(function):
    numbers = {
        "start": 1e3,
        "seed": np.uint8(3),
        "top": np.float64(2),
        "threads": 1.0,
        "seconds": np.int64(999),
    }
    report = function(np.int32(5000), rules={"base": "camicia"}, **numbers)
    expected = function(5000, start=1000, seed=3, top=2, rules="camicia")
    assert report.as_json()["longest"] == expected.as_json()["longest"] != []
    assert type(report.seed) is type(report.next_index) is int


@pytest.mark.parametrize("function", [search, hunt])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("deals", [-1, 1.5, nan, inf, "5", True, [5]]),
        ("start", [-1, 0.5, None, 10**101]),
        ("seconds", [0, -1, nan, "1s"]),
        ("seed", [-1, 0.5, "a", None]),
        ("rules", ["none", 5, {"demands": 3}, "no/such.toml"]),
        ("deck", ["", "J", "Z-", 5, ["J", "-"]]),
        ("top", [-1, 1001, None]),
        ("threads", [0, 2.5, "2"]),
        ("scheduler", ["", 8786]),
        ("checkpoint", ["", 3, "/dev/null/no.json", "nul\0"]),
        ("watch", [5]),
    ],
)
def test_bad_arguments_raise_input_error_in_pythons_terms(function, name, values):
    for value in values:
        with pytest.raises(InputError) as caught:
            function(**{"deals": 10, name: value})
        assert " --" not in str(caught.value).replace("----JJQQ", "")


@pytest.mark.parametrize("players", [1, 7, 2.5, "2", [1, 2], [beggar.Player()] * 2])
def test_bad_players(players):
    with pytest.raises(InputError, match="players"):
        search(10, players=players)


def test_no_deals():
    report = search(0)
    assert (report.complete, report.wins, report.cards.mean, report.cards.half_life) == (
        True,
        [0, 0],
        None,
        None,
    )
    assert timeless(report) == report


def test_reprs_are_short():
    shown = []
    report = search(1e6, watch=shown.append)
    assert repr(report) == "<Report of 1,000,000 deals: longest 3,592 cards, 0 loops>"
    assert repr(report.cards) == "<Distribution: mean 254.73, most 3,592>"
    assert (repr(shown[-1]), shown[-1].done) == ("<Snapshot after 1,000,000 deals>", 1)
