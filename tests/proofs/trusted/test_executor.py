import pytest
import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.statements.vocabulary.cases import DIRECTIONS
from beggar_proofs.statements.vocabulary.states import any_state, well_formed
from beggar_proofs.statements.vocabulary.tables import any_rules
from beggar_proofs.trusted.executor import holds, paths, require
from beggar_proofs.trusted.stand_ins.values import integer, term
from beggar_spec.game import PLAYERS, opening
from beggar_spec.step import is_over, step
from tests.proofs.witnesses import assert_paths_agree

number = integer("number")


def sign():
    return 1 if number > 0 else -1 if number < 0 else 0


def is_valid(formula):
    return z3.Solver().check(z3.Not(formula)) == z3.unsat


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize(
    "players", [2, 3, *(pytest.param(each, marks=pytest.mark.thorough) for each in (4, 5, 6))]
)
def test_each_path_of_a_step_has_a_witness_on_which_python_agrees(players, direction):
    rules, state = any_rules(DIRECTIONS[direction]), any_state(players)
    found = paths(lambda: step(rules, state._replace(turn=range(players)[state.turn])), [well_formed(state)])
    assert_paths_agree(found, step, (rules, state), [well_formed(state)])


@pytest.mark.parametrize("players", PLAYERS)
def test_each_path_of_the_opening_and_the_ending_has_a_witness_on_which_python_agrees(players):
    state = any_state(players)
    assert_paths_agree(paths(lambda: opening(state.hands)), opening, (state.hands,))
    assume = [well_formed(state)]
    assert_paths_agree(paths(lambda: is_over(state), assume), is_over, (state,), assume)


def test_the_witness_check_notices_a_disagreement():
    with pytest.raises(AssertionError):
        assert_paths_agree(paths(lambda: number + 1), lambda value: value + 2, (number,))


def test_every_branch_is_found_once():
    assert sorted(path.result for path in paths(sign)) == [-1, 0, 1]


def test_a_branch_that_the_assumptions_rule_out_is_not_run():
    assert sorted(path.result for path in paths(sign, [term(number) >= 0])) == [0, 1]


def test_a_claim_does_not_hold_where_a_path_is_missing():
    assert is_valid(holds(paths(sign), lambda _: True))
    assert not is_valid(holds(paths(sign, [term(number) >= 0]), lambda _: True))


def test_a_claim_does_not_hold_where_the_function_raises():
    assert not is_valid(holds(paths(lambda: 1 // sign()), lambda _: True))


def test_a_claim_does_not_hold_where_a_requirement_fails():
    found = paths(lambda: require(term(number) > 0, "a sign"))
    assert is_valid(holds(found, lambda _: True) == (term(number) > 0))


def test_nothing_is_decided_outside_a_run():
    with pytest.raises(UnsupportedError):
        sign()


def test_a_value_cannot_be_tested_through_its_text():
    with pytest.raises(UnsupportedError):
        paths(lambda: f"{number}" == "40")
