"""What is said of scenes and positions is true of real games, whatever their seats, cards and rules."""

import z3

from beggar_proofs.lemmas.backward.forward import (
    END,
    SCENE,
    STEP,
    TO_LAY,
    Scene,
    cards_in_trick,
    collected,
    is_playable,
    must_collect,
    opening_scene,
    packed,
    successor,
    tricks_go_on,
)
from beggar_proofs.lemmas.backward.rewinding import every_trick_lays_a_card
from beggar_proofs.lemmas.backward.walking import CARDS, NEVER_REACHES, REACHES, TRICKS, reaches_a_root
from beggar_proofs.lemmas.game.counts import by_steps, counts_only_grow, unfold
from beggar_proofs.lemmas.game.only_demands_matter import demands_of_a_hand, the_pattern_decides
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.game.tricks_end import tricks_are_counted
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.backward_play_is_exact import ARE_LIVE, LAID, ROOTS
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS
from beggar_proofs.statements.vocabulary.leads import GAME, LEAD, START, first_trick_lays, is_live, lead_after
from beggar_proofs.statements.vocabulary.states import EITHER_WAY, size, stacks, well_formed
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, implies
from beggar_proofs.trusted.stand_ins.containers import tupled, untupled
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.values import term


def _unseated(whole: Term) -> Term:
    """What a debtor who has run out still owes is dropped, since the pile is collected next."""
    state = GAME.unpack(whole)
    turn, claims = term(state.turn), term(state.turn) == term(state.claimant)
    mover, waiter = (z3.If(turn == seat, *map(term, state.hands)) for seat in (0, 1))
    return packed(mover, waiter, term(state.pile), z3.If(claims, 0, term(state.owed)), claims)


SCENE_OF = define("scene_of", [START], _unseated(GAME.pattern(START)))


def hands_of(scene: Term) -> Term:
    return tupled([Scene.of(scene).mover, Scene.of(scene).waiter])


def is_between_tricks(scene: Term) -> Formula:
    return size(Scene.of(scene).pile) == 0


def is_over(scene: Term) -> Formula:
    return all_of(is_between_tricks(scene), size(Scene.of(scene).waiter) == 0)


def is_at_a_root(roots: Term, scene: Term) -> Formula:
    return all_of(is_between_tricks(scene), roots[hands_of(scene)])


@lemma
def scenes_step_as_states_do() -> Fact:
    """The scene of a sound `START` is playable, steps as it does, and is over or collects when it does."""
    on_demands = prove(
        "seats-do-not-matter",
        _unseated(GAME.step_on_demands(START)) == STEP(_unseated(START)),
        given=[EITHER_WAY, well_formed(GAME.unpack(START))],
        by=[GAME.step_on_demands.at(START), STEP.at(_unseated(START))],
    )
    scene, following = SCENE_OF(START), GAME.step(START)
    return prove(
        "a-scene-steps-as-its-state-does",
        all_of(
            SCENE_OF(following) == STEP(scene),
            is_playable(scene),
            is_over(scene) == GAME.is_over(START),
            must_collect(scene) == GAME.collects(START),
            is_between_tricks(scene) == GAME.is_between_tricks(START),
        ),
        given=[GAME.is_sound(START)],
        by=[
            on_demands.where({START: GAME.pattern(START)}),
            the_pattern_decides(2),
            *(each.at(START) for each in (SCENE_OF, GAME.is_sound, GAME.is_over, GAME.pattern)),
            *(demands_of_a_hand().where({FRONT: cards}) for cards in stacks(GAME.unpack(START))),
            SCENE_OF.at(following),
        ],
    )


def along_the_game(*of_a_scene: Fact) -> list[Fact]:
    """For an induction on `STEPS`. Facts about `SCENE` are applied to the scene one step before."""
    before = GAME.after(START, STEPS - 1)
    return [
        *unfold(GAME, START, STEPS),
        always_sound(2).where({STEPS: STEPS - 1}),
        scenes_step_as_states_do().where({START: before}),
        *(fact.where({SCENE: SCENE_OF(before)}) for fact in of_a_scene),
    ]


def next_position(scene: Term) -> Term:
    """Its own, if it is between tricks."""
    return z3.If(is_between_tricks(scene), hands_of(scene), collected(END(scene)))


