from beggar_proofs.lemmas.choices.one_action import every_action_keeps
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary
from beggar_proofs.statements.tables_stay_well_formed import looking_for_patterns, setting_the_table
from beggar_proofs.statements.vocabulary.tables import is_in_order
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.choices.table import Table


def the_opening_is_in_order(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, Summary(setting_the_table(players), claim.given, claim.then).fact)


def no_pattern_raises(claim: Claim) -> Conclusion:
    return conclude(claim, *(Summary(call, claim.given, all_of()).fact for call in looking_for_patterns()))


def ends_in_order(_: Table, after: Table) -> Formula:
    return is_in_order(after)


def no_hints(_: Table) -> list[Fact]:
    return []


def each_action_keeps_order(claim: Claim, players: int, direction: int) -> Conclusion:
    return conclude(claim, *every_action_keeps(ends_in_order, no_hints, players, direction))
