"""Values as wholes: forgetting one, matching two, and noticing that one was changed.

The *shape* of a value is all of it but its terms. A *holder* is a value that can change: a list, or a
stand-in that is not `Symbolic` and keeps what changes in its attribute `term`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from types import NoneType
from typing import Any

import z3

from beggar_proofs.errors import MismatchError, UnsupportedError
from beggar_proofs.trusted.logic import Pairs, Term
from beggar_proofs.trusted.stand_ins.values import Flag, Int, StandIn, Symbolic, term

Holder = Any
Naming = Callable[[str, z3.SortRef], Term]


class Forgotten(StandIn):
    """A value of which nothing is known, not even its type. A loop can give it a shape in `shapes`."""


def rebuilt(value: Any, name: str, new_leaf: Callable[[Any, str], Any]) -> Any:
    """The same tuples and frozen records, with other things in them."""
    if isinstance(value, tuple):
        items = [rebuilt(item, f"{name}.{place}", new_leaf) for place, item in enumerate(value)]
        return getattr(value, "_make", tuple)(items)
    if _is_frozen(value):
        names = [each.name for each in fields(value)]
        return replace(
            value, **{each: rebuilt(getattr(value, each), f"{name}.{each}", new_leaf) for each in names}
        )
    return new_leaf(value, name)


def any_like(shape: Any, name: str, naming: Naming = z3.Const, integers: type[Int] = Int) -> Any:
    """A value of this shape, with a new term for each number, flag and sequence in it."""

    def any_leaf(leaf: object, name: str) -> object:
        if isinstance(leaf, bool):
            return Flag(naming(name, z3.BoolSort()))
        if isinstance(leaf, int) or type(leaf) is Int:
            return integers(naming(name, z3.IntSort()))
        if isinstance(leaf, Symbolic):
            return leaf.with_term(naming(name, leaf.term.sort()))
        return leaf if isinstance(leaf, str | NoneType | type) else Forgotten()

    return rebuilt(shape, name, any_leaf)


def forget(
    holders: Iterable[Holder], name: str, naming: Naming = z3.Const, integers: type[Int] = Int
) -> None:
    for number, holder in enumerate(holders):
        if isinstance(holder, list):
            holder[:] = any_like(tuple(holder), f"{name}.{number}", naming, integers)
        elif is_holder(holder):
            holder.term = naming(f"{name}.{number}", holder.term.sort())
        else:
            raise UnsupportedError(f"a {type(holder).__name__} cannot be changed in place")


def contents(holders: Iterable[Holder]) -> tuple[object, ...]:
    return tuple(tuple(holder) if isinstance(holder, list) else holder.term for holder in holders)


def is_holder(value: object) -> bool:
    is_changeable = isinstance(value, StandIn) and not isinstance(value, Symbolic)
    return isinstance(value, list) or (is_changeable and "term" in vars(value))


def matched(shape: object, value: object) -> Pairs:
    """Each term of the shape, with the value's in its place. Both must share holders in the same way."""
    met: list[tuple[int, int]] = []
    pairs = list(_pairs(shape, value, met))
    if not len(set(met)) == len({one for one, _ in met}) == len({other for _, other in met}):
        raise MismatchError("one object stands where the proof has two, or two where it has one")
    return pairs


def terms_of(value: object) -> list[Term]:
    return [each for each, _ in matched(value, value)]


def _pairs(shape: Any, value: Any, met: list[tuple[int, int]]) -> Iterator[tuple[Term, Term]]:
    if isinstance(shape, Forgotten):
        return
    if z3.is_expr(shape) and z3.is_expr(value) and shape.sort() == value.sort():
        yield shape, value
    elif type(shape) is int and isinstance(value, Int):
        yield term(shape), value.term
    elif isinstance(shape, StandIn) and (pairs := shape.beside(value)) is not None:
        yield from pairs
    elif type(shape) is type(value) and (parts := _parts(shape)) and parts.keys() == _parts(value).keys():
        met += [(id(shape), id(value))] if is_holder(shape) else []
        for mine, theirs in zip(parts.values(), map(_parts(value).get, parts), strict=True):
            yield from _pairs(mine, theirs, met)
    elif not _is_identical(shape, value):
        raise MismatchError(f"{_named(value)} stands where the proof has {_named(shape)}")


def inside(value: object) -> Iterator[Any]:
    """The value and all its parts, in an order that depends only on its shape."""
    yield value
    for part in _parts(value).values():
        yield from inside(part)


def described(shape: object) -> list[object]:
    """All that `matched` compares besides terms, in a form that is the same in every process."""
    return [
        each.sort().sexpr()
        if z3.is_expr(each)
        else (type(each).__qualname__, list(_parts(each)) or _named(each))
        for each in inside(shape)
    ]


class Snapshot:
    """All the holders in some values, to show later that only those in `changing` have changed."""

    def __init__(self, values: Iterable[object], changing: Iterable[Holder]) -> None:
        self.changing = {id(holder) for holder in changing}
        self.held = [(each, _parts(each)) for each in inside((*values,)) if is_holder(each)]

    def check(self) -> None:
        for holder, before in self.held:
            if before.keys() != (after := _parts(holder)).keys():
                raise UnsupportedError(f"a {type(holder).__name__} has grown or shrunk")
            for slot in before:
                if id(holder) in self.changing and (isinstance(holder, list) or slot == "term"):
                    matched(before[slot], after[slot])
                elif not _is_identical(before[slot], after[slot]):
                    raise UnsupportedError(f"a {type(holder).__name__} is changed, and `changes` omits it")


def _parts(value: Any) -> dict[Any, Any]:
    """What a value holds, by place or by name. One that could hide some state is refused."""
    if isinstance(value, tuple | list):
        return dict(enumerate(value))
    if isinstance(value, StandIn) or _is_frozen(value):
        return dict(vars(value))
    if isinstance(value, int | str | range | NoneType | type | z3.AstRef):
        return {}
    raise UnsupportedError(f"a {type(value).__name__} may change without the proof seeing it")


def _is_identical(one: object, other: object) -> bool:
    if isinstance(one, z3.AstRef) and isinstance(other, z3.AstRef):
        return bool(one.eq(other))
    is_plain = type(one) is type(other) and isinstance(one, int | str | range)
    return one is other or (is_plain and one == other)


def _is_frozen(value: object) -> bool:
    return bool(getattr(getattr(type(value), "__dataclass_params__", None), "frozen", False))


def _named(value: object) -> str:
    if isinstance(value, StandIn):
        return f"a {type(value).__name__}"
    return f"a {type(value).__name__} of {len(parts)}" if (parts := _parts(value)) else repr(value)
