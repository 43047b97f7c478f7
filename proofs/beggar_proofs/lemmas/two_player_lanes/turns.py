"""One `play_turn` keeps a lane following the watched game, and counts what the specification does."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

import z3

from beggar.engine.turn import LEADING, PENDING, Capacity, Counts, Laid, move_up, play_turn
from beggar_proofs.lemmas.tools.concluding import LINEAR
from beggar_proofs.lemmas.tools.machines import arrays_of, byte
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.lemmas.two_player_lanes import views
from beggar_proofs.lemmas.two_player_lanes.layout import (
    CARDS,
    TRICKS,
    Standing,
    any_games,
    following,
    follows,
    lane_in,
    slot_at,
    stores_queue,
)
from beggar_proofs.lemmas.two_player_lanes.views import instances
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.calls import Call, Promise
from beggar_proofs.trusted.programs.verifying import Plan, Use
from beggar_proofs.trusted.stand_ins.compiled.lanes import Mask, Strip, Vector
from beggar_proofs.trusted.stand_ins.compiled.words import within
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.transport import restated
from beggar_spec.state import Seat

MOST_IN_A_TURN = 127
"""Of cards or of tricks. Two turns' counts are added as bytes."""

LAYS, AFTER_PENDING = z3.Bools("lays after_pending")
LAST_PLACE, LAID_SLOT, DOUBTFUL = z3.Ints("place_in_queue laid_slot doubtful_place")


@summary
def move_up_summary(capacity: Capacity, seat: Seat) -> Summary:
    """What is then at the front of the queue, and at its place `DOUBTFUL`, which may be any."""
    games, at = any_games(capacity), slot_at(capacity)
    before = lane_in(capacity, games)
    slots = before.slots(seat)

    def moved_up(place: Term | int) -> Term:
        is_pending = all_of(AFTER_PENDING, place == LAST_PLACE - 1)
        return z3.If(
            place == LAST_PLACE, LAID_SLOT, z3.If(is_pending, before.rows[PENDING], at(*slots, place + 1))
        )

    def has_moved(front: Vector, _: Capacity, changed: Strip, *__: object) -> Formula:
        after = lane_in(capacity, changed)
        found = at(*after.slots(seat), DOUBTFUL)
        has_room = all_of(z3.If(AFTER_PENDING, 1, 0) <= LAST_PLACE, len(capacity.places) > LAST_PLACE)
        is_moved = z3.Implies(
            all_of(has_room, DOUBTFUL >= 1, DOUBTFUL <= LAST_PLACE), found == moved_up(DOUBTFUL)
        )
        return all_of(
            z3.Implies(has_room, front.term == moved_up(0)),
            z3.If(LAYS, is_moved, found == at(*slots, DOUBTFUL)),
            after.differs_only_in(after.slot_rows(seat), before),
        )

    laid = Laid._make(
        [
            Mask(LAYS, "group lane"),
            Mask(AFTER_PENDING, "group lane"),
            byte(LAST_PLACE, "group lane"),
            byte(LAID_SLOT, "group lane"),
        ]
    )
    return Summary(
        Call(move_up, capacity, games, seat, laid, results=[laid.slot], changes=arrays_of),
        requires=[],
        ensures=has_moved,
        plan=Plan(
            hints=lambda *after: [at.at(*lane_in(capacity, after[2]).slots(seat), DOUBTFUL)],
            by=[at.at(*slots, each) for each in (1, DOUBTFUL, DOUBTFUL + 1)],
            how=LINEAR,
        ),
    )


WAYS = "leads", "follows a lead", "answers", "pays", "pays and plays on"
"""What the mover does in a turn. Each has a query of its own."""


