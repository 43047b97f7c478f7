"""Machine integers. Each operation requires what makes it safe, so a proof shows that too."""

import operator
from collections.abc import Callable, Iterator

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import require
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.python import Items
from beggar_proofs.trusted.stand_ins.values import Int, term

WORD_VALUES = 1 << 63
"""Below this, and not negative, an integer is the same whether Numba makes it signed or unsigned."""

LONGEST_SHIFT = 5


def within(number: object, stop: object) -> Formula:
    return all_of(term(number) >= 0, term(number) < term(stop))


def checked(number: object) -> "Word":
    require(within(number, WORD_VALUES), "the width of an integer")
    return Word(term(number))


def _arithmetic(operation: Callable[[Term, Term], Term]) -> Callable[[Int, object], "Word"]:
    return lambda self, other: checked(operation(self.term, term(other)))


class Word(Int):
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda right, left: left - right)

    def __rlshift__(self, number: int) -> "Word":
        require(within(self, LONGEST_SHIFT + 1), "the length of a shift")
        return checked(power_of_two(self.term) * number)


def power_of_two(exponent: Term) -> Term:
    power = term(1)
    for each in range(1, LONGEST_SHIFT + 1):
        power = z3.If(exponent == each, 1 << each, power)
    return power


def word(name: str) -> Word:
    return Word(z3.Int(name))


class _Range(Items):
    def __iter__(self) -> Iterator[int]:
        """A loop with no invariant runs as it is, which needs a plain bound."""
        if not z3.is_int_value(stop := term(self.length)):
            raise UnsupportedError("a loop of unknown length has no invariant")
        return iter(range(stop.as_long()))


def counting(stop: int, *others: int) -> Items | tuple[int, ...]:
    """Stands for `range`."""
    return tuple(range(stop, *others)) if others else _Range.counted(Word(term(stop)), Word)
