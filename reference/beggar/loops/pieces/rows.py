"""A row of cards in two machine words, so that a run of plain cards is laid with one shift."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from numba import types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic

from beggar.engine.compiling import inlined
from beggar.engine.memory import lowest_bit

CODE_BITS = 4
CODE = (1 << CODE_BITS) - 1


class Row(NamedTuple):
    """At most 60 cards, of which at most 15 are pay cards."""

    places: int
    """Bit n is set if card n is a pay card. One more bit, after the last card, marks the end."""

    codes: int
    """Four bits for each pay card, the first card lowest."""


def _bits_set(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, call, values: builder.ctpop(values[0])


zeros_above = cast(Callable[[int], int], leading_zeros)
bits_set = cast(Callable[[int], int], intrinsic(_bits_set))


@inlined
def plain_cards(count: int) -> Row:
    return Row(1 << count, 0)


@inlined
def pay_card(code: int) -> Row:
    return Row(0b11, code)


@inlined
def size(row: Row) -> int:
    return 63 - zeros_above(row.places)


@inlined
def pay_cards(row: Row) -> int:
    return bits_set(row.places) - 1


@inlined
def gap(row: Row) -> int:
    """How many plain cards come before the first pay card, or before the end."""
    return lowest_bit(row.places)


@inlined
def is_empty(row: Row) -> bool:
    return row.places == 1


@inlined
def joined(front: Row, back: Row) -> Row:
    places = front.places + ((back.places - 1) << size(front))
    return Row(places, front.codes | back.codes << CODE_BITS * pay_cards(front))


@inlined
def without_plain(row: Row, count: int) -> Row:
    return Row(row.places >> count, row.codes)


@inlined
def without_pay_card(row: Row) -> Row:
    return Row(row.places >> 1, row.codes >> CODE_BITS)


@inlined
def last_code(row: Row) -> int:
    return row.codes >> CODE_BITS * (pay_cards(row) - 1)


@inlined
def with_last_code(row: Row, code: int) -> Row:
    return Row(row.places, row.codes + ((code - last_code(row)) << CODE_BITS * (pay_cards(row) - 1)))
