from functools import partial

import z3

from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import Game, game_of
from beggar_proofs.statements.vocabulary.specification import any_moment
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.game import Moment


def is_moment(game: Game, start: Term, steps: Term, moment: Moment | None) -> Formula:
    """It is the one after so many steps, or `None` just after the last."""
    if moment is None:
        return all_of(game.lasts(start, steps - 1), z3.Not(game.lasts(start, steps)))
    return all_of(
        all_of(steps >= 0, game.lasts(start, steps)),
        game.pack(moment.state) == game.after(start, steps),
        term(moment.cards) == game.cards(start, steps),
        term(moment.tricks) == steps - game.cards(start, steps),
    )


def each_moment_is_right(players: int) -> Claim:
    game = game_of(players)
    call = any_moment(game.unpack(game.state))
    return game.claim(call.gives(partial(is_moment, game, game.state, term(call.yielded.count))))


THEOREM = Theorem(
    "moments-are-the-game",
    "`moments` gives the state after each number of steps in turn, however many, with the true counts "
    f"of cards and tricks. It stops when the game is over, and not before. {IN_EVERY_GAME}",
    cases(each_moment_is_right),
)
