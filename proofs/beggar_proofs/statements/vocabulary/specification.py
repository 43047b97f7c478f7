"""Calls of the specification, under any rules."""

from beggar_proofs.statements.vocabulary.outcomes import BUDGET, SHAPES
from beggar_proofs.statements.vocabulary.states import RULES
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.values import Int
from beggar_spec.game import Moment, moments, play, play_from, position
from beggar_spec.state import Hands, State
from beggar_spec.step import is_over, step


def stepping(state: State) -> Call:
    return Call(step, RULES, state, results=[state])


def asking_if_over(state: State) -> Call:
    return Call(is_over, state, results=[False])


def position_of(state: State) -> Call:
    return Call(position, RULES, state, results=[(state.hands, 0)])


def any_moment(state: State) -> Call:
    """Any one that `moments` yields, or `None` if it stops."""
    return Call(moments, RULES, state, results=[Moment(state, 0, 0), None])


def playing(hands: Hands) -> Call:
    return Call(play, RULES, hands, Int(BUDGET), results=SHAPES)


def playing_from(state: State) -> Call:
    return Call(play_from, RULES, state, Int(BUDGET), results=SHAPES)
