"""Vectors, as one lane sees them. That lane may be any, and what comes from another is a new unknown.

Arrays of groups are watched in a lane of their own, so that a proof can follow what `from_lanes` moves into
them. Vectors that are watched in different lanes cannot be combined in any other way.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import z3

from beggar.engine import crowds, memory
from beggar.engine.vectors import WIDTH
from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import fork, fresh_name, require
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, constant
from beggar_proofs.trusted.stand_ins.compiled.arrays import (
    BYTE_VALUES,
    CELLS,
    Array,
    ItemType,
    Part,
    in_bounds,
    stored,
)
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within
from beggar_proofs.trusted.stand_ins.values import Int, StandIn, Symbolic, refuse, term

LANE, GROUP_LANE = constant("lane", z3.IntSort()), constant("group_lane", z3.IntSort())
WATCHED = {"lane": LANE, "group lane": GROUP_LANE, "no lane": term(-1)}

WIDTHS = 16, 32, 64
_CPU = constant("cpu", z3.IntSort())


def on_this_cpu(at_width: Callable[[int], Term]) -> Term:
    """The CPU is any, and decides how many lanes a strip has."""
    narrow, middle, wide = map(at_width, WIDTHS)
    return z3.If(_CPU == 0, narrow, z3.If(_CPU == 1, middle, wide))


STRIP_WIDTH = on_this_cpu(term)


def _plain_width() -> int:
    return next((width for cpu, width in enumerate(WIDTHS[:-1]) if fork(cpu == _CPU)), WIDTHS[-1])


def _unknown(values: int) -> Term:
    return stored(z3.Int(fresh_name("elsewhere")), values)


def _operand(value: object, values: int, watched: str) -> Term:
    """A vector of this kind as it is, or the low bits of an integer."""
    if isinstance(value, int | Int):
        return term(value % values)
    if isinstance(value, Vector) and (value.values, value.watched) == (values, watched):
        return value.term
    raise UnsupportedError("an operand has another width, or is watched in another lane")


class Mask(Symbolic):
    def __init__(self, is_true: Formula, watched: str) -> None:
        self.term, self.watched = is_true, watched

    def _of(self, other: "Mask") -> Formula:
        if type(other) is not Mask or other.watched != self.watched:
            raise UnsupportedError("a mask can be combined only with one that is watched in the same lane")
        return other.term

    def __and__(self, other: "Mask") -> Self:
        return self.with_term(all_of(self.term, self._of(other)))

    def __or__(self, other: "Mask") -> Self:
        return self.with_term(any_of(self.term, self._of(other)))

    def __invert__(self) -> Self:
        return self.with_term(z3.Not(self.term))

    def choose(self, *options: object) -> "Vector":
        values = next((each.values for each in options if isinstance(each, Vector)), BYTE_VALUES)
        if_true, if_false = (_operand(each, values, self.watched) for each in options)
        return Vector(z3.If(self.term, if_true, if_false), values, self.watched)

    def width(self) -> int:
        return _plain_width()

    def count(self) -> Word:
        return Word(_unknown(WIDTH + 1))

    def ranks(self) -> "Vector":
        return Vector(_unknown(WIDTH), BYTE_VALUES, self.watched)


def _comparison(operation: Callable[[Term, Term], Formula]) -> Callable[["Vector", object], Mask]:
    return lambda self, other: Mask(operation(self.term, self.operand(other)), self.watched)


class Vector(Symbolic):
    """An unsigned number that wraps round. It is an integer, as the rest of a proof is linear arithmetic."""

    def __init__(self, number: Term, values: int, watched: str) -> None:
        self.term, self.values, self.watched = number, values, watched

    def operand(self, value: object) -> Term:
        return _operand(value, self.values, self.watched)

    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)  # type: ignore[assignment]
    __ne__ = _comparison(operator.ne)  # type: ignore[assignment]

    def __add__(self, other: object) -> Self:
        total = self.term + self.operand(other)
        return self.with_term(z3.If(total < self.values, total, total - self.values))

    def __sub__(self, other: object) -> Self:
        difference = self.term - self.operand(other)
        return self.with_term(z3.If(difference >= 0, difference, difference + self.values))

    def __mul__(self, factor: int) -> Self:
        return self.with_term(_modulo(self.term * _among(range(self.values), factor), self.values))

    def __floordiv__(self, divisor: int) -> Self:
        return self.with_term(self.term / _among(range(1, self.values), divisor))

    def __and__(self, mask: int) -> Self:
        low_bits = [(1 << bits) - 1 for bits in range(self.values.bit_length())]
        return self.with_term(_modulo(self.term, mask + 1) if _among(low_bits, mask) else term(0))

    def widened(self) -> "Vector":
        return Vector(self.term, self.values**2, self.watched)

    def from_lanes(self, sources: "Vector") -> "Vector":
        is_watched = on_this_cpu(lambda width: sources.term % width) == WATCHED[self.watched]
        return Vector(z3.If(is_watched, self.term, _unknown(self.values)), self.values, sources.watched)


def _modulo(number: Term, values: int) -> Term:
    """The test spares the solvers a division, where they can see that it is not needed."""
    return z3.If(number < values, number, number % values)


def _among(allowed: Sequence[int], number: object) -> int:
    if type(number) is not int or number not in allowed:
        raise UnsupportedError("this operator takes only some plain numbers")
    return number


class Aligned(StandIn):
    """An array from `aligned`, at `[row, lane]`. `term` has the watched lane of each row."""

    def __init__(self, name: str, rows: int, values: int, watched: str) -> None:
        self.term, self.rows, self.values, self.watched = z3.Const(name, CELLS), rows, values, watched

    def __getitem__(self, index: Sequence[object]) -> Word:
        row, lane = in_bounds(index, (self.rows, WIDTH))
        is_watched = fork(lane == WATCHED[self.watched])
        return Word(stored(self.term[row], self.values) if is_watched else _unknown(self.values))

    def __setitem__(self, index: Sequence[object], value: object) -> None:
        require(within(value, self.values), "the width of an array's items")
        row, lane = in_bounds(index, (self.rows, WIDTH))
        if fork(lane == WATCHED[self.watched]):
            self.term = z3.Store(self.term, row, term(value))


def aligned(shape: tuple[int, ...], item: ItemType = np.uint8) -> Aligned | tuple[Aligned, ...]:
    values = _among((1 << 8, 1 << 16), int(np.iinfo(item).max) + 1)
    if len(shape) == 1:
        return Aligned(fresh_name("rows"), *shape, values, "lane")
    groups, rows = shape
    return tuple(Aligned(fresh_name("group"), rows, values, "group lane") for _ in range(groups))


@dataclass(frozen=True, eq=False)
class Strip(StandIn):
    array: Aligned

    def __getitem__(self, row: object) -> Vector:
        (place,) = in_bounds([row], [self.array.rows])
        return Vector(self.array.term[place], self.array.values, self.array.watched)

    def __setitem__(self, row: object, value: object) -> None:
        (place,), array = in_bounds([row], [self.array.rows]), self.array
        array.term = z3.Store(array.term, place, _operand(value, array.values, array.watched))


@dataclass(frozen=True, eq=False)
class StripOfCards(StandIn):
    """A strip of a block of `Columns`, which can only be read. `LANE` counts from its first lane."""

    block: Part
    first: Term

    def __getitem__(self, row: object) -> Vector:
        card = self.block.whole[(*self.block.places, row, self.first + LANE)]
        return Vector(term(card), _among([BYTE_VALUES], self.block.whole.values), "lane")


def strip(array: Aligned | Part, lane: object) -> Strip | StripOfCards:
    first = term(lane)
    is_whole = all_of(within(first, WIDTH), on_this_cpu(lambda width: first % width) == 0)
    require(is_whole, "that a strip is one of those into which a row divides")
    if isinstance(array, Part):
        require(all_of(within(LANE, STRIP_WIDTH), term(array.whole.shape[-1]) == WIDTH), "the lanes of a row")
        return StripOfCards(array, first)
    if fork(within(WATCHED[array.watched] - first, STRIP_WIDTH)):
        return Strip(array)
    return Strip(Aligned(fresh_name("unwatched"), array.rows, array.values, "no lane"))


class Strips(StandIn):
    """Stands for `STRIPS` on any CPU, if that is what it is on this one."""

    def __iter__(self) -> Iterator[int]:
        def firsts(width: int) -> range:
            return range(0, WIDTH, width)

        if tuple(firsts(_among(WIDTHS, memory.LANES))) != crowds.STRIPS:
            raise UnsupportedError("`STRIPS` is not the first lane of each strip")
        return iter(firsts(_plain_width()))


class Scattered(Array):
    """An array that only `scatter` touches. `term` leaves out what lanes other than `GROUP_LANE` write."""

    __getitem__ = __setitem__ = refuse


def scatter(where: Mask, places: Vector, columns: Sequence[Scattered], vectors: Sequence[Vector]) -> None:
    if {where.watched, *(each.watched for each in (places, *vectors))} != {"group lane"}:
        raise UnsupportedError("only the lanes of a group can be scattered")
    for column, vector in zip(columns, vectors, strict=True):
        if type(column) is not Scattered or column.values < vector.values:
            raise UnsupportedError("this array cannot take what is scattered")
        require(z3.Implies(where.term, within(places, column.length)), "the bounds of an array")
        value = z3.If(where.term, vector.term, column.term[places.term])
        column.term = z3.Store(column.term, places.term, value)