class Turn:
    """The proof for one capacity and one mover. The ghosts `CARDS` and `TRICKS` are the counts before it."""

    def __init__(self, capacity: Capacity, mover: Seat) -> None:
        self.capacity, self.mover, games = capacity, mover, any_games(capacity)
        counts = Counts._make([byte(term(0), "group lane")] * 2)
        self.call = Call(play_turn, capacity, games, mover, 1 - mover, results=[counts], changes=arrays_of)
        self.before = Standing(lane_in(capacity, games), mover, CARDS, TRICKS)
        self.after = self._standing(self.call.results[0], self.call.after[1])
        self.collected = self.before.steps + views.payment(self.before.view, mover) + 1

    def _standing(self, counts: Counts, games: Strip) -> Standing:
        cards, tricks = CARDS + term(counts.cards), TRICKS + term(counts.tricks)
        return Standing(lane_in(self.capacity, games), 1 - self.mover, cards, tricks)

    def doubtful(self, after: Standing, seat: Seat) -> Term:
        """If this queue is wrong after the turn, it is wrong at this place."""
        return stores_queue(self.capacity, seat).counterexample(*after.queue(seat))[0]

    @cached_property
    def promise(self) -> Promise:
        before, after = self.before.lane, self.after.lane
        still_follows = all_of(
            follows(after, 1 - self.mover, self.after.cards, self.after.tricks),
            *(within(count, MOST_IN_A_TURN + 1) for count in self.call.results[0]),
        )
        followed = follows(before, self.mover, CARDS, TRICKS)
        then = all_of(
            z3.Implies(before.is_vacant, after.is_vacant),
            z3.Implies(followed, any_of(after.is_vacant, still_follows)),
        )
        return Promise(self.call, [], then)

    def goes(self, way: str) -> Formula:
        before = self.before
        answers, stops = views.can_answer(before.view, self.mover), self.after.steps == self.collected
        tests = [before.debt == LEADING, z3.Not(before.is_paying), answers, stops, all_of()]
        return all_of(*map(z3.Not, tests[: WAYS.index(way)]), tests[WAYS.index(way)])

    def hints(self, way: str, counts: Counts, _: Capacity, games: Strip, *__: Seat) -> list[Fact]:
        """The invariant speaks of every place in each queue. The solvers need these instances of it."""
        capacity, mover, before, after = self.capacity, self.mover, self.before, self._standing(counts, games)
        others = self.doubtful(after, 1 - mover)
        numbers = [0, DOUBTFUL, others, after.view.pay_cards_in(1 - mover) - 1]
        return [
            following(capacity, mover).at(*before.arguments()),
            following(capacity, 1 - mover).at(*after.arguments()),
            *views.soundness(before.steps, 0),
            *views.soundness(after.steps, *numbers),
            *self._play(way, after.steps, numbers),
            *(
                stores_queue(capacity, mover).at(*before.queue(mover), each)
                for each in (1, DOUBTFUL, DOUBTFUL + 1)
            ),
            stores_queue(capacity, 1 - mover).at(*before.queue(1 - mover), others),
        ]

    def _play(self, way: str, then: Term, numbers: Sequence[Term | int]) -> list[Fact]:
        """What the specification does meanwhile."""
        now, mover = self.before.steps, self.mover
        if way in ("leads", "follows a lead"):
            return instances(
                views.open_play_ends()[mover if way == "leads" else 1 - mover], now, then, *numbers
            )
        if way in ("answers", "pays"):
            return instances(views.a_debt_is_settled(mover), now, then, *numbers)
        return [
            *instances(views.a_debt_is_settled(mover), now, self.collected, *numbers, 1, DOUBTFUL + 1),
            *instances(views.open_play_ends()[1 - mover], self.collected, then, *numbers),
        ]


turn_of = cache(Turn)


@lemma
def a_turn_keeps_up(capacity: Capacity, mover: Seat) -> Fact:
    """`Turn.promise`: a lane that follows the game still does after the turn, unless it has given up."""
    turn, cases = turn_of(capacity, mover), []
    doubtful = turn.doubtful(turn.after, mover)
    for way in WAYS:
        then = z3.Implies(all_of(turn.goes(way), doubtful == DOUBTFUL), turn.promise.then)
        plan = Plan(
            calls=calling(move_up_summary(capacity, mover)), hints=partial(turn.hints, way), how=LINEAR
        )
        cases.append(Summary(turn.call, [], then, plan).fact.where({DOUBTFUL: doubtful}))
    return prove("the-cases-cover-it", turn.promise.formula, by=cases)


def for_a_turn(capacity: Capacity, mover: Seat, cards: Term, tricks: Term) -> Use:
    promise = turn_of(capacity, mover).promise
    return Use(
        promise, restated(a_turn_keeps_up(capacity, mover), promise.formula), {CARDS: cards, TRICKS: tricks}
    )
