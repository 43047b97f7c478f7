"""Runs a function once for each way through it.

Whenever the function branches on a stand-in, `fork` picks one side and notes the other for a later run.
A stand-in may also `require` a formula, such as that an index is in range. A path covers only the inputs
that meet its requirements, so `holds` is false of any other.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.pruning import Pruner
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, all_of, any_of

Result = TypeVar("Result")

CRASHES = (ArithmeticError, AssertionError, LookupError, UnboundLocalError, ValueError)
"""What the code under proof may raise. Any other error is the executor's, and stops the proof."""


FRESH = re.compile(r"!!(\d+)")
MOST_BRANCHES = 500


class CutShortError(Exception):
    """The result of a path that has gone once round a loop, and need go no further."""


class Event(NamedTuple):
    kind: Literal["branch", "requirement", "supposition"]
    formula: Formula
    meaning: str = ""

    values: Mapping[str, object] | None = None
    """Stand-ins to show beside a counterexample."""


class Path(NamedTuple, Generic[Result]):
    events: list[Event]
    result: Result | Exception

    facts: list[Fact]
    """The hints that were offered on the way."""

    def holds(self, claim: Callable[[Result], Formula | bool]) -> Formula:
        """The input takes this path and its result is right, or a supposition on the way is false."""
        formulas = [event.formula for event in self.events]
        excuses = [
            all_of(*formulas[:place], z3.Not(event.formula))
            for place, event in enumerate(self.events)
            if event.kind == "supposition"
        ]
        is_right = (
            isinstance(self.result, CutShortError)
            if isinstance(self.result, Exception)
            else claim(self.result)
        )
        return any_of(*excuses, is_right is not False and all_of(*formulas, is_right))


@dataclass
class _Run:
    pruner: Pruner | None
    """None while a lemma is consulted."""

    script: Sequence[Event] = ()
    """How this run must begin, which is as an earlier one did, up to a branch not taken then."""

    postponed: list[list[Event]] = field(default_factory=list)
    choices: dict[int, bool] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    names: int = 0

    def add(self, event: Event) -> None:
        if len(self.events) < len(self.script) and not event.formula.eq(
            self.script[len(self.events)].formula
        ):
            raise UnsupportedError("the code or its proof behaves otherwise when it is run again")
        self.events.append(event)

    def decide(self, condition: Formula) -> bool:
        if self.pruner is None:
            raise UnsupportedError("a lemma gives a formula, and may not branch on a stand-in")
        if len(self.events) < len(self.script):
            return bool(condition.eq(self.script[len(self.events)].formula))
        if len(self.choices) > MOST_BRANCHES:
            raise UnsupportedError("a loop of unknown length has no invariant")
        so_far = [event.formula for event in self.events if event.kind != "requirement"]
        if not self.pruner.allows(*so_far, condition):
            return False
        if self.pruner.allows(*so_far, z3.Not(condition)):
            self.postponed.append([*self.events, Event("branch", z3.Not(condition))])
        return True


_running: ContextVar[_Run] = ContextVar("running")


def _current() -> _Run:
    return _running.get(None) or _Run(None)


def fork(condition: Formula) -> bool:
    """Whether the condition holds on the path now being run."""
    run, key = _current(), condition.get_id()
    if key not in run.choices:
        run.choices[key] = run.decide(condition)
        run.add(Event("branch", condition if run.choices[key] else z3.Not(condition)))
    return run.choices[key]


def require(formula: Formula, meaning: str) -> None:
    """Like `assert`, but left for the solvers to decide."""
    _current().add(Event("requirement", formula, meaning))


def suppose(formula: Formula, meaning: str = "", values: Mapping[str, object] | None = None) -> None:
    """Say what is known of variables that were just made. Nothing more is asked where it is false."""
    run = _current()
    if any(int(number) > run.names for number in FRESH.findall(formula.sexpr())):
        raise UnsupportedError("a formula mentions a value that comes later in the run")
    run.add(Event("supposition", formula, meaning, values))


def fresh_name(name: str) -> str:
    """A name that nothing earlier on this path has, and that is the same each time the path is run."""
    run = _current()
    run.names += 1
    return f"{name}!!{run.names}"


def offer(facts: Iterable[Fact]) -> None:
    _current().facts.extend(facts)


def consult(function: Callable[..., Result], *arguments: object) -> Result:
    """Call a lemma's function apart from the run, so that it can neither branch nor add an event."""
    token = _running.set(_Run(None))
    try:
        return function(*arguments)
    except CRASHES as crash:
        raise UnsupportedError(f"a lemma raises {crash!r}") from crash
    finally:
        _running.reset(token)


def paths(function: Callable[[], Result], assume: Iterable[Formula] = ()) -> list[Path[Result]]:
    """Every path through the function that the assumptions allow, and perhaps some that they do not."""
    pruner, found = Pruner(assume), list[Path[Result]]()
    postponed: list[list[Event]] = [[]]
    while postponed:
        token = _running.set(run := _Run(pruner, postponed.pop(), postponed))
        try:
            found.append(Path(run.events, function(), run.facts))
        except (*CRASHES, CutShortError) as crash:
            found.append(Path(run.events, crash, run.facts))
        finally:
            _running.reset(token)
    return found


def holds(found: Iterable[Path[Result]], claim: Callable[[Result], Formula | bool]) -> Formula:
    """The function returns, and the claim is true of its result.

    This is false on a path that raises or was wrongly pruned, so pruning need not be trusted.
    """
    return any_of(*(path.holds(claim) for path in found))
