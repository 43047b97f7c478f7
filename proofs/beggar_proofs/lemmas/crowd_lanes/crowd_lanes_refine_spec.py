"""From the kernel to the Python that calls it, and from a right entry to what `play` returns."""

from collections.abc import Callable

import z3

from beggar.engine.crowds import run
from beggar_proofs.lemmas.crowd_lanes import crowd_steps, crowds
from beggar_proofs.lemmas.crowd_lanes.crowds import has_no_wrong_result, run_summary
from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.general_engine.games import OPENING
from beggar_proofs.lemmas.general_engine.results import a_deal_is_sound_at_six_seats, play_agrees
from beggar_proofs.lemmas.general_engine.stretches import NO_CARDS, short
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.machines import cells
from beggar_proofs.lemmas.tools.summaries import Summary
from beggar_proofs.statements.crowd_lanes_refine_spec import playing_crowds
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.engines import COLUMN, at_six_seats, won
from beggar_proofs.statements.vocabulary.states import any_state, demands
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim


def groundwork() -> dict[str, Callable[[], Fact]]:
    return {
        "the next player": lambda: crowd_steps.nearest_holder_summary().fact,
        "moving cards": lambda: crowd_steps.send_to_back_summary().fact,
        "seating a deal": lambda: crowds.seat_deal_summary().fact,
        "recording a game": lambda: crowds.visit_lanes_summary().fact,
        "a step": crowd_steps.each_step_is_right,
        "many steps": lambda: crowds.take_steps_summary().fact,
    }


def record_only_what_play_returns(claim: Claim, players: int) -> Conclusion:
    call, opening = playing_crowds(players), at_six_seats(any_state(players).hands)
    entry = won(map(cells, call.after[-1][:3]))
    by = [
        a_deal_is_sound_at_six_seats(players),
        GAME.pattern.at(opening),
        *laws_in(demands, NO_CARDS),
        *lengths(NO_CARDS),
        short(COLUMN, z3.Sum(*map(term, call.after[1]))),
    ]
    plan = Plan(calls={run: lambda _: run_summary().use({OPENING: opening})}, by=by, each_path=True)
    played = Summary(call, claim.given, has_no_wrong_result(entry, opening), plan)
    return conclude(claim, played.fact, play_agrees(players, entry))
