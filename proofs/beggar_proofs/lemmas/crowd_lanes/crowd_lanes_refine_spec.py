"""`engine.crowds`, as it bears on any one deal: the one at `OFFSET` in `BLOCK`."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
import z3

from beggar.engine import crowd_step
from beggar.engine import crowds as engine
from beggar.engine.crowd_step import CLAIMANT, DEMANDS, ENDS, LENGTH, OWED, PLACES, SLOTS, TURN, WINNER
from beggar.engine.crowds import LARGEST_DEAL, STEPS_FOR_EACH_CARD, Job, Lanes
from beggar.engine.tape import SEATS
from beggar.engine.vectors import WIDTH
from beggar_proofs.lemmas.crowd_lanes import crowd_steps
from beggar_proofs.lemmas.crowd_lanes.crowd_steps import GAME_ROWS, counts, is_tidy, line, state_of
from beggar_proofs.lemmas.game.counts import unfold
from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.general_engine import games
from beggar_proofs.lemmas.general_engine.games import (
    IS_SOUND,
    OPENING,
    a_deal_is_sound_at_six_seats,
    is_right,
    next_step,
    play_agrees,
    seen,
)
from beggar_proofs.lemmas.general_engine.stretches import NO_CARDS, agree, equal_if_agreed, short
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.machines import cells, law
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.crowd_lanes_refine_spec import ARRAYS_FIT, playing_crowds
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.engines import (
    BLOCK,
    BLOCKS,
    COLUMN,
    COLUMN_ROWS,
    COLUMNS,
    OFFSET,
    RESULT_COUNT,
    RESULTS,
    at_six_seats,
    is_one_of,
    stretch,
    won,
)
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.statements.vocabulary.states import any_state, demands
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import CELLS, Array, stored
from beggar_proofs.trusted.stand_ins.compiled.lanes import LANE
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within
from beggar_proofs.trusted.stand_ins.shapes import Holder
from beggar_proofs.trusted.stand_ins.values import Flag, term
from beggar_proofs.trusted.verdict import Claim

VISITED, NEW_BLOCK, PLACE, PAY_CARDS, DONE, SLOT = z3.Ints("visited_lane new_block place pay_cards done slot")
DEALT_CARDS = z3.Const("deal", CELLS)

MOST_STEPS = STEPS_FOR_EACH_CARD * LARGEST_DEAL

JOB = Job._make(
    [
        COLUMNS,
        Array.named("ends", [SEATS], np.uint8),
        crowd_steps.IS_CLOCKWISE,
        crowd_steps.PASSES,
        Word(BUDGET),
        *RESULTS[:3],
    ]
)
VISITS, PLAYING = Array.named("visited", [WIDTH], np.uint32), Array.named("playing", [WIDTH], np.uint8)
LANES = Lanes._make([*crowd_steps.any_arrays(), VISITS, PLAYING])

HAND_ENDS = [stored(cells(JOB.ends)[seat]) for seat in range(SEATS)]

JOB_IS_LEGAL = all_of(
    ARRAYS_FIT, HAND_ENDS[0] > 0, *(end <= later for end, later in pairwise([*HAND_ENDS, COLUMN_ROWS]))
)


def dealt(deal: Term) -> Term:
    """The opening whose demands are in this column."""
    return at_six_seats(
        tuple(stretch(deal, start, end - start) for start, end in pairwise([term(0), *HAND_ENDS]))
    )


def is_opening(game: Term) -> Formula:
    """Of the rows that come before the slots."""
    return all_of(
        *(game[row] == 0 for row in (TURN, OWED, CLAIMANT, WINNER)),
        *(game[ENDS + seat] == end for seat, end in enumerate(HAND_ENDS)),
        game[LENGTH] == HAND_ENDS[-1],
    )


_IN_THE_SLOT = GAME_ROWS[PLACES + SLOT]

slots_are_true = for_all(
    "slots_are_true",
    [GAME_ROWS, DEALT_CARDS],
    [SLOT],
    z3.Implies(
        within(SLOT, SLOTS),
        all_of(
            within(_IN_THE_SLOT, HAND_ENDS[-1]),
            GAME_ROWS[DEMANDS + SLOT] == stored(DEALT_CARDS[_IN_THE_SLOT]),
        ),
    ),
)

_HOLDS_THE_CARD = all_of(within(SLOT, PAY_CARDS), _IN_THE_SLOT == PLACE)

has_no_slot = for_all("slot_of", [GAME_ROWS, PAY_CARDS, PLACE], [SLOT], z3.Not(_HOLDS_THE_CARD))

pay_cards_have_slots = for_all(
    "pay_cards_have_slots",
    [GAME_ROWS, DEALT_CARDS, DONE, PAY_CARDS],
    [PLACE],
    z3.Implies(
        all_of(within(PLACE, DONE), stored(DEALT_CARDS[PLACE]) > 0, PAY_CARDS <= SLOTS),
        z3.Not(has_no_slot(GAME_ROWS, PAY_CARDS, PLACE)),
    ),
)
"""Those of the first `DONE` cards, if there are slots enough."""


@law(GAME_ROWS, DEALT_CARDS, PAY_CARDS)
def _true_slots_hold_the_deal() -> Fact:
    """A lane whose slots tell the truth, and name every pay card, holds the opening."""
    game, size = GAME_ROWS, HAND_ENDS[-1]
    whole, seating = (line(game), 0, DEALT_CARDS, 0, size), (game, DEALT_CARDS, size, PAY_CARDS)
    (place,) = agree.counterexample(*whole)
    is_seated = all_of(slots_are_true(game, DEALT_CARDS), pay_cards_have_slots(*seating), PAY_CARDS <= SLOTS)
    by = [
        crowd_steps.line_has(game, place),
        crowd_steps.card_at.at(game, place),
        pay_cards_have_slots.at(*seating, place),
    ]
    by += [
        crowd_steps.slots_fit.at(game),
        *(slots_are_true.at(game, DEALT_CARDS, slot) for slot in range(SLOTS)),
    ]
    premise = all_of(is_seated, game[LENGTH] == size)
    by = [
        prove(
            "the-line-is-the-deal",
            z3.Implies(premise, all_of(agree(*whole), crowd_steps.slots_fit(game))),
            by=by,
        )
    ]
    for start, count in crowd_steps.extents(game)[:SEATS]:
        pair = line(game), start, DEALT_CARDS, start, count
        by += [equal_if_agreed(*pair), agree.at(*whole, start + agree.counterexample(*pair)[0])]
    by += [is_tidy.at(game), state_of.at(game), stretch.at(line(game), *crowd_steps.extents(game)[-1])]
    claim = all_of(is_tidy(game), state_of(game) == dealt(DEALT_CARDS))
    return prove(
        "the-lane-holds-the-deal", z3.Implies(all_of(JOB_IS_LEGAL, is_opening(game), is_seated), claim), by=by
    )


def _is_kept_unless_visited(before: object, after: object, visited: Formula) -> Formula:
    return z3.If(VISITED == LANE, visited, cells(after) == cells(before))


@summary
def seat_deal_summary() -> Summary:
    """If it says that the deal fits, the lane holds its opening. No other lane changes."""
    deal = COLUMNS.term[VISITED][NEW_BLOCK]

    def seating(now: Variables) -> tuple[Term, ...]:
        return cells(now.games), deal, term(now.passes), term(now.pay_cards)

    def so_far(now: Variables) -> Formula:
        game, _, done, pay_cards = seating(now)
        is_right = all_of(is_opening(game), slots_are_true(game, deal), pay_cards_have_slots(*seating(now)))
        return all_of(within(pay_cards, done + 1), _is_kept_unless_visited(LANES.games, now.games, is_right))

    def hints(before: Variables, now: Variables) -> Iterator[Fact]:
        (old, _, _, filled), (game, _, _, pay_cards) = seating(before), seating(now)
        (place,) = pay_cards_have_slots.counterexample(*seating(now))
        yield pay_cards_have_slots.at(*seating(before), place)
        yield slots_are_true.at(old, deal, *slots_are_true.counterexample(game, deal))
        for slot in filled, *has_no_slot.counterexample(old, filled, place):
            yield has_no_slot.at(game, pay_cards, place, slot)
        yield _true_slots_hold_the_deal(old, deal, filled)

    def is_seated(fits: Flag, _: Job, lanes: Lanes, *__: object) -> Formula:
        game, score = cells(lanes.games), cells(lanes.scores)
        holds_it = z3.Implies(fits.term, all_of(is_tidy(game), state_of(game) == dealt(deal)))
        return all_of(
            _is_kept_unless_visited(LANES.games, lanes.games, all_of(game[WINNER] == 0, holds_it)),
            _is_kept_unless_visited(
                LANES.scores, lanes.scores, all_of(*(each == 0 for each in counts(score)))
            ),
        )

    loop = Invariant(engine.seat_deal, "for place", so_far, changes=lambda now: [now.games], hints=hints)
    arguments = JOB, LANES, Word(NEW_BLOCK), Word(VISITED)
    return Summary(
        Call(engine.seat_deal, *arguments, results=[False], changes=lambda _, lanes, *__: lanes[:2]),
        requires=[JOB_IS_LEGAL, within(NEW_BLOCK, BLOCKS), within(VISITED, WIDTH)],
        ensures=is_seated,
        plan=Plan(loops=[loop], each_path=True),
    )


def steps_taken(lanes: Lanes) -> Term:
    return z3.Sum(*counts(cells(lanes.scores)))


def holds_the_game(lanes: Lanes) -> Formula:
    """The lane holds the game after as many steps as it has counted, and names a winner only rightly."""
    game, steps, (cards, tricks) = cells(lanes.games), steps_taken(lanes), counts(cells(lanes.scores))
    return all_of(
        all_of(is_tidy(game), state_of(game) == seen(steps), games.lasts(steps), games.cards(steps) == cards),
        all_of(cards >= 0, tricks >= 0, steps < crowd_steps.SCORE_VALUES),
        z3.Implies(game[WINNER] > 0, all_of(games.is_over(steps), game[WINNER] == games.turn(steps) + 1)),
    )


@summary
def take_steps_summary() -> Summary:
    """A lane that holds the game, and has room to count, still holds it."""
    may_play = all_of(IS_SOUND, holds_the_game(LANES), steps_taken(LANES) < MOST_STEPS)

    def so_far(now: Variables) -> Formula:
        is_counted = steps_taken(now.lanes) <= steps_taken(LANES) + term(now.passes)
        return z3.Implies(may_play, all_of(holds_the_game(now.lanes), is_counted))

    loop = Invariant(
        engine.take_steps,
        "for _",
        so_far,
        changes=lambda now: now.lanes[:2],
        hints=lambda before, _: [next_step(steps_taken(before.lanes))],
    )
    return Summary(
        Call(engine.take_steps, JOB, LANES, changes=lambda _, lanes: lanes[:2]),
        requires=[within(LANE, WIDTH)],
        ensures=lambda _, __, lanes: z3.Implies(may_play, holds_the_game(lanes)),
        plan=Plan(loops=[loop], calls={crowd_step.take_step: crowd_steps.for_a_step}),
    )


IS_DEALT = [
    JOB_IS_LEGAL,
    is_one_of(RESULT_COUNT),
    LANE == OFFSET,
    IS_SOUND,
    GAME.pattern(OPENING) == dealt(COLUMN),
]


def entry_in(job: Job) -> list[Term]:
    return won(map(cells, job[-3:]))


def has_no_wrong_result(after: list[Term]) -> Formula:
    return any_of(equal(zip(entry_in(JOB), after, strict=True)), is_right(OPENING, *after))


def is_in_play(lanes: Lanes) -> Formula:
    return all_of(
        stored(cells(lanes.playing)[LANE]) > 0, stored(cells(lanes.visited)[LANE], VISITS.values) == BLOCK + 1
    )


def all_is_well(job: Job, lanes: Lanes) -> Formula:
    return all_of(has_no_wrong_result(entry_in(job)), z3.Implies(is_in_play(lanes), holds_the_game(lanes)))


def may_go_on(lanes: Lanes) -> Formula:
    return z3.Implies(is_in_play(lanes), steps_taken(lanes) < MOST_STEPS)


def all_that_changes(job: Job, lanes: Lanes, *_: object) -> list[Holder]:
    return [job.cards, job.tricks, job.winners, *lanes]


@summary
def visit_lanes_summary() -> Summary:
    """All stays well, and the watched lane has room to count."""

    def so_far(now: Variables) -> Formula:
        return all_of(
            all_is_well(now.job, now.lanes), z3.Implies(term(now.passes) > LANE, may_go_on(now.lanes))
        )

    loop = Invariant(
        engine.visit_lanes,
        "for",
        so_far,
        changes=lambda now: all_that_changes(now.job, now.lanes),
        hints=lambda _, now: [is_right.at(OPENING, *entry_in(now.job))],
    )
    return Summary(
        Call(engine.visit_lanes, JOB, LANES, results=[False], changes=all_that_changes),
        requires=[*IS_DEALT, all_is_well(JOB, LANES)],
        ensures=lambda _, job, lanes: all_of(all_is_well(job, lanes), may_go_on(lanes)),
        plan=Plan(
            loops=[loop], calls=calling(seat_deal_summary()), by=unfold(GAME, OPENING, 0), each_path=True
        ),
    )


def groundwork() -> dict[str, Callable[[], Fact]]:
    return {
        "the next player": lambda: crowd_steps.nearest_holder_summary().fact,
        "moving cards": lambda: crowd_steps.send_to_back_summary().fact,
        "seating a deal": lambda: seat_deal_summary().fact,
        "recording a game": lambda: visit_lanes_summary().fact,
        "a step": lambda: crowd_steps.take_step_summary().fact,
        "many steps": lambda: take_steps_summary().fact,
    }


def record_only_what_play_returns(claim: Claim, players: int) -> Conclusion:
    call, opening = playing_crowds(players), at_six_seats(any_state(players).hands)
    entry = won(map(cells, call.after[-1][:3]))
    loop = Invariant(
        engine.run,
        "for",
        lambda now: all_is_well(now.job, now.lanes),
        changes=lambda now: all_that_changes(now.job, now.lanes),
    )
    by = [a_deal_is_sound_at_six_seats(players), GAME.pattern.at(opening), *laws_in(demands, NO_CARDS)]
    by += [*lengths(NO_CARDS), short(COLUMN, z3.Sum(*map(term, call.after[1])))]
    plan = Plan(loops=[loop], calls=calling(visit_lanes_summary(), take_steps_summary()), by=by)
    played = Summary(call, [*claim.given, opening == OPENING], has_no_wrong_result(entry), plan)
    return conclude(claim, played.fact.where({OPENING: opening}), play_agrees(players, entry))
