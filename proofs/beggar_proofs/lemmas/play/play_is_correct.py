"""`play` gives the outcome that `is_outcome` defines. There is only one, and it means what it says."""

from itertools import product

import z3

from beggar_proofs.lemmas.game.counts import counts_only_grow
from beggar_proofs.lemmas.game.moments_are_the_game import moments_summary
from beggar_proofs.lemmas.game.only_demands_matter import alike_for_ever, are_alike
from beggar_proofs.lemmas.game.repeat_means_forever import never_over, play_repeats, position_summary
from beggar_proofs.lemmas.game.soundness import a_deal_is_sound, always_sound
from beggar_proofs.lemmas.game.winner_holds_all import the_player_on_turn_has_won
from beggar_proofs.lemmas.play.remembering import Remembering, seen_by
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS, Game, game_of
from beggar_proofs.statements.vocabulary.outcomes import (
    BUDGET,
    SHAPES,
    entry_of,
    is_outcome,
    loops_exactly,
    means,
    steps_of,
)
from beggar_proofs.statements.vocabulary.specification import playing, playing_from
from beggar_proofs.statements.vocabulary.states import any_state, is_legal_deal
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.shapes import any_like, matched
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.outcome import Outcome
from beggar_spec.state import State

FINISHED, LOOP, UNFINISHED = OUTCOMES = [*any_like(SHAPES, "outcome")]
"""The lemmas below are about these, which are made of variables, and about `Game.state` and `BUDGET`."""

OTHER_OUTCOMES = any_like(SHAPES, "other_outcome")


@summary
def play_from_summary(players: int) -> Summary:
    """From a sound state between tricks, `play_from` gives the right outcome."""
    game, state = game_of(players), any_state(players)
    start = game.pack(state)
    return Summary(
        playing_from(state),
        requires=[game.is_sound(start), game.is_between_tricks(start), BUDGET >= 0],
        ensures=lambda outcome, *_: is_outcome(game, start, BUDGET, outcome),
        plan=Plan(
            loops=[Remembering(game, start).invariant()],
            calls=calling(moments_summary(players), position_summary(players)),
            dictionaries=seen_by(game),
            each_path=True,
        ),
    )


@summary
def play_summary(players: int) -> Summary:
    """For a legal deal, `play` gives the right outcome."""
    game, hands = game_of(players), any_state(players).hands
    return Summary(
        playing(hands),
        requires=[*is_legal_deal(hands), BUDGET >= 0],
        ensures=lambda outcome, *_: is_outcome(game, game.pack(State(hands, (), 0, 0, 0)), BUDGET, outcome),
        plan=Plan(calls=calling(play_from_summary(players)), by=[a_deal_is_sound(players)]),
    )


def is_right(game: Game, outcome: Outcome) -> list[Formula]:
    return [game.is_sound(game.state), is_outcome(game, game.state, BUDGET, outcome)]


@lemma
def what_finished_means(players: int) -> Fact:
    """The winner holds every card, and the game was not over sooner."""
    game, end = game_of(players), steps_of(FINISHED)
    by = [
        counts_only_grow(players).where({EARLIER: STEPS, STEPS: end}),
        always_sound(players).where({STEPS: end}),
        the_player_on_turn_has_won(players).where({game.state: game.after(game.state, end)}),
    ]
    return prove("it-was-not-over-sooner", means(game, game.state, FINISHED), is_right(game, FINISHED), by)


@lemma
def what_loop_means(players: int) -> Fact:
    """It never ends, and has this least entry and period.

    A repeat that ends after the first gives another that ends a period sooner, and so on down.
    """
    game = game_of(players)
    start, entry, end = game.state, entry_of(LOOP.loop), steps_of(LOOP)
    period, the_first = end - entry, {EARLIER: entry, LATER: end}
    return induct(
        "the-least-entry-and-period",
        loops_exactly(game, start, LOOP),
        is_right(game, LOOP),
        [
            never_over(players).where(the_first),
            *(play_repeats(players).where(the_first | {STEPS: each - period}) for each in (EARLIER, LATER)),
            game.has_no_repeat.at(start, end, EARLIER, LATER),
            game.has_no_repeat.at(start, end, LATER - period, EARLIER),
        ],
        measure=LATER,
        hypotheses=[{LATER: LATER - period}, {EARLIER: EARLIER - period, LATER: LATER - period}],
    )


