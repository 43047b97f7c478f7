"""Every state that play reaches is sound."""

import z3

from beggar_proofs.lemmas.game.counts import by_steps, step_facts
from beggar_proofs.lemmas.game.sequences import laws_in
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.states import all_have_demands, any_state, is_legal_deal
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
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
        opaque=True,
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
    """If the hands of `any_state` are a legal deal."""
    game, hands = game_of(players), any_state(players).hands
    start = game.pack(State(hands, (), 0, 0, 0))
    by = [game.is_sound.at(start), *laws_in(all_have_demands, term(()))]
    return prove("a-deal-is-sound", game.is_sound(start), is_legal_deal(hands), by, opaque=True)
