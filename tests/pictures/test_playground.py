"""The playground's Python, without a browser."""

import subprocess
import sys
from pathlib import Path

import pytest

import beggar
import beggar_spec
from beggar.notation import deck_difference, read_deal
from beggar.pictures import playground
from beggar.pictures.playground import NEEDS_ENGINE, replies
from beggar_spec.rule_sets import RULE_SETS


def answer(**form):
    return {key: text for reply in replies(**form) for key, text in reply.items()}


@pytest.mark.parametrize(
    ("form", "options"),
    [
        ({"deal": "10H JS / 2C"}, []),
        ({"deal": "Casella 2024"}, []),
        ({"deal": "23/32", "notation": "demands"}, ["--notation", "demands"]),
        ({"deal": "J----J", "split": "halves"}, ["--halve"]),
        ({"deal": "7 K 2 J 4 Q 9", "split": "3"}, ["--deal-out", "--players", "3"]),
        ({"deal": "52K8/53Q8", "rules": "ratscrew"}, ["--rules", "ratscrew"]),
    ],
)
def test_it_gives_the_outcome_and_the_page_of_the_command(run, tmp_path, form, options):
    printed = run("play", form["deal"], *options, "--html", tmp_path / "game.html").stdout
    given = answer(**form)
    assert given["outcome"] in printed.splitlines()
    assert given["page"] == (tmp_path / "game.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "deal", ["J-X/--", "23/32", "J--", "<b>", "-" * 10_000 + "/J"], ids=lambda deal: deal[:9]
)
def test_a_bad_deal_gets_the_message_of_the_command(run, deal):
    (error,) = answer(deal=deal).values()
    assert error in run("play", deal).stderr


@pytest.mark.parametrize("field", ["rules", "split", "notation"])
@pytest.mark.parametrize("text", ["../mine.toml", "7", "²", "\0"])
def test_any_other_field_of_a_bad_address_gets_a_message(field, text):
    assert list(answer(deal="J--/-J-", **{field: text})) == ["error"]


@pytest.mark.parametrize("rule_set", RULE_SETS.values(), ids=RULE_SETS)
def test_a_shuffle_deals_the_whole_deck_afresh(rule_set):
    first, second = (next(replies(rules=rule_set.name, shuffle="5"))["dealt"] for _ in range(2))
    hands = read_deal(first, rule_set)
    assert (len(hands), deck_difference(hands, rule_set)) == (5, None)
    assert first != second


def test_a_reading_that_may_surprise_is_noted():
    assert "cut in half" in answer(deal=4 * "23456789TJQKA")["note"]
    assert "Twos and threes" in answer(deal="2 3 J / 4 K", rules="camicia")["note"]


def test_a_game_too_long_to_replay_still_has_its_outcome(monkeypatch):
    monkeypatch.setattr(playground, "MAX_STEPS", 10)
    assert answer(deal="J--/-J-")["error"].startswith("The game never ends")
    assert "unfinished" in answer(deal="J23/4J5", rules="slap")["outcome"]


def test_it_needs_only_the_standard_library_and_refuses_what_needs_more():
    folders = [str(Path(package.__file__).parents[1]) for package in (beggar, beggar_spec)]
    code = f"""
import sys
sys.path += {folders!r}
from beggar.pictures.playground import replies
for form in ["J--/-J-"], ["5K/5Q", "slap"], ["-" * 5000 + "/" + "-" * 5000]:
    print(list(replies(*form))[-1].get("error"))
"""
    printed = subprocess.check_output([sys.executable, "-S", "-c", code], text=True)
    assert printed.splitlines() == ["None", "None", NEEDS_ENGINE]
