"""Each stand-in for the engine's values must behave as the compiled thing or NumPy does, or else refuse."""

import ast
import inspect
import operator
from importlib import import_module
from itertools import product

import numpy as np
import pytest
import z3

from beggar.engine import crowds, memory
from beggar.engine.compiling import inlined, kernel
from beggar.engine.tricks import follower_table
from beggar.engine.vectors import WIDTH
from beggar_proofs.errors import UnsupportedError
from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.statements.crowd_lanes_refine_spec import record_only_what_play_returns
from beggar_proofs.statements.vocabulary.engines import stretch
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.executor import paths
from beggar_proofs.trusted.logic import all_of, equal
from beggar_proofs.trusted.stand_ins.compiled import NUMPY, lanes
from beggar_proofs.trusted.stand_ins.compiled.arrays import (
    Array,
    Columns,
    Followers,
    WholeVectors,
    no_rise_exceeds,
    written,
)
from beggar_proofs.trusted.stand_ins.compiled.lanes import (
    GROUP_LANE,
    LANE,
    STRIP_WIDTH,
    Aligned,
    Scattered,
    Strip,
    Vector,
)
from beggar_proofs.trusted.stand_ins.compiled.words import Word, counting
from beggar_proofs.trusted.stand_ins.values import term

UNSAFE = "unsafe"
THIS_CPU = STRIP_WIDTH == memory.LANES


def word(number):
    return Word(term(int(number)))


def like(plain, kind=Array):
    array = kind.named("array", plain.shape, plain.dtype.type)
    (_, array.term), *_ = array.beside(plain)
    return array


def result_of(function):
    """On stand-ins for known values, unless it breaks a requirement."""
    (path,) = paths(function)
    value = Evaluator(lambda _: None).value
    if not z3.is_true(value(all_of(*(event.formula for event in path.events)))):
        return UNSAFE
    return value(term(path.result)).as_long()


def may_give(function, expected, *known):
    """Whether it can give these numbers when so much is known, and whether it can give no others."""
    answers = []
    for is_expected in True, False:
        solver = z3.SimpleSolver()
        ways = [
            all_of(
                *(event.formula for event in path.events),
                equal(zip(map(term, path.result), map(int, expected), strict=True)) == is_expected,
            )
            for path in paths(function, known)
        ]
        answers.append(solver.check(*known, z3.Or(ways)) == z3.sat)
    return answers[0], not answers[1]


@inlined
def on_words(one, other, way):
    if way == 0:
        return one + other
    if way == 1:
        return one - other
    if way == 2:
        return one * other
    if way == 3:
        return one // 64 + other % 16
    return 1 << one if way == 4 else min(one, other)


@kernel
def on_real_words(one, other, way):
    return on_words(one, other, way)


@pytest.mark.parametrize("way", range(6))
def test_words_are_the_compiled_ones_or_are_unsafe(way):
    for one, other in product([0, 1, 5, 200, 1 << 32, (1 << 63) - 1], repeat=2):
        found = result_of(lambda: on_words(word(one), word(other), way))  # noqa: B023
        is_safe = one <= 5 if way == 4 else 0 <= on_words(one, other, way) < 1 << 63
        assert found == (on_real_words(one, other, way) if is_safe else UNSAFE)


def test_a_plain_range_is_the_real_one():
    assert [[*iter(counting(*bounds))] for bounds in [(3,), (0,), (3, 0, -1)]] == [[0, 1, 2], [], [3, 2, 1]]


@pytest.mark.parametrize("kind", [Array, Columns])
@pytest.mark.parametrize("item", [np.uint8, np.int64])
def test_arrays_are_read_and_written_as_in_numpy(kind, item):
    plain = np.arange(12, dtype=item).reshape(2, 3, 2)
    array = like(plain, kind)
    array[1, 2, 0] = plain[1, 2, 0] = 200
    for index in product(range(-1, 3), range(-1, 4), range(-1, 3)):
        is_inside = all(0 <= place < size for place, size in zip(index, plain.shape, strict=True))
        assert result_of(lambda: array[index]) == (plain[index] if is_inside else UNSAFE)  # noqa: B023
    assert (array.length, array[1].length) == (len(plain), len(plain[1]))


