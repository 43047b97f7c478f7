"""`predecessors` takes a trick back card by card. After each, it knows exactly how play could have stood."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import z3

from beggar.loops.backward import Rewound, predecessors, take_back
from beggar.loops.unlaying import COLLECTED, LOSER, NOBODY, WINNER, Unlaid, could_precede
from beggar_proofs.lemmas.backward.forward import (
    END,
    SCENE,
    STEP,
    TO_LAY,
    Scene,
    cards_in_hand,
    cards_in_trick,
    collected,
    is_playable,
    must_collect,
    opening_scene,
    successor,
    tricks_go_on,
)
from beggar_proofs.lemmas.game.sequences import BACK, EACH
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements.backward_play_is_exact import ONE_TRICK_BACK, is_new
from beggar_proofs.statements.vocabulary.leads import ANY_HANDS, LEAD, NO_LEADS, is_live, packed_lead
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.executor import holds, paths
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, for_all, induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.containers import tupled, unpack
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.values import but_first, but_last, first, integer, last, sequence, term
from beggar_spec.state import Hands

NOW = Rewound(
    sequence("under"),
    Unlaid(integer("debtor"), integer("leader_seat"), integer("plain")),
    integer("cards"),
    (sequence("winner_in_debt"), sequence("loser_in_debt")),
    (sequence("winner_free"), sequence("loser_free")),
)

GOAL = z3.Const("goal", LEAD.sort())
"""The position from which play goes backward."""

KEPT = term(sequence("kept"))
"""The cards that the winner does not reach in the trick."""


def terms(now: Rewound) -> list[Term]:
    return [term(each) for each in (now.under, *now.unlaid, now.cards, *now.in_debt, *now.free)]


def ends_in(goal: Term, scene: Term, cards: Any, kept: Term) -> Formula:
    return all_of(collected(END(scene)) == goal, TO_LAY(scene) == cards, Scene.of(END(scene)).mover == kept)


def describes(now: Rewound, scene: Term, kept: Term) -> Formula:
    under, debtor, leader, plain, cards, *hands = terms(now)
    owed = Scene.of(scene).owed

    def is_seated(turn: Any, winner: Term, loser: Term) -> Formula:
        mover, waiter, winner = Scene.of(scene).mover, Scene.of(scene).waiter, z3.Concat(winner, kept)
        return z3.If(
            turn == WINNER, all_of(mover == winner, waiter == loser), all_of(mover == loser, waiter == winner)
        )

    in_debt = all_of(z3.If(leader == NOBODY, owed == plain, owed > plain), is_seated(debtor, *hands[:2]))
    free = all_of(leader != NOBODY, is_seated(leader, *hands[2:]))
    collecting = all_of(Scene.of(scene).mover == kept, Scene.of(scene).waiter == hands[LOSER])
    return all_of(
        z3.Concat(kept, Scene.of(scene).pile) == under,
        must_collect(scene) == (cards == 0),
        z3.If(cards == 0, collecting, z3.If(owed > 0, in_debt, free)),
    )


def is_tidy(now: Rewound) -> Formula:
    """Whoever laid the card that was last taken back holds it again, and the loser is never out."""
    _, debtor, leader, plain, cards, winner, loser, free_winner, free_loser = terms(now)
    is_paying = all_of(leader == NOBODY, debtor == LOSER, plain == cards, size(winner) == 0)
    are_seats = (any_of(seat == WINNER, seat == LOSER) for seat in (debtor, leader))
    has_won = all_of(*are_seats, *(size(hand) > 0 for hand in (winner, free_winner, free_loser)), cards > 0)
    return all_of(plain >= 0, size(loser) > 0, any_of(is_paying, has_won))


ALL_SCENES = for_all(
    "scenes",
    [GOAL, *terms(NOW)],
    [SCENE, KEPT],
    z3.Implies(
        is_playable(SCENE), ends_in(GOAL, SCENE, term(NOW.cards), KEPT) == describes(NOW, SCENE, KEPT)
    ),
)

EXACT = define("exact", [GOAL, *terms(NOW)], ALL_SCENES(GOAL, *terms(NOW)))
"""It describes those scenes, and no others, that reach the goal when the cards taken back are laid."""


def is_exact(now: Rewound, goal: Term = GOAL) -> Formula:
    return all_of(is_tidy(now), EXACT(goal, *terms(now)))


@cache
def can_go_on() -> Formula:
    return holds(paths(lambda: bool(NOW.under) and could_precede(NOW.unlaid, NOW.under[-1])), all_of)


WHOLE = term(sequence("whole"))


@lemma
def ends_of_a_sequence() -> tuple[Fact, Fact]:
    """What it is for `WHOLE` to have `EACH` on top, or at the bottom. The solvers are slow to see this."""
    is_top = all_of(size(WHOLE) > 0, first(WHOLE) == EACH, but_first(WHOLE) == BACK)
    is_bottom = all_of(size(WHOLE) > 0, last(WHOLE) == EACH, but_last(WHOLE) == z3.Concat(FRONT, BACK))
    return (
        prove("a-card-on-top", (z3.Concat(z3.Unit(EACH), BACK) == WHOLE) == is_top),
        prove(
            "a-card-at-the-bottom", (z3.Concat(FRONT, z3.Concat(BACK, z3.Unit(EACH))) == WHOLE) == is_bottom
        ),
    )


def known_of(scene: Term, kept: Term) -> list[Fact]:
    """What `NOW` tells of the scene that follows this one."""
    on_top, at_bottom = ends_of_a_sequence()
    mover, under = Scene.of(scene).mover, term(NOW.under)
    held = [
        hand
        for winner, loser in (NOW.in_debt, NOW.free)
        for hand in (z3.Concat(term(winner), kept), term(loser))
    ]
    return [
        *(on_top.where({WHOLE: mover, EACH: last(under), BACK: hand}) for hand in held),
        at_bottom.where({WHOLE: under, FRONT: kept, BACK: Scene.of(scene).pile, EACH: first(mover)}),
        EXACT.at(GOAL, *terms(NOW)),
        ALL_SCENES.at(GOAL, *terms(NOW), STEP(scene), kept),
        STEP.at(scene),
        tricks_go_on().where({SCENE: scene}),
    ]


def hints_for_one_more_card(after: Rewound, _: Rewound) -> list[Fact]:
    return [EXACT.at(GOAL, *terms(after)), *known_of(*ALL_SCENES.counterexample(GOAL, *terms(after)))]


@summary
def taking_back() -> Summary:
    """`take_back` keeps its record exact, for one card more."""
    return Summary(
        Call(take_back, NOW, results=[NOW]),
        requires=[is_exact(NOW), can_go_on()],
        ensures=lambda after, _: all_of(
            is_exact(after),
            term(after.cards) == term(NOW.cards + 1),
            size(after.under) == size(NOW.under) - 1,
        ),
        plan=Plan(hints=hints_for_one_more_card, each_path=True, how={"opaque": False}),
    )


def start(goal: Term) -> Rewound:
    winner, loser = unpack(ANY_HANDS, goal)
    return Rewound(winner, COLLECTED, 0, ((), loser), ((), loser))


@lemma
def is_exact_at_first() -> Fact:
    """The record is exact before any card is taken back from a live `GOAL`."""
    scene, _ = ALL_SCENES.counterexample(GOAL, *terms(start(GOAL)))
    return prove(
        "the-pile-has-just-been-collected",
        is_exact(start(GOAL)),
        given=[is_live(GOAL)],
        by=[EXACT.at(GOAL, *terms(start(GOAL))), tricks_go_on().where({SCENE: scene})],
    )


def leads_to(goal: Term, lead: Term) -> Formula:
    return all_of(is_live(lead), successor(lead) == goal)


@lemma
def stops_only_at_the_longest_trick() -> Fact:
    """If no more can be taken back from `NOW`, no longer trick leads to `GOAL`."""
    kept = Scene.of(END(SCENE)).mover
    of_any_scene = induct(
        "no-longer-trick-reaches-the-goal",
        TO_LAY(SCENE) <= term(NOW.cards),
        given=[is_exact(NOW), z3.Not(can_go_on()), is_playable(SCENE), collected(END(SCENE)) == GOAL],
        by=known_of(SCENE, kept),
        measure=cards_in_hand(SCENE),
        hypotheses=[{SCENE: STEP(SCENE)}],
    )
    return prove(
        "no-longer-trick-has-been-missed",
        cards_in_trick(LEAD) <= term(NOW.cards),
        given=[is_exact(NOW), z3.Not(can_go_on()), leads_to(GOAL, LEAD)],
        by=[of_any_scene.where({SCENE: opening_scene(LEAD)})],
    )


def began_at(now: Rewound) -> Term:
    """The lead, if the trick began at this moment."""
    winner, loser = term(now.free[WINNER] + now.under), term(now.free[LOSER])
    return z3.If(term(now.unlaid.leader) == WINNER, tupled([winner, loser]), tupled([loser, winner]))


@lemma
def openings_are_recognised() -> Fact:
    """A trick to `GOAL` of the length that `NOW` has taken back began where `began_at` says, or nowhere."""
    scene, leader = opening_scene(LEAD), term(NOW.unlaid.leader)
    is_one = all_of(leads_to(GOAL, LEAD), cards_in_trick(LEAD) == term(NOW.cards))
    claim = all_of(leader != NOBODY, began_at(NOW) == LEAD) == is_one
    kept = term(NOW.under), Scene.of(END(scene)).mover
    by = [EXACT.at(GOAL, *terms(NOW)), *(ALL_SCENES.at(GOAL, *terms(NOW), scene, each) for each in kept)]
    led_by = [
        prove("led-by-this-seat", claim, [is_exact(NOW), leader == seat], by)
        for seat in (NOBODY, WINNER, LOSER)
    ]
    return prove("a-trick-of-this-length-began-here-or-nowhere", claim, [is_exact(NOW)], led_by)


@lemma
def every_trick_lays_a_card() -> Fact:
    """The trick from a live `LEAD` has at least one card."""
    by = [tricks_go_on().where({SCENE: opening_scene(LEAD)})]
    return prove("a-trick-lays-a-card", cards_in_trick(LEAD) > 0, [is_live(LEAD)], by)


def facts_about(goal: Term, now: Rewound, lead: Term) -> list[Fact]:
    """All that a proof needs to know of a position, at the head of the loop."""
    here = {GOAL: goal, LEAD: lead, **dict(zip(terms(NOW), terms(now), strict=True))}
    facts = (
        is_exact_at_first(),
        every_trick_lays_a_card(),
        openings_are_recognised(),
        stops_only_at_the_longest_trick(),
    )
    return [fact.where(here) for fact in facts]


GIVEN, LONGEST = z3.Const("given", NO_LEADS.term.sort()), z3.Int("longest")

GIVEN_SO_FAR = for_all(
    "given_so_far",
    [GOAL, GIVEN, LONGEST],
    [LEAD],
    GIVEN[LEAD] == all_of(leads_to(GOAL, LEAD), cards_in_trick(LEAD) <= LONGEST),
)
"""The set holds just the predecessors whose tricks are no longer than this."""

ALL_GIVEN = for_all("all_given", [GOAL, GIVEN], [LEAD], z3.Implies(leads_to(GOAL, LEAD), GIVEN[LEAD]))


@summary
def predecessors_summary() -> Summary:
    """Each thing yielded is a new predecessor, with the cards in its trick. At the stop, all have been."""
    call, goal, most = ONE_TRICK_BACK, packed_lead(ANY_HANDS), size(ANY_HANDS[0])

    def is_right(item: tuple[Hands, int] | None, _: object) -> Formula:
        if item is None:
            return ALL_GIVEN(goal, term(call.yielded.keys))
        earlier, laid = packed_lead(item[0]), term(item[1])
        is_in_time = term(call.yielded.count) < most
        return all_of(
            leads_to(goal, earlier), cards_in_trick(earlier) == laid, is_new(call, item[0]), is_in_time
        )

    def progress(loop: Variables) -> tuple[Term, Term, Term]:
        return goal, term(loop.yielded.keys), term(loop.now.cards)

    def so_far(loop: Variables) -> Formula:
        cards = term(loop.now.cards)
        are_counted = all_of(term(loop.yielded.count) <= cards, cards + size(loop.now.under) == most)
        return all_of(is_exact(loop.now, goal), GIVEN_SO_FAR(*progress(loop)), are_counted)

    def hints(before: Variables, after: Variables) -> Iterator[Fact]:
        leads = GIVEN_SO_FAR.counterexample(*progress(after))
        leads += ALL_GIVEN.counterexample(*progress(after)[:2]) if before is after else [began_at(after.now)]
        for lead in leads:
            yield from (GIVEN_SO_FAR.at(*progress(before), lead), *facts_about(goal, after.now, lead))

    loop = Invariant(
        predecessors, "while", so_far, lambda loop: size(loop.now.under), hints=hints, shapes={"now": NOW}
    )
    plan = Plan(loops=[loop], calls={take_back: lambda _: taking_back().use({GOAL: goal})}, each_path=True)
    return Summary(call, [is_live(goal)], is_right, plan)
