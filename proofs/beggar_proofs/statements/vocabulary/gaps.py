"""A sequence of cards as its pay cards, and the gap of plain cards in front of each.

Pay cards are numbered from 0. The gap whose number is the count of pay cards is the one after the last.
"""

import z3

from beggar_proofs.statements.vocabulary.states import demand
from beggar_proofs.trusted.kernel import Definition, define_recursively
from beggar_proofs.trusted.logic import Formula, Term
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, but_first, first

CARDS, NUMBER = z3.Const("cards", SEQUENCE), z3.Int("number")


def is_pay_card(card: Term) -> Formula:
    return demand(card) > 0


def _by_top_card(name: str, at_pay_card: Term, at_plain_card: int) -> Definition:
    """A function of a pay card's number. It is `at_pay_card` there, plus so much for each card of its gap."""

    def body(itself: z3.FuncDeclRef) -> Term:
        behind_pay_card = z3.If(NUMBER == 0, at_pay_card, itself(but_first(CARDS), NUMBER - 1))
        behind_plain_card = itself(but_first(CARDS), NUMBER) + z3.If(NUMBER == 0, at_plain_card, 0)
        return z3.If(
            z3.Length(CARDS) == 0, 0, z3.If(is_pay_card(first(CARDS)), behind_pay_card, behind_plain_card)
        )

    return define_recursively(name, [CARDS, NUMBER], z3.IntSort(), body, z3.Length(CARDS))


PAY_CARDS = define_recursively(
    "pay-cards",
    [CARDS],
    z3.IntSort(),
    lambda itself: z3.If(
        z3.Length(CARDS) == 0, 0, itself(but_first(CARDS)) + z3.If(is_pay_card(first(CARDS)), 1, 0)
    ),
    z3.Length(CARDS),
)
GAP = _by_top_card("gap", z3.IntVal(0), 1)
DEMAND = _by_top_card("demand-of", demand(first(CARDS)), 0)