@pytest.mark.parametrize("number", [-1, 0, 255, 256])
def test_new_arrays_hold_only_what_fits(number):
    assert result_of(lambda: NUMPY.zeros((2, 3), np.uint32)[1, 2]) == np.zeros((2, 3))[1, 2]
    assert result_of(lambda: NUMPY.array([7, number], np.uint8)[1]) == (
        number if 0 <= number < 256 else UNSAFE
    )


def test_the_largest_difference_is_the_least_that_the_stand_in_allows():
    starts, end = np.array([0, 4, 11]), 20
    for count in 2, 3:
        array, real = like(starts[:count]), int(np.diff(starts[:count], append=end).max())
        (path,) = paths(lambda: NUMPY.diff(array, append=end).max())  # noqa: B023
        facts = [
            no_rise_exceeds.at(array.term, count, end, path.result.term, each).formula
            for each in range(count)
        ]
        solver = z3.SimpleSolver()
        solver.add(*facts, *(event.formula for event in path.events))
        assert (solver.check(path.result.term == real), solver.check(path.result.term < real)) == (
            z3.sat,
            z3.unsat,
        )


@kernel
def copy_a_vector(table, start, place):
    memory.rows(table[1][place:])[0] = memory.rows(table[0][start:])[0]


@pytest.mark.parametrize(("start", "place"), [(0, 0), (6, 1), (2, 6), (7, 0), (0, 7), (-1, 0)])
def test_whole_vectors_are_copied_as_in_compiled_code(start, place):
    plain = np.arange(2 * (WIDTH + 6), dtype=np.uint8).reshape(2, -1)
    table = like(plain)

    def copy():
        WholeVectors(table[1][word(place) :])[0] = WholeVectors(table[0][word(start) :])[0]
        return 0

    if not all(0 <= each <= 6 for each in (start, place)):
        assert result_of(copy) == UNSAFE
        return
    assert result_of(copy) == 0
    copy_a_vector(plain, start, place)
    row, solver = z3.simplify(table.term[1]), z3.SimpleSolver()
    solver.add(*(written.at(*row.children()[:4], count).formula for count in range(WIDTH + 1)))
    assert solver.check() == z3.sat
    for index, real in np.ndenumerate(plain):
        assert solver.model().eval(table.term[index[0]][index[1]]).as_long() == real


@pytest.mark.parametrize("start", [WIDTH, 2 * WIDTH, 2 * WIDTH + 1])
def test_a_slice_is_safe_only_if_it_starts_where_it_says(start):
    plain = np.zeros(2 * WIDTH, np.uint8)
    is_moved = len(plain) - len(plain[start:]) != start
    found = result_of(lambda: WholeVectors(like(plain)[word(start) :])[-2 if start > WIDTH else 0].start)
    assert (found == UNSAFE) == is_moved


def test_the_crowds_promise_nothing_of_a_budget_that_no_word_holds():
    given, solver = record_only_what_play_returns(3).given[0], z3.SimpleSolver()
    assert solver.check(given, BUDGET == (1 << 63) - 1) == z3.sat
    assert solver.check(given, BUDGET >= 1 << 63) == z3.unsat


def test_a_stretch_is_a_slice():
    plain = np.arange(10, 16, dtype=np.uint8)
    found = Evaluator(lambda _: None).value(stretch(like(plain).term, 2, 3))
    assert found.eq(z3.simplify(term((*plain[2:5].tolist(),))))


