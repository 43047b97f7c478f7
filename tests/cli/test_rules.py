import json
from dataclasses import replace

import pytest

from beggar.rule_sets import load_rules
from beggar.rule_sets.explaining import PATTERN_WORDS
from beggar_spec.choices.patterns import PATTERNS
from beggar_spec.rule_sets import RULE_SETS


def test_all_ten_are_listed(run, run_json):
    assert [each["name"] for each in run_json("rules")] == list(RULE_SETS)
    assert [line.split()[0] for line in run("rules").stdout.splitlines()[:10]] == list(RULE_SETS)


def test_no_two_explanations_are_alike(run):
    assert len({run("rules", name).stdout.split("\n", 1)[1] for name in RULE_SETS}) == 10


def test_every_pattern_can_be_explained():
    assert PATTERN_WORDS.keys() == PATTERNS.keys()


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_printed_file_gives_the_same_rule_set(run, tmp_path, name):
    file = tmp_path / "copy.toml"
    file.write_text(run("rules", name, "--toml").stdout)
    copy, original = load_rules(file), RULE_SETS[name]
    assert (copy.name, copy.rules, copy.choices) == (name, original.rules, original.choices)
    assert sorted(copy.deck) == sorted(original.deck)


@pytest.mark.parametrize(("file", "name"), [("house.toml", "house"), ("classic.toml", "custom-classic")])
def test_an_edited_copy_loses_the_built_in_name(run, tmp_path, file, name):
    text = run("rules", "classic", "--toml").stdout.replace("debt_passes = false", "debt_passes = true")
    (tmp_path / file).write_text(text)
    edited = load_rules(tmp_path / file)
    assert (edited.name, edited.summary, edited.rules.debt_passes) == (name, "A variant of classic", True)
    rows = "deal,rules\nQ/-/J,classic\nQ/-/J,\n"
    answers = run("batch", "-", "--rules", tmp_path / file, stdin=rows).stdout.splitlines()
    assert [json.loads(answer)["cards"] for answer in answers] == [5, 3]


def test_a_changed_rule_set_loses_the_built_in_name():
    assert load_rules(replace(RULE_SETS["debt-passes"], name="Classic")).name == "custom"
    assert load_rules({"name": "slap"}).name == "custom"


def test_camicia_is_explained_in_its_own_cards(run):
    words = " ".join(run("rules", "camicia").stdout.split())
    assert "1 card for an ace (written J), 2 cards for a two (written Q)" in words
    assert "demands = {A = 1, 2 = 2, 3 = 3, J = 0, Q = 0, K = 0}" in words


@pytest.mark.parametrize(
    "arguments", [["snap"], ["missing.toml"], ["--toml", "--json"], ["slap", "--rules", "speed"]]
)
def test_bad_usage(run, arguments):
    assert run("rules", *arguments).exit_code == 2
