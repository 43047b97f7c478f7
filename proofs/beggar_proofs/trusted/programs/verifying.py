"""The rule for functions: a promise is a fact if every way through the function keeps it.

The lemma offers a `Plan`. Whatever it says, only the shipped code and the trusted stand-ins are run.
"""

import builtins
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import (
    FRESH,
    Path,
    consult,
    fork,
    fresh_name,
    holds,
    offer,
    paths,
    require,
    suppose,
)
from beggar_proofs.trusted.facts import Fact, admit, formula_of
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of, is_variable
from beggar_proofs.trusted.programs.blind_spots import dialect_of, named_by, plain_function
from beggar_proofs.trusted.programs.calls import Promise
from beggar_proofs.trusted.programs.loops import Invariant, Loop, Trail, Variables, with_loops_cut
from beggar_proofs.trusted.stand_ins.python import STOP, Dictionaries, History, Items
from beggar_proofs.trusted.stand_ins.shapes import Snapshot, any_like, forget, matched, rebuilt
from beggar_proofs.trusted.stand_ins.values import Int
from beggar_spec.frozen import FrozenDict


class Site(NamedTuple):
    """A place where one function calls another."""

    arguments: tuple[Any, ...]

    loop: Variables | None
    """At the head of the last loop with an invariant that the run has met."""

    results: list[Any]
    """Of the earlier calls on this path that promises stood for."""


