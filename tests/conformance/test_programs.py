"""Each way to connect, and each way for a program to misbehave."""

import itertools
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import beggar
from tests.conformance import plain
from tests.waiting import wait_until

FEW = {"effort": "quick", "only": ["rule/*", "loop/s*"]}
PRELUDE = f"""
import json, os, subprocess, sys, time
sys.path.insert(0, {str(Path(__file__).parent)!r})
from plain import play
def answer(line):
    print(json.dumps(play(line.strip())))
"""


def program(source):
    return [sys.executable, "-ISc", PRELUDE + source]


def each_line(body):
    return program(f"for number, line in enumerate(sys.stdin):\n    {body}")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_program_need_not_flush_or_answer_before_its_input_ends():
    assert beggar.check(program("for line in sys.stdin.readlines(): answer(line)"), effort="quick").passed


def test_fields_that_are_never_given_are_reported():
    report = beggar.check(each_line("print(json.dumps({'cards': play(line.strip())['cards']}))"), **FEW)
    assert (report.passed, report.unchecked) == (True, ["status", "tricks", "winner", "loop"])


def test_fields_that_are_only_sometimes_given_are_reported():
    def terse(deal):
        outcome = plain.play(deal)
        return (
            {"status": "loop"}
            if outcome["loop"]
            else {name: outcome[name] for name in ("status", "cards", "winner")}
        )

    report = beggar.check(terse, **FEW)
    assert (report.passed, report.unchecked, report.partly_checked) == (True, ["tricks", "loop"], ["cards"])


@pytest.mark.parametrize(
    ("source", "result", "detail"),
    [
        ("pass", "malformed", "wrote nothing"),
        ("for line in sys.stdin: print('{}')", "malformed", "none of the fields"),
        (
            "for line in sys.stdin: print(json.dumps({'deal': line.strip()}))",
            "malformed",
            "none of the fields",
        ),
        ("for line in sys.stdin: print('{\"loop\": {}}')", "malformed", "none of the fields"),
        ("for line in sys.stdin: print('{\"tricks\": true}')", "malformed", "not a whole number"),
        ("for line in sys.stdin: print(100_000 * '[')", "malformed", "not a JSON object"),
        ("for line in sys.stdin: sys.stdout.buffer.write(b'\\xff\\n')", "malformed", "not a JSON object"),
        ("print('Welcome')\nfor line in sys.stdin: answer(line)", "malformed", "2 lines came back for 1"),
        ("while True: print('{\"cards\": 2}')", "malformed", "floods"),
        ("while True: sys.stdout.write(1000 * 'x')", "malformed", "floods"),
        ("while True: sys.stderr.write(1000 * 'x')", "timed-out", "had not ended"),
        ("time.sleep(600)", "timed-out", "had not ended"),
        ("os.close(1); os.close(2); time.sleep(600)", "timed-out", "had not ended"),
        ("for line in sys.stdin: answer(line)\nsys.exit(3)", "crashed", "exit status 3"),
        ("os.kill(os.getpid(), 9)", "crashed", "killed by a signal"),
    ],
)
def test_each_mishap_is_its_own_result(source, result, detail):
    report = beggar.check(program(source), timeout=0.5 if result == "timed-out" else None, **FEW)
    assert (report.passed, report.smallest.result, report.smallest.deal) == (False, result, "-/-")
    assert detail in report.smallest.detail
    assert report.diagnosis == []


def test_the_deal_that_kills_a_program_is_found_although_its_output_was_lost():
    report = beggar.check(
        each_line("(os.write(2, b'no kings'), os._exit(1)) if 'K/' in line else answer(line)"), **FEW
    )
    assert (report.smallest.deal, report.smallest.result, report.smallest.stderr) == (
        "K/-",
        "crashed",
        "no kings",
    )
    assert report.counts["passed"] > 10


@pytest.mark.parametrize(("status", "result"), [(0, "malformed"), (1, "crashed")])
def test_a_program_that_stops_halfway_fails_although_it_answers_each_deal_alone(status, result):
    report = beggar.check(each_line(f"sys.exit({status}) if number == 12 else answer(line)"), **FEW)
    assert report.smallest.result == result
    assert "only when other deals are in the same run" in report.smallest.detail


def test_a_program_that_drops_the_last_of_many_deals_is_caught_in_few_runs(tmp_path):
    source = f"""
open({str(tmp_path / "runs")!r}, "a").write(".")
lines = sys.stdin.readlines()
for line in lines[: 1 if len(lines) == 1 else -1]: answer(line)
"""
    assert beggar.check(program(source), effort="quick", only="small/*").smallest.result == "malformed"
    assert len((tmp_path / "runs").read_text()) < 100


