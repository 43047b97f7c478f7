from functools import partial

import z3

from beggar.loops.backward import Link, predecessors, walk_back
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.games import STEPS
from beggar_proofs.statements.vocabulary.leads import (
    ANY_HANDS,
    GAME,
    LEAD,
    NO_LEADS,
    START,
    first_trick_lays,
    is_live,
    lead_after,
    meets,
    of_any_position,
    packed_lead,
)
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.kernel import for_all
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, implies
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.state import Hands

ROOTS, LAID = z3.Const("roots", NO_LEADS.term.sort()), z3.Int("laid")
ARE_LIVE = for_all("are_live", [ROOTS], [LEAD], z3.Implies(ROOTS[LEAD], is_live(LEAD)))

ONE_TRICK_BACK = Call(predecessors, ANY_HANDS, results=[(ANY_HANDS, 0), None])
WALKING_BACK = Call(walk_back, NO_LEADS.with_term(ROOTS), results=[(ANY_HANDS, Link(ANY_HANDS, 0, 0)), None])


def was_yielded(call: Call, lead: Term) -> Formula:
    return term(call.yielded.keys)[lead]


def is_new(call: Call, hands: object) -> Formula:
    return all_of(is_live(packed_lead(hands)), z3.Not(was_yielded(call, packed_lead(hands))))


def one_trick_back() -> Claim:
    """If the lead of `START` is yielded, its first trick leads to the goal. If it never is, none does."""
    goal, here = packed_lead(ANY_HANDS), lead_after(0)

    def leads_to_the_goal(cards: Term) -> Formula:
        return all_of(first_trick_lays(cards), lead_after(cards + 1) == goal)

    def is_right(item: tuple[Hands, int] | None) -> Formula:
        if item is None:
            return implies([is_live(here), leads_to_the_goal(LAID)], was_yielded(ONE_TRICK_BACK, here))
        earlier, laid = item
        return all_of(
            all_of(is_new(ONE_TRICK_BACK, earlier), term(ONE_TRICK_BACK.yielded.count) < size(ANY_HANDS[0])),
            z3.Implies(packed_lead(earlier) == here, leads_to_the_goal(term(laid))),
        )

    return of_any_position(
        ONE_TRICK_BACK.gives(is_right), is_live(goal), example=matched(ANY_HANDS, ((1, 0), (0,)))
    )


def the_whole_tree() -> Claim:
    """If the lead of `START` is yielded, its game meets a root as its link says. Otherwise it meets none."""
    here = lead_after(0)

    def is_right(item: tuple[Hands, Link] | None) -> Formula:
        if item is None:
            return z3.Implies(meets(ROOTS, STEPS), was_yielded(WALKING_BACK, here))
        position, link = item
        steps = term(link.tricks + link.cards)
        goes_on_so = z3.Implies(first_trick_lays(LAID), lead_after(LAID + 1) == packed_lead(link.successor))
        is_linked = all_of(
            meets(ROOTS, steps), GAME.cards(START, steps) == term(link.cards), any_of(ROOTS[here], goes_on_so)
        )
        return all_of(is_new(WALKING_BACK, position), z3.Implies(packed_lead(position) == here, is_linked))

    example = matched(WALKING_BACK.arguments, (frozenset([((1, 0), (0,))]),))
    return of_any_position(WALKING_BACK.gives(is_right), ARE_LIVE(ROOTS), example=example)


THEOREM = Theorem(
    "backward-play-is-exact",
    "Backward play misses no predecessor and invents none. Given a position in which both of two "
    "players hold cards, it yields each position that one trick turns into it, once, with the cards in that "
    "trick. Given a set of them, a walk that runs to its end yields exactly the positions from which play "
    "reaches the set, each once, with its successor and the tricks and cards on the way. This holds for "
    "hands of any length and any demands.",
    {"one trick back": partial(one_trick_back), "the whole tree": partial(the_whole_tree)}
    | the_game_is_the_shipped_one([2]),
)
