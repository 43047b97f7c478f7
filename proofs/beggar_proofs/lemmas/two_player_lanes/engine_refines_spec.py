"""The code around the turn: seating, scoring, giving up and recording.

The proof watches one deal, and one lane of each group. Both are arbitrary. It shows that if that lane
records a result for that deal, the result is right. Whatever the other lanes do is left unknown.
"""

from collections.abc import Callable
from functools import partial

import z3

from beggar.engine import lanes
from beggar.engine.lanes import LONGEST_GAME, MOST_DEALS, Task, Workspace
from beggar.engine.turn import NARROW, SECOND, WIDE, WON, Capacity, play_turn
from beggar.engine.vectors import WIDTH
from beggar_proofs.lemmas.game.soundness import a_deal_is_sound
from beggar_proofs.lemmas.play.play_is_correct import agree, play_summary
from beggar_proofs.lemmas.tools.concluding import LINEAR, Conclusion, conclude, is_met
from beggar_proofs.lemmas.tools.machines import arrays_of, cells
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.lemmas.two_player_lanes.layout import (
    CARDS,
    SPANS_ARE_LEGAL,
    TRICKS,
    Standing,
    any_games,
    any_lane,
    following,
    follows,
    is_dealt,
    lane_in,
    pack_summary,
)
from beggar_proofs.lemmas.two_player_lanes.turns import MOST_IN_A_TURN, a_turn_keeps_up, for_a_turn
from beggar_proofs.lemmas.two_player_lanes.views import GAME, NOW, START, meaning, what_over_means
from beggar_proofs.statements.engine_refines_spec import (
    HANDS,
    IS_WATCHED,
    LANES_EXIST,
    NUMBERS_FIT,
    OUTPUTS,
    TASK,
    asking_if_legal,
    playing_lanes,
)
from beggar_proofs.statements.vocabulary.engines import BLOCK, BLOCKS, DEAL
from beggar_proofs.statements.vocabulary.outcomes import BUDGET, SHAPES, is_outcome
from beggar_proofs.statements.vocabulary.specification import playing
from beggar_proofs.statements.vocabulary.states import any_state
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use
from beggar_proofs.trusted.stand_ins.compiled.lanes import LANE, STRIP_WIDTH, Aligned, Strip, on_this_cpu
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.containers import filled
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term, truth
from beggar_proofs.trusted.verdict import Claim

MOST_CARDS, WINNER = z3.Ints("most_cards winner")
DEALS, LIMIT = term(OUTPUTS[0].length), term(TASK.limit)

STARTED, FIRST_OF_STRIP = word("started"), DEAL - LANE

MOST_IN_A_ROUND = 2 * MOST_IN_A_TURN

SCORES = Strip(Aligned("scores", 3, 1 << 16, "group lane"))

IS_LEGAL = all_of(
    all_of(SPANS_ARE_LEGAL, within(LIMIT, LONGEST_GAME + 1), DEALS <= MOST_DEALS, DEALS <= BLOCKS * WIDTH),
    *(term(each.length) == DEALS for each in OUTPUTS),
)

MAY_PLAY = [IS_LEGAL, NUMBERS_FIT, LANES_EXIST]

WITH_DIVISION: dict[str, object] = LINEAR | {"z3_options": {}}
"""The arithmetic solver that `LINEAR` chooses for Z3 can wander for minutes among remainders."""


@summary
def is_legal_summary() -> Summary:
    """What it is that `is_legal` checks."""
    return Summary(asking_if_legal(), [NUMBERS_FIT], lambda is_legal, _: truth(is_legal) == IS_LEGAL)


def is_in_order(capacity: Capacity, games: object, scores: object, most_cards: Term) -> Formula:
    """A lane that is not vacant holds one of the deals. If it is the watched one, the lane follows it."""
    lane = lane_in(capacity, games)
    cards, tricks, deal = (cells(scores)[row] for row in (lanes.CARDS, lanes.TRICKS, lanes.DEAL))
    is_right = all_of(follows(lane, SECOND, cards, tricks), cards <= most_cards)
    return any_of(
        lane.is_vacant, all_of(within(deal, DEALS), z3.Implies(all_of(IS_WATCHED, deal == DEAL), is_right))
    )


