from beggar.notation import read_deal
from beggar_proofs.lemmas.play.known_loops_never_end import never_ends
from beggar_proofs.lemmas.tools.concluding import Conclusion
from beggar_proofs.statements.casella_never_ends import DEAL, LOOP
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import State


def casellas_deal_never_ends(claim: Claim) -> Conclusion:
    return never_ends(claim, CLASSIC.rules, State(read_deal(DEAL)), LOOP)
