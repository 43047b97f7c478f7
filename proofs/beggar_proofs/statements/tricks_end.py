from functools import partial

import z3

from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.rules import collects
from beggar_proofs.statements.vocabulary.specification import stepping
from beggar_proofs.statements.vocabulary.states import cards_held, size
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.state import State


def lays_or_collects(before: State, after: State) -> Formula:
    held, pile = cards_held(before), size(before.pile)
    return z3.If(
        collects(before),
        all_of(pile > 0, cards_held(after) == held + pile, size(after.pile) == 0),
        all_of(cards_held(after) == held - 1, size(after.pile) == pile + 1),
    )


def each_step_lays_or_collects(players: int) -> Claim:
    game = game_of(players)
    before = game.unpack(game.state)
    return game.claim(stepping(before).gives(partial(lays_or_collects, before)))


def laying_cannot_go_on(players: int) -> Claim:
    """If each of `STEPS` steps lays a card, the hands held at least as many."""
    game = game_of(players)
    only_lays = STEPS >= 0, game.cards(game.state, STEPS) == STEPS
    return game.claim(cards_held(game.unpack(game.state)) >= STEPS, *only_lays, example=[(STEPS, term(1))])


THEOREM = Theorem(
    "tricks-end",
    "Each step either moves one card from the hands to the pile, or collects a pile that is not empty. "
    f"Every trick ends, and none has more cards than the hands held when it began. {IN_EVERY_GAME}",
    cases(each_step_lays_or_collects, laying_cannot_go_on) | the_game_is_the_shipped_one(),
)
