from dataclasses import replace

import pytest

from beggar.errors import InputError
from beggar.game import play_game
from beggar.notation import read_position
from beggar.pictures import replay
from beggar_spec.rule_sets import CLASSIC
from tests.pictures import casella


def page_of(deal, rule_set=CLASSIC):
    game = play_game(rule_set, read_position(deal), 10**6, (), None, 0, keep_actions=True)
    return replay.replay_page(game)


def test_the_page_of_the_longest_game_is_small():
    assert len(page_of("Nessler 2022").encode()) < 300_000


def test_a_game_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(replay, "MAX_STEPS", 11)
    assert page_of("J--/-J-")  # 8 cards and 3 tricks
    monkeypatch.setattr(replay, "MAX_STEPS", 10)
    with pytest.raises(InputError, match=r"at most 10 steps.*max_cards"):
        page_of("J--/-J-")


def test_the_name_of_a_rule_set_stays_text():
    page = page_of("J--/-J-", replace(CLASSIC, name="<b>$mine"))
    assert "&lt;b&gt;$mine" in page
    assert "<b>" not in page


def test_the_picture_and_the_page_of_the_readme_are_current(run, tmp_path):
    run("play", "Casella 2024", "--html", tmp_path / "fresh.html")
    advice = "run python -m tests.pictures.casella"
    assert casella.PICTURE.read_text(encoding="utf-8") == casella.picture(), advice
    assert casella.PAGE.read_text(encoding="utf-8") == (tmp_path / "fresh.html").read_text(
        encoding="utf-8"
    ), advice
