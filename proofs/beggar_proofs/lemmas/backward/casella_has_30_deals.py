"""The proved walk is really run from Casella's cycle, and what it promises is then true of what it found."""

from collections.abc import Set

import z3

from beggar.loops.backward import walk_back
from beggar.loops.positions import Lead, is_even
from beggar_proofs.errors import RefutedError
from beggar_proofs.lemmas.backward.real_games import meeting, reaching
from beggar_proofs.lemmas.backward.walking import NEVER_REACHES, reaches_a_root, walk_summary
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.backward_play_is_exact import ARE_LIVE, ROOTS
from beggar_proofs.statements.casella_has_30_deals import (
    DEALS,
    cycle_and_deals,
    never_meets,
    set_of,
    splits_evenly,
)
from beggar_proofs.statements.vocabulary.leads import ANY_HANDS, LEAD, NO_LEADS, lead_after
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.programs.calls import Call, observe
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.python import Dictionaries
from beggar_proofs.trusted.stand_ins.values import term, truth
from beggar_proofs.trusted.verdict import Claim

LISTED = z3.Const("listed", ROOTS.sort())
MOST_POSITIONS = 100_000


def finds_just(roots: Set[Lead], listed: Set[Lead]) -> bool:
    """Whether the walk ends, and the even positions that it finds are those listed."""
    missing, allowed = dict.fromkeys(sorted(listed), 0), MOST_POSITIONS
    for position, _ in walk_back(roots):
        allowed -= 1
        if allowed < 0 or (is_even(position) and position not in missing):
            return False
        if is_even(position):
            missing.pop(position)
    return not missing


@summary
def finding_summary() -> Summary:
    """If it says so, `LEAD` is listed exactly if it is even and reaches a root."""

    def so_far(now: Variables) -> Formula:
        was_found = term(now.taken.keys)[LEAD]
        is_struck_off = all_of(was_found, splits_evenly(LEAD))
        return all_of(
            z3.If(
                is_struck_off,
                all_of(LISTED[LEAD], z3.Not(now.missing.has(LEAD))),
                now.missing.has(LEAD) == LISTED[LEAD],
            ),
            z3.Implies(was_found, reaches_a_root(ROOTS, LEAD)),
        )

    loop = Invariant(finds_just, "for", so_far, lambda now: now.allowed, lambda now: [now.missing])
    is_right = LISTED[LEAD] == all_of(splits_evenly(LEAD), reaches_a_root(ROOTS, LEAD))
    return Summary(
        Call(finds_just, NO_LEADS.with_term(ROOTS), NO_LEADS.with_term(LISTED), results=[False]),
        requires=[ARE_LIVE(ROOTS)],
        ensures=lambda finds, *_: z3.Implies(truth(finds), is_right),
        plan=Plan(loops=[loop], calls=calling(walk_summary()), dictionaries=Dictionaries(ANY_HANDS, 0)),
    )


def exactly_these_deals_meet_the_cycle(claim: Claim) -> Conclusion:
    (cycle, deals), proved, here = cycle_and_deals(), finding_summary().fact, lead_after(0)
    if len(deals) != DEALS:
        raise RefutedError(f"backward play finds {len(deals)} even deals, not {DEALS}")
    finds, observed = observe(finding_summary().call, cycle, deals)
    if not finds:
        raise RefutedError("the deals that `ancestors` lists are not those that the walk finds")
    on_cycle, listed = set_of("cycle", cycle), set_of("deals", deals)
    these = {ROOTS: on_cycle(), LISTED: listed(), LEAD: here}
    are_live = prove("both-players-hold-cards", ARE_LIVE(on_cycle()), by=[on_cycle.at()], opaque=False)
    never = never_meets(on_cycle())
    tricks, cards = NEVER_REACHES.counterexample(on_cycle(), here)
    by = [proved, observed, *meeting(*never.counterexample()), *reaching(tricks, cards)]
    by = [*(fact.where(these) for fact in by), never.at(tricks + cards), on_cycle.at(), listed.at(), are_live]
    return conclude(claim, *by)
