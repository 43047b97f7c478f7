from beggar_proofs.statements.step_follows_the_rules import opening_of
from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.specification import any_moment
from beggar_proofs.statements.vocabulary.states import RULES, any_state, is_legal_deal, small_deal
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import State


def a_deal_opens_soundly(players: int) -> Claim:
    game, hands = game_of(players), any_state(players).hands
    then = opening_of(hands).gives(lambda state: isinstance(state, State) and game.is_sound(game.pack(state)))
    return Claim(is_legal_deal(hands), then, matched((RULES, hands), (CLASSIC.rules, small_deal(players))))


def every_moment_is_sound(players: int) -> Claim:
    game = game_of(players)
    later = any_moment(game.unpack(game.state))
    return game.claim(later.gives(lambda moment: moment is None or game.is_sound(game.pack(moment.state))))


THEOREM = Theorem(
    "states-stay-well-formed",
    "Every state of every game is well formed: the seats exist, no debt is negative, nothing is owed "
    "between tricks, and the player on turn holds a card unless they must collect. So no step of a game "
    f"raises an error, provided that the rules give each card dealt a demand. {IN_EVERY_GAME}",
    cases(a_deal_opens_soundly, every_moment_is_sound),
)
