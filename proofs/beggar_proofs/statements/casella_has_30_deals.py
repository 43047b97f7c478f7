from functools import cache, partial

import z3

from beggar.loops.ancestry import ancestors, roots
from beggar.loops.positions import Lead, positions
from beggar.notation import read_deal
from beggar_proofs.statements.casella_never_ends import DEAL
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.games import STEPS
from beggar_proofs.statements.vocabulary.leads import NO_LEADS, lead_after, meets, of_any_position
from beggar_proofs.statements.vocabulary.states import size
from beggar_proofs.trusted.kernel import Definition, Universal, define, for_all
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.containers import untupled
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.rule_sets import CLASSIC

DEALS = 30


@cache
def cycle_and_deals() -> tuple[frozenset[Lead], frozenset[Lead]]:
    """As `beggar ancestors` lists them."""
    found = ancestors(DEAL)
    deals = (next(positions(CLASSIC.rules, read_deal(each))) for each in found.deals)
    return frozenset(roots(read_deal(DEAL), CLASSIC, found.outcome)), frozenset(deals)


def set_of(name: str, leads: frozenset[Lead]) -> Definition:
    ((_, members),) = matched(NO_LEADS, leads)
    return define(name, [], members)


def splits_evenly(lead: Term) -> Formula:
    """As dealing would leave the hands. An odd card goes to the leader."""
    leader, other = map(size, untupled(lead))
    return any_of(leader == other, leader == other + 1)


def never_meets(leads: Term) -> Universal:
    return for_all("never_meets", [], [STEPS], z3.Not(meets(leads, STEPS)))


def exactly_these_deals_meet_the_cycle() -> Claim:
    (cycle, deals), here = cycle_and_deals(), lead_after(0)
    is_one = all_of(splits_evenly(here), z3.Not(never_meets(set_of("cycle", cycle)())()))
    return of_any_position(all_of(len(deals) == DEALS, set_of("deals", deals)()[here] == is_one))


THEOREM = Theorem(
    "casella-has-30-deals",
    f"Exactly {DEALS} even deals reach Casella's cycle, up to swapping seats and cards of equal "
    "demand. They are those that `beggar ancestors` lists.",
    {"the even deals": partial(exactly_these_deals_meet_the_cycle)} | the_game_is_the_shipped_one([2]),
    covers=lambda rule_set: rule_set == CLASSIC,
    trusts=["The positions from which the walk starts, which plain play lists, are Casella's cycle."],
)
