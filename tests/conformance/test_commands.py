import json
import shlex
import sys
from collections import deque
from xml.etree import ElementTree

import pytest

import beggar
from beggar.choices.referee import referee
from beggar.cli.check import _quoted_for_cmd
from beggar.notation import read_deal, uva
from beggar_spec.rule_sets import RULE_SETS
from tests.conformance import plain
from tests.conformance.student import source
from tests.test_manual import ROOT

BEGGAR = [sys.executable, "-m", "beggar"]
WITH_CHOICES = [name for name, rule_set in RULE_SETS.items() if rule_set.choices]
PLAIN = f"{plain.__file__}:play"


@pytest.fixture
def miscounting(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "from tests.conformance.faulty import faulty\n"
        "def play(deal):\n"
        "    print('\\x1b[2J debugging')\n"
        "    return faulty('counts-failed-draw')(deal)\n"
    )
    return f"{path}:play"


def test_our_own_engine_passes(run_json):
    report = run_json("check", "--timeout", 300, "--", *BEGGAR, "batch", "-")
    assert (report["passed"], report["smallest"], report["diagnosis"], report["unchecked"]) == (
        True,
        None,
        [],
        [],
    )
    assert report["deals"] > 5000


@pytest.mark.thorough
def test_the_number_of_players_and_the_rules_apply(run, run_json):
    options = ["--rules", "debt-passes", "--players", 4, "--effort", "quick", "--timeout", 300, "--", *BEGGAR]
    assert run_json("check", *options, "batch", "--rules", "debt-passes", "-")["passed"]
    assert run("check", *options, "batch", "-").exit_code == 1


def test_a_failure_is_told_in_words_and_can_be_rerun(run, miscounting):
    result = run("check", "--effort", "quick", "--no-loops", "--function", miscounting)
    assert result.exit_code == 1
    for part in (
        "cards   2           3           <-",
        "card 1: player 1 lays -",
        "debugging",
        "Fix: Count a card",
    ):
        assert part in result.stdout
    assert "\x1b" not in result.stdout
    rerun = shlex.split(result.stdout.splitlines()[-1])
    assert rerun == ["beggar", "check", "--deal=-/-", f"--function={miscounting}", "--no-loops"]
    assert run(*rerun[1:]).stdout.startswith("FAILED: 1 case, 1 wrong.")