def is_ready(capacity: Capacity, waiting: object, started: Term) -> Formula:
    """Partway through the watched deal's strip, that deal is packed and waiting."""
    is_due = all_of(started > FIRST_OF_STRIP, started < FIRST_OF_STRIP + STRIP_WIDTH)
    return all_of(
        started >= 0,
        started <= DEALS,
        z3.Implies(all_of(IS_WATCHED, is_due), is_dealt(lane_in(capacity, waiting))),
    )


@lemma
def strips_divide_the_deals() -> Fact:
    """Where `STARTED` lies in its block and its strip. This spares larger queries all thought of division."""
    started, place = STARTED.term, on_this_cpu(lambda width: STARTED.term % width)
    in_block = all_of(started / WIDTH == BLOCK, started % WIDTH == started - BLOCK * WIDTH)
    claim = all_of(
        z3.Implies(started < FIRST_OF_STRIP, started - place + STRIP_WIDTH <= FIRST_OF_STRIP),
        z3.Implies(
            within(started - FIRST_OF_STRIP, STRIP_WIDTH), all_of(place == started - FIRST_OF_STRIP, in_block)
        ),
    )
    return prove("strips-divide-the-deals", claim, [IS_WATCHED])


@summary
def refill_summary(capacity: Capacity) -> Summary:
    """The lane stays in order, whether or not a deal is seated in it."""
    strips = any_games(capacity), SCORES, any_games(capacity, "lane", "waiting")

    def is_well(seated: Word | int, games: Strip, scores: Strip, waiting: Strip) -> Formula:
        is_seated = is_in_order(capacity, games, scores, LIMIT)
        return all_of(is_seated, is_ready(capacity, waiting, STARTED.term + term(seated)))

    return Summary(
        Call(lanes.refill, capacity, TASK, *strips, STARTED, results=[0], changes=arrays_of),
        requires=[*MAY_PLAY, STARTED.term < DEALS, is_well(0, *strips)],
        ensures=lambda seated, *after: is_well(seated, *after[2:5]),
        plan=Plan(
            calls=calling(pack_summary(capacity)),
            by=[strips_divide_the_deals()],
            each_path=True,
            how=WITH_DIVISION,
        ),
    )


@summary
def round_summary(capacity: Capacity) -> Summary:
    """The lane stays in order. The ghost `MOST_CARDS` bounds its score before the round."""
    games, most_after = any_games(capacity), MOST_CARDS + MOST_IN_A_ROUND

    def after_earlier_turns(site: Site) -> Use:
        cards, tricks = (cells(SCORES)[row] for row in (lanes.CARDS, lanes.TRICKS))
        for counts in site.results:
            cards, tricks = cards + term(counts.cards), tricks + term(counts.tricks)
        return for_a_turn(capacity, site.arguments[2], cards, tricks)

    return Summary(
        Call(lanes.play_round, capacity, games, SCORES, changes=arrays_of),
        requires=[is_in_order(capacity, games, SCORES, MOST_CARDS), most_after < SCORES.array.values],
        ensures=lambda _, __, games, scores: is_in_order(capacity, games, scores, most_after),
        plan=Plan(calls={play_turn: after_earlier_turns}, how=WITH_DIVISION),
    )


FINISHED = filled(SHAPES[0], (CARDS, TRICKS, WINNER))

is_the_result = define("is-the-result", [CARDS, TRICKS, WINNER], is_outcome(GAME, START, BUDGET, FINISHED))
"""These are the watched deal's outcome, within `BUDGET`."""


@lemma
def a_won_lane_is_right(capacity: Capacity) -> Fact:
    """`any_lane` has the watched deal's outcome, if it follows the game and names a winner."""
    lane, figures = Standing(any_lane(capacity), SECOND, CARDS, TRICKS), (CARDS, TRICKS, WINNER)
    has_won = all_of(
        following(capacity, SECOND)(*lane.arguments()), lane.debt >= WON, lane.debt - WON + 1 == WINNER
    )
    by = [
        following(capacity, SECOND).at(*lane.arguments()),
        is_the_result.at(*figures),
        what_over_means().where({NOW: lane.steps}),
        *meaning(lane.steps),
    ]
    return prove("a-won-lane-is-right", is_the_result(*figures), [has_won, CARDS <= BUDGET], by)


