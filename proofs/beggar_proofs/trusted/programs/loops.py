"""The rule for loops, which is Floyd's and Hoare's.

When a run reaches a loop, all that the loop can change is replaced by new variables, and the lemma is
asked for one formula about them. That formula is required of the values at entry, and supposed of the new
variables. If the loop ends there, the run goes on. If not, the body runs once, the formula and a smaller
measure are required of the values after it, and the path is cut short.
"""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from types import CodeType
from typing import Any, NoReturn, cast

import z3

from beggar_proofs.errors import UnsupportedError
from beggar_proofs.trusted.executor import CutShortError, consult, fork, fresh_name, offer, require, suppose
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.blind_spots import dialect_of, plain_function, syntax_of
from beggar_proofs.trusted.stand_ins.python import STOP, History, Items
from beggar_proofs.trusted.stand_ins.shapes import Holder, Snapshot, any_like, contents, forget, matched
from beggar_proofs.trusted.stand_ins.values import Int, term


class Variables:
    """The variables at the head of a loop, as attributes, and these:

    passes     how many passes have been made
    taken      the `History` of the items that a `for` has been given
    yielded    the `History` of what the generator being proved has yielded
    outer      the variables at the head of the loop that the run met before this one
    """

    def __init__(self, values: Mapping[str, object]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        raise UnsupportedError(f"the proof of this loop names a variable `{name}`, and there is none")


@dataclass(frozen=True)
class Invariant:
    function: Callable[..., object]

    header: str
    """How the loop's first line begins, such as `while` or `for row in`."""

    holds: Callable[[Variables], Formula]

    measure: Callable[[Variables], object] | None = None
    """An integer that each pass lowers, and that is not negative before one. A `for` over something with
    a length needs none. Nor does a loop that yields in every pass, which may go on for ever."""

    changes: Callable[[Variables], Iterable[Holder]] = lambda _: ()
    """The holders that the body writes to. Any other write stops the proof."""

    hints: Callable[[Variables, Variables], Iterable[Fact]] = lambda *_: ()
    """Given the variables before a pass and after it. At entry and at the head it gets one object twice."""

    shapes: Mapping[str, object] = field(default_factory=dict)
    """For a variable whose first value does not show its shape, or that the first pass binds."""


@dataclass
class Trail:
    """What one run has met so far."""

    yielded: History
    loop: Variables | None = None
    results: list[Any] = field(default_factory=list)


class Loop:
    """One visit to a loop. `assigned` names the variables that it assigns."""

    def __init__(
        self, trail: Trail, invariant: Invariant, assigned: Sequence[str], yields: bool, items: Items | None
    ) -> None:
        self.trail, self.invariant, self.assigned, self.yields = trail, invariant, assigned, yields
        self.name = f"`{invariant.header}` in {plain_function(invariant.function).__name__}"
        if not isinstance(items, Items | None):
            raise UnsupportedError(f"{self.name} goes through neither a symbolic range nor a promise")
        self.items = items
        self.taken = History(Int(term(0)), None if self.items is None else self.items.keys)
        self.outer = trail.loop
        self.fresh: dict[str, Any] | None = None

    def arrive(self, variables: Mapping[str, object]) -> dict[str, object]:
        """The new values of the variables that the loop assigns."""
        variables = {name: value for name, value in variables.items() if not name.startswith("_loop")}
        if self.fresh is not None:
            self._come_round(variables)
        invariant, integers = self.invariant, dialect_of(plain_function(self.invariant.function)).integers
        untouched = Snapshot(variables.values(), ())
        self.changing = consult(lambda now: list(invariant.changes(now)), Variables(variables))
        untouched.check()
        shapes = {**variables, **invariant.shapes}
        names = [name for name in self.assigned if name in shapes]
        fresh = self.fresh = {
            name: any_like(shapes[name], fresh_name(name), integers=integers) for name in names
        }
        entry, first_state = self._copy(fresh | variables), self._state(fresh | variables)

        forget(self.changing, fresh_name("changed"), integers=integers)
        self.taken = any_like(self.taken, fresh_name("taken"))
        if self.yields:
            self.trail.yielded = any_like(self.trail.yielded, fresh_name("yielded"))
        self.yielded_before = self.trail.yielded.count.term
        self.state, now = self._state(fresh), self._copy(variables | fresh)
        self.formula = all_of(consult(invariant.holds, now))
        self.measure = None if invariant.measure is None else term(consult(invariant.measure, now))

        self._hint(entry, entry)
        require(self._at(self.formula, first_state), f"the invariant of {self.name}, at entry")
        passes, length = self.taken.count.term, None if self.items is None else self.items.length
        suppose(all_of(passes >= 0, length is None or any_of(passes == 0, passes <= length.term)))
        suppose(self.formula, f"At the head of {self.name}", fresh)
        self.head = self.trail.loop = self._copy(variables | fresh)
        self._hint(self.head, self.head)
        self.snapshot = Snapshot(variables.values(), self.changing)
        bound = {name: value for name, value in fresh.items() if name in variables}
        return fresh if len(bound) == len(fresh) or fork(passes > 0) else bound

    def goes_on(self) -> bool:
        assert self.items is not None
        self.item = self.items.following(self.taken)
        return self.item is not STOP

    def _come_round(self, variables: Mapping[str, object]) -> NoReturn:
        self.snapshot.check()
        self.taken = self.taken.plus(None if self.items is None else self.item)
        self._hint(self.head, self._copy(variables))
        state = self._state(variables)
        require(self._at(self.formula, state), f"the invariant of {self.name}, after a pass")
        if self.measure is not None:
            require(
                all_of(self.measure >= 0, self._at(self.measure, state) < self.measure),
                f"that {self.name} ends",
            )
        elif self.yields:
            require(self.trail.yielded.count.term > self.yielded_before, f"that {self.name} yields")
        elif self.items is None or self.items.length is None:
            raise UnsupportedError(f"{self.name} needs a measure")
        raise CutShortError

    def _state(self, variables: Mapping[str, object]) -> tuple[object, ...]:
        """All that a pass can change."""
        assigned = tuple(variables[name] for name in self.fresh or ())
        return assigned, contents(self.changing), self.taken, self.trail.yielded if self.yields else None

    def _at(self, about_the_head: Term, state: tuple[object, ...]) -> Term:
        return z3.substitute(about_the_head, *matched(self.state, state))

    def _copy(self, variables: Mapping[str, object]) -> Variables:
        counts = {"passes": self.taken.count, "taken": self.taken, "yielded": self.trail.yielded}
        return Variables(deepcopy(dict(variables)) | counts | {"outer": self.outer})

    def _hint(self, before: Variables, after: Variables) -> None:
        offer(consult(lambda: list(self.invariant.hints(before, after))))


@cache
def with_loops_cut(code: CodeType, headers: tuple[str, ...]) -> CodeType:
    """Python gives no object a say in a loop, so the function is compiled again from its source.

    Each loop with one of these headers gains lines that hand over its variables, and `{}` is spelt `dict()`.
    """
    cutter, source = _Cutter(headers), syntax_of(code)
    cutter.generic_visit(source.body[0])
    module = compile(ast.fix_missing_locations(source), code.co_filename, "exec")
    if missing := [header for number, header in enumerate(headers) if number not in cutter.cut]:
        raise UnsupportedError(f"{code.co_name} has no loop that begins `{missing[0]}`")
    (cut,) = (each for each in module.co_consts if getattr(each, "co_name", "") == code.co_name)
    return cast(CodeType, cut)


class _Cutter(ast.NodeTransformer):
    def __init__(self, headers: Sequence[str]) -> None:
        self.headers, self.cut = headers, list[int]()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """An inner function runs as it is. If it is a generator, no invariant sees what consumes it."""
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        return self.generic_visit(node) if node.keys else ast.Call(ast.Name("dict", ast.Load()), [], [])

    def visit_While(self, node: ast.While | ast.For) -> ast.AST | list[ast.stmt]:
        number = next(
            (place for place, each in enumerate(self.headers) if ast.unparse(node).startswith(each)), None
        )
        inner = list(ast.walk(node))
        self.generic_visit(node)
        if number is None:
            return node
        if node.orelse or any(isinstance(each, ast.FunctionDef) for each in inner):
            raise UnsupportedError("a loop with an `else` or a `def` cannot be given an invariant")
        assigned = sorted(
            {each.id for each in inner if isinstance(each, ast.Name) and type(each.ctx) is ast.Store}
        )
        yields = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inner)
        self.cut.append(number)
        loop = f"_loop{len(self.cut)}"
        if isinstance(node, ast.For):
            items, test = f"({ast.unparse(node.iter)})", f"{loop}.goes_on()"
            binding = f"{ast.unparse(node.target)} = {loop}.item"
        else:
            items, test, binding = "None", ast.unparse(node.test), "pass"
        lines = [
            f"{loop} = _loop_rules[{number}]({assigned}, {yields}, {items})",
            "while True:",
            f"    _loop_values = {loop}.arrive(locals())",
            *(f"    if {each!r} in _loop_values: {each} = _loop_values[{each!r}]" for each in assigned),
            f"    if not ({test}): break",
            f"    {binding}",
        ]
        start, cut = ast.parse("\n".join(lines)).body
        for each in (*ast.walk(start), *ast.walk(cut)):
            ast.copy_location(each, node)
        assert isinstance(cut, ast.While)
        cut.body += node.body
        return [start, cut]

    visit_For = visit_While  # noqa: N815
