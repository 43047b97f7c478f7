from collections import Counter
from dataclasses import replace
from statistics import pstdev

import pytest

import beggar
from beggar.dealing.sources import Source, with_deck
from beggar.engine import Results, dispatch
from beggar.jobs import running
from beggar.jobs.job import MOST_LISTED, Wanted
from beggar.notation import write_deal
from beggar.search import search
from beggar.search.job import SearchJob
from beggar.search.report import half_life, win_rate
from beggar.search.tallying import BINS, Tally
from beggar_spec.rule_sets import CLASSIC, RULE_SETS


def timeless(report):
    return replace(report, deals_per_second=0)


def test_gentilinis_half_deck(run_json):
    report = run_json("search", "--all", "--deck", "--------------JJQQKK")
    assert (report["deals"], report["loop_count"], len(report["loops"])) == (3_488_400, 16, 16)
    assert "------K-J-/-J--K-Q-Q-" in [loop["deal"] for loop in report["loops"]]


def test_the_means_of_the_standard_deck():
    report = search(5_000_000)
    assert report.cards.mean == pytest.approx(254.7, abs=0.4)
    assert report.tricks.mean == pytest.approx(35.25, abs=0.06)
    assert (round(report.cards.standard_deviation), round(report.tricks.standard_deviation, 1)) == (206, 28.8)


@pytest.mark.parametrize(
    ("deck", "players", "budget"), [("------JJQ", 2, 1000), ("-----JJK", 3, 1000), ("----JJ", 2, 7)]
)
def test_every_figure_is_what_playing_each_deal_gives(deck, players, budget):
    source = Source(with_deck(CLASSIC, deck), players, None)
    outcomes = [
        beggar.play(write_deal(source.deal(index)), max_cards=budget) for index in range(source.count)
    ]
    finished = [outcome for outcome in outcomes if outcome.winner]
    report = search(exhaustive=True, deck=deck, players=players, max_cards=budget, top=4)
    assert report.wins == [
        sum(outcome.winner == player for outcome in outcomes) for player in range(1, players + 1)
    ]
    assert report.loops == [outcome for outcome in outcomes if outcome.loop]
    assert report.unfinished == sum(outcome.status == "unfinished" for outcome in outcomes)
    assert report.longest == sorted(finished, key=lambda outcome: -outcome.cards)[:4]
    for name in ("cards", "tricks"):
        lengths, found = [getattr(outcome, name) for outcome in finished], getattr(report, name)
        assert (found.total, found.max) == (sum(lengths), max(lengths))
        assert found.standard_deviation == pytest.approx(pstdev(lengths))
        assert +Counter(dict(enumerate(found.histogram))) == Counter(lengths)


@pytest.mark.parametrize(
    "job", [{"deals": 300_000}, {"deals": 20_000, "deck": "------JJJ"}, {"deals": 40, "rules": "ratscrew"}]
)
def test_the_result_does_not_depend_on_how_the_work_is_cut(job, monkeypatch):
    expected = timeless(search(**job, seed=4, threads=1))
    monkeypatch.setattr(running, "TASK_SECONDS", 0.01)
    assert timeless(search(**job, seed=4, threads=3)) == expected
    assert search(**job, seed=5).cards != expected.cards


