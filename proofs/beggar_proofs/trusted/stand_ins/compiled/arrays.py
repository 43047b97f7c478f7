"""Contiguous NumPy arrays of integers. Every access requires that it is within bounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Self

import numpy as np
import z3
from numpy.typing import NDArray

from beggar.engine.tricks import follower_table
from beggar.engine.vectors import WIDTH
from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import fresh_name, require, suppose
from beggar_proofs.trusted.kernel import Definition, define, define_recursively, for_all
from beggar_proofs.trusted.logic import Pairs, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.compiled.words import WORD_VALUES, Word, checked, within, word
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import StandIn, term
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE

Size = int | Word
ItemType = type[np.integer]

BYTE_VALUES = 256
CELLS = z3.ArraySort(z3.IntSort(), z3.IntSort())
SOURCE, TARGET = z3.Consts("source target", CELLS)
START, PLACE, COUNT, END, MOST = z3.Ints("start place count end most")


def stored(cell: Term, values: int = BYTE_VALUES) -> Term:
    """The number in a cell of an unsigned array. A solver's cell may hold any other, which stands for 0."""
    return z3.If(within(cell, values), cell, 0)


def in_bounds(index: Sequence[object], shape: Sequence[object]) -> list[Term]:
    for place, size in zip(index, shape, strict=True):
        if not (type(place) is int and type(size) is int and 0 <= place < size):
            require(within(place, size), "the bounds of an array")
    return list(map(term, index))


class Array(StandIn):
    """`term` is a solver's array, with one level for each axis."""

    def __init__(self, cells: Term, shape: Sequence[Size], item: ItemType) -> None:
        self.term, self.shape, self.values = cells, tuple(shape), int(np.iinfo(item).max) + 1

    @classmethod
    def named(cls, name: str, shape: Sequence[Size], item: ItemType) -> Self:
        return cls(z3.Const(name, _literal(np.zeros([0] * len(shape), item)).sort()), shape, item)

    @property
    def length(self) -> Size:
        return self.shape[0]

    def levels(self, places: Sequence[Term]) -> Sequence[Term]:
        return places

    def beside(self, plain: object) -> Pairs | None:
        if not isinstance(plain, np.ndarray) or np.iinfo(plain.dtype).max + 1 != self.values:
            return None
        cells = _literal(plain.transpose(self.levels(range(plain.ndim))))
        return [(self.term, cells), *matched(self.shape, plain.shape)]

    def __getitem__(self, index: object) -> "Word | Part | Tail":
        if isinstance(index, slice):
            return Part(self, ())[index]
        places = index if isinstance(index, tuple) else (index,)
        if len(places) < len(self.shape):
            return Part(self, (*in_bounds(places, self.shape[: len(places)]),))
        cell = reduce(z3.Select, self.levels(in_bounds(places, self.shape)), self.term)
        return checked(cell) if self.values == WORD_VALUES else Word(stored(cell, self.values))

    def __setitem__(self, index: object, value: object) -> None:
        require(within(value, self.values), "the width of an array's items")
        places = in_bounds(index if isinstance(index, tuple) else (index,), self.shape)
        self.term = _with_item(self.term, self.levels(places), term(value))


class Columns(Array):
    """Deals side by side, at `[block, row, lane]`. In `term`, each deal is an array of its own."""

    def levels(self, places: Sequence[Term]) -> Sequence[Term]:
        block, row, lane = places
        return lane, block, row


def _with_item(cells: Term, places: Sequence[Term], value: Term) -> Term:
    if not places:
        return value
    return z3.Store(cells, places[0], _with_item(cells[places[0]], places[1:], value))


def _literal(plain: NDArray[np.integer]) -> Term:
    if plain.ndim == 0:
        return term(int(plain))
    cells = z3.K(z3.IntSort(), _literal(np.zeros(plain.shape[1:], plain.dtype)))
    for place, part in enumerate(plain):
        cells = z3.Store(cells, place, _literal(part)) if part.any() else cells
    return cells


def zeros(shape: Size | tuple[Size, ...], item: ItemType) -> Array:
    sizes = shape if isinstance(shape, tuple) else (shape,)
    require(all_of(*(term(size) >= 0 for size in sizes)), "the size of an array")
    return Array(_literal(np.zeros([0] * len(sizes), item)), sizes, item)


def listed(numbers: Sequence[object], item: ItemType) -> Array:
    array = zeros(len(numbers), item)
    for place, number in enumerate(numbers):
        array[place] = number
    return array


