"""docs/shortest-cycle.md goes through these cases, and how they fit together."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from operator import add

import z3

from beggar.notation import read_deal
from beggar_proofs.statements.known_loops_never_end import never_ends
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.games import LATER
from beggar_proofs.statements.vocabulary.gaps import DEMAND, GAP, NUMBER, PAY_CARDS
from beggar_proofs.statements.vocabulary.itineraries import Itinerary, itineraries, leaks
from beggar_proofs.statements.vocabulary.leads import ANY_HANDS, GAME, START
from beggar_proofs.statements.vocabulary.moves import (
    Deck,
    Layout,
    Move,
    holds_the_deck,
    make,
    moves,
    same_layout,
)
from beggar_proofs.statements.vocabulary.states import RULES, demand, demands, size, small_deal, stacks
from beggar_proofs.trusted.kernel import for_all
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, substitute
from beggar_proofs.trusted.stand_ins.folds import Fold
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.game import moments, position
from beggar_spec.outcome import Loop
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import Hands, State


def deck_of(rule_set: RuleSet) -> Deck:
    return Counter(rule_set.rules.demands[card] for card in rule_set.deck)


SHORTEST, DECK = 6, deck_of(CLASSIC)
PAYING = DECK.total() - DECK[0]
SPLITS = range(1, PAYING)

LONGS_START = State(read_deal("K-A-----Q---Q-A---QK-A-----Q--/-J-K-J--AK-----J----J-"))
LONGS_LOOP = Loop(entry_cards=0, entry_tricks=0, period_cards=38, period_tricks=SHORTEST)
LONGS_CYCLE = CLASSIC.rules, LONGS_START, LONGS_LOOP
LONGS_LAP = tuple(
    islice((each for each in moments(CLASSIC.rules, LONGS_START) if not each.state.pile), SHORTEST)
)

NOW, THEN, KIND = z3.Ints("now then kind")

of_a_kind = Fold("of-a-kind", lambda card: z3.If(demand(card) == KIND, 1, 0), add, z3.IntVal(0))
"""How many cards of a hand demand `KIND`."""


def is_the_deck(cards: Sequence[Term]) -> Formula:
    """Together these stacks are the standard deck."""
    copies = z3.Sum(*map(of_a_kind, cards))
    kinds = (substitute(copies, {KIND: kind}) == DECK[kind] for kind in DECK)
    return all_of(z3.Sum(*map(size, cards)) == DECK.total(), *kinds)


def leader_at(steps: Term) -> Term:
    return term(GAME.unpack(GAME.after(START, steps)).turn)


def hands_at(steps: Term) -> tuple[Term, ...]:
    """The leader's, and the other."""
    hands = GAME.unpack(GAME.after(START, steps)).hands
    return tuple(z3.If(leader_at(steps) == seat, *map(term, hands)) for seat in (0, 1))


@cache
def layout_in(hands: tuple[Term, ...], held: int) -> tuple[Formula, Layout]:
    """That the leader has so many of the pay cards and the other has the rest, and the position if so."""
    counts = list(zip(hands, (held, PAYING - held), strict=True))
    gaps, demanded = (
        tuple(of(hand, card) for hand, count in counts for card in range(count)) for of in (GAP, DEMAND)
    )
    is_so = all_of(*(PAY_CARDS(hand) == count for hand, count in counts))
    return is_so, Layout(held, gaps, demanded, tuple(GAP(hand, count) for hand, count in counts))


def is_made(move: Move, old: tuple[Term, ...], new: tuple[Term, ...], same_leader: Formula) -> Formula:
    """The move leads from the old hands to the new."""
    (starts, before), (ends, after) = layout_in(old, move.held), layout_in(new, move.held_after)
    conditions, expected = make(move, before)
    return all_of(starts, *conditions, same_leader == move.keeps_the_lead, ends, same_layout(after, expected))


def is_dealt(hands: tuple[Term, ...], held: int) -> Formula:
    is_so, layout = layout_in(hands, held)
    return all_of(is_so, holds_the_deck(layout, DECK))


def same_gaps(one: Term, other: Term) -> Formula:
    """If this is true of every `NUMBER`, the hands have the same gaps and demands."""
    return all_of(
        PAY_CARDS(one) == PAY_CARDS(other), *(of(one, NUMBER) == of(other, NUMBER) for of in (GAP, DEMAND))
    )


IS_A_CYCLE = all_of(GAME.repeats(START, term(0), LATER), GAME.lasts(START, LATER))
"""The game comes back to the position `START` after `LATER` steps."""

IS_A_TRICK = all_of(
    NOW >= 0,
    THEN > NOW,
    *(GAME.is_between_tricks(GAME.after(START, steps)) for steps in (NOW, THEN)),
    GAME.cards(START, THEN) - GAME.cards(START, NOW) == THEN - NOW - 1,
)
"""The steps from `NOW` to `THEN` are one trick."""


