"""From a solver's model back to plain Python values."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar, cast

import z3

from beggar_proofs.trusted.logic import Formula, Term
from beggar_proofs.trusted.stand_ins.shapes import rebuilt
from beggar_proofs.trusted.stand_ins.values import Lookup, StandIn, Symbolic

Model: TypeAlias = z3.ModelRef
Value = TypeVar("Value")

MOST_CARDS_SHOWN = 100


class Lookups(dict[int, int]):
    """A table that is filled in as it is read, and so prints only the entries that mattered."""

    def __init__(self, look_up: Callable[[int], int]) -> None:
        super().__init__()
        self.look_up = look_up

    def __missing__(self, key: int) -> int:
        return self.setdefault(key, self.look_up(key))


def plain(model: Model, whole: Term) -> object:
    value = model.eval(whole, model_completion=True)
    if z3.is_seq(value):
        length = model.eval(z3.Length(value)).py_value()
        is_short = isinstance(length, int) and length <= MOST_CARDS_SHOWN
        return tuple(plain(model, value[index]) for index in range(length)) if is_short else ...
    if z3.is_app_of(value, z3.Z3_OP_DT_CONSTRUCTOR):
        return tuple(plain(model, part) for part in value.children())
    return value.py_value() if z3.is_bool(value) or z3.is_int(value) else ...


def concrete(model: Model, value: Value) -> Value:
    """The value with each symbolic part replaced by what the model gives it, or else by `...`."""

    def plain_leaf(leaf: object, _: str) -> object:
        if isinstance(leaf, Lookup):
            return Lookups(lambda key: cast(int, plain(model, leaf.function(key))))
        if isinstance(leaf, list):
            return [concrete(model, item) for item in leaf]
        if isinstance(leaf, Symbolic):
            return plain(model, leaf.term)
        return ... if isinstance(leaf, StandIn) else leaf

    return cast(Value, rebuilt(value, "", plain_leaf))


def is_false(formula: Formula, model: Model) -> bool:
    return bool(z3.is_false(model.eval(formula, model_completion=True)))
