"""The body of a function, as the lines of a Lean `do` block, with its comments."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from beggar_proofs.lean.translator.expressions import Scope
from beggar_proofs.lean.translator.terms import (
    INT,
    Term,
    Type,
    UntranslatableError,
    applied,
    never_raising,
    unless_it_raises,
)


def remarks(source: Sequence[str], node: ast.stmt) -> list[str]:
    """The comments and blank lines just above the statement."""
    above = takewhile(lambda line: line[:1] in ("", "#"), map(str.strip, reversed(source[: node.lineno - 1])))
    return [line.replace("#", "--", 1) for line in above][::-1]


class Body:
    """The statements of one function."""

    def __init__(
        self, function: ast.FunctionDef, result: Type, source: list[str], meaning: Callable[[ast.expr], Type]
    ) -> None:
        self.result, self.source, self.meaning = result, source, meaning
        writes = Counter(map(_written_by, ast.walk(function)))
        self.changing = {name for name, count in writes.items() if name and count > 1}

    def lines(self, body: Sequence[ast.stmt], scope: Scope) -> Iterator[str]:
        is_generator = self.result.kind == "iterator"
        for node, following in zip(body, [*body[1:], None], strict=True):
            yield from remarks(self.source, node)
            match node:
                case ast.Return(ast.expr() as result) if not is_generator:
                    lines = [f"return {scope.typed(result, self.result).text}"]
                case ast.Expr(ast.Yield(ast.expr() as each)) if is_generator:
                    lines = [applied("yield", scope.typed(each, *self.result.parts))]
                case ast.Raise():
                    lines = ["none"]
                case ast.Assign([target], value):
                    lines, scope = self._assignment(target, value, scope)
                case ast.AnnAssign(target, ast.Subscript(ast.Name("dict"), ast.Tuple(parts)), ast.Dict([])):
                    empty = Term("fun _ => none", Type("dict", tuple(map(self.meaning, parts))))
                    lines, scope = self._definition(target, empty, scope)
                case ast.If(test, inner, []):
                    lines = _guarded(test, scope, list(self.lines(inner, scope)))
                # Elsewhere Lean might drop a loop that never stops, if its result is not used.
                case ast.While(test, inner, []) if is_generator:
                    heading = f"while {never_raising(test, scope.truth(test)).text} do"
                    lines = [heading, *indented(self.lines(inner, scope))]
                case ast.For(orelse=[]):
                    lines, scope = self._loop(node, following, scope)
                case _:
                    raise UntranslatableError(node)
            yield from lines

    def _loop(self, node: ast.For, following: ast.stmt | None, scope: Scope) -> tuple[list[str], Scope]:
        items = never_raising(node.iter, scope.value(node.iter))
        # Lean would go over a list's items as they were before the loop changed them.
        if items.type.kind not in ("tuple", "range", "iterator"):
            raise UntranslatableError(node.iter, "a loop is over a tuple, a range or a generator")
        pattern, inner = scope.binding(node.target, *items.type.parts)
        heading, lines = f"for {pattern} in {items.text} do", indented(self.lines(node.body, inner))
        if not (isinstance(following, ast.Return) and _names(following) & _names(node.target)):
            return [heading, *lines], scope
        remark = "-- Python keeps a loop's variables after it ends. Lean keeps them in `last`."
        before = [remark, f"let mut last : {Type('optional', items.type.parts)} := none"]
        return [*before, heading, f"  last := some {pattern}", *lines, f"let {pattern} ← last"], inner

    def _assignment(self, target: ast.expr, value: ast.expr, scope: Scope) -> tuple[list[str], Scope]:
        match target, value:
            case ast.Subscript(ast.Name(name), index), _ if scope.holds(name, "list"):
                operands = scope.typed(index, INT), scope.typed(value, *scope.variables[name].parts)
                return [f"{name} ← {applied(f'assign {name}', *operands)}"], scope
            case _, ast.Call(ast.Attribute(ast.Name(name), "setdefault"), [_, _] as given, []):
                if not scope.holds(name, "dict"):
                    raise UntranslatableError(value, f"{name} is no dictionary")
                key, default = map(scope.typed, given, scope.variables[name].parts)
                entry = unless_it_raises(applied(name, key), default.type)
                lines, scope = self._definition(target, entry, scope)
                return [f"{name} := {applied(f'setdefault {name}', key, default)}", *lines], scope
            case ast.Name(name), _ if name in scope.mutable:
                term = _unshared(value, scope.typed(value, scope.variables[name]))
                return [f"{name} {_becomes(term)}"], scope
            case ast.Tuple(), ast.Tuple([one, other]):
                term = scope.typed(value, Type("pair", (scope.value(one).type, scope.value(other).type)))
            case _:
                term = scope.value(value)
        return self._definition(target, _unshared(value, term), scope)

    def _definition(self, target: ast.expr, term: Term, scope: Scope) -> tuple[list[str], Scope]:
        pattern, scope = scope.binding(target, term.type)
        if pattern in self.changing:
            pattern, scope = f"mut {pattern}", replace(scope, mutable=scope.mutable | {pattern})
        return [f"let {pattern} : {term.type} {_becomes(term)}"], scope


def indented(lines: Iterable[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def _guarded(test: ast.expr, scope: Scope, lines: list[str]) -> list[str]:
    """`if a and b` becomes two nested tests if `b` may raise, so that it is tried only when `a` holds."""
    match test:
        case ast.BoolOp(ast.And(), [first, second]) if scope.truth(second).may_raise:
            return _guarded(first, scope, _guarded(second, scope, lines))
    return [f"if {scope.truth(test).text} then", *indented(lines)]


def _names(whole: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(whole) if isinstance(node, ast.Name)}


def _written_by(node: ast.AST) -> str | None:
    match node:
        case (
            ast.Name(name, ast.Store())
            | ast.Subscript(ast.Name(name), ctx=ast.Store())
            | ast.Attribute(ast.Name(name), "setdefault")
        ):
            return name
    return None


def _becomes(term: Term) -> str:
    return f"← {term.action}" if term.action else f":= {term.text}"


def _unshared(value: ast.expr, term: Term) -> Term:
    """What can change must be a new list, or else Python would change it under its other name too."""
    match value:
        case ast.Call(ast.Name("list")) if not any(part.can_change for part in term.type.parts):
            return term
    if term.type.can_change:
        raise UntranslatableError(value, "what can change may have only one name")
    return term
