"""Every state that play reaches is sound."""

import z3

from beggar_proofs.lemmas.game.counts import by_steps, step_facts
from beggar_proofs.lemmas.game.sequences import laws_in
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.states import (
    all_have_demands,
    any_state,
    is_legal_deal,
    size,
    stacks,
)
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Formula, Term, equal
from beggar_proofs.trusted.stand_ins.folds import Fold
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.state import State


@lemma
def a_step_keeps_it(players: int) -> Fact:
    """If `Game.state` is sound, so is the next."""
    game = game_of(players)
    before, after = game.state, game.step(game.state)
    return prove(
        "the-next-state-is-sound",
        game.is_sound(after),
        given=[game.is_sound(before)],
        by=[*map(game.is_sound.at, (before, after)), *step_facts(game, before, all_have_demands)],
    )


@lemma
def always_sound(players: int) -> Fact:
    """If `Game.state` is, so is the state after `STEPS` steps."""
    game = game_of(players)
    start = game.state
    return by_steps(
        "every-state-is-sound",
        z3.Implies(game.is_sound(start), game.is_sound(game.after(start, STEPS))),
        game.after.at(start, STEPS),
        a_step_keeps_it(players).where({start: game.after(start, STEPS - 1)}),
    )


@lemma
def a_deal_is_sound(players: int) -> Fact:
    """If the hands of `any_state` are a legal deal, its opening is sound."""
    game, hands = game_of(players), any_state(players).hands
    start = game.pack(State(hands, (), 0, 0, 0))
    by = [game.is_sound.at(start), *laws_in(all_have_demands, term(()))]
    return prove("a-deal-is-sound", game.is_sound(start), is_legal_deal(hands), by)


@lemma
def totals_stay(players: int, count: Fold) -> Fact:
    """After `STEPS` steps from a sound `Game.state`, the stacks have the same total size and count."""
    game = game_of(players)
    start, is_sound = game.state, game.is_sound(game.state)

    def keeps_them(later: Term) -> Formula:
        old, new = stacks(game.unpack(start)), stacks(game.unpack(later))
        return equal((z3.Sum(*map(each, old)), z3.Sum(*map(each, new))) for each in (size, count))

    by = [game.is_sound.at(start), *step_facts(game, start, count)]
    in_one_step = prove("a-step-keeps-the-totals", keeps_them(game.step(start)), [is_sound], by)
    return by_steps(
        "a-game-keeps-the-totals",
        z3.Implies(is_sound, keeps_them(game.after(start, STEPS))),
        game.after.at(start, STEPS),
        in_one_step.where({start: game.after(start, STEPS - 1)}),
        always_sound(players).where({STEPS: STEPS - 1}),
    )
