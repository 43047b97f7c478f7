"""docs/shortest-cycle.md goes through this proof."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

import z3

from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.lemmas.cycles.decks import for_each_kind, gaps_add_up, kinds_add_up
from beggar_proofs.lemmas.cycles.steps import (
    both_hold_a_pay_card,
    play_goes_on,
    stacks_at,
    the_gaps_come_back,
)
from beggar_proofs.lemmas.cycles.tricks import a_trick_is_played, is_won
from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.game.gaps import in_range, unfolded
from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.game.soundness import totals_stay
from beggar_proofs.lemmas.play import known_loops_never_end
from beggar_proofs.lemmas.tools.concluding import LINEAR, SUBSTITUTING, Conclusion, conclude, is_met
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.known_loops_never_end import never_ends
from beggar_proofs.statements.shortest_cycle_is_6 import (
    IS_A_TRICK,
    LONGS_CYCLE,
    LONGS_LOOP,
    LONGS_START,
    NOW,
    ONE,
    OTHER,
    PAYING,
    SHORTEST,
    SPLITS,
    THEN,
    all_gaps_agree,
    hands_at,
    is_dealt,
    is_made,
    is_the_deck,
    layout_in,
    leader_at,
    none_is_negative,
    of_a_kind,
)
from beggar_proofs.statements.vocabulary.games import STEPS
from beggar_proofs.statements.vocabulary.gaps import CARDS, NUMBER, PAY_CARDS
from beggar_proofs.statements.vocabulary.leads import GAME
from beggar_proofs.statements.vocabulary.moves import moves
from beggar_proofs.statements.vocabulary.states import demands, size
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import Universal, for_all, induct, prove
from beggar_proofs.trusted.logic import Formula, all_of, any_of, substitute
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, but_first
from beggar_proofs.trusted.verdict import Claim

OLD, NEW = ((*z3.Consts(f"{age}_leader {age}_other", SEQUENCE),) for age in ("old", "new"))
SAME_LEADER = z3.Bool("same_leader")

KINDS_OF_TRICK = list(product((True, False), repeat=2))
"""Whether the leader opens, and whether the leader wins."""

RINGS_AT_ONCE = 8
"""More in a query slow the solvers down, and fewer spend their time on starting them."""

IN_INTEGERS: dict[str, Any] = LINEAR | {"logic": "QF_LIA"}

BY_MATCHING: dict[str, Any] = IN_INTEGERS | {"z3_options": {"tactics": "simplify propagate-values smt"}}
"""For a claim whose every part is among the facts."""


@lemma
def the_deck_is_dealt(held: int) -> Fact:
    """If the `OLD` hands are the standard deck, and the leader has so many pay cards, their gaps hold it."""
    by = []
    for hand, count in zip(OLD, (held, PAYING - held), strict=True):
        by += for_each_kind(gaps_add_up(count).where({CARDS: hand}))
        by += [kinds_add_up().where({CARDS: hand, NUMBER: number}) for number in range(count)]
        by += in_range(hand, *range(count + 1))
    return prove("the-deck-is-dealt", is_dealt(OLD, held), [is_the_deck(OLD), PAY_CARDS(OLD[0]) == held], by)


@cache
def _is_won(leader_opens: bool, keeps_the_lead: bool) -> tuple[Universal, list[Fact]]:
    """That such a trick leads from the `OLD` hands to the `NEW`, and what that says of each pay card."""
    at_number = z3.Implies(NUMBER >= 0, is_won(OLD, NEW, leader_opens, keeps_the_lead))
    whole = for_all("is-won", [], [NUMBER], at_number)
    return whole, [whole.at(number) for number in range(PAYING)]


def _is_played() -> Formula:
    return any_of(
        *(all_of(keeps == SAME_LEADER, _is_won(opens, keeps)[0]()) for opens, keeps in KINDS_OF_TRICK)
    )


@lemma
def a_trick_is_a_move(held: int) -> Fact:
    """If a trick leads from the `OLD` hands, with so many of the pay cards in the leader's, it is a move."""
    starts, made = (
        layout_in(OLD, held)[0],
        {move: is_made(move, OLD, NEW, SAME_LEADER) for move in moves(PAYING, held)},
    )
    by = [_is_won(*kind)[1][0] for kind in KINDS_OF_TRICK]
    for move, is_this_one in made.items():
        whole, at_each = _is_won(move.leader_opens, move.keeps_the_lead)
        given = [
            starts,
            whole(),
            move.keeps_the_lead == SAME_LEADER,
            PAY_CARDS(NEW[1]) == PAYING - move.held_after,
        ]
        by.append(prove("this-move", is_this_one, given, at_each))
    return prove("a-trick-is-a-move", any_of(*made.values()), [_is_played(), starts], by)


