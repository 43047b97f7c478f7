import z3

from beggar_proofs.lemmas.game.counts import by_steps, step_facts
from beggar_proofs.lemmas.game.moments_are_the_game import at_any_moment
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.cards_are_conserved import copies_in
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.states import copies
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.verdict import Claim


@lemma
def always_as_many_copies(players: int) -> Fact:
    """After `STEPS` steps from a sound `Game.state`, there are as many copies of `CARD` as at first."""
    game = game_of(players)
    start, dealt = game.state, copies_in(game.unpack(game.state))

    in_one_step = prove(
        "a-step-keeps-every-copy",
        copies_in(game.unpack(game.step(start))) == dealt,
        given=[game.is_sound(start)],
        by=[game.is_sound.at(start), *step_facts(game, start, copies)],
        opaque=True,
    )
    return by_steps(
        "a-game-keeps-every-copy",
        z3.Implies(game.is_sound(start), copies_in(game.unpack(game.after(start, STEPS))) == dealt),
        game.after.at(start, STEPS),
        in_one_step.where({start: game.after(start, STEPS - 1)}),
        always_sound(players).where({STEPS: STEPS - 1}),
    )


def no_card_is_made_or_lost(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, *at_any_moment(players, always_as_many_copies(players)), opaque=True)
