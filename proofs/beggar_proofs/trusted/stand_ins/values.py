"""Stand-ins for Python's integers, tuples and mappings that hold Z3 terms.

A comparison or a test forks the run and gives a plain `bool`. Whatever has no faithful translation
raises. Python lets no object intercept `match`, `isinstance` or `is`, so `blind_spots` refuses those.
"""

import operator
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from typing import Any, NoReturn, Self, cast

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import fork, require
from beggar_proofs.trusted.logic import Formula, Pairs, Term

SEQUENCE = z3.SeqSort(z3.IntSort())
INDEXES = range(16)

LONGEST_SLICE = 16
"""A slice of bounded length forks the run once for each card, so a long one takes minutes."""

_number = cache(z3.IntVal)


def term(value: object) -> Term:
    """The term for an integer or a tuple of integers, whether plain or symbolic."""
    if isinstance(value, Flag):
        return z3.If(value.term, 1, 0)
    if isinstance(value, Symbolic):
        return value.term
    if isinstance(value, int):
        return _number(int(value))
    if isinstance(value, tuple):
        units = [z3.Unit(term(item)) for item in value]
        return z3.Concat(*units) if len(units) > 1 else units[0] if units else z3.Empty(SEQUENCE)
    if isinstance(value, z3.ExprRef):
        return value
    raise UnsupportedError(f"no term stands for a {type(value).__name__}")


def refuse(stand_in: object, *_: object) -> NoReturn:
    raise UnsupportedError(f"a symbolic {type(stand_in).__name__} does not support this")


class StandIn:
    """It behaves as some Python value does, or refuses."""

    def __init_subclass__(cls) -> None:
        if not cls.__module__.startswith("beggar_proofs.trusted."):
            raise UnsupportedError(f"the stand-in {cls.__name__} belongs in `trusted`")

    __bool__ = __eq__ = __str__ = __len__ = __iter__ = __reversed__ = __contains__ = cast(Any, refuse)

    def beside(self, plain: object) -> Pairs | None:
        """Its terms, each with the value that makes it stand for this plain one, if it can."""
        return None


class Symbolic(StandIn):
    """A stand-in that is one term, and never changes."""

    def __init__(self, term: Term) -> None:
        self.term = term

    def __deepcopy__(self, _: object) -> Self:
        return self

    def with_term(self, term: Term) -> Self:
        other = copy(self)
        other.term = term
        return other


def _arithmetic(operation: Callable[[Term, Term], Term]) -> Callable[["Int", object], "Int"]:
    return lambda self, other: self.with_term(operation(self.term, term(other)))


def _comparison(operation: Callable[[Term, Term], Term]) -> Callable[["Int", object], bool]:
    return lambda self, other: fork(operation(self.term, term(other)))


class Int(Symbolic):
    """An integer of any size."""

    def beside(self, plain: object) -> Pairs | None:
        return [(self.term, term(plain))] if isinstance(plain, int) else None

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda right, left: left - right)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __eq__(self, other: object) -> bool:
        return fork(self.term == term(other))

    def __bool__(self) -> bool:
        return self != 0

    def __mod__(self, divisor: int) -> "Int":
        return self.with_term(self.term % _positive(divisor))

    def __floordiv__(self, divisor: int) -> "Int":
        return self.with_term(self.term / _positive(divisor))

    def __index__(self) -> int:
        for index in INDEXES:
            if self == index:
                return index
        raise UnsupportedError(f"{self.term} is used as an index, and may be outside {INDEXES}")


def _positive(divisor: int) -> int:
    if type(divisor) is not int or divisor <= 0:
        raise UnsupportedError("Python and SMT-LIB are known to agree only on positive constant divisors")
    return divisor


class Seq(Symbolic):
    """A tuple of integers, of any length.

    Indexes and slice bounds are constants. A slice of bounded length, such as `[:3]` or `[-2:]`,
    is a real tuple, which can be measured and iterated. It may reach `LONGEST_SLICE` cards from an end.
    """

    def beside(self, plain: object) -> Pairs | None:
        is_like = type(plain) is tuple and all(type(item) in (int, Int) for item in plain)
        return [(self.term, term(plain))] if is_like else None

    @property
    def length(self) -> Int:
        return Int(z3.Length(self.term))

    def __bool__(self) -> bool:
        return fork(z3.Length(self.term) > 0)

    def __eq__(self, other: object) -> bool:
        return fork(self.term == term(other))

    def __add__(self, other: Any) -> "Seq":
        return Seq(z3.Concat(self.term, term(other)))

    def __radd__(self, other: Any) -> "Seq":
        return Seq(z3.Concat(term(other), self.term))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return self._slice(index)
        index = operator.index(index)
        rest = self[index:] if index >= 0 else self[: index + 1 or None]
        if not rest:
            raise IndexError("tuple index out of range")
        return Int(first(rest.term) if index >= 0 else last(rest.term))

    def _slice(self, bounds: slice) -> Any:
        start = operator.index(bounds.start or 0)
        stop = None if bounds.stop is None else operator.index(bounds.stop)
        if bounds.step is not None or (stop is not None and start < 0 <= stop):
            raise UnsupportedError(f"a hand of unknown length cannot be cut at {bounds}")
        if max(-start, stop or 0) > LONGEST_SLICE:
            raise UnsupportedError(f"{bounds} reaches more than {LONGEST_SLICE} cards into a sequence")
        if start < 0:
            return (
                (self[:-1][start + 1 :] + (self[-1],) if start < -1 else (self[-1],))[:stop] if self else ()
            )
        if stop is not None and stop >= 0:
            return ((self[0],) + self[1:][: stop - 1])[start:] if stop and self else ()
        rest = self.term
        for shorten in [but_first] * start + [but_last] * -(stop or 0):
            rest = shorten(rest)
        return Seq(rest)


def first(sequence: Term) -> Term:
    return sequence[0]


def last(sequence: Term) -> Term:
    return sequence[z3.Length(sequence) - 1]


def but_first(sequence: Term) -> Term:
    return z3.SubSeq(sequence, 1, z3.Length(sequence) - 1)


def but_last(sequence: Term) -> Term:
    return z3.SubSeq(sequence, 0, z3.Length(sequence) - 1)


class Lookup(StandIn):
    """A mapping from integers to integers, which can only be looked up. Without `has`, it has every key."""

    def __init__(self, function: z3.FuncDeclRef, has: z3.FuncDeclRef | None = None) -> None:
        self.function, self.has = function, has

    def __getitem__(self, key: object) -> Int:
        if self.has is not None:
            require(self.has(term(key)), "that the table has the key")
        return Int(self.function(term(key)))

    def beside(self, plain: object) -> Pairs | None:
        if not isinstance(plain, Mapping):
            return None
        keys = [(self.has(key), z3.BoolVal(True)) for key in plain] if self.has is not None else []
        return keys + [(self.function(key), term(value)) for key, value in plain.items()]


class Flag(Symbolic):
    """A `bool` that may be either."""

    def beside(self, plain: object) -> Pairs | None:
        return [(self.term, z3.BoolVal(plain))] if isinstance(plain, bool) else None

    def __bool__(self) -> bool:
        return fork(self.term)

    def __eq__(self, other: object) -> bool:
        return bool(self) == other


def truth(value: Flag | bool) -> Formula:
    return value.term if isinstance(value, Flag) else z3.BoolVal(value)


def integer(name: str) -> Any:
    return Int(z3.Int(name))


def sequence(name: str) -> Any:
    return Seq(z3.Const(name, SEQUENCE))


def flag(name: str) -> Any:
    return Flag(z3.Bool(name))
