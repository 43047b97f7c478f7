from collections.abc import Iterable
from functools import partial

import z3

from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.rules import field_names, rules_of_a_step
from beggar_proofs.statements.vocabulary.specification import asking_if_over, stepping
from beggar_proofs.statements.vocabulary.states import any_state, fields, same, size
from beggar_proofs.trusted.logic import Formula, all_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.containers import Deck
from beggar_proofs.trusted.stand_ins.values import sequence, term, truth
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.cards import SYMBOLS
from beggar_spec.game import deal_out, opening
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE, Hands, State


def the_classic_game_is_as_written() -> Claim:
    """Play goes up the seats, no debt passes on, and only J, Q, K and A make a demand."""
    rules = CLASSIC.rules
    shipped = {SYMBOLS[card]: amount for card, amount in rules.demands.items()}
    written = dict.fromkeys("-23456789T", 0) | {"J": 1, "Q": 2, "K": 3, "A": 4}
    has_directions = (CLOCKWISE, COUNTERCLOCKWISE, rules.direction) == (1, -1, 1)
    return Claim([], all_of(shipped == written, has_directions, not rules.debt_passes))


def dealing(players: int) -> Call:
    return Call(deal_out, Deck(), players, results=[(Deck(),) * players])


def cards_are_dealt_singly(players: int) -> Claim:
    """A seat gets the card with its own number, and then one in each round of the table."""

    def go_round(hands: tuple[Deck, ...]) -> Formula:
        starts = equal((term(hand.start), term(seat)) for seat, hand in enumerate(hands))
        return all_of(starts, *(term(hand.stride) == players for hand in hands))

    return Claim([], dealing(players).gives(go_round))


def opening_of(hands: Hands) -> Call:
    return Call(opening, hands, results=[State(hands, sequence("pile")), ValueError])


def player_one_leads(players: int) -> Claim:
    """`opening` refuses exactly the deals that rule 1 does."""
    hands = any_state(players).hands
    is_legal = all_of(2 <= players <= 6, *(size(hand) > 0 for hand in hands))

    def is_right(state: State | type[ValueError]) -> Formula:
        if isinstance(state, State):
            return all_of(is_legal, same(state, State(hands, (), 0, 0, 0)))
        return z3.Not(is_legal)

    return Claim([], opening_of(hands).gives(is_right))


def each_rule(before: State, after: State) -> dict[str, Formula]:
    parts = dict(zip(field_names(len(before.hands)), fields(after), strict=True))
    return {
        rule.name: z3.Implies(rule.when, equal((parts[name], value) for name, value in rule.then.items()))
        for rule in rules_of_a_step(before)
    }


def a_step_keeps_every_rule(players: int) -> Claim:
    game = game_of(players)
    before = game.unpack(game.state)

    def is_right(after: State) -> Formula:
        return all_of(*each_rule(before, after).values(), game.pack(after) == game.step(game.state))

    return game.claim(stepping(before).gives(is_right))


def the_end_is_rule_9(players: int) -> Claim:
    game = game_of(players)
    return game.claim(
        asking_if_over(game.unpack(game.state)).gives(lambda over: truth(over) == game.is_over(game.state))
    )


def the_game_is_the_shipped_one(players: Iterable[int] = range(2, 7)) -> dict[str, partial[Claim]]:
    """A theorem that speaks only of `Game` has these cases too."""
    return cases(the_end_is_rule_9, a_step_keeps_every_rule, players=players)


THEOREM = Theorem(
    "step-follows-the-rules",
    "`deal_out`, `opening`, `step` and `is_over` keep rules 1 to 9, which are stated a second time, as "
    "formulas. A step from a well-formed state never raises an error, provided that the rules give each card "
    f"a demand. {IN_EVERY_GAME}",
    {"the classic game is as written": partial(the_classic_game_is_as_written)}
    | cases(cards_are_dealt_singly)
    | cases(player_one_leads, players=range(9))
    | the_game_is_the_shipped_one(),
)
