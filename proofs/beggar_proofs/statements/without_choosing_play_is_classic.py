from beggar_proofs.statements.vocabulary.cases import each_seating, has_choices
from beggar_proofs.statements.vocabulary.states import same, size
from beggar_proofs.statements.vocabulary.tables import CHOICES, any_rules, any_table, of_any_table
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.choices.legality import classic_action
from beggar_spec.choices.options import Choices
from beggar_spec.choices.results import result
from beggar_spec.choices.table import Table
from beggar_spec.state import Rules, State
from beggar_spec.step import step


def both_ways(rules: Rules, choices: Choices, table: Table) -> tuple[Table, State]:
    return result(rules, choices, table, classic_action(table.state)), step(rules, table.state)


def playing_both_ways(players: int, direction: int) -> Call:
    table = any_table(players)
    return Call(both_ways, any_rules(direction), CHOICES, table, results=[(table, table.state)])


def the_classic_action_is_the_step(players: int, direction: int) -> Claim:
    call = playing_both_ways(players, direction)
    then = call.gives(lambda both: all_of(same(both[0].state, both[1]), size(both[0].burnt) == 0))
    return of_any_table(players, then, size(any_table(players).burnt) == 0)


THEOREM = Theorem(
    "without-choosing-play-is-classic",
    "If nobody slaps and the oldest card is always chosen, a game with choices passes through the "
    "states of the classic game, one for each action, and no card is burnt. For 2 to 6 players, hands of any "
    "length, any demands and every option.",
    each_seating(the_classic_action_is_the_step),
    covers=has_choices,
)
