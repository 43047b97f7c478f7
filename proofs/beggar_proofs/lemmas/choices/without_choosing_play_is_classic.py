from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary
from beggar_proofs.statements.vocabulary.states import any_state
from beggar_proofs.statements.without_choosing_play_is_classic import playing_both_ways
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim


def the_classic_action_is_the_step(claim: Claim, players: int, direction: int) -> Conclusion:
    plan = Plan(cases={term(any_state(players).turn): range(players)})
    return conclude(claim, Summary(playing_both_ways(players, direction), claim.given, claim.then, plan).fact)
