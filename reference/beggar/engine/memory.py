"""Arrays as rows of vectors."""

from collections.abc import Callable
from math import prod
from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from beggar.engine.lowering import RowsType, VectorType, emit_bits, llvm
from beggar.engine.vectors import WIDTH, Mask, Rows, Vector

CPU_FEATURES: str = cpu_target.target_context.codegen().magic_tuple()[2]

LANES = 64 if "+avx512vbmi" in CPU_FEATURES else 32 if "+avx2" in CPU_FEATURES else 16
"""The bytes that this CPU can permute in one register. A *strip* is that many lanes of each row."""

LONG_LANES = LANES // 2
"""Those of a strip of 64-bit numbers, which then fills four registers."""


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _as_rows(array: Any, width: int, *lane: Any) -> Any:
    result = RowsType(VectorType(array.dtype.bitwidth, width), array.mutable)

    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        first = builder.gep(_data(context, builder, array, values[0]), values[1:] or [cgutils.intp_t(0)])
        return builder.bitcast(first, llvm(result.row).as_pointer())

    return (result(array, *lane), emit) if array.layout == "C" else None


def _rows(typing: Any, array: Any) -> Any:
    return _as_rows(array, WIDTH)


def _strip(typing: Any, array: Any, lane: Any) -> Any:
    return _as_rows(array, LONG_LANES if array.dtype.bitwidth == 64 else LANES, types.int64)


def _in_memory(builder: Any, vector: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, vector), vector.type.element.as_pointer())


def _scatter(typing: Any, where: Any, places: Any, columns: Any, vectors: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> None:
        indexes = _in_memory(builder, values[1])
        arrays = zip(columns, cgutils.unpack_tuple(builder, values[2]), strict=True)
        targets = [_data(context, builder, kind, array) for kind, array in arrays]
        sources = [_in_memory(builder, vector) for vector in cgutils.unpack_tuple(builder, values[3])]

        # A loop over the true lanes, which clears the lowest bit of those that are left.
        bits = emit_bits(builder, call, values[0])
        left = cgutils.alloca_once_value(builder, bits)
        with cgutils.for_range(builder, builder.ctpop(bits)):
            bits = builder.load(left)
            builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), left)
            lane = builder.cttz(bits, cgutils.true_bit)
            index = builder.zext(builder.load(builder.gep(indexes, [lane])), lane.type)
            for source, target in zip(sources, targets, strict=True):
                number = builder.zext(builder.load(builder.gep(source, [lane])), target.type.pointee)
                builder.store(number, builder.gep(target, [index]))

    is_contiguous = all(column.layout == "C" for column in columns)
    return (types.none(where, places, columns, vectors), emit) if is_contiguous else None


rows = cast(Callable[[NDArray[np.unsignedinteger]], Rows], intrinsic(_rows))
"""A contiguous array as vectors. Rows are not checked against its bounds."""

strip = cast(Callable[[NDArray[np.unsignedinteger], int], Rows], intrinsic(_strip))
"""The same, for the strip that starts at this lane."""

scatter = cast(
    Callable[[Mask, Vector, tuple[NDArray[Any], ...], tuple[Vector, ...]], None], intrinsic(_scatter)
)
"""`scatter(where, places, columns, vectors)` does `columns[n][place] = vectors[n]` for each true lane."""

lowest_bit = cast(Callable[[int], int], trailing_zeros)
"""The place of the lowest bit that is set, in a number that is not zero."""


def aligned(shape: tuple[int, ...], dtype: type[np.unsignedinteger] = np.uint8) -> NDArray[Any]:
    """Uninitialised rows that start on a cache line. A vector that straddles two costs twice as much."""
    size = prod(shape) * WIDTH * np.dtype(dtype).itemsize
    memory = np.empty(size + WIDTH, np.uint8)
    start = -memory.ctypes.data % WIDTH
    return memory[start : start + size].view(dtype).reshape(*shape, WIDTH)