class Use(NamedTuple):
    """A proved promise that is to stand for a call."""

    promise: Promise
    fact: Fact

    ghosts: Mapping[Term, Term] = FrozenDict()
    """A term for each variable of the promise that is not in its arguments."""

    hints: Callable[..., Iterable[Fact]] = lambda *_: ()
    """Given the result, and then the arguments as they are after the call."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    loops: Sequence[Invariant] = ()
    """A loop that has none runs as it is."""

    calls: Mapping[Callable[..., object], Callable[[Site], Use]] = field(default_factory=dict)
    """A call of any other function runs as it is."""

    dictionaries: Dictionaries | None = None

    cases: Mapping[Term, Sequence[int]] = field(default_factory=dict)
    """Integers among the arguments that run faster as plain numbers, with their likely values.
    A compiled integer stays as it is, since a plain one would not check its width."""

    hints: Callable[..., Iterable[Fact]] = lambda *_: ()
    """Given the result, and then the arguments as they are after the call."""

    knowing: Sequence[Formula] = ()
    """What follows from the premises and helps to skip paths."""

    each_path: bool = False
    """Whether every path has a query of its own, with only the hints that were offered on it."""

    by: Sequence[Fact] = ()

    how: Mapping[str, Any] = field(default_factory=dict)
    """For `prove`."""


def verify(promise: Promise, plan: Plan) -> Fact:
    if FRESH.search(promise.formula.sexpr()):
        raise UnsupportedError("a promise may not mention the values of another run")
    found = paths(lambda: _Attempt(promise, plan).run(), [*promise.given, *plan.knowing])
    name, how = f"{promise.call.name}-keeps-its-promise", {**plan.how, "subject": (promise, found)}

    def along(path: Path[Formula]) -> Fact:
        branches = [event.formula for event in path.events if event.kind == "branch"]
        return prove(name, path.holds(all_of), [*promise.given, *branches], [*plan.by, *path.facts], **how)

    hints = {formula_of(fact).get_id(): fact for path in found for fact in path.facts}.values()
    prove(
        name,
        holds(found, all_of),
        promise.given,
        map(along, found) if plan.each_path else [*plan.by, *hints],
        **how,
    )
    return admit(promise.formula)


class _Attempt:
    """One run of the function, on copies of it and of its callees in which names have their stand-ins."""

    def __init__(self, promise: Promise, plan: Plan) -> None:
        self.promise, self.plan, self.trail = promise, plan, Trail(promise.call.start)
        self.summarised = {plain_function(function): choice for function, choice in plan.calls.items()}
        self.twins: dict[FunctionType, FunctionType] = {}

    def run(self) -> Formula:
        call = self.promise.call
        arguments = rebuilt(call.arguments, "", self._plain_if_listed)
        snapshot = Snapshot(arguments, call.changed(arguments))
        errors: tuple[type[Exception], ...] = tuple(each for each in call.results if isinstance(each, type))
        try:
            result = self._twin(call.function)(*arguments)
        except errors as error:
            result = type(error)
        if call.is_generator:
            for item in result:
                later = self.trail.yielded.plus(item)
                require(self._is_kept(item, arguments), "the promise of what is yielded")
                self.trail.yielded = later
            result = None
        snapshot.check()
        return self._is_kept(result, arguments)

    def _plain_if_listed(self, leaf: object, _: str) -> object:
        listed = self.plan.cases.get(leaf.term, ()) if type(leaf) is Int else ()
        return next((value for value in listed if leaf == value), leaf)

    def _is_kept(self, result: object, arguments: tuple[object, ...]) -> Formula:
        _offer_hints(self.plan.hints, result, arguments)
        return z3.substitute(
            self.promise.then, *self.promise.call.ending(result, arguments, self.trail.yielded)
        )

    def _twin(self, function: FunctionType) -> FunctionType:
        invariants = [each for each in self.plan.loops if plain_function(each.function) is function]
        if (
            invariants
            and inspect.isgeneratorfunction(function)
            and function is not self.promise.call.function
        ):
            raise UnsupportedError(f"{function.__name__} is a generator, so it needs a promise of its own")
        code = with_loops_cut(function.__code__, tuple(each.header for each in invariants))
        names: dict[str, object] = {"_loop_rules": [partial(Loop, self.trail, each) for each in invariants]}
        names |= {
            "__builtins__": builtins,
            "__name__": function.__module__,
            "dict": dict if self.plan.dictionaries is None else Dictionaries(*self.plan.dictionaries),
        }
        twin = self.twins[function] = FunctionType(code, names, function.__name__, function.__defaults__)
        twin.__kwdefaults__ = function.__kwdefaults__
        stand_ins = {id(real): stand_in for real, stand_in in dialect_of(function).stand_ins.items()}
        for name, value in named_by(function):
            if id(value) in stand_ins or not isinstance(callee := plain_function(value), FunctionType):
                names.setdefault(name, stand_ins.get(id(value), value))
            elif callee in self.summarised:
                names[name] = partial(self._call, callee)
            elif callee is self.promise.call.function:
                raise UnsupportedError(f"{callee.__name__} calls itself")
            else:
                names[name] = self.twins.get(callee) or self._twin(callee)
        return twin

    def _call(self, function: FunctionType, *given: object, **keywords: object) -> object:
        """The rule for calls: what is proved for all arguments is true of these."""
        bound = inspect.signature(function).bind(*given, **keywords)
        bound.apply_defaults()
        if bound.kwargs:
            raise UnsupportedError(f"no promise speaks of the keyword arguments of {function.__name__}")
        arguments = bound.args
        use = consult(
            self.summarised[function], Site(deepcopy(arguments), self.trail.loop, self.trail.results)
        )
        call = use.promise.call
        if call.function is not function or not formula_of(use.fact).eq(use.promise.formula):
            raise UnsupportedError(f"what stands for {function.__name__} is not a proved promise of it")
        values = _values_of_variables([*matched(call.arguments, arguments), *use.ghosts.items()], call.name)
        require(z3.substitute(all_of(*use.promise.given), *values), f"what {call.name} requires")

        def any_result(yielded: History) -> object:
            way, integers = z3.Int(fresh_name("way")), dialect_of(function).integers
            shape = next(
                (each for place, each in enumerate(call.results[:-1]) if fork(way == place)), call.results[-1]
            )
            result = any_like(shape, fresh_name(call.name), integers=integers)
            forget(call.changed(arguments), fresh_name("changed"), integers=integers)
            suppose(z3.substitute(use.promise.then, *call.ending(result, arguments, yielded), *values))
            _offer_hints(use.hints, result, arguments)
            self.trail.results.append(result)
            if isinstance(result, type):
                raise result
            return STOP if call.is_generator and result is None else result

        return Items(any_result, keys=call.start.keys) if call.is_generator else any_result(call.start)


def _offer_hints(hints: Callable[..., Iterable[Fact]], result: object, arguments: tuple[object, ...]) -> None:
    offer(consult(lambda: list(hints(*deepcopy((result, *arguments))))))


def _values_of_variables(pairs: Pairs, name: str) -> Pairs:
    """The call's term for each variable of the promise. Where that has no variable, the two must be equal."""
    values: dict[int, tuple[Term, Term]] = {}
    for ours, theirs in pairs:
        if is_variable(ours):
            values.setdefault(ours.get_id(), (ours, theirs))
    for ours, theirs in pairs:
        instance = (
            values[ours.get_id()][1] if ours.get_id() in values else z3.substitute(ours, *values.values())
        )
        if not instance.eq(theirs):
            require(instance == theirs, f"the form of the arguments of {name}")
    return list(values.values())
