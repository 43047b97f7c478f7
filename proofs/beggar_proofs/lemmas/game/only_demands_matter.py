"""Each lemma is about `Game.state` and `Game.other`, if both are sound and they are alike."""

import z3

from beggar_proofs.lemmas.game.counts import by_steps, step_facts, unfold
from beggar_proofs.lemmas.game.sequences import BACK, EACH, laws_in
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.concluding import BY_CASES, Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.games import STEPS, Game, game_of
from beggar_proofs.statements.vocabulary.states import demand, demands, size, stacks
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.values import but_first, first, term
from beggar_proofs.trusted.verdict import Claim


def are_alike(game: Game, one: Term, other: Term) -> Formula:
    return all_of(game.is_sound(one), game.is_sound(other), game.pattern(one) == game.pattern(other))


def look_the_same(game: Game, one: Term, other: Term) -> Formula:
    mine, theirs = game.unpack(one), game.unpack(other)
    return all_of(
        game.is_over(one) == game.is_over(other),
        size(mine.pile) == size(theirs.pile),
        term(mine.turn) == term(theirs.turn),
        term(mine.claimant) == term(theirs.claimant),
    )


@lemma
def demands_of_a_hand() -> Fact:
    """Those of `FRONT` are as many as its cards, and are cut as it is."""
    cut_alike = all_of(
        first(demands(FRONT)) == demand(first(FRONT)), but_first(demands(FRONT)) == demands(but_first(FRONT))
    )
    put_on_top = all_of(first(FRONT) == EACH, but_first(FRONT) == BACK)
    cut = prove("a-cut-undoes-a-join", z3.Implies(z3.Concat(z3.Unit(EACH), BACK) == FRONT, put_on_top))
    return induct(
        "demands-are-cut-like-cards",
        all_of(size(demands(FRONT)) == size(FRONT), z3.Implies(size(FRONT) > 0, cut_alike)),
        by=[
            cut.where({FRONT: demands(FRONT), EACH: demand(first(FRONT)), BACK: demands(but_first(FRONT))}),
            *laws_in(demands, but_first(FRONT)),
        ],
        measure=size(FRONT),
        hypotheses=[{FRONT: but_first(FRONT)}],
    )


@lemma
def the_pattern_decides(players: int) -> Fact:
    """The next pattern, and whether the game is over, depend only on the pattern of `Game.state`."""
    game = game_of(players)
    state, pattern = game.state, game.pattern(game.state)
    return prove(
        "the-pattern-decides-the-step",
        all_of(
            game.pattern(game.step(state)) == game.step_on_demands(pattern),
            game.is_over(state) == game.is_over(pattern),
            size(game.unpack(state).pile) == size(game.unpack(pattern).pile),
        ),
        given=[game.is_sound(state)],
        by=[
            *(each.at(state) for each in (game.is_sound, game.is_over, game.pattern)),
            *(each.at(pattern) for each in (game.is_over, game.step_on_demands)),
            *(demands_of_a_hand().where({FRONT: cards}) for cards in stacks(game.unpack(state))),
            game.pattern.at(game.step(state)),
            *step_facts(game, state, demands),
        ],
        **BY_CASES,
    )


@lemma
def alike_for_one_step(players: int) -> Fact:
    """They look the same, and their next states are alike."""
    game = game_of(players)
    both = one, other = game.state, game.other
    facts = [
        the_pattern_decides(players),
        the_pattern_decides(players).where({one: other}),
        *map(game.pattern.at, both),
    ]
    claim = all_of(look_the_same(game, *both), game.pattern(game.step(one)) == game.pattern(game.step(other)))
    return prove("alike-states-step-alike", z3.Implies(are_alike(game, *both), claim), by=facts)


@lemma
def alike_for_ever(players: int) -> Fact:
    """After `STEPS` steps they are alike, have laid as many cards, and have both lasted or both not."""
    game = game_of(players)
    both = one, other = game.state, game.other
    facts = []
    for steps in (STEPS - 1, STEPS):
        facts += [alike_for_one_step(players).where({state: game.after(state, steps) for state in both})]
    for state in both:
        facts += [*unfold(game, state, STEPS), always_sound(players).where({one: state})]
    reached = [game.after(state, STEPS) for state in both]
    claim = all_of(
        are_alike(game, *reached),
        look_the_same(game, *reached),
        game.cards(one, STEPS) == game.cards(other, STEPS),
        game.lasts(one, STEPS) == game.lasts(other, STEPS),
    )
    return by_steps("alike-games", z3.Implies(are_alike(game, *both), claim), *facts)


def alike_games_stay_alike(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, alike_for_ever(players))
