from dataclasses import replace
from functools import partial

import pytest

from beggar.notation import read_deal, read_position
from beggar_proofs.running.prover import prove_here
from beggar_proofs.statements.known_loops_never_end import never_ends, theorem_of_deal
from beggar_proofs.trusted.verdict import Theorem
from beggar_spec.game import play
from beggar_spec.outcome import Loop
from beggar_spec.rule_sets import CLASSIC, RULE_SETS
from beggar_spec.state import State
from tests.proofs.seeding import Z3_ALONE

HANDS = read_deal("J--/-J-")
LOOP = Loop(entry_cards=2, entry_tricks=1, period_cards=6, period_tricks=2)


def status(loop):
    cases = {"the deal": partial(never_ends, CLASSIC.rules, State(HANDS), loop)}
    return prove_here(Theorem("test", "", cases), Z3_ALONE).status


@pytest.mark.parametrize(
    ("deal", "name"),
    [("-J-/--J/----", "debt-passes"), ("J---/J-/---", "suck-the-well-dry"), ("/-J-/J--@3", "camicia")],
)
def test_a_loop_is_proved_under_any_rules_and_from_any_position(deal, name):
    verdict = prove_here(theorem_of_deal(RULE_SETS[name], read_position(deal), 1000), Z3_ALONE)
    assert verdict.status == "proved"
    assert "play-is-correct" in verdict.noted("theorem")


def test_the_true_figures_are_proved():
    assert play(CLASSIC.rules, HANDS).loop == LOOP
    assert status(LOOP) == "proved"


@pytest.mark.parametrize(
    "wrong",
    [
        {"period_cards": 12, "period_tricks": 4},
        {"period_cards": 3, "period_tricks": 1},
        {"entry_cards": 5, "entry_tricks": 2},
        {"entry_cards": 8, "entry_tricks": 3},
        {"entry_cards": 0, "entry_tricks": 0},
        {"entry_cards": 3},
        {"period_cards": 7},
        {"period_cards": 0, "period_tricks": 0},
    ],
    ids=str,
)
def test_any_other_entry_or_period_is_refuted(wrong):
    assert status(replace(LOOP, **wrong)) == "refuted"