@lemma
def steps_keep_the_position() -> Fact:
    """Only the first card of a trick changes `next_position`."""
    following, hands = STEP(SCENE), hands_of(SCENE)
    begins = all_of(next_position(following) == successor(hands), TO_LAY(SCENE) == cards_in_trick(hands))
    return prove(
        "a-step-keeps-the-next-position",
        all_of(
            z3.If(is_between_tricks(SCENE), begins, next_position(following) == next_position(SCENE)),
            is_between_tricks(following) == must_collect(SCENE),
            z3.If(
                must_collect(SCENE),
                TO_LAY(SCENE) == 0,
                all_of(TO_LAY(SCENE) == TO_LAY(following) + 1, TO_LAY(SCENE) > 0),
            ),
        ),
        given=[is_playable(SCENE)],
        by=[tricks_go_on(), STEP.at(SCENE)],
    )


@lemma
def a_game_that_meets_a_root_reaches_it() -> Fact:
    """If the game from `START` is at a root after `STEPS` steps, its next position reaches one."""
    hands, ahead = hands_of(SCENE), next_position(STEP(SCENE))
    tricks, cards = NEVER_REACHES.counterexample(ROOTS, ahead)
    ways = (0, 0), (tricks + 1, cards + cards_in_trick(hands))
    one_step_back = prove(
        "what-comes-before-reaches-a-root-too",
        reaches_a_root(ROOTS, next_position(SCENE)),
        given=[is_playable(SCENE), z3.Not(is_over(SCENE)), reaches_a_root(ROOTS, ahead)],
        by=[
            steps_keep_the_position(),
            REACHES.at(ROOTS, ahead, tricks, cards),
            *(each.at(ROOTS, hands, *way) for each in (REACHES, NEVER_REACHES) for way in ways),
        ],
    )
    scene, first = SCENE_OF(GAME.after(START, STEPS)), next_position(SCENE_OF(START))
    lasts = all_of(GAME.is_sound(START), GAME.lasts(START, STEPS))
    all_the_way_back = by_steps(
        "all-that-comes-before-reaches-a-root",
        z3.Implies(all_of(lasts, reaches_a_root(ROOTS, next_position(scene))), reaches_a_root(ROOTS, first)),
        *along_the_game(one_step_back),
    )
    return prove(
        "a-game-that-meets-a-root-reaches-it",
        reaches_a_root(ROOTS, first),
        given=[ARE_LIVE(ROOTS), lasts, is_at_a_root(ROOTS, scene)],
        by=[
            all_the_way_back,
            ARE_LIVE.at(ROOTS, hands_of(scene)),
            *(each.at(ROOTS, hands_of(scene), 0, 0) for each in (REACHES, NEVER_REACHES)),
        ],
    )


def way_from(scene: Term, tricks: Term, cards: Term) -> tuple[Term, ...]:
    """The arguments of `REACHES` that say: this scene meets a root after so many tricks and cards."""
    between = is_between_tricks(scene)
    return (
        ROOTS,
        next_position(scene),
        z3.If(between, tricks, tricks - 1),
        z3.If(between, cards, cards - TO_LAY(scene)),
    )


@lemma
def a_game_that_reaches_a_root_meets_it() -> Fact:
    """If `START` reaches a root after `TRICKS` tricks and `CARDS` cards, its game is at one then."""
    counts_are_natural = induct(
        "no-count-is-negative",
        all_of(TRICKS >= 0, CARDS >= 0),
        given=[REACHES(ROOTS, LEAD, TRICKS, CARDS)],
        by=[REACHES.at(ROOTS, LEAD, TRICKS, CARDS), every_trick_lays_a_card()],
        measure=TRICKS,
        hypotheses=[{LEAD: successor(LEAD), TRICKS: TRICKS - 1, CARDS: CARDS - cards_in_trick(LEAD)}],
    )
    way, collects = way_from(SCENE, TRICKS, CARDS), z3.If(must_collect(SCENE), 1, 0)
    goes_on = all_of(
        z3.Not(is_over(SCENE)), REACHES(*way_from(STEP(SCENE), TRICKS - collects, CARDS - 1 + collects))
    )
    has_arrived = all_of(is_at_a_root(ROOTS, SCENE), TRICKS == 0, CARDS == 0)
    one_step_on = prove(
        "a-step-stays-on-the-way",
        all_of(TRICKS + CARDS >= 0, z3.If(TRICKS + CARDS > 0, goes_on, has_arrived)),
        given=[is_playable(SCENE), REACHES(*way)],
        by=[
            steps_keep_the_position(),
            REACHES.at(*way),
            counts_are_natural.where(dict(zip((ROOTS, LEAD, TRICKS, CARDS), way, strict=True))),
        ],
    )

    def left_after(steps: Term) -> dict[Term, Term]:
        laid = GAME.cards(START, steps)
        return {SCENE: SCENE_OF(GAME.after(START, steps)), TRICKS: TRICKS - steps + laid, CARDS: CARDS - laid}

    given = [GAME.is_sound(START), REACHES(*way_from(SCENE_OF(START), TRICKS, CARDS))]
    is_on_the_way = all_of(GAME.lasts(START, STEPS), REACHES(*way_from(*left_after(STEPS).values())))
    all_the_way = by_steps(
        "the-game-stays-on-the-way",
        z3.Implies(all_of(*given, STEPS >= 0, STEPS <= TRICKS + CARDS), is_on_the_way),
        *along_the_game(),
        one_step_on.where(left_after(STEPS - 1)),
    )
    steps = TRICKS + CARDS
    end = GAME.after(START, steps)
    return prove(
        "a-game-that-reaches-a-root-meets-it",
        all_of(
            GAME.lasts(START, steps), is_at_a_root(ROOTS, SCENE_OF(end)), GAME.cards(START, steps) == CARDS
        ),
        given,
        by=[
            *(fact.where({STEPS: steps}) for fact in (all_the_way, always_sound(2))),
            *(scenes_step_as_states_do().where({START: state}) for state in (START, end)),
            *(one_step_on.where(each) for each in ({SCENE: SCENE_OF(START)}, left_after(steps))),
        ],
    )


