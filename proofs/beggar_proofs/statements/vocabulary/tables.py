"""Any table in a game with choices, any options, and what it is for a table to be well formed."""

from dataclasses import replace
from typing import cast

import z3

from beggar.rule_sets.tables import REACHES
from beggar_proofs.statements.vocabulary.states import (
    RULES,
    any_state,
    demand,
    size,
    small_deal,
    stacks,
    well_formed,
)
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import Lookup, flag, integer, sequence, term, truth
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.choices.legality import objection
from beggar_spec.choices.options import Choices
from beggar_spec.choices.results import result
from beggar_spec.choices.table import Action, Table, opening_table
from beggar_spec.state import Rules

BOUNDS = (
    "For 2 to 6 players, hands of any length, any table that gives every card a demand, any patterns, "
    f"a choice among up to {REACHES[-1]} cards, and every other option."
)

ONE_PATTERN = (
    "A slap is good or false. With open demands the pattern `pay-cards` can make it either at any table, "
    "so that pattern stands for all."
)

CHOICES = Choices(integer("reach"), ("pay-cards",), integer("burn"), flag("back_in"), flag("forfeit"))


def any_rules(direction: int) -> Rules:
    """Any table that gives every card a demand, with debts passing on or not."""
    return cast(Rules, replace(RULES, demands=Lookup(demand), direction=direction))


def any_table(players: int) -> Table:
    return Table(any_state(players), sequence("burnt"), tuple(flag(f"out{seat}") for seat in range(players)))


def all_stacks(table: Table) -> list[Term]:
    """The hands, the laid cards and the burnt ones."""
    return [*stacks(table.state), term(table.burnt)]


def is_in_order(table: Table) -> Formula:
    """The table is well formed."""
    state = table.state
    return all_of(
        well_formed(state),
        z3.Implies(size(state.pile) == 0, size(table.burnt) == 0),
        *(
            z3.Implies(truth(out), all_of(size(hand) == 0, term(state.claimant) != seat))
            for seat, (hand, out) in enumerate(zip(state.hands, table.out, strict=True))
        ),
    )


def of_any_table(players: int, then: Formula, *given: Formula) -> Claim:
    """That this is true whenever the table is well formed, and meets the further premises."""
    table, real = any_table(players), opening_table(small_deal(players))
    return Claim(
        [is_in_order(table), *given], then, matched((table, CHOICES), (real, Choices(3, ("pay-cards",))))
    )


def act_if_legal(rules: Rules, choices: Choices, table: Table, action: Action) -> Table:
    return table if objection(choices, table, action) else result(rules, choices, table, action)


def every_action(players: int, direction: int) -> list[Call]:
    """At `any_table`. By `a-legal-action-always-exists`, no other is legal."""
    table, actions = any_table(players), []
    for seat in range(players):
        actions += [Action("lay", seat, depth) for depth in range(REACHES[-1])]
        actions += [Action("collect", seat), Action("slap", seat)]
    return [
        Call(act_if_legal, any_rules(direction), CHOICES, table, each, results=[table]) for each in actions
    ]
