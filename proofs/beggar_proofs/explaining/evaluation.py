"""Works out a term at plain values, with each defined function given its true meaning."""

from collections.abc import Callable

import z3

from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import EQUATIONS
from beggar_proofs.trusted.logic import Term, is_defined, is_open

MOST_UNFOLDINGS = 400


class Evaluator:
    """`look_up` gives the value of a variable, a constant or a table's entry, or `None` if it has none."""

    def __init__(self, look_up: Callable[[Term], Term | None]) -> None:
        self.look_up = look_up
        self.known: dict[int, tuple[Term, Term]] = {}

        self.facts: list[Fact] = []
        """The definitions that it has used."""

    def value(self, whole: Term) -> Term:
        """Whatever cannot be worked out is left as it is."""
        while True:
            whole = z3.simplify(whole)
            ready = [(each, self._value_of_name(each)) for each in _innermost_names(whole)]
            if not (changed := [(old, new) for old, new in ready if not old.eq(new)]):
                return whole
            whole = z3.substitute(whole, *changed)

    def _value_of_name(self, name: Term) -> Term:
        if name.get_id() not in self.known:
            value = None if is_defined(name) else self.look_up(name)
            if len(self.facts) < MOST_UNFOLDINGS and (equation := equation_of(name)):
                self.facts.append(equation)
                value = self.value(equation.formula.arg(1))
            self.known[name.get_id()] = name, name if value is None else value
        return self.known[name.get_id()][1]


def equation_of(call: Term) -> Fact | None:
    """What the definition of a function says of this call, if it has one."""
    if (equation := EQUATIONS.get(call.decl().name())) is None:
        return None
    return equation.where(dict(zip(equation.formula.arg(0).children(), call.children(), strict=True)))


def _innermost_names(whole: Term) -> list[Term]:
    """The open terms whose arguments are plain. In an `If`, the condition's come before the branches'."""
    found: dict[int, dict[int, Term]] = {}

    def search(part: Term) -> dict[int, Term]:
        if (key := part.get_id()) not in found:
            found[key] = {}
            for child in part.children():
                found[key] |= search(child)
                if found[key] and z3.is_app_of(part, z3.Z3_OP_ITE):
                    break
            if not found[key] and is_open(part):
                found[key] = {key: part}
        return found[key]

    return list(search(whole).values())
