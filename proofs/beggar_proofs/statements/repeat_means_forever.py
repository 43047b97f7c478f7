import z3

from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS, game_of
from beggar_proofs.statements.vocabulary.outcomes import is_not_over
from beggar_proofs.statements.vocabulary.specification import position_of
from beggar_proofs.statements.vocabulary.states import small_deal
from beggar_proofs.trusted.logic import all_of, equal
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.cards import JACK
from beggar_spec.state import State


def positions_are_patterns(players: int) -> Claim:
    game = game_of(players)
    one, other = game.state, game.other
    are_alike = game.pattern(one) == game.pattern(other)
    mine, theirs = position_of(game.unpack(one)), position_of(game.unpack(other))
    return game.claim(
        mine.gives(lambda first: theirs.gives(lambda second: equal(matched(first, second)) == are_alike)),
        *(game.is_sound(other), game.is_between_tricks(one), game.is_between_tricks(other)),
        example=[(other, game.pack(State(small_deal(players)[::-1])))],
    )


def a_repeat_goes_on_for_ever(players: int) -> Claim:
    game = game_of(players)
    start = game.state
    now, a_lap_later = game.after(start, STEPS), game.after(start, STEPS + (LATER - EARLIER))
    comes_round = z3.Implies(STEPS >= EARLIER, game.pattern(now) == game.pattern(a_lap_later))
    on_a_cycle = State(((2, 2, JACK, 2), (JACK, 2), *[()] * (players - 2)))
    return game.claim(
        all_of(comes_round, is_not_over(game, start)),
        *(game.repeats(start, EARLIER, LATER), game.lasts(start, LATER)),
        example=[(start, game.pack(on_a_cycle)), (EARLIER, term(0)), (LATER, term(8))],
    )


THEOREM = Theorem(
    "repeat-means-forever",
    "Rule 10 is sound. Two states between tricks have the same position exactly when they are alike. "
    "Once a position repeats, the play between its two occurrences repeats for ever, and the game is never "
    f"over. {IN_EVERY_GAME}",
    cases(positions_are_patterns, a_repeat_goes_on_for_ever) | the_game_is_the_shipped_one(),
)
