from functools import partial
from itertools import product

from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import Game, game_of
from beggar_proofs.statements.vocabulary.outcomes import BUDGET, SHAPES, is_outcome, means
from beggar_proofs.statements.vocabulary.specification import playing, playing_from
from beggar_proofs.statements.vocabulary.states import RULES, any_state, is_legal_deal, small_deal
from beggar_proofs.trusted.logic import Formula, Term, all_of, equal, implies
from beggar_proofs.trusted.stand_ins.shapes import any_like, matched
from beggar_proofs.trusted.stand_ins.values import Int, term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.outcome import Outcome
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import State


def is_right(game: Game, start: Term, outcome: Outcome) -> Formula:
    return all_of(is_outcome(game, start, BUDGET, outcome), means(game, start, outcome))


def from_any_position(players: int) -> Claim:
    game = game_of(players)
    then = playing_from(game.unpack(game.state)).gives(partial(is_right, game, game.state))
    return game.claim(then, game.is_between_tricks(game.state), BUDGET >= 0, example=[(BUDGET, term(100))])


def from_any_deal(players: int) -> Claim:
    game, hands = game_of(players), any_state(players).hands
    then = playing(hands).gives(partial(is_right, game, game.pack(State(hands, (), 0, 0, 0))))
    example = matched((RULES, hands, Int(BUDGET)), (CLASSIC.rules, small_deal(players), 100))
    return Claim([*is_legal_deal(hands), BUDGET >= 0], then, example)


def only_one_outcome_is_right(players: int) -> Claim:
    game, agreements = game_of(players), []
    for one, other in product(any_like(SHAPES, "outcome"), any_like(SHAPES, "other_outcome")):
        are_right = [is_outcome(game, game.state, BUDGET, each) for each in (one, other)]
        agreements.append(
            implies(are_right, all_of(one.status == other.status and equal(matched(one, other))))
        )
    return game.claim(all_of(*agreements))


THEOREM = Theorem(
    "play-is-correct",
    "For any legal deal whose cards all have demands, and any budget of 0 or more, `play` returns, and "
    'only one outcome is right. "finished" gives the true '
    'counts and winner. "loop" means that the game never ends, and gives the least entry and period. '
    '"unfinished" means that the game neither ends nor repeats within the budget. The same is true of '
    f"`play_from`, from any well-formed state between tricks. {IN_EVERY_GAME}",
    cases(from_any_position, from_any_deal, only_one_outcome_is_right),
)
