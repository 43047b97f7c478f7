from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary
from beggar_proofs.statements.a_legal_action_always_exists import questions
from beggar_proofs.statements.vocabulary.tables import any_table
from beggar_proofs.trusted.verdict import Claim


def only_these_are_legal(claim: Claim, players: int) -> Conclusion:
    answers = zip(questions(any_table(players)), claim.then.children(), strict=True)
    return conclude(claim, *(Summary(call, claim.given, then).fact for call, then in answers))
