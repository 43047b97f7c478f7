from beggar_proofs.lemmas.choices.one_action import every_action_keeps
from beggar_proofs.lemmas.game.sequences import laws_in
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.statements.actions_conserve_cards import has_as_many_copies
from beggar_proofs.statements.vocabulary.states import copies
from beggar_proofs.statements.vocabulary.tables import all_stacks
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.choices.table import Table


def counting(table: Table) -> list[Fact]:
    return laws_in(copies, *all_stacks(table))


def no_action_makes_or_loses_a_card(claim: Claim, players: int, direction: int) -> Conclusion:
    return conclude(claim, *every_action_keeps(has_as_many_copies, counting, players, direction))
