"""Each vector operation, as compiled for this CPU, against NumPy. The proofs take these on trust."""

import numpy as np
import pytest

from beggar.engine.compiling import inlined, kernel
from beggar.engine.memory import LANES, rows, scatter, strip
from beggar.engine.vectors import WIDTH

RANDOM = np.random.default_rng(1)


class Plain(np.ndarray):
    """The protocol of `beggar.engine.vectors`, in NumPy's own operations."""

    def choose(self, if_true, if_false):
        return np.where(self, if_true, if_false).view(Plain)

    def widened(self):
        return self.astype(f"u{2 * self.itemsize}")

    def narrowed(self):
        return self.astype(f"u{self.itemsize // 2}")


@inlined
def operations(left, right, number, out):
    """`number` is known only when this runs. LLVM compiles a constant in other ways."""
    less, odd, zero = left < right, (right & 1) == 1, left & 0
    out[0], out[1], out[2] = left + right, left - right, left * right
    out[3], out[4], out[5] = left & right, left | right, left ^ right
    out[6], out[7] = less.choose(left, right), (left <= right).choose(zero + 1, 0)
    out[8], out[9] = (left > right).choose(7, left), (left >= right).choose(right, 9)
    out[10], out[11] = (left == right).choose(zero + 1, 2), (left != right).choose(zero + 1, 2)
    out[12], out[13] = (less & odd).choose(left, right), (less | odd).choose(left, right)
    out[14] = (~less).choose(left, right)
    out[15], out[16], out[17] = left + number, left - number, left * number
    out[18], out[19] = (left < number).choose(left, right), (left == number).choose(number, right)
    out[20], out[21], out[22], out[23] = left * 4, left * 5, left // 4, left // 5
    out[24], out[25] = left << (number & 7), left >> (number & 7)
    out[26], out[27], out[28] = left << 3, left >> 2, left // (number | 1)
    out[29] = ((left.widened() * right.widened()) >> 8).narrowed()
    out[30] = less.choose(left.widened() + 200, right.widened()).narrowed()


OPERATIONS = 31


@kernel
def on_rows(left, right, number, out):
    for row in range(len(left)):
        operations(rows(left)[row], rows(right)[row], number, rows(out[row]))


@kernel
def on_strips(left, right, number, out):
    for row in range(len(left)):
        for lane in range(0, WIDTH, LANES):
            operations(strip(left, lane)[row], strip(right, lane)[row], number, strip(out[row], lane))


def pairs(dtype):
    """Every pair of bytes. Wider numbers have every value on the left, against a shuffle of them."""
    numbers = np.arange(1 << 16)
    left, right = divmod(numbers, 256) if dtype == np.uint8 else (numbers, RANDOM.permutation(numbers))
    return left.astype(dtype).reshape(-1, WIDTH), right.astype(dtype).reshape(-1, WIDTH)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("compiled", [on_rows, on_strips], ids=["rows", "strips"])
def test_operations_within_a_lane(compiled, dtype):
    left, right = pairs(dtype)
    for number in *range(8), 63, 127, 128, 255:
        found, expected = np.empty((len(left), OPERATIONS, WIDTH), dtype), [None] * OPERATIONS
        compiled(left, right, number, found)
        operations(left.view(Plain), right.view(Plain), number, expected)
        for operation in range(OPERATIONS):
            assert np.array_equal(found[:, operation], expected[operation]), (operation, number)


@kernel
def add_read_only_rows(numbers, total):
    for row in range(len(numbers)):
        rows(total)[0] = rows(total)[0] + rows(numbers)[row]


def test_read_only_rows_are_read_as_others_are():
    numbers, total = pairs(np.uint16)[1], np.zeros(WIDTH, np.uint16)
    numbers.flags.writeable = False
    add_read_only_rows(numbers, total)
    assert np.array_equal(total, numbers.sum(axis=0, dtype=np.uint16))


@kernel
def across_lanes(truths, values, sources, out, numbers):
    for row in range(len(truths)):
        mask = strip(truths, 0)[row] != 0
        strip(out[row], 0)[0] = mask.ranks()
        strip(out[row], 0)[1] = strip(values, 0)[row].from_lanes(strip(sources, 0)[row])
        strip(out[row], 0)[2] = mask.choose(200, mask.width())
        numbers[0, row], numbers[1, row] = mask.count(), mask.bits()
        numbers[2, row] = (rows(truths)[row] != 0).bits()


def masks():
    """No lane, every lane, each alone, each but one, and others of every density."""
    alone = np.eye(WIDTH, dtype=bool)
    others = RANDOM.random((512, WIDTH)) < np.linspace(0, 1, 512)[:, None]
    return np.concatenate([alone, ~alone, others]).astype(np.uint8)


def test_operations_across_lanes():
    truths = masks()
    values = RANDOM.permuted(np.tile(np.arange(256, dtype=np.uint8), (len(truths), 1)), axis=1)[
        :, :WIDTH
    ].copy()
    # Every lane names every byte.
    sources = np.add.outer(np.arange(len(truths)), RANDOM.permutation(WIDTH)).astype(np.uint8)
    out, numbers = np.zeros((len(truths), 3, WIDTH), np.uint8), np.zeros((3, len(truths)), np.int64)
    across_lanes(truths, values, sources, out, numbers)

    def bits(lanes):
        return [sum(true << lane for lane, true in enumerate(row)) for row in lanes.tolist()]

    mask, (ranks, moved, chosen) = truths[:, :LANES], out[:, :, :LANES].swapaxes(0, 1)
    assert np.array_equal(ranks, mask.cumsum(axis=1) - mask)
    assert np.array_equal(moved, np.take_along_axis(values, sources[:, :LANES] % LANES, axis=1))
    assert np.array_equal(chosen, np.where(mask, 200, LANES))
    assert numbers.view(np.uint64).tolist() == [mask.sum(axis=1).tolist(), bits(mask), bits(truths)]
    assert not out[:, :, LANES:].any()


@kernel
def scatter_row(truths, places, wide, narrow, wide_column, narrow_column):
    vectors = strip(wide, 0)[0], strip(narrow, 0)[0]
    scatter(strip(truths, 0)[0] != 0, strip(places, 0)[0], (wide_column, narrow_column), vectors)


def test_scatter_writes_the_true_lanes_and_nothing_else():
    for truths in masks():
        places, wide = RANDOM.choice(1 << 16, (2, WIDTH), replace=False).astype(np.uint16)
        narrow, lanes = wide.astype(np.uint8), np.flatnonzero(truths[:LANES])
        columns = np.full(1 << 16, -1, np.int64), np.zeros(1 << 16, np.uint8)
        scatter_row(truths, places, wide, narrow, *columns)
        for column, vector, blank in zip(columns, (wide, narrow), (-1, 0), strict=True):
            assert np.array_equal(column[places[lanes]], vector[lanes])
            column[places[lanes]] = blank
            assert (column == blank).all()
