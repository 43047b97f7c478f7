"""Two-player play as the player on turn sees it, and whole tricks of it. A card is its demand.

A *scene* is a state without seats. `STEP` is the specification's `step` on scenes, as `real_games` proves,
and everything else here is defined by repeating it.
"""

from typing import NamedTuple

import z3

from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.leads import LEAD
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, define_recursively, induct
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.containers import tupled, untupled
from beggar_proofs.trusted.stand_ins.values import but_first, first, term

NO_CARDS = term(())


class Scene(NamedTuple):
    """The parts of a scene. `claims` is whether the player on turn claims the pile."""

    mover: Term
    waiter: Term
    pile: Term
    owed: Term
    claims: Formula

    @classmethod
    def of(cls, scene: Term) -> "Scene":
        return cls(*untupled(scene))


def packed(mover: Term, waiter: Term, pile: Term, owed: Term | int, claims: bool | Formula) -> Term:
    return tupled([mover, waiter, pile, term(owed), all_of(claims)])


def opening_scene(lead: Term) -> Term:
    leader, other = untupled(lead)
    return packed(leader, other, NO_CARDS, 0, True)


SCENE = z3.Const("scene", opening_scene(LEAD).sort())


def must_collect(scene: Term) -> Formula:
    return all_of(Scene.of(scene).claims, size(Scene.of(scene).pile) > 0)


def is_playable(scene: Term) -> Formula:
    owes = all_of(Scene.of(scene).owed >= 0, z3.Implies(Scene.of(scene).claims, Scene.of(scene).owed == 0))
    can_act = any_of(must_collect(scene), size(Scene.of(scene).mover) > 0)
    return all_of(owes, any_of(Scene.of(scene).claims, size(Scene.of(scene).pile) > 0), can_act)


def collected(scene: Term) -> Term:
    return tupled([z3.Concat(Scene.of(scene).mover, Scene.of(scene).pile), Scene.of(scene).waiter])


def _stepped(scene: Term) -> Term:
    mover, waiter, _, owed, _ = Scene.of(scene)
    card, rest = first(mover), but_first(mover)
    pile = z3.Concat(Scene.of(scene).pile, z3.Unit(card))
    passed = packed(waiter, rest, pile, z3.If(card > 0, card, 0), False)
    unanswered = packed(rest, waiter, pile, 0, True)
    paying = z3.If(
        all_of(owed > 1, size(rest) > 0),
        packed(rest, waiter, pile, owed - 1, False),
        packed(waiter, rest, pile, 0, True),
    )
    laid = z3.If(any_of(card > 0, owed == 0), z3.If(size(waiter) > 0, passed, unanswered), paying)
    return z3.If(must_collect(scene), opening_scene(collected(scene)), laid)


def cards_in_hand(scene: Term) -> Term:
    return size(Scene.of(scene).mover) + size(Scene.of(scene).waiter)


STEP = define("step", [SCENE], _stepped(SCENE))

END = define_recursively(
    "end",
    [SCENE],
    SCENE.sort(),
    lambda end: z3.If(must_collect(SCENE), SCENE, end(STEP(SCENE))),
    cards_in_hand(SCENE),
)
"""The scene at which the pile is next collected."""

TO_LAY = define_recursively(
    "to_lay",
    [SCENE],
    z3.IntSort(),
    lambda to_lay: z3.If(must_collect(SCENE), 0, 1 + to_lay(STEP(SCENE))),
    cards_in_hand(SCENE),
)
"""How many cards are laid until then."""


def successor(lead: Term) -> Term:
    return collected(END(opening_scene(lead)))


def cards_in_trick(lead: Term) -> Term:
    return TO_LAY(opening_scene(lead))


@lemma
def tricks_go_on() -> Fact:
    """Until the pile is collected, each step leaves the trick's end as it was, and one card fewer to lay."""
    following = STEP(SCENE)
    goes_on = all_of(
        is_playable(following),
        cards_in_hand(following) < cards_in_hand(SCENE),
        END(SCENE) == END(following),
        TO_LAY(SCENE) == TO_LAY(following) + 1,
        TO_LAY(following) >= 0,
    )
    return induct(
        "a-trick-goes-on-until-it-is-collected",
        z3.If(must_collect(SCENE), all_of(END(SCENE) == SCENE, TO_LAY(SCENE) == 0), goes_on),
        given=[is_playable(SCENE)],
        by=[STEP.at(SCENE), END.at(SCENE), TO_LAY.at(SCENE)],
        measure=cards_in_hand(SCENE),
        hypotheses=[{SCENE: following}],
    )