@pytest.mark.parametrize("every", [61, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_followers_are_the_real_table(direction, every):
    real = follower_table(direction)
    for index in [*np.ndindex(real.shape)][::every]:
        assert result_of(lambda: Followers(direction)[index]) == real[index]  # noqa: B023
    assert result_of(lambda: Followers(direction)[len(real), 0, 0]) == UNSAFE


@pytest.mark.parametrize("bits", [8, 16])
def test_vectors_wrap_as_bits_do(bits):
    """For all values, by the solver's own theory of bit vectors."""
    left, right = z3.BitVecs("left right", bits)
    one, other = (Vector(z3.BV2Int(each), 1 << bits, "lane") for each in (left, right))
    pairs = [
        (one + other, left + right),
        (one - other, left - right),
        (one.widened(), z3.ZeroExt(bits, left)),
    ]
    pairs += [(one * each, left * each) for each in (0, 4, 5)] + [
        (one // each, z3.UDiv(left, each)) for each in (4, 5)
    ]
    pairs += [(one & mask, left & mask) for mask in (0, 1, 127, 255)]
    claims = [mine.term == z3.BV2Int(real) for mine, real in pairs]
    unsigned = {"lt": z3.ULT, "le": z3.ULE, "gt": z3.UGT, "ge": z3.UGE, "eq": operator.eq, "ne": operator.ne}
    claims += [
        getattr(operator, name)(one, other).term == real(left, right) for name, real in unsigned.items()
    ]
    for claim in claims:
        solver = z3.SimpleSolver()
        solver.set("bv.solver", 2)
        assert solver.check(z3.Not(claim)) == z3.unsat


@inlined
def within_a_lane(rows, number):
    one, other = rows[0], rows[1]
    less, odd = one < other, (other & 1) == 1
    rows[2], rows[3], rows[4] = one + other, one - other, one * 5 + other // 4 - number
    rows[5] = (less & odd).choose(one, number)
    rows[6] = (~less | odd).choose(300, other)
    rows[7] = (one >= number).choose(one & 127, (one != other).choose(other, 3))


@kernel
def within_real_lanes(array, first, number):
    within_a_lane(memory.strip(array, first), number)


def holding(array, plain, lane):
    return [array.term[row] == int(plain[row, lane]) for row in range(len(plain))]


@pytest.mark.parametrize("item", [np.uint8, np.uint16])
def test_a_strip_changes_the_watched_lane_as_compiled_code_does(item):
    before = np.random.default_rng(1).integers(np.iinfo(item).max, size=(8, WIDTH), dtype=item, endpoint=True)
    for first, lane in product({0, WIDTH - memory.LANES}, (0, 15, 16, 33, 63)):
        after = before.copy()
        within_real_lanes(after, first, 70_000)

        def run():
            array = Aligned("rows", 8, np.iinfo(item).max + 1, "lane")
            within_a_lane(lanes.strip(array, first), word(70_000))  # noqa: B023
            return [array[row, lane] for row in range(8)]  # noqa: B023

        known = holding(Aligned("rows", 8, 0, "lane"), before, lane)
        assert may_give(run, after[:, lane], THIS_CPU, lane == LANE, *known) == (True, True)


def test_only_the_watched_lane_of_an_array_is_known():
    def run():
        array = lanes.aligned((2,))
        array[1, 5], array[1, 6] = 50, 60
        return [array[1, 5]]

    assert memory.aligned((2,)).shape == (2, WIDTH)
    assert may_give(run, [50], LANE == 5) == (True, True)
    assert may_give(run, [50], LANE == 6) == (True, False)


@kernel
def across_real_lanes(cards, first, group, column):
    rows = memory.strip(group, 0)
    moved, is_odd = memory.strip(cards[0], first)[1].from_lanes(rows[0]), (rows[1] & 1) == 1
    memory.scatter(is_odd, rows[2], (column,), (moved,))
    rows[0], rows[1] = moved, is_odd.ranks()
    return is_odd.count(), is_odd.width()


def test_what_crosses_lanes_is_known_only_if_it_comes_from_the_watched_one():
    random, first = np.random.default_rng(1), WIDTH - memory.LANES
    cards = random.integers(1, 256, (1, 2, WIDTH), np.uint8)
    before = np.array([*random.integers(256, size=(2, WIDTH)), random.permutation(WIDTH)], np.uint8)
    after, column = before.copy(), np.zeros(WIDTH, np.int64)
    counts = across_real_lanes(cards, first, after, column)
    columns = like(cards, Columns)
    for lane in range(0, memory.LANES, 5):

        def run():
            rows, output = lanes.strip(Aligned("group", 3, 256, "group lane"), 0), like(0 * column, Scattered)
            moved, is_odd = lanes.strip(columns[0], first)[1].from_lanes(rows[0]), (rows[1] & 1) == 1
            lanes.scatter(is_odd, rows[2], (output,), (moved,))
            return moved, output.term[rows[2].term], is_odd.ranks(), is_odd.count(), is_odd.width()

        real = after[0, lane], column[before[2, lane]], after[1, lane], *counts
        known = THIS_CPU, lane == GROUP_LANE, *holding(Aligned("group", 3, 256, "group lane"), before, lane)
        source = int(before[0, lane]) % memory.LANES
        assert may_give(run, real, *known, source == LANE) == (True, False)
        assert may_give(lambda: run()[:2], real[:2], *known, source == LANE) == (True, True)
        assert may_give(lambda: run()[:2], real[:2], *known, source ^ 1 == LANE) == (True, False)


def test_the_strips_are_those_of_each_cpu():
    found = [path.result for path in paths(lambda: (*iter(lanes.Strips()),))]
    assert sorted(found) == [(0,), (0, 16, 32, 48), (0, 32)]
    assert crowds.STRIPS in found


BYTE = Vector(z3.Int("byte"), 256, "lane")
IN_A_GROUP = Vector(z3.Int("other"), 256, "group lane")
OUTPUT = Scattered.named("output", [9], np.uint8)


@pytest.mark.parametrize(
    "use",
    [
        lambda: bool(BYTE),
        lambda: bool(BYTE == 0),
        lambda: BYTE & 5,
        lambda: BYTE * BYTE,
        lambda: BYTE // 0,
        lambda: BYTE + BYTE.widened(),
        lambda: BYTE + IN_A_GROUP,
        lambda: (BYTE == 0) & (IN_A_GROUP == 0),
        lambda: Strip(lanes.aligned((1,))).__setitem__(0, IN_A_GROUP),
        lambda: lanes.aligned((1,), np.uint64),
        lambda: lanes.scatter(BYTE == 0, BYTE, [OUTPUT], [BYTE]),
        lambda: lanes.scatter(IN_A_GROUP == 0, IN_A_GROUP, [OUTPUT], [IN_A_GROUP.widened()]),
        lambda: lanes.scatter(IN_A_GROUP == 0, IN_A_GROUP, [NUMPY.zeros(9, np.uint8)], [IN_A_GROUP]),
        lambda: OUTPUT[0],
        lambda: NUMPY.zeros(9, np.uint8)[1:5],
        lambda: NUMPY.zeros(9, np.int64)[1:],
        lambda: iter(counting(Word(z3.Int("stop")))),
    ],
)
def test_a_stand_in_refuses_what_it_cannot_translate(use):
    with pytest.raises(UnsupportedError):
        paths(use)


@pytest.mark.parametrize("module", ["turn", "packing", "lanes", "crowd_step", "crowds"])
def test_no_proved_function_names_this_cpus_width(module):
    """A proof would take it for a plain number, and so hold for this CPU alone."""
    tree = ast.parse(inspect.getsource(import_module(f"beggar.engine.{module}")))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    assert "LANES" not in {getattr(node, "id", "") for each in functions for node in ast.walk(each)}