def _longs_cycle_is_one(claim: Claim) -> Fact:
    """The example meets the premises."""
    deal, lap = GAME.pack(LONGS_START), LONGS_LOOP.period_cards + SHORTEST
    known = known_loops_never_end.never_ends(statement := never_ends(*LONGS_CYCLE), *LONGS_CYCLE)
    loops, is_sound = (fact.where({GAME.other: deal}) for fact in known)
    lasts = by_steps(
        "longs-cycle-lasts",
        z3.Implies(all_of(statement.given[0], GAME.is_sound(deal)), GAME.lasts(deal, STEPS)),
        *(GAME.lasts.at(deal, STEPS), loops.where({STEPS: STEPS - 1})),
    )
    first_trick = Evaluator(dict(claim.example).get)
    first_trick.value(IS_A_TRICK)
    counted = for_each_kind(*laws_in(of_a_kind, deal))
    by = [loops, is_sound, lasts.where({STEPS: lap}), *first_trick.facts, *counted]
    return prove("the-example-meets-the-premises", claim.is_met, by=by, opaque=False, z3_options=SUBSTITUTING)


def a_cycle_is_a_ring_of_moves(claim: Claim) -> Conclusion:
    old, new = hands_at(NOW), hands_at(THEN)
    this_trick = dict(
        zip((*OLD, *NEW, SAME_LEADER), (*old, *new, leader_at(NOW) == leader_at(THEN)), strict=True)
    )
    numbers = [substitute(_is_won(*kind)[0].counterexample()[0], this_trick) for kind in KINDS_OF_TRICK]
    pile = stacks_at(NOW)[-1]
    starts_well = prove(
        "a-trick-starts-with-the-deck",
        all_of(is_the_deck(old), PAY_CARDS(old[0]) > 0, PAY_CARDS(old[0]) < PAYING),
        claim.given,
        [
            play_goes_on().where({STEPS: NOW}),
            *for_each_kind(totals_stay(2, of_a_kind).where({STEPS: NOW}), of_a_kind.definition.at(pile)),
            *(kinds_add_up().where({CARDS: hand}) for hand in old),
            both_hold_a_pay_card(),
        ],
    )
    return conclude(
        claim,
        starts_well,
        the_gaps_come_back().where({NOW: 0}),
        *(a_trick_is_played().where({NUMBER: number}) for number in (0, *numbers)),
        *(each(held).where(this_trick) for held in SPLITS for each in (the_deck_is_dealt, a_trick_is_a_move)),
        met=_longs_cycle_is_one(claim),
    )


def gaps_spell_a_hand(claim: Claim) -> Conclusion:
    rests = {hand: but_first(hand) for hand in (ONE, OTHER)}
    (differing,) = all_gaps_agree.counterexample(*rests.values())
    numbers = 0, differing, differing + 1
    by = [*(all_gaps_agree.at(ONE, OTHER, number) for number in numbers), *lengths(*rests.values())]
    for hand, rest in rests.items():
        by += [*unfolded(hand, *numbers), *in_range(rest, 0)]
        by += [fold.definition.at(hand) for fold in (demands, none_is_negative)]
    spelt = induct("gaps-spell-a-hand", claim.then, claim.given, by, measure=size(ONE), hypotheses=[rests])
    return spelt, is_met(claim)


def only_the_opening_gap_grows(claim: Claim) -> Conclusion:
    return conclude(claim, **IN_INTEGERS)


def _follows(solver: z3.Solver, claim: Formula) -> bool:
    with solver:
        solver.add(z3.Not(claim))
        return bool(solver.check() == z3.unsat)


def only_longs_ring_closes(claim: Claim, held: int) -> Conclusion:
    """Nearly every ring fails however many cards there are of each kind, which is far quicker to show."""
    bounds = [each for each in claim.given[0].children() if not z3.is_eq(each)]
    scout = z3.SimpleSolver()
    scout.set(**IN_INTEGERS["z3_options"])
    scout.add(bounds)
    easy, facts = [], []
    for ring in claim.then.children() if z3.is_and(claim.then) else [claim.then]:
        if _follows(scout, ring):
            easy.append(ring)
        else:
            facts.append(prove("a-ring-of-this-deck", ring, claim.given, **IN_INTEGERS))
    for start in range(0, len(easy), RINGS_AT_ONCE):
        facts.append(prove("rings", all_of(*easy[start : start + RINGS_AT_ONCE]), bounds, **IN_INTEGERS))
    return conclude(claim, *facts, **BY_MATCHING)


def groundwork() -> dict[str, Callable[[], object]]:
    return {f"tricks from {held} pay cards": partial(a_trick_is_a_move, held) for held in SPLITS}
