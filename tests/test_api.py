"""The package as a Python programmer meets it."""

import copy
import doctest
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import beggar
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Rules
from tests.test_manual import BLOCK, PAGES

LOOP = "J--/-J-"
JACKS_DEMAND_TWO = {"demands": {"J": 2, "Q": 2, "K": 3, "A": 4}}

TAKING_A_DEAL = {
    "play": lambda *given, **options: beggar.play(*given, **options),
    "play_many": lambda deal, *given, **options: beggar.play_many([deal], *given, **options)[0],
    "ancestors": lambda *given, **options: beggar.ancestors(*given, **options).outcome,
}


@pytest.mark.parametrize("function", TAKING_A_DEAL)
@pytest.mark.parametrize("deal", [LOOP, "Casella 2024", "--J-/J-@2", ("J--", "-J-"), [[1, 0, 0], [0, 1]]])
def test_every_function_takes_the_same_deals_rules_and_numbers(function, deal):
    assert TAKING_A_DEAL[function](deal, max_cards=1e6) == beggar.play(deal)
    assert TAKING_A_DEAL[function](deal, {"base": "jokers"}, max_cards=np.int16(999)) == beggar.play(deal)


def test_rules_may_be_a_mapping():
    assert (
        beggar.play("J/---", JACKS_DEMAND_TWO).cards
        == beggar.play("Q/---").cards
        != beggar.play("J/---").cards
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: beggar.play(None),
        lambda: beggar.play("23/32"),
        lambda: beggar.play("J--J--"),
        lambda: beggar.play([[10, 0], [0, 1]]),
        lambda: beggar.play(LOOP, 3),
        lambda: beggar.play(LOOP, {"colour": "red"}),
        lambda: beggar.play(LOOP, replace(CLASSIC, rules=Rules({**CLASSIC.rules.demands, 11: 300}))),
        lambda: beggar.play(LOOP, max_cards="many"),
        lambda: beggar.play(LOOP, max_cards=float("nan")),
        lambda: beggar.play(LOOP, players=3),
        lambda: beggar.play(LOOP, "hand-of-three", seed=None),
        lambda: beggar.play(LOOP, seed=3),
        lambda: beggar.play_many(None),
        lambda: beggar.trace("23/32"),
        lambda: beggar.deal(-1),
        lambda: beggar.deal(index=1e30),
        lambda: beggar.deal(players=7),
        lambda: beggar.referee("[" * 100_000),
        lambda: beggar.Player(first="half"),
    ],
)
def test_bad_input_is_refused_in_the_terms_of_python(call):
    with pytest.raises(beggar.InputError) as refusal:
        call()
    assert not re.search("--[a-z]{2}", str(refusal.value))


def test_a_rule_set_cannot_be_changed_but_can_be_copied():
    for change in (
        lambda: CLASSIC.rules.demands.__setitem__(14, 1),
        lambda: CLASSIC.rules.demands.update({14: 1}),
        lambda: beggar.load_rules(JACKS_DEMAND_TWO).rules.demands.clear(),
        lambda: beggar.RULE_SETS.pop("classic"),
    ):
        with pytest.raises(TypeError):
            change()
    assert {CLASSIC, copy.deepcopy(CLASSIC), pickle.loads(pickle.dumps(CLASSIC))} == {CLASSIC}


def test_a_trace_and_a_seeded_deal_are_those_of_the_command(run_json):
    deal = beggar.deal(7, index=np.int64(3), players=3)
    played = run_json("play", "--seed", 7, "--index", 3, "--players", 3, "--trace")
    assert (deal, [step.as_json() for step in beggar.trace(deal)]) == (played["deal"], played["trace"])


def test_results_go_into_pandas_and_back():
    frame = pd.DataFrame(beggar.play_many([LOOP, "-Q---/--K-"]).as_columns())
    assert frame[["status", "period_tricks", "winner"]].to_numpy().tolist() == [
        ["loop", 2, 0],
        ["finished", 0, 2],
    ]
    assert beggar.play_many(frame.deal)[0] == beggar.play(LOOP)


@pytest.mark.parametrize("name", beggar.__all__)
def test_every_public_name_is_there_and_is_described(name):
    assert name in dir(beggar)
    assert not getattr(beggar, name).__doc__.startswith(f"{name}(")


def test_the_version_and_search_are_there_after_a_plain_import():
    code = "import beggar; print(beggar.__version__, beggar.search.search.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        beggar.VERSION,
        "search",
    ]


@pytest.mark.thorough
def test_mypy_accepts_the_manual_and_refuses_a_misspelling(tmp_path):
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
        for _, title, block in blocks:
            if title.endswith(".py"):
                (tmp_path / title).write_text(block, encoding="utf-8")
        examples = doctest.DocTestParser().get_examples(
            "\n".join(block for kind, _, block in blocks if kind == "pycon")
        )
        source = "".join(example.source for example in examples)
        (tmp_path / f"page_{page.stem.replace('-', '_')}.py").write_text(source, encoding="utf-8")
    (tmp_path / "misspelt.py").write_text("import beggar\nbeggar.plya\n")
    (tmp_path / "mypy.ini").write_text("[mypy]\nignore_missing_imports = True\nfollow_imports = silent\n")
    command = [sys.executable, "-m", "mypy", "--no-error-summary", "."]
    complaints = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.splitlines()
    assert [Path(line.split(":")[0]).stem for line in complaints] == ["misspelt"], "\n".join(complaints)
