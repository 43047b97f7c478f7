"""Code that runs on stand-ins may not look at one itself, nor depend on anything but its arguments."""

import ast
import builtins
import dis
import inspect
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from textwrap import dedent
from types import CodeType, FunctionType, NoneType
from typing import Any, NoReturn

from beggar_proofs.errors import UndecidedError
from beggar_proofs.trusted.stand_ins.python import PYTHON, Dialect
from beggar_spec.frozen import FrozenDict

BLIND_SYNTAX = {
    ast.Match: "match",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Try: "try",
    ast.TryStar: "try",
    ast.With: "with",
    ast.Global: "global",
    ast.Nonlocal: "nonlocal",
    ast.Delete: "del",
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.ClassDef: "class",
}

PURE: tuple[object, ...] = (
    *(abs, all, any, bool, dict, divmod, enumerate, filter, int, len, list, map, max, min, pairwise, range),
    *(reversed, sorted, sum, tuple, zip, AssertionError, ValueError),
)
"""Besides these, code may name only its own functions, stand-ins, and values that cannot change."""


def plain_function(value: Any) -> Any:
    """The Python function behind one that Numba compiles."""
    return getattr(value, "py_func", value)


def is_ours(value: object, home: FunctionType) -> bool:
    """Whether it is shipped, or is in the same module as this function."""
    module = str(getattr(value, "__module__", ""))
    return module == home.__module__ or module.partition(".")[0] in ("beggar", "beggar_spec")


@cache
def refuse_blind_spots(function: FunctionType, *given: type) -> None:
    """In the function, in the classes of what it is given, and in all that they name."""
    seen, waiting = set(), [function]
    waiting += (
        each
        for kind in given
        if is_ours(kind, function)
        for each in _functions_in(kind, kind.__name__, function)
    )
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            _check_syntax(each)
            for name, value in named_by(each):
                if not any(value is known for known in (*PURE, *dialect_of(each).stand_ins)):
                    waiting += _functions_in(plain_function(value), name, each)


def dialect_of(function: FunctionType) -> Dialect:
    if not function.__module__.startswith("beggar.engine."):
        return PYTHON
    from beggar_proofs.trusted.stand_ins.compiled import COMPILED

    return COMPILED


def named_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    for name in _global_names(function.__code__):
        yield name, function.__globals__.get(name, getattr(builtins, name, NotImplemented))
    for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
        yield "a default value", default


@cache
def _global_names(code: CodeType) -> frozenset[str]:
    own = frozenset(each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    return own.union(*(_global_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _functions_in(value: Any, name: str, user: FunctionType) -> list[FunctionType]:
    if isinstance(value, FunctionType) and is_ours(value, user) and not value.__closure__:
        return [value]
    if isinstance(value, int | str | range | NoneType):
        return []
    if isinstance(value, tuple | frozenset | FrozenDict):
        parts = [*value, *(value.values() if isinstance(value, FrozenDict) else ())]
    elif isinstance(value, type) and is_ours(value, user):
        parts = [
            getattr(each, "fget", each)
            for kind in value.__mro__
            if is_ours(kind, user)
            for each in _written(kind)
        ]
    else:
        _refuse(user, user.__code__.co_firstlineno, f"`{name}`")
    return [each for part in parts for each in _functions_in(plain_function(part), name, user)]


def _written(kind: type) -> list[object]:
    """The methods and values in the body of a class, without the fields, and whatever Python has added."""
    (body,) = ast.parse(dedent(inspect.getsource(kind))).body
    methods = {node.name for node in ast.walk(body) if isinstance(node, ast.FunctionDef)}
    stored = {
        node.id for node in ast.walk(body) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    }
    defaults = getattr(kind, "_field_defaults", {})
    names = methods | stored - set(getattr(kind, "_fields", ()))
    return [*defaults.values(), *(value for name, value in vars(kind).items() if name in names)]


def _check_syntax(function: FunctionType) -> None:
    line = function.__code__.co_firstlineno
    for node in ast.walk(syntax_of(function.__code__)):
        line = getattr(node, "lineno", line)
        for part in (node, *getattr(node, "ops", ())):
            if type(part) in BLIND_SYNTAX:
                _refuse(function, line, f"`{BLIND_SYNTAX[type(part)]}`")
        if isinstance(node, ast.Attribute):
            is_inner = node.attr == "term" or (node.attr.startswith("__") and node.attr != "__getitem__")
            if is_inner or type(node.ctx) is ast.Store:
                _refuse(function, line, f"`{ast.unparse(node)}`")


def syntax_of(code: CodeType) -> ast.Module:
    return ast.increment_lineno(ast.parse(dedent(inspect.getsource(code))), code.co_firstlineno - 1)


def _refuse(function: FunctionType, line: int, what: str) -> NoReturn:
    place = f"{function.__module__}, line {line}"
    raise UndecidedError(f"{place}: {function.__name__} uses {what}, which a proof cannot follow")
