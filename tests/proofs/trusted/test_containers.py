"""The functions that the proofs define, and the stand-ins for containers, mean what Python's own do."""

from functools import cache, partial

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.explaining.models import concrete
from beggar_proofs.lemmas.game.sequences import laws_in
from beggar_proofs.pruning import Outlines
from beggar_proofs.statements.vocabulary.states import (
    CARD,
    RULES,
    all_have_demands,
    copies,
    demand,
    demands,
    has_demand,
)
from beggar_proofs.trusted.executor import paths
from beggar_proofs.trusted.stand_ins.containers import Deck, Dictionary, Members
from beggar_proofs.trusted.stand_ins.python import PYTHON, STOP, Dictionaries, History
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import Int, Seq, sequence, term
from tests.proofs.witnesses import outcome

hand, pile = sequence("hand"), sequence("pile")
MADE = [term(each) for each in (hand[2:], hand[:-2], hand[1:-1] + pile + (1, 2), (0,) + pile[1:] + ())]
stacks = st.lists(st.integers(0, 3), max_size=4).map(tuple)


def evaluate(formula, meanings):
    """Its value, innermost first, when each uninterpreted symbol is the Python function given for it."""
    arguments = [evaluate(child, meanings) for child in formula.children()]
    if formula.decl().kind() == z3.Z3_OP_UNINTERPRETED:
        values = [plain(argument) for argument in arguments]
        return term(meanings[formula.decl().name()](*values))
    return z3.simplify(formula.update(*arguments)) if arguments else formula


def plain(value):
    if z3.is_seq(value):
        return tuple(
            plain(z3.simplify(value[index])) for index in range(plain(z3.simplify(z3.Length(value))))
        )
    # The top card of an empty hand may be anything.
    return value.as_long() if z3.is_int_value(value) else 0


@settings(max_examples=6, deadline=None)
@given(stacks, stacks, st.integers(0, 3))
def test_the_laws_of_hands_are_true_of_pythons_own(a_hand, a_pile, card):
    meanings = {
        "hand": lambda: a_hand,
        "pile": lambda: a_pile,
        CARD.decl().name(): lambda: card,
        repr(copies): lambda cards, counted: cards.count(counted),
        demand.name(): lambda each: each // 2,
        repr(demands): lambda cards: tuple(each // 2 for each in cards),
        has_demand.name(): lambda each: z3.BoolVal(each < 3),
        repr(all_have_demands): lambda cards: z3.BoolVal(3 not in cards),
    }
    assert z3.is_true(evaluate(laws_of_hands(), meanings))


@cache
def laws_of_hands():
    return z3.And(
        *(fact.formula for fold in (copies, demands, all_have_demands) for fact in laws_in(fold, *MADE))
    )


keys = st.tuples(st.sampled_from([(), (0,), (0, 1)]), st.integers(0, 1))
KEY = (sequence("key"), 0)


def result_on_stand_ins(run):
    """Of the one path that plain inputs can take. The solver picks what the run chooses freely."""
    results = []
    for path in paths(run):
        solver = z3.SimpleSolver()
        if solver.check(*(event.formula for event in path.events)) == z3.sat:
            results.append(concrete(solver.model(), path.result))
    (result,) = results
    return result


@settings(max_examples=25)
@given(
    st.frozensets(keys), st.lists(st.tuples(st.sampled_from(["keep", "set", "pop", "ask"]), keys), max_size=5)
)
def test_a_dictionary_and_a_set_are_pythons(members, actions):
    def use(table, chosen):
        told = []
        for number, (action, key) in enumerate(actions):
            if action == "set":
                table[key] = number, -number
            told.append((key in chosen, key in table, bool(table)))
            if action == "keep":
                told.append(table.setdefault(key, (number, 0)))
            elif action == "pop" and key in table:
                told.append(table.pop(key))
        return told

    ((_, symbolic),) = matched(Members(KEY), members)
    chosen, dictionaries = Members(KEY, symbolic), Dictionaries(KEY, (0, 0))
    assert result_on_stand_ins(lambda: use(dictionaries(), chosen)) == use({}, members)
    filled_in = result_on_stand_ins(lambda: use(dictionaries.fromkeys(chosen, (7, 8)), chosen))
    assert filled_in == use(dict.fromkeys(members, (7, 8)), members)


def test_popping_items_gives_each_once_and_then_raises():
    real = {((0,), 1): (1, 2), ((), 0): (3, 4)}

    def drain():
        table = Dictionary(KEY, (0, 0))
        for key, value in real.items():
            table[key] = value
        return [table.popitem(), table.popitem(), type(outcome(table.popitem))]

    *items, error = result_on_stand_ins(drain)
    assert (dict(items), error) == (real, KeyError)


@pytest.mark.parametrize(("start", "stop"), [(0, 0), (0, 3), (2, 5), (4, 1), (-2, 1)])
def test_a_range_and_a_length_are_pythons(start, stop):
    def items_of(items):
        taken, found = History(Int(term(0))), []
        while (item := items.following(taken)) is not STOP:
            taken, found = taken.plus(item), [*found, item]
        return found

    symbolic = PYTHON.stand_ins[range](start, Int(term(stop)))
    assert result_on_stand_ins(partial(items_of, symbolic)) == list(range(start, stop))
    assert result_on_stand_ins(lambda: PYTHON.stand_ins[len](Seq(term((*range(start, stop),))))) == len(
        range(start, stop)
    )


@given(stacks)
@settings(max_examples=10)
def test_a_hand_is_looked_up_as_in_python(cards):
    table, stand_ins = {card: card // 2 for card in range(4)}, PYTHON.stand_ins
    looked_up = stand_ins[tuple](stand_ins[map](RULES.demands.__getitem__, Seq(term(cards))))
    value = Evaluator(dict(matched(RULES.demands, table)).get).value(looked_up.term)
    assert plain(value) == tuple(map(table.__getitem__, cards))


@given(st.integers(0, 9), st.integers(1, 9), st.integers(0, 9), st.integers(1, 9))
def test_a_deck_is_cut_as_a_tuple_is(start, stride, next_start, next_stride):
    deck = Deck()[start::stride][next_start::next_stride]
    assert range(500)[deck.start :: deck.stride] == range(500)[start::stride][next_start::next_stride]


@pytest.mark.parametrize("made", MADE, ids=range(len(MADE)))
def test_an_outline_has_the_true_length(made):
    outline = Outlines()
    lengths_match = [outline(z3.Length(term(each))) == z3.Length(term(each)) for each in (hand, pile)]
    assert z3.Solver().check(*lengths_match, outline(z3.Length(made)) != z3.Length(made)) == z3.unsat
