from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.states import small_deal
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.state import State


def alike_games_stay_alike(players: int) -> Claim:
    game = game_of(players)
    one, other = game.state, game.other
    mine, theirs = game.after(one, STEPS), game.after(other, STEPS)
    then = all_of(
        game.pattern(mine) == game.pattern(theirs),
        game.cards(one, STEPS) == game.cards(other, STEPS),
        game.is_over(mine) == game.is_over(theirs),
        term(game.unpack(mine).turn) == term(game.unpack(theirs).turn),
    )
    nines_for_twos = tuple(tuple(9 if card == 2 else card for card in hand) for hand in small_deal(players))
    are_alike = game.is_sound(other), game.pattern(one) == game.pattern(other)
    return game.claim(then, *are_alike, example=[(other, game.pack(State(nines_for_twos)))])


THEOREM = Theorem(
    "only-demands-matter",
    "Call two states alike if they differ only by cards of equal demand. Games from alike states stay "
    f"alike for ever, lay as many cards, and end together, with the same winner. {IN_EVERY_GAME}",
    cases(alike_games_stay_alike) | the_game_is_the_shipped_one(),
)
