"""`walk_back` has found a position exactly when it is a root, or its successor has been yielded."""

from collections.abc import Iterator

import z3

from beggar.loops.backward import Link, walk_back
from beggar_proofs.lemmas.backward.forward import cards_in_trick, successor
from beggar_proofs.lemmas.backward.rewinding import ALL_GIVEN, GIVEN, GOAL, predecessors_summary
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.backward_play_is_exact import ARE_LIVE, ROOTS, WALKING_BACK, is_new, was_yielded
from beggar_proofs.statements.vocabulary.leads import ANY_HANDS, LEAD, NO_LEADS, is_live, packed_lead
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define_recursively, for_all, induct
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.containers import untupled
from beggar_proofs.trusted.stand_ins.python import Dictionaries
from beggar_proofs.trusted.stand_ins.shapes import forget
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.state import Hands

TRICKS, CARDS = z3.Ints("tricks_to_root cards_to_root")


def _reaches(reaches: z3.FuncDeclRef) -> Formula:
    later = reaches(ROOTS, successor(LEAD), TRICKS - 1, CARDS - cards_in_trick(LEAD))
    at_once = all_of(TRICKS == 0, CARDS == 0)
    return all_of(is_live(LEAD), z3.If(ROOTS[LEAD], at_once, all_of(TRICKS > 0, later)))


REACHES = define_recursively("reaches", [ROOTS, LEAD, TRICKS, CARDS], z3.BoolSort(), _reaches, TRICKS)
"""Play from this position first meets a root after so many tricks and cards, and does not end before."""

NEVER_REACHES = for_all("never", [ROOTS, LEAD], [TRICKS, CARDS], z3.Not(REACHES(ROOTS, LEAD, TRICKS, CARDS)))


def reaches_a_root(roots: Term, lead: Term) -> Formula:
    return z3.Not(NEVER_REACHES(roots, lead))


def way(lead: Term, link: Link) -> tuple[Term, ...]:
    """The arguments of `REACHES` that a position's link claims."""
    return ROOTS, lead, term(link.tricks), term(link.cards)


def is_linked(lead: Term, link: Link) -> Formula:
    return all_of(
        REACHES(*way(lead, link)), any_of(ROOTS[lead], packed_lead(link.successor) == successor(lead))
    )


LINKS = Dictionaries(ANY_HANDS, Link(ANY_HANDS, 0, 0))
WAITING, TREE, IS_BUSY = LINKS(), z3.Const("tree", ROOTS.sort()), z3.Bool("is_busy")
forget([WAITING], "waiting")


def _so_far() -> Formula:
    """While the walk is busy with `GOAL`, its predecessors outside `GIVEN` are still to come."""
    is_to_come = all_of(IS_BUSY, successor(LEAD) == GOAL, z3.Not(GIVEN[LEAD]))
    is_due = any_of(ROOTS[LEAD], all_of(is_live(LEAD), TREE[successor(LEAD)], z3.Not(is_to_come)))
    waits_rightly = all_of(is_linked(LEAD, WAITING.value_at(LEAD)), z3.Not(TREE[LEAD]))
    return all_of(
        z3.Implies(WAITING.has(LEAD), waits_rightly), is_due == any_of(TREE[LEAD], WAITING.has(LEAD))
    )


PROGRESS = [TREE, WAITING.term, IS_BUSY, GOAL, GIVEN]
SO_FAR = for_all("so_far", PROGRESS, [LEAD], _so_far())


@lemma
def nothing_is_missed() -> Fact:
    """When nothing waits, each position that reaches a root is in `TREE`."""
    is_done = untupled(WAITING.term)[0] == NO_LEADS.term
    return induct(
        "a-tree-with-nothing-waiting-is-whole",
        TREE[LEAD],
        given=[SO_FAR(*PROGRESS), z3.Not(IS_BUSY), is_done, REACHES(ROOTS, LEAD, TRICKS, CARDS)],
        by=[SO_FAR.at(*PROGRESS, LEAD), REACHES.at(ROOTS, LEAD, TRICKS, CARDS)],
        measure=TRICKS,
        hypotheses=[{LEAD: successor(LEAD), TRICKS: TRICKS - 1, CARDS: CARDS - cards_in_trick(LEAD)}],
    )


def between_positions(now: Variables) -> list[Term]:
    return [term(now.yielded.keys), now.waiting.term, z3.BoolVal(False), packed_lead(((), ())), NO_LEADS.term]


def among_predecessors(now: Variables) -> list[Term]:
    return [*between_positions(now)[:2], z3.BoolVal(True), packed_lead(now.position), term(now.taken.keys)]


def hints_between_positions(before: Variables, after: Variables) -> Iterator[Fact]:
    if before is after:
        progress = between_positions(after)
        (lead,), (tricks, cards) = SO_FAR.counterexample(*progress), NEVER_REACHES.counterexample(ROOTS, LEAD)
        yield from (ARE_LIVE.at(ROOTS, lead), REACHES.at(ROOTS, lead, 0, 0))
        yield nothing_is_missed().where(
            dict(zip(PROGRESS, progress, strict=True)) | {TRICKS: tricks, CARDS: cards}
        )


def hints_among_predecessors(before: Variables, after: Variables) -> Iterator[Fact]:
    earlier, goal = among_predecessors(before), packed_lead(after.position)
    (lead,) = SO_FAR.counterexample(*among_predecessors(after))
    if before is not after:
        yield from (SO_FAR.at(*earlier, lead), REACHES.at(*way(lead, after.waiting.value_at(lead))))
        return
    yield from (SO_FAR.at(*between_positions(after.outer), each) for each in (lead, goal))
    yield from (REACHES.at(*way(goal, after.link)), NEVER_REACHES.at(*way(goal, after.link)))
    (at_the_end,) = SO_FAR.counterexample(*between_positions(after))
    yield from (SO_FAR.at(*earlier, at_the_end), ALL_GIVEN.at(goal, term(after.taken.keys), at_the_end))


@summary
def walk_summary() -> Summary:
    """Each position yielded is new and rightly linked. `LEAD` is one of them if it reaches a root."""

    def is_right(item: tuple[Hands, Link] | None, _: object) -> Formula:
        if item is None:
            return z3.Implies(reaches_a_root(ROOTS, LEAD), was_yielded(WALKING_BACK, LEAD))
        lead = packed_lead(item[0])
        return all_of(is_new(WALKING_BACK, item[0]), is_linked(lead, item[1]), reaches_a_root(ROOTS, lead))

    loops = [
        Invariant(
            walk_back,
            "while",
            lambda now: SO_FAR(*between_positions(now)),
            changes=lambda now: [now.waiting],
            hints=hints_between_positions,
        ),
        Invariant(
            walk_back,
            "for",
            lambda now: SO_FAR(*among_predecessors(now)),
            measure=lambda now: size(now.position[0]) - term(now.passes),
            changes=lambda now: [now.waiting],
            hints=hints_among_predecessors,
        ),
    ]
    plan = Plan(loops=loops, calls=calling(predecessors_summary()), dictionaries=LINKS, each_path=True)
    return Summary(WALKING_BACK, [ARE_LIVE(ROOTS)], is_right, plan)
