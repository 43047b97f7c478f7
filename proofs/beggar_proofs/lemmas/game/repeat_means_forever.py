import z3

from beggar_proofs.lemmas.game.counts import by_steps, counts_only_grow, unfold
from beggar_proofs.lemmas.game.only_demands_matter import alike_for_one_step, look_the_same
from beggar_proofs.lemmas.game.sequences import laws_in
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.game.step_follows_the_rules import FIRST_EFFORT, of_any_state
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS, Game, game_of
from beggar_proofs.statements.vocabulary.specification import position_of
from beggar_proofs.statements.vocabulary.states import any_state, demands
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, equal
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.state import Hands, Seat, State

PERIOD = LATER - EARLIER


def position_in(game: Game, state: Term) -> tuple[Hands, Seat]:
    pattern = game.unpack(game.pattern(state))
    return pattern.hands, pattern.turn


@summary
def position_summary(players: int) -> Summary:
    """`position` gives the hands and the turn of the state's pattern."""
    game, state = game_of(players), any_state(players)
    packed = game.pack(state)
    return Summary(
        position_of(state),
        requires=[game.is_sound(packed)],
        ensures=lambda result, *_: equal(matched(result, position_in(game, packed))),
        plan=Plan(by=[game.is_sound.at(packed), game.pattern.at(packed)], how={"effort": FIRST_EFFORT}),
    )


@lemma
def the_position_is_the_pattern(players: int) -> Fact:
    """If `Game.state` is sound and between tricks, its pattern has no more in it than its position."""
    game = game_of(players)
    state, (hands, leader) = game.state, position_in(game, game.state)
    return prove(
        "the-position-is-the-pattern",
        game.pattern(state) == game.pack(State(hands, (), leader, 0, leader)),
        given=[game.is_sound(state), game.is_between_tricks(state)],
        by=[
            game.is_sound.at(state),
            game.pattern.at(state),
            *laws_in(demands, term(game.unpack(state).pile)),
        ],
    )


def has_repeated(game: Game) -> Formula:
    return all_of(game.is_sound(game.state), game.repeats(game.state, EARLIER, LATER))


@lemma
def play_repeats(players: int) -> Fact:
    """If the state after `EARLIER` steps is repeated after `LATER`, so is each from then on, a period on."""
    game = game_of(players)
    start, facts = game.state, []
    for steps in (STEPS - 1, STEPS):
        pair = {start: game.after(start, steps), game.other: game.after(start, steps + PERIOD)}
        facts += [alike_for_one_step(players).where(pair)]
        facts += [always_sound(players).where({STEPS: each}) for each in (steps, steps + PERIOD)]
    now, then = game.after(start, STEPS), game.after(start, STEPS + PERIOD)
    lap = game.cards(start, STEPS + PERIOD) - game.cards(start, STEPS)
    claim = all_of(
        game.pattern(now) == game.pattern(then),
        look_the_same(game, now, then),
        lap == game.cards(start, LATER) - game.cards(start, EARLIER),
    )
    return by_steps(
        "play-repeats",
        z3.Implies(all_of(has_repeated(game), STEPS >= EARLIER), claim),
        *unfold(game, start, STEPS),
        *unfold(game, start, STEPS + PERIOD),
        *facts,
    )


@lemma
def never_over(players: int) -> Fact:
    """A game that lasts until such a repeat is not over after `STEPS` steps, however many."""
    game = game_of(players)
    return induct(
        "never-over",
        z3.Not(game.is_over(game.after(game.state, STEPS))),
        given=[has_repeated(game), game.lasts(game.state, LATER), STEPS >= 0],
        by=[
            counts_only_grow(players).where({EARLIER: STEPS, STEPS: LATER}),
            play_repeats(players).where({STEPS: STEPS - PERIOD}),
        ],
        measure=STEPS,
        hypotheses=[{STEPS: STEPS - PERIOD}],
    )


def positions_are_patterns(claim: Claim, players: int) -> Conclusion:
    game = game_of(players)
    facts = of_any_state(position_summary(players)), the_position_is_the_pattern(players)
    return conclude(claim, *facts, *(fact.where({game.state: game.other}) for fact in facts))


def a_repeat_goes_on_for_ever(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, play_repeats(players), never_over(players))
