"""Nothing counts as proved but the statement's own formula, with `unsat` from every solver to every query."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from pkgutil import walk_packages

import pytest
import z3

from beggar_proofs import statements
from beggar_proofs.errors import OutOfTimeError
from beggar_proofs.lemmas.tools.concluding import conclude
from beggar_proofs.statements.vocabulary.cases import has_choices
from beggar_proofs.trusted import solvers
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, term
from beggar_proofs.trusted.verdict import Claim, Theorem, accept, is_proved
from tests.proofs.proving import assert_refused, assert_refuted, failure_of

x, y, z = z3.Ints("x y z")
hand = z3.Const("hand", SEQUENCE)
IS_LEGAL = define("is_legal", [x], all_of(x > 0, x < 0))
MODULES = [
    each.name for each in walk_packages(statements.__path__, "beggar_proofs.statements.") if not each.ispkg
]


def positive(least=1):
    return Claim([x >= least], x > 0, [(x, term(5))])


def accepting(proof, claim=positive):
    return lambda: accept(partial(claim), proof)


def test_a_theorem_is_proved_only_with_a_receipt_for_each_case():
    theorem = Theorem("name", "words", {least: partial(positive, least) for least in (1, 2)}, has_choices)
    receipts = [accept(case, conclude) for case in theorem.cases.values()]
    assert is_proved(theorem, receipts)
    assert not is_proved(theorem, [receipts[0], receipts[0], None])
    assert not is_proved(replace(theorem, cases={}), receipts)


@pytest.mark.parametrize(
    "proof",
    [
        lambda _: [],
        lambda claim: conclude(claim)[:1],
        lambda claim: conclude(claim)[1:],
        lambda claim: conclude(replace(claim, then=x > -1)),
        lambda claim: conclude(replace(claim, given=[x >= 2])),
        lambda claim: [claim.formula, claim.is_met],
    ],
    ids=[
        "nothing",
        "no example",
        "only the example",
        "a weaker claim",
        "a stronger premise",
        "bare formulas",
    ],
)
def test_no_other_conclusion_will_do(proof):
    assert_refused(accepting(proof))


@pytest.mark.parametrize(
    "premises", [[x > 0, x < 0], [IS_LEGAL(x)], [x > 5]], ids=["plainly", "in a definition", "not this"]
)
def test_a_premise_that_the_example_does_not_meet_proves_nothing(premises):
    claim = Claim(premises, x > 0, [(x, term(5))])
    assert_refuted(accepting(lambda claim: conclude(claim, IS_LEGAL.at(x)), lambda: claim), "the-example")


@pytest.mark.parametrize(
    "example", [[(x, x + 1)], [(IS_LEGAL(5), all_of())], [(term(1), term(2))], [(x + x, term(1))]], ids=str
)
def test_an_example_cannot_itself_be_a_contradiction(example):
    assert_refused(lambda: Claim([x > x], x > x, example).is_met, "an example gives plain values")


@pytest.mark.parametrize(("least", "is_true"), [(0, True), (1, False)])
def test_what_opaque_sequences_do_not_settle_is_asked_of_real_ones(least, is_true):
    assert (failure_of(lambda: prove("length", z3.Length(hand) >= least)) is None) == is_true


def test_running_out_of_effort_is_no_refutation():
    fermat = z3.Implies(z3.And(x > 0, y > 0, z > 0), x * x * x + y * y * y != z * z * z)
    assert type(failure_of(lambda: prove("hard", fermat, opaque=False, effort=1000))) is OutOfTimeError


@pytest.mark.parametrize("second_opinion", ["sat", "unknown"])
def test_cvc5_must_agree(monkeypatch, second_opinion):
    monkeypatch.setattr(solvers, "ask_cvc5", lambda *_: second_opinion)
    assert f"cvc5 answers {second_opinion}" in str(failure_of(accepting(conclude), solvers=("z3", "cvc5")))


def test_a_query_is_exported_with_the_status_expected_and_not_the_one_found(tmp_path):
    failure_of(lambda: prove("False claim", x != 3), export=tmp_path)
    assert "(set-info :status unsat)" in (tmp_path / "test.1.false-claim.smt2").read_text()


def test_two_queries_do_not_share_a_file(tmp_path):
    failure_of(lambda: [prove("true", x == x), prove("true", x == x)], export=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("module", MODULES)
def test_a_statement_shares_no_list_that_a_lemma_could_add_to(module):
    """After `requires = PREMISES` and `requires += [more]`, the theorem itself would assume more."""
    own = {name: value for name, value in vars(import_module(module)).items() if not name.startswith("__")}
    assert not [name for name, value in own.items() if isinstance(value, list | set)]