@lemma
def leads_are_scenes() -> Fact:
    """After `STEPS` steps from a sound `START`, the lead is the scene's. Between tricks it is all of it."""
    state = GAME.after(START, STEPS)
    scene, lead = SCENE_OF(state), lead_after(STEPS)
    opens = all_of(scene == opening_scene(lead), is_live(lead) == z3.Not(is_over(scene)))
    claim = all_of(
        lead == hands_of(scene),
        is_between_tricks(scene) == GAME.is_between_tricks(state),
        z3.Implies(is_between_tricks(scene), opens),
    )
    by = [always_sound(2), scenes_step_as_states_do().where({START: state}), SCENE_OF.at(state)]
    by += lengths(Scene.of(scene).pile, *untupled(lead))
    return prove("leads-are-scenes", claim, [GAME.is_sound(START)], by)


@lemma
def the_first_trick() -> Fact:
    """From a live `START` between tricks, it lays `cards_in_trick` cards, and ends at the `successor`."""
    here, scene = lead_after(0), SCENE_OF(GAME.after(START, STEPS))
    given, last = [GAME.is_sound(START), GAME.is_between_tricks(START), is_live(here)], cards_in_trick(here)
    at_first = [
        leads_are_scenes().where({STEPS: 0}),
        *unfold(GAME, START, 0),
        every_trick_lays_a_card().where({LEAD: here}),
    ]
    is_laying = all_of(
        GAME.cards(START, STEPS) == STEPS,
        END(scene) == END(opening_scene(here)),
        TO_LAY(scene) == last - STEPS,
    )
    laying = by_steps(
        "the-first-trick-goes-on",
        implies([*given, STEPS >= 0, last >= STEPS], is_laying),
        *at_first,
        *along_the_game(tricks_go_on()),
    )
    by = [*at_first, STEP.at(SCENE_OF(GAME.after(START, last))), leads_are_scenes().where({STEPS: last + 1})]
    by += [fact.where({STEPS: last + 1}) for fact in along_the_game(tricks_go_on())]
    by += [laying.where({STEPS: each}) for each in (last, LAID + 1)]
    by += [tricks_are_counted(2).where({STEPS: each + 1}) for each in (last, LAID)]
    by += [counts_only_grow(2).where({EARLIER: last + 1, STEPS: LAID})]
    claim = all_of(first_trick_lays(LAID) == (last == LAID), lead_after(last + 1) == successor(here))
    return prove("the-first-trick", claim, given, by)


def meeting(steps: Term) -> list[Fact]:
    """If the game from `START` meets a root after so many steps, its lead reaches one."""
    at_either_end = (leads_are_scenes().where({STEPS: each}) for each in (term(0), steps))
    return [
        a_game_that_meets_a_root_reaches_it().where({STEPS: steps}),
        GAME.after.at(START, 0),
        *at_either_end,
    ]


def reaching(tricks: Term, cards: Term) -> list[Fact]:
    """If the lead of `START` reaches a root after so many tricks and cards, its game meets one then."""
    at_either_end = (leads_are_scenes().where({STEPS: each}) for each in (term(0), tricks + cards))
    reached = a_game_that_reaches_a_root_meets_it().where({TRICKS: tricks, CARDS: cards})
    return [reached, GAME.after.at(START, 0), *at_either_end]