def test_a_failure_is_told_in_json_and_junit(run, miscounting, tmp_path):
    result = run(
        "check", "--effort", "quick", "--json", "--junit", tmp_path / "junit.xml", "--function", miscounting
    )
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["diagnosis"]) == (1, False, ["counts-failed-draw"])
    smallest = report["smallest"]
    assert (smallest["deal"], smallest["expected"]["cards"], smallest["actual"]["cards"]) == ("-/-", 2, 3)
    (suite,) = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert len(suite.findall("testcase")) == int(suite.get("tests")) == report["deals"]
    assert (
        len(suite.findall("testcase/failure")) == int(suite.get("failures")) == report["counts"]["wrong"] > 0
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a command"),
        (["--", "no-such-program"], "cannot run no-such-program"),
        (["--function", "nowhere.py:play"], "cannot load nowhere.py"),
        (["--function", "play"], "file.py:function"),
        (["--function", PLAIN, "--function", PLAIN], "--function once"),
        (["--each", plain.__file__, "--function", PLAIN], "needs {file}"),
        (["--each", "nowhere/*.py", "--function", "{file}:play"], "no file matches"),
        (["--each", plain.__file__, "--players", 9, "--function", "{file}:play"], "from 2 to 6"),
        (["--each", "a.py", "b.py", "--function", "{file}:play"], "in quotes"),
        (["--deal", "Casella 2024", "--deal", "Zanotto 2017", "cat"], "choose one with --rules"),
        (["--hands", "26", "cat"], "such as 26/26"),
        (["--hands", "26/26", "--players", 3, "cat"], "do not fit"),
        (["--players", 7, "cat"], "from 2 to 6"),
        (["--max-size", 1, "cat"], "from 2 to"),
        (["--timeout", "nan", "cat"], "above 0"),
        (["--require", "turns", "cat"], "no field is named"),
        (["--accept", "keeps-state", "cat"], "no way to play"),
        (["--deal", "/J-@2", "cat"], "already over"),
        (["--accept", "cheating", "cat"], "no deviation is named"),
        (["--notation", "runes", "cat"], "no notation is named"),
        (["--pattern", "(", "cat"], "not a regular expression"),
        (["--pattern", r"(?P<turns>\d+)", "cat"], "named only from"),
        (["--stdin", "hello", "cat"], "where the deal goes"),
        (["--skip", "nothing/*", "cat"], "no case has a name like"),
        (["--skip", "*", "cat"], "leave no case"),
        (["--deal", "J--/-J-", "--no-loops", "cat"], "leave no case"),
        (["cat", "{3}"], "no hand {3}"),
        (["--rules", "slap", "--accept", "loser-leads", "cat"], "checked on logs"),
    ],
)
def test_bad_usage_is_one_line(run, arguments, message):
    result = run("check", "--effort", "quick", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_junit_failures_carry_their_explanation_and_times(run, miscounting, tmp_path):
    run(
        "check",
        "--effort",
        "quick",
        "--only",
        "rule/*",
        "--junit",
        tmp_path / "junit.xml",
        "--function",
        miscounting,
    )
    (suite,) = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert suite.find("properties/property[@name='checked']").get("value") == "status,cards,tricks,winner"
    assert all(float(element.get("time")) > 0 for element in (suite, *suite.findall("testcase")))
    for failure in suite.findall("testcase/failure"):
        assert "expected" in failure.text
        assert "Fix: Count a card" in failure.text


def test_a_check_that_shows_nothing_fails_in_junit_too(run, tmp_path):
    (tmp_path / "idle.py").write_text("def play(deal): return {'loop': None}")
    result = run(
        "check", "--deal=-/-", "--junit", tmp_path / "junit.xml", "--function", f"{tmp_path}/idle.py:play"
    )
    assert (result.exit_code, result.stdout.splitlines()[0]) == (
        1,
        "FAILED: 1 case, 1 passed. Checked: loop.",
    )
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "1"


@pytest.mark.parametrize(
    "edits",
    [
        ("pile, seen = [], set()", "pile = []", "def play", "seen = set()\ndef play"),
        (
            "    cards = 0\n",
            "    cards = next(calls) == 70\n",
            "def play",
            "calls = iter(range(9999))\ndef play",
        ),
    ],
    ids=["after-one-deal", "after-many"],
)
@pytest.mark.thorough
def test_the_rerun_reproduces_a_failure_that_depends_on_earlier_deals(run, tmp_path, edits):
    (tmp_path / "mine.py").write_text(source(*edits))
    result = run("check", "--effort", "quick", "--skip", "record/*", "--function", f"{tmp_path}/mine.py:play")
    assert run(*shlex.split(result.stdout.splitlines()[-1])[1:]).exit_code == result.exit_code == 1


def test_a_position_is_checked_as_the_deal_that_its_leader_starts(run_json):
    (case,) = run_json("vectors", "--deal", "J--//-J-@3")["cases"]
    assert (case["name"], case["input"]) == ("given/J--//-J-@3", "-J-/J--")


@pytest.mark.parametrize(
    "arguments",
    [
        "check --junit mine.py --function mine.py:play",
        "check --junit mine.py --function mine:play",
        "check --junit mine.py -- python -m mine",
        "check --junit data.xml -- cat ./data.xml",
        "check --junit data.xml -- program --data=data.xml",
        "check --junit rules.toml --rules rules.toml cat",
        "vectors -o rules.toml --rules rules.toml",
    ],
)
def test_no_output_overwrites_an_input(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    files = {"mine.py": source(), "data.xml": "<data/>", "rules.toml": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run(*arguments.split())
    assert (result.exit_code, "another name" in result.stderr) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once before Python 3.14")
def test_an_annotation_may_name_what_only_a_type_checker_imports(run, tmp_path):
    (tmp_path / "mine.py").write_text(source("def play(deal):", "def play(deal: Deal) -> Outcome:"))
    assert run("check", "--deal=-/-", "--function", f"{tmp_path}/mine.py:play").exit_code == 0


def test_a_check_needs_no_call_that_only_posix_has(run, monkeypatch):
    monkeypatch.delattr("signal.SIGHUP")
    monkeypatch.delattr("os.killpg")
    assert run("check", "--deal=-/-", "--function", PLAIN).exit_code == 0


def test_vectors_hold_the_answers_of_an_independent_program(run, tmp_path):
    assert run("vectors", "--output", tmp_path / "vectors.tsv").exit_code == 0
    version, header, *lines = (tmp_path / "vectors.tsv").read_text().splitlines()
    assert version == "# beggar vectors, version 1, rules classic"
    assert len(lines) > 5000
    for line in lines:
        row = dict(zip(header[2:].split("\t"), line.split("\t"), strict=True))
        outcome = plain.play(row.pop("input"))
        del row["name"]
        fields = outcome | (outcome["loop"] or {})
        assert row == {name: str(fields.get(name) or 0) for name in row}


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.thorough
def test_every_rule_set_has_vectors_and_a_check(run_json, name):
    def oracle(given):
        return referee(given) if name in WITH_CHOICES else beggar.play(given, name)

    vectors = run_json("vectors", "--rules", name, "--players", 3, "--effort", "quick")
    assert all(oracle(case["input"]).as_json().items() <= case.items() for case in vectors["cases"])
    report = beggar.check(oracle, rules=name, players=3, effort="quick")
    assert (report.passed, report.deals, report.unchecked) == (True, len(vectors["cases"]), [])


def test_our_own_referee_passes(run_json):
    assert run_json("check", "--rules", "ratscrew", "--effort", "quick", *BEGGAR, "referee", "--json", "-")[
        "passed"
    ]


def test_a_referee_of_another_game_fails_on_a_short_log_that_reruns():
    def without_sandwiches(log):
        return referee(log | {"rules": "slap"})

    smallest = beggar.check(without_sandwiches, rules="ratscrew").smallest
    assert len(json.loads(smallest.deal)["deal"]) <= 5
    assert smallest.trace
    assert not beggar.check(without_sandwiches, rules="ratscrew", deals=smallest.deal).passed


def test_a_uva_solution_passes(run_json):
    solution = [*BEGGAR, "convert", "-", "--to", "uva-answer"]
    assert run_json("check", "--notation", "uva", "--effort", "quick", *solution)["passed"]


@pytest.mark.parametrize(
    ("spoil", "passes"),
    [
        (lambda line: line + "\n", True),
        (lambda line: line + "\r\n", False),
        (lambda line: line + " \n", False),
        (lambda line: " ".join(line.split()) + "\n", False),
        (lambda line: line.replace("51", "52") + "\n", False),
    ],
)
def test_uva_answers_are_compared_byte_for_byte(spoil, passes):
    report = beggar.check(
        lambda deck: spoil(uva.answer(read_deal(deck))), notation="uva", effort="quick", skip="rec*"
    )
    assert report.passed == passes


def test_a_pass_on_dashes_says_that_real_ranks_were_not_tried(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        source('deal.split("/")', 'deal.replace("10", "T").replace(" ", "").split("/")')
    )
    words = ["check", "--deal=J--/-J-", "--function", f"{tmp_path}/mine.py:play"]
    result = run(*words)
    assert (result.exit_code, "Real ranks were not tried" in result.stdout) == (0, True)
    assert run(*words, *result.stdout.rstrip(".\n").split()[-2:]).exit_code == 1
    assert beggar.check(lambda first, second: {"cards": 2}, deals="-/-").notes == []


def test_the_input_is_shown_as_the_program_got_it(run):
    smallest = beggar.check(lambda first, second: {"cards": 0}, deals="-/J-").smallest
    assert (smallest.deal, smallest.input) == ("-/J-", "['10'], ['J', '9']")
    wrong = [sys.executable, "-c", "print('{\"cards\": 0}')"]
    assert "The program got: 0-10\n" in run("check", "--deal=-/J-", "--notation=demands", *wrong).stdout
    assert "The program got: a=- J-\n" in run("check", "--deal=-/J-", *wrong, "a={1}", "{2}").stdout


def test_a_record_brings_its_own_rules_and_the_rerun_keeps_them(run):
    result = run("check", "--deal", "Zanotto 2017", "--json", sys.executable, "-c", "print('{\"cards\": 0}')")
    assert "--rules=camicia" in json.loads(result.stdout)["rerun"]


def test_a_word_is_quoted_for_cmd():
    words = [r"--function=C:\mine.py:play", r"(?P<cards>\d+) turns$", 'say "a|b"', "C:\\my files\\", ""]
    assert list(map(_quoted_for_cmd, words)) == [
        words[0],
        r'"(?P<cards>\d+) turns$"',
        '"say ""a|b"""',
        r'"C:\my files\\"',
        '""',
    ]


def test_the_committed_vectors_are_fresh_and_give_the_hands_after_each_trick(run):
    """`beggar vectors --effort quick --json --after-tricks -o docs/vectors.json` writes them again."""
    committed = (ROOT / "docs" / "vectors.json").read_text(encoding="utf-8")
    assert run("vectors", "--effort", "quick", "--json", "--after-tricks").stdout == committed
    vectors = json.loads(committed)
    for case in vectors["cases"]:
        assert len(case["after_tricks"]) == min(case["tricks"], vectors["most_tricks"])
        hands, leader = [deque(hand) for hand in case["input"].split("/")], 0
        for expected in case["after_tricks"]:
            pile, leader = plain.play_trick(hands, leader)
            hands[leader] += pile
            assert "/".join(map("".join, hands)) == expected


def test_the_number_of_tricks_in_vectors_can_be_chosen(run, run_json):
    (case,) = run_json("vectors", "--after-tricks", 1, "--deal=J--/-J-")["cases"]
    assert case["after_tricks"] == ["--J-/J-"]
    assert run("vectors", "--after-tricks").exit_code == 2
    assert run("vectors", "--json", "--after-tricks", "--rules", "slap", "--effort", "quick").exit_code == 2