@lemma
def what_unfinished_means(players: int) -> Fact:
    """The game neither ends nor repeats within the budget."""
    game = game_of(players)
    start, end = game.state, steps_of(UNFINISHED)
    return prove(
        "no-end-or-repeat-within-the-budget",
        means(game, start, UNFINISHED),
        is_right(game, UNFINISHED),
        [*in_either_order(players, LATER, end), game.has_no_repeat.at(start, end, EARLIER, LATER)],
    )


def in_either_order(players: int, one: Term, other: Term) -> list[Fact]:
    return [counts_only_grow(players).where({EARLIER: a, STEPS: b}) for a, b in ((one, other), (other, one))]


@lemma
def only_one_is_right(players: int) -> tuple[Fact, ...]:
    """Two right outcomes are equal. There is a fact for each of `OUTCOMES` with each of `OTHER_OUTCOMES`."""
    game, start, facts = game_of(players), game_of(players).state, []
    for one, other in product(OUTCOMES, OTHER_OUTCOMES):
        by = in_either_order(players, steps_of(one), steps_of(other))
        for first, second in ((one, other), (other, one)):
            by += in_either_order(players, steps_of(first), steps_of(second) - 1)
            if first.loop:
                entry, end = entry_of(first.loop), steps_of(first)
                by += [never_over(players).where({EARLIER: entry, LATER: end, STEPS: steps_of(second)})]
                by += [game.has_no_repeat.at(start, steps_of(second), entry, end)]
            if first.loop and second.loop:
                by += [game.has_no_repeat.at(start, end, entry, entry_of(second.loop))]
        is_equal = all_of(one.status == other.status and equal(matched(one, other)))
        both_right = [*is_right(game, one), *is_right(game, other)]
        facts.append(prove(f"{one.status}-or-{other.status}", is_equal, both_right, by))
    return (*facts,)


def agree(players: int, start: Term, one: Outcome, other: Outcome) -> Fact:
    """If both are right for this start, they are equal. So whatever is right agrees with `play`."""
    place = [each.status for each in OUTCOMES].index
    fact = only_one_is_right(players)[len(OUTCOMES) * place(one.status) + place(other.status)]
    theirs = dict(matched(OTHER_OUTCOMES[place(other.status)], other))
    return fact.where({game_of(players).state: start} | about(one) | theirs)


@lemma
def alike_games_turn_out_alike(players: int, status: str) -> Fact:
    """What is right for `Game.state` is right for `Game.other`."""
    game, (outcome,) = game_of(players), [each for each in OUTCOMES if each.status == status]
    end = steps_of(outcome)
    repeat = game.has_no_repeat.counterexample(game.other, end)
    steps = [end, end - 1, *repeat, *([entry_of(outcome.loop)] if outcome.loop else [])]
    return prove(
        "the-same-outcome",
        z3.Implies(
            all_of(are_alike(game, game.state, game.other), *is_right(game, outcome)),
            is_outcome(game, game.other, BUDGET, outcome),
        ),
        by=[
            game.has_no_repeat.at(game.state, end, *repeat),
            *(alike_for_ever(players).where({STEPS: each}) for each in steps),
        ],
    )


def about(outcome: Outcome) -> dict[Term, Term]:
    """The substitution that makes the lemmas speak of this outcome."""
    (variables,) = [each for each in OUTCOMES if each.status == outcome.status]
    return dict(matched(variables, outcome))


def meanings(players: int, start: Term, call: Call) -> list[Fact]:
    """What each outcome that the call may give would mean."""
    lemmas = what_finished_means, what_loop_means, what_unfinished_means
    here = {game_of(players).state: start}
    return [
        each(players).where(here | about(outcome)) for each, outcome in zip(lemmas, call.results, strict=True)
    ]


def from_any_position(claim: Claim, players: int) -> Conclusion:
    game = game_of(players)
    call = playing_from(game.unpack(game.state))
    played = play_from_summary(players).about(*call.arguments)
    return conclude(claim, played, *meanings(players, game.state, call))


def from_any_deal(claim: Claim, players: int) -> Conclusion:
    played = play_summary(players)
    start = game_of(players).pack(State(any_state(players).hands, (), 0, 0, 0))
    return conclude(claim, played.fact, a_deal_is_sound(players), *meanings(players, start, played.call))


def only_one_outcome_is_right(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, *only_one_is_right(players))