@dataclass(frozen=True, eq=False)
class Part(StandIn):
    """`whole[*places]`, which shares its memory."""

    whole: Array
    places: tuple[Term, ...]

    @property
    def length(self) -> Size:
        return self.whole.shape[len(self.places)]

    @property
    def cells(self) -> Term:
        return reduce(z3.Select, self.places, self.whole.term)

    def __getitem__(self, cut: slice) -> "Tail":
        is_bytes = type(self.whole) is Array and self.whole.values == BYTE_VALUES
        if not is_bytes or len(self.places) + 1 != len(self.whole.shape) or {cut.stop, cut.step} != {None}:
            raise UnsupportedError("only a row of bytes can be cut, and only at its start")
        require(within(cut.start, term(self.length) + 1), "the start of a slice")
        return Tail(self, term(cut.start))


@dataclass(frozen=True, eq=False)
class Tail(StandIn):
    """`row[start:]`. NumPy and Numba would move a start that lies outside the row, so none may."""

    row: Part
    start: Term


written = define_recursively(
    "written",
    [TARGET, PLACE, SOURCE, START, COUNT],
    CELLS,
    lambda itself: z3.If(
        COUNT > 0,
        z3.Store(
            itself(TARGET, PLACE, SOURCE, START, COUNT - 1), PLACE + COUNT - 1, SOURCE[START + COUNT - 1]
        ),
        TARGET,
    ),
    measure=COUNT,
)
"""The target, after this many cells of the source have been stored in it."""


@dataclass(frozen=True, eq=False)
class _Loaded(StandIn):
    cells: Term
    start: Term


@dataclass(frozen=True, eq=False)
class WholeVectors(StandIn):
    """`rows(array[start:])`, whose vectors can only be copied."""

    tail: Tail

    def __getitem__(self, number: int) -> _Loaded:
        row, start = self.tail.row, self.tail.start + WIDTH * term(number)
        require(within(start, term(row.length) - WIDTH + 1), "the bounds of a vector")
        return _Loaded(row.cells, start)

    def __setitem__(self, number: int, vector: _Loaded) -> None:
        row, old = self.tail.row, self[number]
        cells = written(old.cells, old.start, vector.cells, vector.start, WIDTH)
        row.whole.term = _with_item(row.whole.term, row.places, cells)


def next_item(cells: Term, count: object, end: object, place: Term) -> Term:
    """The item after this one, or `end` after the last."""
    return z3.If(place + 1 < term(count), cells[place + 1], term(end))


_LATER = next_item(SOURCE, COUNT, END, PLACE)

no_rise_exceeds = for_all(
    "no_rise_exceeds",
    [SOURCE, COUNT, END, MOST],
    [PLACE],
    z3.Implies(
        all_of(within(PLACE, COUNT), within(SOURCE[PLACE], WORD_VALUES), within(_LATER, WORD_VALUES)),
        _LATER - SOURCE[PLACE] <= MOST,
    ),
)


@dataclass(frozen=True, eq=False)
class Differences(StandIn):
    """`np.diff(array, append=end)`, of whose largest it is known only that no other is larger."""

    array: Array
    append: Size

    def max(self) -> Word:
        (count,), most = self.array.shape, word(fresh_name("most"))
        require(all_of(term(count) > 0, self.array.values == WORD_VALUES), "that there are words to compare")
        suppose(most.term < WORD_VALUES)
        suppose(no_rise_exceeds(self.array.term, term(count), term(self.append), most.term))
        return most


@dataclass(frozen=True, eq=False)
class Followers(StandIn):
    """The real table that `follower_table` gives for this direction."""

    direction: Size

    def __getitem__(self, index: Sequence[object]) -> Word:
        direction = term(self.direction)
        require(any_of(direction == CLOCKWISE, direction == COUNTERCLOCKWISE), "the direction of play")
        return Word(follower()(direction, *in_bounds(index, follower_table(CLOCKWISE).shape)))


@cache
def follower() -> Definition:
    direction, *index = z3.Ints("way_round holders player claimant")
    one_way, other_way = (_looked_up(follower_table(each), index) for each in (CLOCKWISE, COUNTERCLOCKWISE))
    return define("follower", [direction, *index], z3.If(direction == CLOCKWISE, one_way, other_way))


def _looked_up(table: NDArray[np.integer], index: Sequence[Term]) -> Term:
    """It asks about one bit of the index at a time, from the top of the last axis."""
    if table.min() == table.max():
        return term(int(table.min()))
    if table.shape[-1] == 1:
        return _looked_up(table[..., 0], index[:-1])
    bit = 1 << ((table.shape[-1] - 1).bit_length() - 1)
    low, high = _looked_up(table[..., :bit], index), _looked_up(table[..., bit:], index)
    return low if low.eq(high) else z3.If(has_bit(index[-1], bit), high, low)


def has_bit(number: Term, bit: int) -> Term:
    return number % (2 * bit) >= bit