def test_an_answer_that_depends_on_earlier_deals_is_pointed_out():
    report = beggar.check(
        each_line("print(json.dumps({'cards': play(line.strip())['cards'] + number}))"), **FEW
    )
    assert "keep state" in report.smallest.detail
    assert (report.diagnosis, len(report.smallest.rerun_deals)) == (["keeps-state"], 2)


def test_a_program_that_hangs_on_loops_is_asked_only_one():
    report = beggar.check(each_line("time.sleep(600) if play(line.strip())['loop'] else answer(line)"), **FEW)
    assert (report.diagnosis, report.counts["timed-out"]) == (["no-loop-check"], 1)
    assert report.counts["skipped"] > 0


def test_a_reply_to_another_deal_is_wrong():
    report = beggar.check(lambda deal: plain.play(deal) | {"deal": "-/-"}, **FEW)
    assert (report.smallest.differences, report.diagnosis) == (["deal"], [])


def with_a_child(pids, then):
    return program(f"""
child = subprocess.Popen([sys.executable, "-ISc", "import time; time.sleep(600)"])
with open({str(pids)!r}, "w") as file:
    print(os.getpid(), child.pid, file=file)
{then}""")


def test_no_process_is_left_behind(tmp_path):
    pids = tmp_path / "pids"
    assert beggar.check(with_a_child(pids, "answer(input())"), deals="-/-", timeout=600).passed
    wait_until(lambda: all(has_ended(int(pid)) for pid in pids.read_text().split()))


@pytest.mark.parametrize("stop", ["terminate", "kill"])
@pytest.mark.parametrize("each", [[], ["--each", __file__]], ids=["one", "each"])
def test_stopping_the_checker_stops_the_program_and_its_children(stop, each, tmp_path):
    pids = tmp_path / "pids"
    hanging = [*with_a_child(pids, "time.sleep(600)"), "{file}"]
    command = [sys.executable, "-m", "beggar", "check", "--deal=-/-", "--timeout=600", *each, "--", *hanging]
    with subprocess.Popen(command) as checker:
        wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
        getattr(checker, stop)()
    wait_until(lambda: all(has_ended(int(pid)) for pid in pids.read_text().split()))


TELL = """
game = play(deal)
print("It goes on for ever" if game["loop"] else f"P{game['winner']} wins")
print(f"after {game['cards']:,} turns")
"""
PATTERNS = {"pattern": [r"(?P<cards>[\d,]+) turns", r"(?P<loop>for ever)|(?P<winner>P\d) (?P<finished>wins)"]}


@pytest.mark.parametrize(
    ("source", "words", "options"),
    [
        ("deal = sys.argv[1]", ["{deal}"], {}),
        ("deal = '/'.join(word[2:] for word in sys.argv[1:])", ["a={1}", "b={2}"], {}),
        ("deal = input()", [], {}),
        ("deal = input() + '/' + input()", [], {"stdin": r"{1}\n{2}"}),
        (
            "deal = '/'.join(sys.argv[1:]).translate(str.maketrans('01234', '-JQKA'))",
            ["{1}", "{2}"],
            {"notation": "demands"},
        ),
    ],
)
def test_an_unmodified_program_is_read_by_patterns(source, words, options):
    deals = ["--/-", "J--/-J-", "Nessler 2022"]
    report = beggar.check(
        [*program(source + TELL), *words], deals=deals, winners="P1,P2", **PATTERNS, **options
    )
    assert (report.passed, report.deals, report.unchecked) == (True, 3, ["tricks", "loop"])


def test_deals_never_pass_through_a_shell():
    echo = program("print(json.dumps({'deal': sys.argv[1], 'tricks': 1}))")
    assert beggar.check([*echo, "{deal}"], rules="jokers", deals="*/*").passed


def test_a_winner_with_an_unknown_label_names_the_option():
    report = beggar.check([*program("deal = input()" + TELL)], deals="-/-", **PATTERNS)
    assert "--winners" in report.smallest.detail


def on_ranks(player_a, player_b):
    assert {*player_a, *player_b} <= {*map(str, range(2, 11)), *"JQKA"}
    return plain.play(
        "/".join("".join(card if card.isalpha() else "-" for card in hand) for hand in (player_a, player_b))
    )


def on_texts(first: str, second: str):
    return plain.play(f"{first}/{second}")


@pytest.mark.parametrize(
    "function",
    [
        plain.play,
        beggar.play,
        on_ranks,
        on_texts,
        lambda deal: SimpleNamespace(cards=np.int64(plain.play(deal)["cards"])),
    ],
)
def test_functions_of_each_kind_pass(function):
    assert beggar.check(function, **FEW).passed


@pytest.mark.parametrize(
    ("function", "result"),
    [
        (lambda deal: 1 / 0, "crashed"),
        (sys.exit, "crashed"),
        (lambda deal: None, "malformed"),
        (list, "malformed"),
    ],
)
def test_a_function_has_mishaps_too(function, result):
    assert beggar.check(function, **FEW).smallest.result == result