def a_cycle_is_a_ring_of_moves() -> Claim:
    """The gaps come back, and every trick starts with the whole deck and is one of the moves."""
    old, new, same_leader = hands_at(NOW), hands_at(THEN), leader_at(NOW) == leader_at(THEN)
    then = all_of(
        *map(same_gaps, hands_at(term(0)), hands_at(LATER)),
        any_of(*(is_dealt(old, held) for held in SPLITS)),
        any_of(*(is_made(move, old, new, same_leader) for held in SPLITS for move in moves(PAYING, held))),
    )
    lap, trick = LONGS_LOOP.period_cards + SHORTEST, LONGS_LAP[1].cards + 1
    example = [(START, GAME.pack(LONGS_START)), (LATER, term(lap)), (NOW, term(0)), (THEN, term(trick))]
    return GAME.claim(then, is_the_deck(stacks(GAME.unpack(START))), IS_A_CYCLE, IS_A_TRICK, example=example)


ONE, OTHER = map(term, ANY_HANDS)
all_gaps_agree = for_all("gaps-agree", [ONE, OTHER], [NUMBER], z3.Implies(NUMBER >= 0, same_gaps(ONE, OTHER)))
none_is_negative = Fold("none-is-negative", lambda card: demand(card) >= 0, all_of, z3.BoolVal(True))


def gaps_spell_a_hand() -> Claim:
    """Two hands that have the same gaps and demands are alike."""
    given = [all_gaps_agree(ONE, OTHER), none_is_negative(ONE), none_is_negative(OTHER)]
    example = [(hand, term(small_deal(2)[0])) for hand in (ONE, OTHER)] + matched(RULES, CLASSIC.rules)
    return Claim(given, demands(ONE) == demands(OTHER), example)


def layout_of(hands: Hands, leader: int) -> Layout:
    """Of real hands, in which each card is its demand."""
    gaps, demanded, tails = [], [], []
    for hand in hands[leader], hands[1 - leader]:
        gap = 0
        for card in hand:
            if card:
                gaps.append(term(gap))
                demanded.append(term(card))
            gap = 0 if card else gap + 1
        tails.append(term(gap))
    return Layout(sum(card > 0 for card in hands[leader]), gaps, demanded, tails)


LONGS_LAYOUTS = tuple(layout_of(*position(CLASSIC.rules, each.state)) for each in LONGS_LAP)


def any_layout(pay_cards: int, held: int) -> Layout:
    return Layout(
        held, z3.IntVector("gap", pay_cards), z3.IntVector("demand", pay_cards), z3.IntVector("tail", 2)
    )


def of_any_layout(start: Layout, then: Sequence[Formula]) -> Claim:
    example = list(zip(start.numbers, LONGS_LAYOUTS[0].numbers, strict=True))
    return Claim([holds_the_deck(start, DECK)], all_of(*then), example)


def only_the_opening_gap_grows() -> Claim:
    """What `leaks` assumes of each move."""
    start, then = any_layout(PAYING, 1), []
    for held in SPLITS:
        for move in moves(PAYING, held):
            after = dict(zip(move.order, make(move, start._replace(held=held))[1].gaps, strict=True))
            then += [after[card] <= start.gaps[card] for card in after if card != move.pile[0]]
            then += [after[card] < start.gaps[card] for card in move.drained]
    return of_any_layout(start, then)


def closes(start: Layout, itinerary: Itinerary) -> Formula:
    conditions, layout = [], start
    for move in itinerary:
        more, layout = make(move, layout)
        conditions += more
    return all_of(*conditions, same_layout(layout, start))


def only_longs_ring_closes(held: int) -> Claim:
    """Of all the rings of up to 6 moves that start where the leader has so many pay cards."""
    start = any_layout(PAYING, held)
    is_longs = any_of(*(same_layout(start, each) for each in LONGS_LAYOUTS))
    then = [
        z3.Implies(closes(start, itinerary), all_of(len(itinerary) == SHORTEST, is_longs))
        for itinerary, orbits in itineraries(DECK, held, SHORTEST)
        if not leaks(itinerary, orbits)
    ]
    return of_any_layout(start, then)


THEOREM = Theorem(
    "shortest-cycle-is-6",
    "With two players and the standard deck, however it is split, no cycle has fewer than 6 tricks. "
    "Exactly one has 6, up to where it is started and swapping seats. "
    "The result and the method are Christopher D. Long's (2026).",
    {
        "a cycle is a ring of moves": partial(a_cycle_is_a_ring_of_moves),
        "gaps spell a hand": partial(gaps_spell_a_hand),
        "only the opening gap grows": partial(only_the_opening_gap_grows),
        **{
            f"rings from {held} against {PAYING - held} pay cards": partial(only_longs_ring_closes, held)
            for held in SPLITS
        },
        "Long's cycle has 6 tricks": partial(never_ends, *LONGS_CYCLE),
        **the_game_is_the_shipped_one([2]),
    },
    covers=lambda rule_set: rule_set.choices is None and deck_of(rule_set) == DECK,
    trusts=(
        "No formula joins the cases. The reader follows a cycle's tricks, at most 6, from the least move "
        "round to it again, and sees that a cycle through one of Long's positions is Long's cycle.",
        "`itineraries` is plain Python, and lists every ring of moves in which no more pay cards take one "
        "another's places than the deck has of one demand.",
        "`leaks` is plain Python, and drops a ring if the gaps of such a set of cards shrink and never grow. "
        "What each move does to them is proved, but not that their sum then cannot come back.",
    ),
    slow=True,
)
