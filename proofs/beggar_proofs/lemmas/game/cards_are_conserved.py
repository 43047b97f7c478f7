from beggar_proofs.lemmas.game.moments_are_the_game import at_any_moment
from beggar_proofs.lemmas.game.soundness import totals_stay
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.statements.vocabulary.states import copies
from beggar_proofs.trusted.verdict import Claim


def no_card_is_made_or_lost(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, *at_any_moment(players, totals_stay(players, copies)))
