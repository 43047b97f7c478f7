"""Functions of a whole hand, defined card by card."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import z3

from beggar_proofs.trusted.kernel import Definition, define_recursively
from beggar_proofs.trusted.logic import Term, all_of
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, but_first, first, term

FRONT = z3.Const("front", SEQUENCE)


@dataclass(frozen=True, eq=False)
class Fold:
    """What each card is worth, joined in order."""

    name: str
    of_card: Callable[[Term], Term]
    join: Callable[[Term, Term], Term]
    of_nothing: Term

    def __repr__(self) -> str:
        return str(self.definition.term.decl().name())

    @cached_property
    def definition(self) -> Definition:
        def body(itself: z3.FuncDeclRef) -> Term:
            from_the_top = self.join(self.of_card(first(FRONT)), itself(but_first(FRONT)))
            return z3.If(z3.Length(FRONT) > 0, from_the_top, self.of_nothing)

        return define_recursively(self.name, [FRONT], self.of_nothing.sort(), body, z3.Length(FRONT))

    def __call__(self, cards: object) -> Term:
        return self.definition(term(cards))


@cache
def mapping(function: z3.FuncDeclRef) -> Fold:
    return Fold("map", lambda card: z3.Unit(function(card)), z3.Concat, z3.Empty(SEQUENCE))


@cache
def every(is_so: z3.FuncDeclRef) -> Fold:
    return Fold("every", is_so, all_of, z3.BoolVal(True))
