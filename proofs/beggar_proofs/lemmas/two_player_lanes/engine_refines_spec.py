"""The last step: a right result is the one that `play` returns."""

from collections.abc import Callable
from functools import partial

from beggar.engine.turn import NARROW, WIDE, Capacity
from beggar_proofs.lemmas.game.soundness import a_deal_is_sound
from beggar_proofs.lemmas.play.play_is_correct import agree, play_summary
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude, is_met
from beggar_proofs.lemmas.two_player_lanes.driver import (
    entry_in,
    is_legal_summary,
    is_the_result,
    play_lanes_summary,
)
from beggar_proofs.lemmas.two_player_lanes.packs import pack_summary
from beggar_proofs.lemmas.two_player_lanes.turns import a_turn_keeps_up
from beggar_proofs.lemmas.two_player_lanes.views import START
from beggar_proofs.statements.engine_refines_spec import HANDS
from beggar_proofs.statements.vocabulary.outcomes import SHAPES
from beggar_proofs.statements.vocabulary.specification import playing
from beggar_proofs.statements.vocabulary.states import any_state
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.stand_ins.containers import filled
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.verdict import Claim


def groundwork() -> dict[str, Callable[[], Fact]]:
    work: dict[str, Callable[[], Fact]] = {"legal tasks": lambda: is_legal_summary().fact}
    for name, capacity in {"narrow": NARROW, "wide": WIDE}.items():
        work[f"packing, {name}"] = partial(_packing, capacity)
        work |= {
            f"a turn of player {seat + 1}, {name}": partial(a_turn_keeps_up, capacity, seat)
            for seat in (0, 1)
        }
    return work


def _packing(capacity: Capacity) -> Fact:
    return pack_summary(capacity).fact


def always_return(claim: Claim, capacity: Capacity) -> Conclusion:
    legal = is_legal_summary().fact
    met = is_met(claim, legal)
    return conclude(claim, legal, play_lanes_summary(capacity).fact, met=met)


def record_only_what_play_returns(claim: Claim, capacity: Capacity) -> Conclusion:
    lanes, legal, call = play_lanes_summary(capacity), is_legal_summary().fact, playing(HANDS)
    entry = entry_in(lanes.call.after[1])
    return conclude(
        claim,
        *(legal, lanes.fact, is_the_result.at(*entry), play_summary(2).about(*call.arguments)),
        a_deal_is_sound(2).where(dict(matched(any_state(2).hands, HANDS))),
        *(agree(2, START, filled(SHAPES[0], entry), outcome) for outcome in call.results),
        met=is_met(claim, legal),
    )
