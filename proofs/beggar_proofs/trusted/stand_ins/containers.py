"""Stand-ins for a set and a dictionary of any size, and for a deck that is only dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any, Self

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import fork, fresh_name, require, suppose
from beggar_proofs.trusted.logic import Formula, Pairs, Term, symbol
from beggar_proofs.trusted.stand_ins.shapes import Forgotten, any_like, inside, matched, terms_of
from beggar_proofs.trusted.stand_ins.values import StandIn, Symbolic


@cache
def _tuple_sort(*sorts: z3.SortRef) -> z3.DatatypeSortRef:
    name = symbol("Tuple", [each.sexpr() for each in sorts])
    draft = z3.Datatype(name)
    draft.declare(f"{name}.of", *((f"{name}.{place}", each) for place, each in enumerate(sorts)))
    return draft.create()


def tupled(terms: Sequence[Term]) -> Term:
    return _tuple_sort(*(each.sort() for each in terms)).constructor(0)(*terms)


def untupled(whole: Term) -> list[Term]:
    sort = whole.sort()
    return [sort.accessor(0, place)(whole) for place in range(sort.constructor(0).arity())]


def filled(shape: object, terms: Iterable[Term]) -> Any:
    """A value of this shape, made of these terms."""
    remaining = iter(terms)
    return any_like(shape, "", lambda *_: next(remaining))


def unpack(shape: object, whole: Term) -> Any:
    return filled(shape, untupled(whole))


def _blank(shape: object) -> Any:
    blank = any_like(shape, "blank", lambda name, sort: z3.Model().eval(z3.Const(name, sort), True))
    if Forgotten in map(type, inside(blank)):
        raise UnsupportedError("a key or a value is made of numbers, flags and sequences")
    return blank


class Members(Symbolic):
    """A set that never changes. `term` says of each packed value of the shape whether it is a member."""

    def __init__(self, shape: object, term: Term | None = None) -> None:
        self.shape = _blank(shape)
        self.term = z3.K(self.pack(self.shape).sort(), False) if term is None else term

    def pack(self, value: object) -> Term:
        return tupled([each for _, each in matched(self.shape, value)])

    def plus(self, value: object) -> Self:
        return self.with_term(z3.Store(self.term, self.pack(value), True))

    def beside(self, plain: object) -> Pairs | None:
        if not isinstance(plain, frozenset):
            return None
        return [(self.term, reduce(Members.plus, sorted(plain), Members(self.shape)).term)]

    def __contains__(self, value: object) -> bool:
        return fork(self.term[self.pack(value)])


class Dictionary(StandIn):
    """`term` is a tuple of arrays: the set of keys, and then each term of the values, by key.

    The order of the keys is not known, so `popitem` may give any of them.
    """

    def __init__(self, key: object, value: object) -> None:
        self.no_keys, self.value = Members(key), _blank(value)
        keys = self.no_keys.term.domain()
        sorts = [z3.ArraySort(keys, each.sort()) for each in terms_of(self.value)]
        columns = [z3.Const(symbol("unread", each.sexpr()), each) for each in sorts]
        self.term = tupled([self.no_keys.term, *columns])

    def has(self, key: Term) -> Formula:
        return untupled(self.term)[0][key]

    def value_at(self, key: Term) -> Any:
        return filled(self.value, (column[key] for column in untupled(self.term)[1:]))

    def filled_from(self, keys: Members, value: object) -> Self:
        """The sequences in the value are forgotten, as cvc5 has no array that holds one everywhere."""
        matched(self.no_keys, keys)
        columns = [
            z3.Array(fresh_name("values"), keys.term.domain(), each.sort())
            if z3.is_seq(each)
            else z3.K(keys.term.domain(), each)
            for _, each in matched(self.value, value)
        ]
        self.term = tupled([keys.term, *columns])
        return self

    def __bool__(self) -> bool:
        return fork(untupled(self.term)[0] != self.no_keys.term)

    def __contains__(self, key: object) -> bool:
        return fork(self.has(self.no_keys.pack(key)))

    def __setitem__(self, key: object, value: object) -> None:
        entry = [True, *(each for _, each in matched(self.value, value))]
        pairs = zip(untupled(self.term), entry, strict=True)
        self.term = tupled([z3.Store(column, self.no_keys.pack(key), each) for column, each in pairs])

    def setdefault(self, key: object, value: object) -> object:
        if key not in self:
            self[key] = value
        return self.value_at(self.no_keys.pack(key))

    def pop(self, key: object) -> object:
        packed, (keys, *columns) = self.no_keys.pack(key), untupled(self.term)
        require(keys[packed], "that the dictionary has the key")
        value, self.term = self.value_at(packed), tupled([z3.Store(keys, packed, False), *columns])
        return value

    def popitem(self) -> tuple[object, object]:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        key = any_like(self.no_keys.shape, fresh_name("key"))
        suppose(self.has(self.no_keys.pack(key)))
        return key, self.pop(key)


@dataclass(frozen=True, eq=False)
class Deck(StandIn):
    """The cards at `start`, `start + stride` and so on, in a deck of any size."""

    start: int = 0
    stride: int = 1

    def __getitem__(self, cut: slice) -> "Deck":
        is_plain = type(cut.start) is type(cut.step) is int and cut.start >= 0 and cut.step > 0
        if not is_plain or cut.stop is not None:
            raise UnsupportedError(f"a deck cannot be cut at {cut}")
        return Deck(self.start + self.stride * cut.start, self.stride * cut.step)
