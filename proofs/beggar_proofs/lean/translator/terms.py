"""Lean terms, with the Python types that decide what an operator or a test means."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class UntranslatableError(Exception):
    """The source holds something that the translator does not know."""

    def __init__(self, node: ast.expr | ast.stmt, reason: str = "this is not known") -> None:
        super().__init__(f"line {node.lineno}, `{ast.unparse(node).splitlines()[0]}`: {reason}")


@dataclass(frozen=True)
class Type:
    kind: str
    """One of `IN_LEAN`, or the name of a class or of a `Literal`."""

    parts: tuple["Type", ...] = ()

    alias: str | None = field(default=None, compare=False)
    """What the source calls it, such as `Cards`."""

    fields: Mapping[str, "Type"] = field(default_factory=dict)
    """Of a class."""

    is_named_tuple: bool = False

    words: tuple[str, ...] = ()
    """Of a `Literal`."""

    @property
    def unpacked(self) -> tuple["Type", ...]:
        """What `one, other = value` gives, if the type alone says how many there are."""
        if self.is_named_tuple:
            return tuple(self.fields.values())
        return self.parts if self.kind == "pair" else ()

    @property
    def can_change(self) -> bool:
        return self.kind in ("list", "dict", "iterator") or any(part.can_change for part in self.parts)

    @property
    def bracketed(self) -> str:
        return f"({self})" if " " in str(self) else str(self)

    def __str__(self) -> str:
        return self.alias or IN_LEAN.get(self.kind, self.kind).format(
            *(part.bracketed for part in self.parts)
        )


SEQUENCES = ("tuple", "list", "range")
"""All are lists in Lean, but Python will not join two of different kinds, or find them equal."""

IN_LEAN = {
    "int": "Int",
    "bool": "Bool",
    "optional": "Option {}",
    "iterator": "Iterator {}",
    "pair": "{} \N{MULTIPLICATION SIGN} {}",
    **dict.fromkeys(SEQUENCES, "List {}"),
    **dict.fromkeys(("mapping", "dict"), "{} → Option {}"),
}

INT, BOOL = Type("int"), Type("bool")
RANGE = Type("range", (INT,))

# How tightly a term holds together, as in Lean's own grammar.
OR, AND, NOT, RELATION, SUM, PRODUCT, APPLICATION, ATOM = range(8)


class Term(NamedTuple):
    text: str
    type: Type
    precedence: int = ATOM

    action: str | None = None
    """`x`, if the whole term is `(← x)`."""

    @property
    def may_raise(self) -> bool:
        """`(← x)` is Lean for the value of `x`, where `x` may be `none`."""
        return "←" in self.text

    def at(self, precedence: int) -> str:
        """The text, fit to stand where this precedence is needed."""
        return self.text if self.precedence >= precedence else f"({self.text})"


def applied(function: str, *arguments: Term) -> str:
    return " ".join([function, *(argument.at(ATOM) for argument in arguments)])


def unless_it_raises(action: str, result: Type) -> Term:
    return Term(f"(← {action})", result, action=action)


def never_raising(node: ast.expr, term: Term) -> Term:
    if term.may_raise:
        raise UntranslatableError(node, "Lean would evaluate something that Python may skip")
    return term


@dataclass(frozen=True)
class Declaration:
    """Something that a module defines, and its Lean text."""

    text: str
    type: Type
    """Of the constant or the function's result; or the type that the class or alias is."""

    parameters: Mapping[str, Type] = field(default_factory=dict)
    role: Literal["constant", "alias", "class", "function"] = "constant"
    may_raise: bool = False