def entry_in(task: Task) -> list[Term]:
    return [cells(each)[DEAL] for each in task[-3:]]


def has_no_wrong_result(task: Task) -> Formula:
    is_kept = equal(zip(entry_in(TASK), entry_in(task), strict=True))
    return z3.Implies(all_of(IS_WATCHED, LIMIT <= BUDGET), any_of(is_kept, is_the_result(*entry_in(task))))


@summary
def record_summary(capacity: Capacity) -> Summary:
    """It writes no wrong result, and leaves no game in play that has passed the limit."""
    games = any_games(capacity)
    arguments = TASK, games, SCORES
    rows = dict(zip(any_lane(capacity).rows, lane_in(capacity, games).rows, strict=True))

    def hints(_: Word, task: Task, *__: Strip) -> list[Fact]:
        figures = dict(zip((CARDS, TRICKS, WINNER), entry_in(task), strict=True))
        return [a_won_lane_is_right(capacity).where(rows | figures)]

    return Summary(
        Call(lanes.record, *arguments, results=[0], changes=lambda task, games, _: [*task[-3:], games.array]),
        requires=[IS_LEGAL, is_in_order(capacity, games, SCORES, term(SCORES.array.values))],
        ensures=lambda playing, task, games, scores: all_of(
            within(playing, WIDTH + 1), has_no_wrong_result(task), is_in_order(capacity, games, scores, LIMIT)
        ),
        plan=Plan(hints=hints, how=WITH_DIVISION),
    )


@summary
def play_lanes_summary(capacity: Capacity) -> Summary:
    """It returns, stays within its arrays, and writes no result but a right one."""

    def all_in_order(space: Workspace, most: Term) -> Formula:
        return all_of(
            *(is_in_order(capacity, *group, most) for group in zip(space.games, space.scores, strict=True))
        )

    def most_cards(between_rounds: Variables | None) -> Term:
        assert between_rounds is not None
        return LIMIT + MOST_IN_A_ROUND * term(between_rounds.passes)

    def between_passes(now: Variables) -> Formula:
        is_waiting = is_ready(capacity, now.space.waiting, term(now.started))
        return all_of(all_in_order(now.space, LIMIT), is_waiting, has_no_wrong_result(now.task))

    rounds = Invariant(
        lanes.refill_and_play,
        "for _",
        lambda now: all_in_order(now.space, most_cards(now)),
        changes=lambda now: [*now.space.games, *now.space.scores],
    )
    passes = Invariant(
        lanes.run,
        "for _",
        between_passes,
        changes=lambda now: [*now.space.games, *now.space.scores, now.space.waiting, *now.task[-3:]],
    )
    calls = calling(is_legal_summary(), refill_summary(capacity), record_summary(capacity))
    calls[lanes.play_round] = lambda site: round_summary(capacity).use({MOST_CARDS: most_cards(site.loop)})
    return Summary(
        playing_lanes(capacity),
        requires=MAY_PLAY,
        ensures=lambda _, __, task: has_no_wrong_result(task),
        plan=Plan(loops=[rounds, passes], calls=calls, each_path=True, how=WITH_DIVISION),
    )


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
    return conclude(claim, legal, play_lanes_summary(capacity).fact, met=is_met(claim, legal))


def record_only_what_play_returns(claim: Claim, capacity: Capacity) -> Conclusion:
    played, legal, call = play_lanes_summary(capacity), is_legal_summary().fact, playing(HANDS)
    entry = entry_in(played.call.after[1])
    return conclude(
        claim,
        *(legal, played.fact, is_the_result.at(*entry), play_summary(2).about(*call.arguments)),
        a_deal_is_sound(2).where(dict(matched(any_state(2).hands, HANDS))),
        *(agree(2, START, filled(SHAPES[0], entry), outcome) for outcome in call.results),
        met=is_met(claim, legal),
    )
