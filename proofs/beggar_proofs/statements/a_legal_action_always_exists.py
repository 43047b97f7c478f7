import z3

from beggar.rule_sets.tables import REACHES
from beggar_proofs.statements.vocabulary.cases import cases, has_choices
from beggar_proofs.statements.vocabulary.rules import has_ended
from beggar_proofs.statements.vocabulary.tables import CHOICES, any_table, of_any_table
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.values import flag, integer, term, truth
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.choices.legality import classic_action, objection
from beggar_spec.choices.options import Choices
from beggar_spec.choices.table import Action, Table

ANY_PATTERNS = CHOICES._replace(patterns=flag("has_patterns"))
"""The patterns can only be tested for being there, so this stands for any of them."""

SEAT, DEPTH = integer("seat"), integer("depth")


def is_legal(choices: Choices, table: Table, action: Action) -> bool:
    return not objection(choices, table, action)


def classic_play_is_legal(choices: Choices, table: Table) -> bool:
    return is_legal(choices, table, classic_action(table.state))


def questions(table: Table) -> list[Call]:
    """Whether one may play on, lay any card, collect, and slap."""
    actions = Action("lay", SEAT, DEPTH), Action("collect", SEAT), Action("slap", SEAT)
    others = (Call(is_legal, ANY_PATTERNS, table, action, results=[False]) for action in actions)
    return [Call(classic_play_is_legal, ANY_PATTERNS, table, results=[False]), *others]


def only_these_are_legal(players: int) -> Claim:
    table, seat, depth, reach = any_table(players), term(SEAT), term(DEPTH), term(CHOICES.reach)
    plays_on, lays, collects, slaps = questions(table)
    goes_on, is_seated = z3.Not(has_ended(table.state)), all_of(seat >= 0, seat < players)

    def needs(question: Call, *conditions: Formula) -> Formula:
        return question.gives(lambda legal: z3.Implies(truth(legal), all_of(goes_on, *conditions)))

    then = all_of(
        plays_on.gives(lambda legal: truth(legal) == goes_on),
        needs(lays, seat == term(table.state.turn), depth >= 0, depth < reach),
        needs(collects, is_seated),
        needs(slaps, is_seated),
    )
    return of_any_table(players, then, reach >= REACHES[0], reach <= REACHES[-1])


THEOREM = Theorem(
    "a-legal-action-always-exists",
    "In a game with choices, the player on turn may lay their top card or collect until the game is "
    "over, and then nothing is legal. Only seated players act, and only the one on turn lays a card, from "
    f"within reach. For 2 to 6 players, hands of any length and a choice among up to {REACHES[-1]} cards.",
    cases(only_these_are_legal),
    covers=has_choices,
)
