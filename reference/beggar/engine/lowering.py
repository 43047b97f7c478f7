"""Teaches Numba the types of `vectors`. Each operator is one LLVM instruction, and nothing is tied to a CPU.

Everything is lowered in place. Numba's `overload` would compile a function for each use, and its
inliner deletes stores through rows, which it takes for dead.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.core.typing.templates import signature
from numba.extending import lower_builtin, models, register_model

from beggar.engine.vectors import WIDTH

BYTES_AHEAD = 8192
"""How far ahead read-only rows are fetched. The lanes read each deal backward, which CPUs do not foresee."""

ARITHMETIC = {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.floordiv: ir.IRBuilder.udiv,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
}
COMPARISONS = {
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
    operator.eq: "==",
    operator.ne: "!=",
}


class VectorType(types.Type):
    def __init__(self, bits: int, width: int) -> None:
        self.bits, self.width = bits, width
        super().__init__(f"Vector{bits}x{width}")

    def of(self, bits: int) -> "VectorType":
        return VectorType(bits, self.width)


class RowsType(types.Type):
    def __init__(self, row: VectorType, mutable: bool) -> None:
        self.row, self.mutable = row, mutable
        super().__init__(f"{'' if mutable else 'ReadOnly'}RowsOf{row}")


def llvm(vector: VectorType) -> Any:
    return ir.VectorType(ir.IntType(vector.bits), vector.width)


register_model(VectorType)(lambda owner, kind: models.PrimitiveModel(owner, kind, llvm(kind)))
register_model(RowsType)(lambda owner, kind: models.PrimitiveModel(owner, kind, llvm(kind.row).as_pointer()))


def operand(given: Any, vector: VectorType) -> Any:
    return types.int64 if isinstance(given, types.Integer) else vector


def spread(builder: Any, value: Any, vector: VectorType) -> Any:
    """A vector as it is, or an integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    lane = builder.trunc(value, ir.IntType(vector.bits))
    first = builder.insert_element(llvm(vector)(None), lane, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, llvm(vector.of(32))(None))


