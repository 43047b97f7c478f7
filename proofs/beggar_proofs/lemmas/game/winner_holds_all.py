from beggar_proofs.lemmas.game.step_follows_the_rules import is_over_summary, of_any_state
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.rules import holds_every_card
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim


@lemma
def the_player_on_turn_has_won(players: int) -> Fact:
    """A sound `Game.state` is over exactly when the player on turn holds every card."""
    game = game_of(players)
    state = game.unpack(game.state)
    return prove(
        "the-player-on-turn-holds-all",
        game.is_over(game.state) == holds_every_card(state, term(state.turn)),
        given=[game.is_sound(game.state)],
        by=[game.is_sound.at(game.state), game.is_over.at(game.state)],
    )


def over_when_one_hand_holds_all(claim: Claim, players: int) -> Conclusion:
    game = game_of(players)
    by = the_player_on_turn_has_won(players), game.is_over.at(game.state)
    return conclude(claim, *by, of_any_state(is_over_summary(players)))
