from functools import partial

from beggar_proofs.statements.a_legal_action_always_exists import only_these_are_legal
from beggar_proofs.statements.vocabulary.cases import cases, each_seating, has_choices
from beggar_proofs.statements.vocabulary.states import any_state, size, small_deal
from beggar_proofs.statements.vocabulary.tables import (
    BOUNDS,
    ONE_PATTERN,
    any_rules,
    any_table,
    every_action,
    is_in_order,
    of_any_table,
)
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import sequence
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.choices.patterns import PATTERNS
from beggar_spec.choices.table import opening_table
from beggar_spec.state import CLOCKWISE


def setting_the_table(players: int) -> Call:
    table = any_table(players)
    return Call(opening_table, table.state.hands, results=[table])


def the_opening_is_in_order(players: int) -> Claim:
    hands = any_state(players).hands
    then = setting_the_table(players).gives(is_in_order)
    return Claim([size(hand) > 0 for hand in hands], then, matched(hands, small_deal(players)))


def looking_for_patterns() -> list[Call]:
    return [Call(each, any_rules(CLOCKWISE), sequence("pile"), results=[False]) for each in PATTERNS.values()]


def no_pattern_raises() -> Claim:
    pile = sequence("pile")
    return Claim(
        [size(pile) > 0], all_of(*(each.returns for each in looking_for_patterns())), matched(pile, (7,))
    )


def each_action_keeps_order(players: int, direction: int) -> Claim:
    return of_any_table(
        players, all_of(*(each.gives(is_in_order) for each in every_action(players, direction)))
    )


THEOREM = Theorem(
    "tables-stay-well-formed",
    "In a game with choices, the opening is well formed, and a legal action never raises and keeps it "
    "so: the classic state is well formed, burnt cards lie only under a laid one, and a player who is out "
    f"holds no card and has no claim to the pile. {BOUNDS}",
    cases(the_opening_is_in_order)
    | {"no pattern raises": partial(no_pattern_raises)}
    | each_seating(each_action_keeps_order)
    | cases(only_these_are_legal),
    covers=has_choices,
    trusts=[ONE_PATTERN],
    slow=True,
)