def emit_access(builder: Any, call: Any, rows: Any, row: Any, *value: Any) -> Any:
    """Read a row or write it. LLVM is told that rows which are read-only never overlap those that are not."""
    kind, node, number = call.args[0], builder.module.add_metadata, ir.IntType(32)
    address = builder.gep(rows, [builder.mul(row, row.type(WIDTH // kind.row.width))])
    memory = node([f"mutable: {kind.mutable}", node(["rows"]), row.type(0)])
    tag = node([memory, memory, row.type(0)])
    if not kind.mutable:
        ahead = builder.gep(builder.bitcast(address, cgutils.voidptr_t), [number(BYTES_AHEAD)])
        prefetch = ir.FunctionType(ir.VoidType(), [ahead.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [ahead.type], prefetch)
        # To be read, into every level of the cache, as data.
        builder.call(function, [ahead, number(0), number(3), number(1)]).set_metadata("tbaa", tag)
    if value:
        access = builder.store(spread(builder, value[0], kind.row), address, align=1)
    else:
        access = builder.load(address, align=1)
    access.set_metadata("tbaa", tag)
    return access


def lower(key: object, first: type, emit: Callable[..., Any]) -> None:
    lower_builtin(key, first, types.VarArg(types.Any))(
        lambda _, builder, call, values: emit(builder, call, *values)
    )


def define_operator(
    operation: object, first: type, typed: Callable[..., Any], emit: Callable[..., Any]
) -> None:
    class Template(templates.AbstractTemplate):
        def generic(self, arguments: tuple[Any, ...], keywords: object) -> Any:
            return typed(*arguments) if isinstance(arguments[0], first) else None

    templates.infer_global(operation)(Template)
    lower(operation, first, emit)


def define_method(name: str, typed: Callable[..., Any], emit: Callable[..., Any]) -> None:
    resolve = templates.bound_function(f"vector.{name}")(
        lambda _, vector, arguments, keywords: typed(vector, *arguments)
    )
    members = {"key": VectorType, f"resolve_{name}": resolve}
    templates.infer_getattr(type(name, (templates.AttributeTemplate,), members))
    lower(f"vector.{name}", VectorType, emit)


def define_binary(operation: Any) -> None:
    def typed(left: VectorType, right: Any) -> Any:
        return signature(left.of(1) if operation in COMPARISONS else left, left, operand(right, left))

    def emit(builder: Any, call: Any, left: Any, right: Any) -> Any:
        right = spread(builder, right, call.args[0])
        if operation in COMPARISONS:
            return builder.icmp_unsigned(COMPARISONS[operation], left, right)
        return ARITHMETIC[operation](builder, left, right)

    define_operator(operation, VectorType, typed, emit)


def type_choice(mask: VectorType, *options: Any) -> Any:
    vector = next((option for option in options if isinstance(option, VectorType)), mask.of(8))
    return signature(vector, *(operand(option, vector) for option in options))


def emit_choice(builder: Any, call: Any, mask: Any, *options: Any) -> Any:
    return builder.select(mask, *(spread(builder, option, call.return_type) for option in options))


def emit_bits(builder: Any, call: Any, mask: Any) -> Any:
    return builder.zext(builder.bitcast(mask, ir.IntType(mask.type.count)), ir.IntType(64))


def emit_ranks(builder: Any, call: Any, mask: Any) -> Any:
    """A running total, by adding the totals from 1, 2, 4... lanes before. Lane `width` is a zero."""
    kind, width = llvm(call.return_type), call.return_type.width
    own = total = builder.zext(mask, kind)
    for distance in (1 << power for power in range(width.bit_length() - 1)):
        before = llvm(call.return_type.of(32))([width] * distance + list(range(width - distance)))
        total = builder.add(total, builder.shuffle_vector(total, kind(None), before))
    return builder.sub(total, own)


def emit_from_lanes(builder: Any, call: Any, vector: Any, sources: Any) -> Any:
    """LLVM knows this pattern, and uses the CPU's own instruction where there is one.

    A loop over the same sources must be unrolled, or LLVM moves half of the pattern out of it.
    """
    width = call.return_type.width
    sources = builder.and_(sources, sources.type([width - 1] * width))
    result = vector.type(ir.Undefined)
    for lane in map(ir.IntType(32), range(width)):
        found = builder.extract_element(vector, builder.extract_element(sources, lane))
        result = builder.insert_element(result, found, lane)
    return result


for operation in (*ARITHMETIC, *COMPARISONS):
    define_binary(operation)
define_operator(
    operator.invert,
    VectorType,
    lambda mask: signature(mask, mask),
    lambda builder, _, mask: builder.not_(mask),
)
define_operator(
    operator.getitem, RowsType, lambda rows, row: signature(rows.row, rows, types.int64), emit_access
)
define_operator(
    operator.setitem,
    RowsType,
    lambda rows, row, value: signature(types.none, rows, types.int64, operand(value, rows.row)),
    emit_access,
)
define_method("choose", type_choice, emit_choice)
define_method("bits", lambda _: types.int64(), emit_bits)
define_method(
    "count", lambda _: types.int64(), lambda builder, *rest: builder.ctpop(emit_bits(builder, *rest))
)
define_method("width", lambda _: types.int64(), lambda builder, _, mask: ir.IntType(64)(mask.type.count))
define_method("ranks", lambda mask: signature(mask.of(8)), emit_ranks)
define_method("from_lanes", lambda vector, sources: signature(vector, sources), emit_from_lanes)
define_method(
    "widened",
    lambda vector: signature(vector.of(vector.bits * 2)),
    lambda builder, call, vector: builder.zext(vector, llvm(call.return_type)),
)
define_method(
    "narrowed",
    lambda vector: signature(vector.of(vector.bits // 2)),
    lambda builder, call, vector: builder.trunc(vector, llvm(call.return_type)),
)
