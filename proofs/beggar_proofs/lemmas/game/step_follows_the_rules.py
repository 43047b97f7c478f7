"""The shipped functions do what the written rules say."""

from typing import cast

from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.tools.concluding import BY_CASES, Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements import step_follows_the_rules as statement
from beggar_proofs.statements.step_follows_the_rules import dealing, opening_of
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.specification import asking_if_over, stepping
from beggar_proofs.statements.vocabulary.states import (
    DIRECTION,
    EITHER_WAY,
    all_have_demands,
    any_state,
    well_formed,
)
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.values import but_first, term, truth
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.state import State

FIRST_EFFORT = 2_000_000
"""On real sequences Z3 proves at once or hardly ever, so with this limit a wrong rule is soon shown."""


def of_any_state(proved: Summary) -> Fact:
    """The fact of a summary whose last argument is a state, with `Game.state` in its place."""
    *others, state = proved.call.arguments
    game = game_of(len(cast(State, state).hands))
    return proved.about(*others, game.unpack(game.state))


@summary
def step_summary(players: int) -> Summary:
    """From a sound state `step` does not raise, and gives `Game.step`."""
    game, before = game_of(players), any_state(players)
    state, cuts = game.pack(before), [but_first(term(hand)) for hand in before.hands]
    return Summary(
        stepping(before),
        requires=[game.is_sound(state)],
        ensures=lambda after, *_: game.pack(after) == game.step(state),
        plan=Plan(
            cases={DIRECTION: (1, -1), term(before.turn): range(players)},
            knowing=[well_formed(before), EITHER_WAY],
            by=[
                game.is_sound.at(state),
                game.step.at(state),
                *laws_in(all_have_demands, *cuts),
                *lengths(state, *cuts),
            ],
            how={**BY_CASES, "effort": FIRST_EFFORT},
        ),
    )


@summary
def is_over_summary(players: int) -> Summary:
    """Of a sound state, `is_over` gives `Game.is_over`."""
    game, state = game_of(players), any_state(players)
    packed = game.pack(state)
    return Summary(
        asking_if_over(state),
        requires=[game.is_sound(packed)],
        ensures=lambda over, _: truth(over) == game.is_over(packed),
        plan=Plan(by=[game.is_sound.at(packed), game.is_over.at(packed)], how={"effort": FIRST_EFFORT}),
    )


@summary
def opening_summary(players: int) -> Summary:
    """`opening` gives the lead to player 1, and refuses exactly the illegal deals."""
    return Summary(opening_of(any_state(players).hands), [], statement.player_one_leads(players).then)


def the_classic_game_is_as_written(claim: Claim) -> Conclusion:
    return conclude(claim)


def cards_are_dealt_singly(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, Summary(dealing(players), [], claim.then).fact)


def player_one_leads(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, opening_summary(players).fact)


def a_step_keeps_every_rule(claim: Claim, players: int) -> Conclusion:
    game = game_of(players)
    return conclude(claim, of_any_state(step_summary(players)), game.step.at(game.state))


def the_end_is_rule_9(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, of_any_state(is_over_summary(players)))