def test_a_closure_works_and_what_it_writes_to_descriptor_1_is_kept_apart(capfd):
    extra = 1

    def noisy(deal):
        os.write(1, b"noise")
        return {"cards": plain.play(deal)["cards"] + extra}

    smallest = beggar.check(noisy, deals=["-/-", "J/-"]).smallest
    assert (smallest.actual, smallest.stderr, capfd.readouterr().out) == ({"cards": 3}, "noise", "")


def test_a_function_cannot_end_the_checker():
    smallest = beggar.check(lambda deal: os._exit(0), deals="-/-").smallest
    assert (smallest.result, smallest.detail) == (
        "crashed",
        "the function ended its process, with exit status 0",
    )


def test_a_function_that_never_returns_to_python_is_stopped():
    smallest = beggar.check(lambda deal: sum(itertools.repeat(1)), deals="-/-", timeout=0.2).smallest
    assert smallest.result == "timed-out"


def test_a_function_cannot_corrupt_the_checker():
    def vandal(deal):
        beggar.conformance.results.differences.__code__ = (lambda given, expected: []).__code__
        return {"cards": 0}

    assert not beggar.check(vandal, deals=["-/-", "J/-"]).counts["passed"]


@pytest.mark.parametrize(
    ("key", "meant"),
    [("turns", "cards"), ("card", "cards"), ("numCards", "cards"), ("cards_played", "cards")]
    + [("Winner", "winner"), ("trikcs", "tricks"), ("battles", "tricks"), ("numtricks", "tricks")],
)
def test_a_misnamed_key_fails_unless_the_right_one_is_beside_it(key, meant):
    def misnamed(deal):
        return {key if name == meant else name: value for name, value in plain.play(deal).items()}

    assert f'"{key}" should be "{meant}"' in beggar.check(misnamed, deals="-/-").smallest.detail
    assert beggar.check(lambda deal: plain.play(deal) | {key: 99}, deals="-/-").passed


def test_other_keys_are_ignored():
    reply = {"tricks": 1, "cards_left": 0, "hands": [[], []], "seconds": 0.1, "result": "ok", (1, 2): 3}
    assert beggar.check(lambda deal: reply, deals="-/-").passed


@pytest.mark.parametrize(
    ("reply", "options"),
    [
        ({"loop": None}, {"loops": False}),
        ({"status": "finished"}, {"hands": "26/26", "loops": False}),
        ({"status": "loop", "winner": None}, {"only": "loop/s*"}),
    ],
)
def test_a_check_that_shows_nothing_is_no_pass(reply, options):
    report = beggar.check(lambda deal: reply, effort="quick", **options)
    assert (report.passed, report.inconclusive, report.counts["wrong"]) == (False, True, 0)


def test_a_status_alone_shows_something_where_statuses_differ():
    report = beggar.check(lambda deal: {"status": plain.play(deal)["status"]}, **FEW)
    assert (report.passed, report.checked) == (True, ["status"])


def test_a_required_field_must_be_in_every_reply():
    def terse(deal):
        return {"cards": plain.play(deal)["cards"]}

    assert beggar.check(terse, require="cards", **FEW).passed
    assert (
        "lacks tricks, winner" in beggar.check(terse, require="cards,tricks, winner", **FEW).smallest.detail
    )
    assert beggar.check(plain.play, require=["winner", "period_cards"], **FEW).passed


@pytest.mark.parametrize(
    "options",
    [
        {"players": "two"},
        {"seed": 0.5},
        {"timeout": "1"},
        {"only": 3},
        {"deals": 3},
        {"winners": 3},
        {"hands": 26},
    ],
    ids=str,
)
def test_bad_options_are_input_errors(options):
    with pytest.raises(beggar.InputError):
        beggar.check(plain.play, **options)


def test_a_pattern_that_ends_a_line_matches_before_a_carriage_return():
    windows = program(r"sys.stdout.buffer.write(b'cards 2\r\nbye\r\n')")
    assert beggar.check(windows, deals="-/-", pattern=r"cards (?P<cards>\d+)$").passed


def test_a_command_in_one_string_loses_its_quotes(tmp_path):
    (script := tmp_path / "my program.py").write_text("print('{\"cards\": 2}')")
    assert beggar.check(f'"{sys.executable}" "{script}"', deals="-/-").passed


def test_a_remark_on_looping_deals_hides_no_other_cause():
    body = "game = play(line.strip()); game['loop'] and (print('too long'), sys.exit())"
    remarking = each_line(f"{body}; print(json.dumps({{'cards': game['cards'] + 1}}))")
    report = beggar.check(remarking, effort="quick", only=["rule/*", "random/*", "loop/s*"])
    assert report.diagnosis == ["cards-off-by", "exits-on-long-game"]
