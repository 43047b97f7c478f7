from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.rules import holds_every_card
from beggar_proofs.statements.vocabulary.specification import asking_if_over
from beggar_proofs.trusted.logic import Formula, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import Flag, term, truth
from beggar_proofs.trusted.verdict import Claim, Theorem


def over_when_one_hand_holds_all(players: int) -> Claim:
    game = game_of(players)
    state = game.unpack(game.state)
    somebody_does = any_of(*(holds_every_card(state, term(seat)) for seat in range(players)))

    def is_right(over: Flag) -> Formula:
        return all_of(truth(over) == somebody_does, truth(over) == holds_every_card(state, term(state.turn)))

    return game.claim(asking_if_over(state).gives(is_right))


THEOREM = Theorem(
    "winner-holds-all",
    "A game is over exactly when one hand holds every card, and then that hand is the winner's: the "
    f"player whose turn it is. {IN_EVERY_GAME}",
    cases(over_when_one_hand_holds_all),
)
