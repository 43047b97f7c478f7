"""What plain Python finds in place of its built-in functions. Given plain values, each is the real one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from beggar_proofs.trusted.executor import require
from beggar_proofs.trusted.logic import Term
from beggar_proofs.trusted.stand_ins.containers import Dictionary, Members
from beggar_proofs.trusted.stand_ins.folds import every, mapping
from beggar_proofs.trusted.stand_ins.values import Int, Lookup, Seq, StandIn, term


class Dialect(NamedTuple):
    """What the code of one kind of module means."""

    integers: type[Int]

    stand_ins: Mapping[object, object]
    """Wherever the code names a key, it finds the value."""


class History(NamedTuple):
    """What a loop has been given. A generator's items are tuples, and `keys` has their first parts."""

    count: Int  # type: ignore[assignment]
    keys: Members | None = None

    def plus(self, item: Any) -> "History":
        return History(self.count + 1, None if self.keys is None else self.keys.plus(item[0]))


STOP = object()


@dataclass(frozen=True, eq=False)
class Items(StandIn):
    """Something that only a loop with an invariant can go through."""

    following: Callable[[History], object]
    """The next item, or `STOP`."""

    length: Int | None = None
    keys: Members | None = None

    @classmethod
    def counted(cls, length: Int, item: Callable[[Term], object]) -> "Items":
        return cls(lambda taken: item(taken.count.term) if taken.count < length else STOP, length)


def _len(value: Any) -> object:
    return value.length if isinstance(value, StandIn) and not isinstance(value, Items) else len(value)  # type: ignore[attr-defined]


def _range(*bounds: Any) -> object:
    if len(bounds) > 2 or not any(isinstance(bound, Int) for bound in bounds):
        return range(*bounds)
    start, stop = map(term, (0, *bounds)[-2:])
    return Items.counted(Int(stop - start), lambda place: Int(start + place))


class _LookedUp(StandIn):
    """`map(table.__getitem__, hand)`, which can only be made a tuple, and only once."""

    def __init__(self, table: Lookup, cards: Seq) -> None:
        if table.has is not None:
            require(every(table.has)(cards), "that the table has every card")
        self.unused = [Seq(mapping(table.function)(cards))]


def _map(function: Any, *items: Any) -> object:
    if getattr(function, "__func__", None) is Lookup.__getitem__ and list(map(type, items)) == [Seq]:
        return _LookedUp(function.__self__, *items)
    return map(function, *items)


def _tuple(items: Any = ()) -> object:
    return items.unused.pop() if isinstance(items, _LookedUp) else tuple(items)


def _sorted(items: Any) -> object:
    """A symbolic set cannot be gone through, so its order is never seen."""
    return items if isinstance(items, Members) else sorted(items)


class Dictionaries(NamedTuple):
    """Stands for `dict`, in code whose dictionaries have keys and values of these shapes."""

    key: object
    value: object

    def __call__(self) -> Dictionary:
        return Dictionary(self.key, self.value)

    def fromkeys(self, keys: Members, value: object) -> Dictionary:
        return self().filled_from(keys, value)


PYTHON = Dialect(Int, {len: _len, range: _range, map: _map, tuple: _tuple, sorted: _sorted})
