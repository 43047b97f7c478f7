"""How a formula speaks of what a function does."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import z3

from beggar_proofs.errors import MismatchError, UnsupportedError
from beggar_proofs.trusted.facts import Fact, admit
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of, any_of, equal, implies, symbol
from beggar_proofs.trusted.programs.blind_spots import dialect_of, plain_function, refuse_blind_spots
from beggar_proofs.trusted.stand_ins.containers import Members
from beggar_proofs.trusted.stand_ins.python import PYTHON, History
from beggar_proofs.trusted.stand_ins.shapes import (
    Forgotten,
    Holder,
    any_like,
    contents,
    described,
    forget,
    inside,
    is_holder,
    matched,
    rebuilt,
    terms_of,
)
from beggar_proofs.trusted.stand_ins.values import Int, StandIn, term

CALL = z3.DeclareSort("Call")


class Call:
    """A call of a module's function. Its terms denote whatever Python gives, and say nothing until proved.

    `results` lists the shapes that the result may have, such as `0`, `(0, False)` or an error's class.
    `changes` picks the holders among the arguments that the function may write to.

    The call of a generator stands for any one `next` on it. `results` is then the shape of an item, which is
    a tuple, and `None` for the stop. `yielded` is what came before.
    """

    def __init__(
        self,
        function: Callable[..., object],
        *arguments: object,
        results: Sequence[object] = (None,),
        changes: Callable[..., Iterable[Holder]] = lambda *_: (),
    ) -> None:
        self.function, self._arguments = plain_function(function), deepcopy(arguments)
        self.name, module = self.function.__name__, self.function.__module__
        if plain_function(vars(sys.modules[module]).get(self.name)) is not self.function:
            raise UnsupportedError(
                f"{self.name} is not a module's function, so its name does not say what it does"
            )
        integers, kinds = dialect_of(self.function).integers, dict.fromkeys(map(type, inside(arguments)))
        refuse_blind_spots(self.function, *kinds)
        if integers is not Int and Int in kinds:
            raise UnsupportedError(f"{self.name} is compiled, so its integers must have a width")
        self._after = deepcopy(arguments)
        holders = [id(each) for each in _holders(self._after)]
        self.places = sorted({holders.index(id(each)) for each in changes(*self._after)})
        shapes = any_like((*results,), "", integers=integers)
        inputs = terms_of(arguments)
        name = symbol(
            self.name,
            (module, described((arguments, shapes)), self.places, list(map(holders.index, holders))),
        )
        whole = z3.Function(name, *(each.sort() for each in inputs), CALL)(*inputs)

        def naming(part: str, sort: z3.SortRef) -> Term:
            return z3.Function(f"{name}.{part}", CALL, sort)(whole)

        self.way = naming("way", z3.IntSort())
        """Which of the shapes it gives. Any other number means that it fails, or changes something else."""

        self.results: tuple[Any, ...] = any_like(shapes, "result", naming, integers)
        forget(self.changed(self._after), "after", naming, integers)
        self.is_generator = inspect.isgeneratorfunction(self.function)
        if self.is_generator and (holders or self.results[1:] != (None,)):
            raise UnsupportedError("a generator takes nothing that can change, and gives an item or `None`")
        self.start = History(Int(term(0)), Members(self.results[0][0]) if self.is_generator else None)
        self.yielded: History = any_like(self.start, "yielded", naming)

    @property
    def arguments(self) -> tuple[Any, ...]:
        return deepcopy(self._arguments)

    @property
    def after(self) -> tuple[Any, ...]:
        """The arguments, as the call leaves them."""
        return deepcopy(self._after)

    def gives(self, claim: Callable[[Any], Formula | bool]) -> Formula:
        """The call returns, and the claim is true of its result. It may speak of `after` and `yielded`."""
        return any_of(*(all_of(self.way == way, claim(result)) for way, result in enumerate(self.results)))

    @property
    def returns(self) -> Formula:
        return self.gives(lambda _: True)

    def changed(self, arguments: tuple[object, ...]) -> list[Holder]:
        holders = _holders(arguments) if self.places else []
        return [holders[place] for place in self.places]

    def ending(self, result: object, arguments: tuple[object, ...], yielded: History) -> Pairs:
        """The value of each of its terms, if it ends like this."""
        after, endings = matched(contents(self.changed(self._after)), contents(self.changed(arguments))), []
        for way, shape in enumerate(self.results):
            with suppress(MismatchError):
                endings.append([(self.way, term(way)), *matched((shape, self.yielded), (result, yielded))])
        if len(endings) != 1:
            raise MismatchError(f"a result of {self.name} has {len(endings)} of the shapes in `results`")
        return endings[0] + after


def _holders(arguments: tuple[object, ...]) -> list[Holder]:
    return list(filter(is_holder, inside(arguments)))


@dataclass(frozen=True, eq=False)
class Promise:
    """That given these premises, the call returns and `then` is true."""

    call: Call
    given: Sequence[Formula]
    then: Formula

    def __post_init__(self) -> None:
        object.__setattr__(self, "given", tuple(self.given))

    @cached_property
    def formula(self) -> Formula:
        return implies(self.given, all_of(self.call.returns, self.then))


class _LookupOnly(StandIn):
    """A real table, behind the one operation that gives the same on any table with more entries."""

    def __init__(self, table: Mapping[int, int]) -> None:
        self.table = table

    def __getitem__(self, key: int) -> int:
        return self.table[key]


def observe(call: Call, *arguments: object) -> tuple[Any, Fact]:
    """Really call the function. The fact says that with these plain arguments, the call has this result."""
    is_plain = dialect_of(call.function) is PYTHON and not (call.is_generator or call.places)
    is_whole = Forgotten not in map(type, inside(call.arguments))
    if not (is_plain and is_whole) or any(isinstance(each, StandIn | list) for each in leaves(arguments)):
        raise UnsupportedError("only a function of plain values, which cannot change, can be observed")
    are_these = equal(matched(call.arguments, arguments))
    guarded = rebuilt(arguments, "", lambda leaf, _: _LookupOnly(leaf) if isinstance(leaf, Mapping) else leaf)
    result = call.function(*guarded)
    return result, admit(z3.Implies(are_these, equal(call.ending(result, arguments, call.start))))


def leaves(value: object) -> list[object]:
    found: list[object] = []
    rebuilt(value, "", lambda leaf, _: found.append(leaf))
    return found