def test_ranges_add_up_to_the_whole(run_json):
    first, rest, whole = (
        run_json("search", "--all", "--deck", "------JJQ", "--range", span) for span in (":100", "100:", ":")
    )
    assert (first["deals"], rest["deals"]) == (100, 152)
    assert first["cards"]["total"] + rest["cards"]["total"] == whole["cards"]["total"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_listed_game_is_rebuilt_from_its_seed_and_index(run_json, rules):
    dealing = "--seed", 9, "--rules", rules, "--players", 3
    report = run_json("search", "--random", 30, "--top", 1, *dealing)
    (best,) = report["longest"]
    assert run_json("play", *dealing, "--index", report["indexes"][best["deal"]]) == best


def test_a_listed_game_is_rebuilt_from_its_index_alone(run_json):
    report = run_json("search", "--all", "--range", "3e20:300000000000000001000")
    best = report["longest"][0]
    assert run_json("play", "--index", report["indexes"][best["deal"]]) == best


def test_a_wrong_engine_is_caught_by_the_replay(monkeypatch):
    def miscount(*arguments):
        play_lanes(*arguments)
        arguments[-1].cards[:] += 1

    play_lanes = dispatch.play_lanes
    monkeypatch.setattr(dispatch, "play_lanes", miscount)
    with pytest.raises(AssertionError, match="disagree"):
        search(100)


def test_only_so_many_loops_are_held():
    job = SearchJob(Source(with_deck(CLASSIC, "----JJ"), 2, 0), 0, 200_000, 10, 1000)
    summary = job.play(0, 200_000, Wanted())
    assert (
        len(summary.followed_by(summary, 10).loops) == len(summary.loops) == MOST_LISTED < summary.loop_count
    )


def test_new_bests_go_to_stderr(run):
    result = run("search", "--random", "1e3")
    assert "Longest so far" in result.stderr
    assert result.stdout.startswith("1,000 deals from seed 0")


def test_the_half_life_of_the_standard_deck(run, run_json):
    report = run_json("search", "--random", "3e6")
    assert report["cards"]["half_life"] == pytest.approx(142, abs=1)
    assert report["tricks"]["half_life"] == pytest.approx(19.9, abs=0.2)
    assert "Half-life      141.7 cards, 19.8 tricks" in run("search", "--random", "1e6").stdout


def test_the_half_life_of_a_geometric_distribution():
    assert half_life([round(1e9 * 0.5 ** (length / 30)) for length in range(1000)]) == pytest.approx(30)


@pytest.mark.parametrize(
    "job", [{"deals": 20}, {"deals": 1e4, "deck": "----"}, {"deals": 1e5, "max_cards": 500}]
)
def test_no_half_life_is_given_where_the_tail_is_tiny_flat_or_cut_off(job):
    report = search(**job)
    assert report.cards.half_life is report.tricks.half_life is None


def test_games_too_long_to_count_by_length_are_summed_exactly():
    results = Results.blank(4)
    results.cards[:], results.tricks[:] = [5, BINS, 10**9, 10**9], [1, 9, 10**8, 7]
    results.winner[:] = [1, 2, 2, 0]
    tally = Tally(2, bin_bits=2)
    for _ in range(20):
        tally.add(results)
    summary = tally.summary()
    assert summary.wins == [20, 40]
    assert (summary.cards.squares, summary.tricks.total) == (20 * (25 + BINS**2 + 10**18), 20 * (10 + 10**8))
    assert +Counter(dict(enumerate(summary.cards.histogram))) == {1: 20, BINS // 4: 20, BINS - 1: 20}


def test_the_wilson_interval():
    assert win_rate(5, 10, exact=False) == pytest.approx((0.5, 0.2366, 0.7634), abs=1e-4)
    assert win_rate(0, 10, exact=False) == pytest.approx((0, 0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "--random N and --all"),
        ("--random 5 --all", "--random N and --all"),
        ("--random 1.5", "whole number"),
        ("--random nan", "whole number"),
        ("--random 1e999999999", "whole number"),
        ("--random 0s", "above 0"),
        ("--all --seconds 0", "above 0"),
        ("--random 30d --seconds nan", "above 0"),
        ("--random 5 --range 1:2", "--all"),
        ("--all --range 7", "START:STOP"),
        ("--all --range 9:3", "stops before"),
        ("--all --deck -J --range 0:3", "not within"),
        ("--all --deck " + "--JQKA" * 100, "too many"),
        ("--all --deck -J --players 3", "empty"),
        ("--all --deck -Z", "Z"),
        ("--random 5 --threads 0", "threads"),
        ("--random 5 --top -1", "listed"),
        ("--random 5 --first 0.5", "--first"),
        ("--random 5 --plot lengths.doc", ".png"),
        ("--random 5 --plot no/folder/lengths.png", "no folder"),
    ],
)
def test_bad_usage(run, words, cause):
    result = run("search", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
