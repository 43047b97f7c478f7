from functools import partial

import z3

from beggar_proofs.statements.a_legal_action_always_exists import only_these_are_legal
from beggar_proofs.statements.vocabulary.cases import cases, each_seating, has_choices
from beggar_proofs.statements.vocabulary.states import copies
from beggar_proofs.statements.vocabulary.tables import (
    BOUNDS,
    ONE_PATTERN,
    all_stacks,
    any_table,
    every_action,
    of_any_table,
)
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.choices.table import Table


def has_as_many_copies(before: Table, after: Table) -> Formula:
    return z3.Sum(*map(copies, all_stacks(after))) == z3.Sum(*map(copies, all_stacks(before)))


def no_action_makes_or_loses_a_card(players: int, direction: int) -> Claim:
    keeps_them = partial(has_as_many_copies, any_table(players))
    return of_any_table(
        players, all_of(*(each.gives(keeps_them) for each in every_action(players, direction)))
    )


THEOREM = Theorem(
    "actions-conserve-cards",
    "In a game with choices, a legal action never makes, loses or changes a card: the hands, the pile "
    f"and the burnt cards together hold the same multiset before and after. {BOUNDS}",
    each_seating(no_action_makes_or_loses_a_card) | cases(only_these_are_legal),
    covers=has_choices,
    trusts=[ONE_PATTERN],
    slow=True,
)
