from beggar_proofs.lemmas.game.moments_are_the_game import at_any_moment
from beggar_proofs.lemmas.game.soundness import a_deal_is_sound, always_sound
from beggar_proofs.lemmas.game.step_follows_the_rules import opening_summary
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.trusted.verdict import Claim


def a_deal_opens_soundly(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, opening_summary(players).fact, a_deal_is_sound(players))


def every_moment_is_sound(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, *at_any_moment(players, always_sound(players)))
