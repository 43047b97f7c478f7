"""A failure says what is wrong and where, and tells a false claim from a missing hint."""

import re
from dataclasses import replace

import pytest
import z3

from beggar_proofs.lemmas.game.step_follows_the_rules import is_over_summary
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.values import SEQUENCE
from tests.proofs.proving import failure_of
from tests.proofs.seeding import prove_with_bug

number = z3.Int("number")
hand = z3.Const("hand", SEQUENCE)
TWICE = define("twice", [number], 2 * number)


def test_a_false_claim_is_shown_small_and_confirmed():
    told = str(failure_of(lambda: prove("short", z3.Length(hand) < 2)))
    assert re.fullmatch(
        r"The step short has a counterexample.\nIt has hand=\(-?\d+, -?\d+\).\nPlain Python confirms it.",
        told,
    )


def test_a_false_claim_about_a_definition_is_confirmed():
    told = str(failure_of(lambda: prove("odd", TWICE(number) != 6, by=[TWICE.at(number)])))
    assert told.splitlines()[1:] == ["It has number=3.", "Plain Python confirms it."]


def test_a_true_claim_without_its_hint_is_not_confirmed():
    told = str(failure_of(lambda: prove("even", TWICE(number) == number + number)))
    assert "It has number=" in told
    assert told.endswith("so a hint may be missing.")


def test_right_code_without_its_hint_is_not_confirmed():
    unaided = replace(is_over_summary(2), plan=Plan(), home=None)
    told = str(failure_of(lambda: unaided.fact))
    assert ">>> is_over(State(" in told
    assert "A hint may be missing" in told


@pytest.mark.parametrize(
    ("theorem", "module", "old", "new", "said"),
    [
        ("step-follows-the-rules", "step", "] + state.pile", "] + state.pile[::-1]", "cannot be cut"),
        (
            "step-follows-the-rules",
            "step",
            "state.owed - 1, creditor)\n\n    # The",
            "7 // state.owed, creditor)\n\n    # The",
            "lack this",
        ),
        (
            "step-follows-the-rules",
            "step",
            "if demand > 0:",
            "if demand > 0 and pile[len(pile) - 1]:",
            "used as an index",
        ),
        (
            "play-is-correct",
            "game",
            "    seen: dict[tuple[Hands, Seat], tuple[int, int]] = {}\n",
            "    met = {}\n",
            "`seen`",
        ),
    ],
    ids=["a reversed slice", "a division", "a length as an index", "a renamed variable"],
)
@pytest.mark.thorough
def test_what_a_proof_cannot_follow_gives_one_line_that_names_the_place(theorem, module, old, new, said):
    part = "every rule, 2" if module == "step" else "position, 2"
    verdict = prove_with_bug(theorem, f"beggar_spec.{module}", old, new, part)
    assert verdict.status == "unknown"
    assert re.fullmatch(rf"[^\n]*beggar_spec\.{module}, line \d+[^\n]*", verdict.failure)
    assert said in verdict.failure
