"""The kernel gives what follows, and refuses each way of getting what does not."""

import doctest
from dataclasses import replace

import pytest
import z3

from beggar_proofs.bookkeeping import Settings
from beggar_proofs.errors import UnsupportedError
from beggar_proofs.lemmas.tools.sharing import attempt, lemma
from beggar_proofs.running.workers import workers
from beggar_proofs.trusted import kernel
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, define_recursively, for_all, induct, prove
from beggar_proofs.trusted.logic import constant, substitute
from beggar_proofs.trusted.solvers import OpenQueryError
from beggar_proofs.trusted.transport import restated
from tests.proofs.proving import assert_refuted

n, m, x = z3.Ints("n m x")
open_function = z3.Function("open", z3.IntSort(), z3.IntSort())
FALSE = z3.BoolVal(False)

DOUBLE = define_recursively("double", [n], z3.IntSort(), lambda f: z3.If(n > 0, f(n - 1) + 2, 0), measure=n)


def doubling(claim=None, measure=n, hypothesis=n - 1):
    claim = DOUBLE(n) == 2 * n if claim is None else claim
    return induct("doubles", claim, [n >= 0], [DOUBLE.at(n)], measure=measure, hypotheses=[{n: hypothesis}])


def test_induction_proves_what_the_solvers_alone_cannot_and_the_fact_can_be_used():
    with pytest.raises(OpenQueryError):
        prove("doubles", DOUBLE(n) == 2 * n, [n >= 0], [DOUBLE.at(n)])
    prove("a million", DOUBLE(10**6) == 2 * 10**6, by=[doubling().where({n: 10**6})])


@pytest.mark.parametrize(
    "wrong",
    [
        {"claim": DOUBLE(n) == 2 * n + 1},
        {"claim": DOUBLE(n) < 10**6},
        {"claim": FALSE, "hypothesis": n},
        {"claim": FALSE, "hypothesis": n + 1},
        {"claim": FALSE, "hypothesis": n + 1, "measure": -n},
    ],
    ids=["no base", "no step", "circular", "upwards", "bottomless"],
)
def test_a_bad_induction_is_refused(wrong):
    with pytest.raises(OpenQueryError):
        doubling(**wrong)


def test_a_measure_that_can_fall_for_ever_above_zero_is_refused():
    real = z3.Real("real")
    with pytest.raises(UnsupportedError):
        induct("halving", real <= 0, measure=real, hypotheses=[{real: real / 2}])


@pytest.mark.parametrize("body", [lambda f: f(n) + 1, lambda f: f(n + 1) + f(n - 1) + 1 + f(n)])
def test_a_recursion_that_does_not_end_contradicts_nothing(body):
    endless = define_recursively("endless", [n], z3.IntSort(), body, measure=n)
    with pytest.raises(OpenQueryError):
        prove("false", FALSE, by=[endless.at(each) for each in range(-2, 3)])


def test_premises_that_can_be_read_only_once_stay_in_the_fact():
    by_induction = induct("zero", n == 0, iter([n == 0]), measure=n, hypotheses=[{n: n - 1}])
    for fact in (prove("zero", n == 0, iter([n == 0])), by_induction):
        assert fact.formula.eq(z3.Implies(n == 0, n == 0))


def test_a_name_defined_twice_is_two_functions():
    one, two = define("f", [n], n + 1), define("f", [n], n + 2)
    with pytest.raises(OpenQueryError):
        prove("false", FALSE, by=[one.at(0), two.at(0)])


@pytest.mark.parametrize("parameters", [[n, n], [n + 1], [z3.IntVal(1)]], ids=str)
def test_parameters_are_distinct_variables(parameters):
    with pytest.raises(UnsupportedError):
        define("f", parameters, n)


def test_a_definition_follows_each_variable_that_it_mentions():
    shifted = define("shifted", [n], n + m)
    both = [shifted.at(0).where({m: 1}), shifted.at(0).where({m: 2})]
    assert prove("each", substitute(shifted(0), {m: 2}) == 2, by=both)
    assert_refuted(lambda: prove("false", FALSE, by=both))
    half = for_all("no_half", [], [x], 2 * x != m)
    assert_refuted(lambda: prove("false", FALSE, by=[half.at(1).where({m: 2}), half.at(2).where({m: 4})]))


@pytest.mark.parametrize(
    "name",
    [define("three", [], z3.IntVal(3))(), constant("width", z3.IntSort()), open_function(n), n + 1],
    ids=str,
)
def test_only_a_variable_can_be_replaced(name):
    with pytest.raises(UnsupportedError):
        prove("itself", name == name).where({name: 4})


@pytest.mark.parametrize(
    ("claim", "tactics"),
    [(n < 1000, "add-bounds smt"), (n * n < 10**9, "nla2bv smt")],
    ids=["bounds", "bits"],
)
def test_no_option_makes_a_false_claim_pass(claim, tactics):
    with pytest.raises(OpenQueryError):
        prove("small", claim, z3_options={"tactics": tactics})


def test_the_examples_in_the_kernel_run():
    failed, tried = doctest.testmod(kernel)
    assert tried > 0 == failed


def test_a_counterexample_is_one_only_if_there_is_one():
    half = for_all("no_half", [n], [x], 2 * x != n)
    prove("of ten", half.counterexample(10)[0] == 5, by=[half.at(10, 5)])
    with pytest.raises(OpenQueryError):
        prove("false", FALSE, by=[half.at(7, 3), half.at(7, *half.counterexample(7))])


def test_a_claim_for_all_gives_each_case_and_one_case_does_not_give_it():
    bounded = for_all("bounded", [n], [x], open_function(x) <= n)
    prove("a case", open_function(3) <= 5, [bounded(5)], [bounded.at(5, 3)])
    prove("weaker", bounded(6), [bounded(5)], [bounded.at(5, *bounded.counterexample(6))])
    with pytest.raises(OpenQueryError):
        prove("all", bounded(5), [open_function(3) <= 5], [bounded.at(5, 3)])


def test_a_fact_cannot_be_made_changed_or_imitated():
    fact = prove("true", n == n)
    for forgery in (
        lambda: Fact(FALSE, frozenset()),
        lambda: setattr(fact, "formula", FALSE),
        lambda: prove("false", FALSE, by=[FALSE]),
        lambda: prove("false", FALSE, by=[replace(DOUBLE, fact=FALSE)]),
    ):
        with pytest.raises(UnsupportedError):
            forgery()
    with pytest.raises(TypeError):
        prove("false", FALSE, expected="sat")


@lemma
def shared_fact():
    return doubling().where({n: -3})


def use_it(settings):
    fact, error, notes = attempt("test", settings, shared_fact)
    return error, len(notes), bool(restated(fact, doubling().where({n: -3}).formula))


def test_a_fact_is_restated_only_as_itself():
    with pytest.raises(UnsupportedError):
        restated(prove("true", n > n - 1), n > n + -1 * -1)


def test_a_lemma_is_proved_once_among_processes(tmp_path):
    settings = Settings(export=tmp_path, ledger=tmp_path)
    assert use_it(settings) == (None, 1, True)
    (exported,) = tmp_path.glob("*.smt2")
    exported.unlink()
    with workers(1) as pool:
        assert pool.submit(use_it, settings).result() == (None, 1, True)
    assert not exported.exists()
