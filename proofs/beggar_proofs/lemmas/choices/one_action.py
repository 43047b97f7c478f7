"""One action at any well-formed table, under any options. Two theorems start here."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import cast

import z3

from beggar_proofs.lemmas.tools.summaries import Summary, calling
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.statements.vocabulary.tables import CHOICES, any_table, every_action, is_in_order
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, all_of, any_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.solvers import LAST_EFFORT
from beggar_proofs.trusted.stand_ins.values import integer, term, truth
from beggar_spec.choices.results import false_slap, take_pile
from beggar_spec.choices.table import Action, Table

Relation = Callable[[Table, Table], Formula]
"""Of the table before an action, and the table after it."""

Hints = Callable[[Table], Iterable[Fact]]

HOW = {"opaque": False, "effort": LAST_EFFORT}


@cache
def taking_keeps(relation: Relation, hints: Hints, players: int) -> Summary:
    """The relation holds across `take_pile`. That has a path for each set of empty hands."""
    before, collector = any_table(players), integer("collector")
    is_in = (all_of(term(collector) == seat, z3.Not(truth(out))) for seat, out in enumerate(before.out))
    return Summary(
        Call(take_pile, CHOICES, before, collector, results=[before]),
        requires=[is_in_order(before), size(before.state.pile) > 0, any_of(*is_in)],
        ensures=lambda after, *_: relation(before, after),
        plan=Plan(hints=lambda after, *_: [*hints(before), *hints(after)], how=HOW),
        home=(relation.__module__, f"taking_keeps({players})"),
    )


def every_action_keeps(relation: Relation, hints: Hints, players: int, direction: int) -> Iterator[Fact]:
    """No action raises, and the relation holds across each."""
    before = any_table(players)

    def while_burning(now: Variables) -> Formula:
        """The pile must stay, for the next card to be burnt under it."""
        return all_of(relation(before, now.table), is_in_order(now.table), size(now.table.state.pile) > 0)

    plan = Plan(
        loops=[Invariant(false_slap, "for", while_burning, hints=lambda _, now: hints(now.table))],
        calls=calling(taking_keeps(relation, hints, players)),
        hints=lambda after, *_: hints(after),
        by=list(hints(before)),
        how=HOW,
    )
    for call in every_action(players, direction):
        action = cast(Action, call.arguments[-1])
        seated = (
            replace(plan, cases={term(before.state.turn): [action.seat]}) if action.kind == "lay" else plan
        )
        yield Summary(call, [is_in_order(before)], lambda after, *_: relation(before, after), seated).fact
