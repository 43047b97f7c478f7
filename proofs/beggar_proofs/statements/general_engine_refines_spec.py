"""docs/engine-proof.md explains the three engines' theorems."""

import numpy as np
import z3

from beggar.engine.outcomes import settle
from beggar.engine.results import Results
from beggar.engine.streams import NEXT_HAND, stream_of
from beggar.engine.tape import SEATS
from beggar.limits import LARGEST_COUNT, MAX_DEAL_SIZE
from beggar_proofs.statements.vocabulary.cases import cases
from beggar_proofs.statements.vocabulary.engines import (
    COMPILERS,
    ENGINE_RULES,
    LONGEST_ARRAY,
    RESULT_COUNT,
    RESULTS,
    ResultArrays,
    at_six_seats,
    is_played_as,
    stretch,
)
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.statements.vocabulary.states import any_state, is_legal_deal, small_deal
from beggar_proofs.trusted.kernel import Definition, define, define_recursively, for_all
from beggar_proofs.trusted.logic import Formula, Pairs, all_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.compiled.arrays import Array, next_item, stored
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Hands

GAME = game_of(SEATS)

STREAM, DEALS = Array.named("stream", [word("stream_length")], np.uint8), word("deals")
STARTS, INDEXES = (Array.named(name, [DEALS], np.int64) for name in ("starts", "indexes"))
BYTES, STREAM_LENGTH = STREAM.term, term(STREAM.length)
FIRST_BYTE, NUMBER, INDEX = z3.Ints("first_byte number index")

opening = z3.Function("opening", z3.IntSort(), GAME.state.sort())
"""The game that each deal of the stream stands for."""

hand_size = define_recursively(
    "hand_size",
    [FIRST_BYTE],
    z3.IntSort(),
    lambda itself: z3.If(
        all_of(FIRST_BYTE < STREAM_LENGTH, stored(BYTES[FIRST_BYTE]) < NEXT_HAND),
        1 + itself(FIRST_BYTE + 1),
        0,
    ),
    measure=STREAM_LENGTH - FIRST_BYTE,
)
"""How many cards follow one another in the stream, from this place on."""


def _spelling() -> tuple[Definition, Definition]:
    start, is_dealt = FIRST_BYTE, z3.BoolVal(True)
    hands, sizes, are_whole = [], [], []
    for _ in range(SEATS):
        held = hand_size(start)
        are_whole.append(z3.Implies(is_dealt, all_of(held > 0, start + held < STREAM_LENGTH)))
        hands.append(z3.If(is_dealt, stretch(BYTES, start, held), term(())))
        sizes.append(z3.If(is_dealt, held, 0))
        start, is_dealt = start + held + 1, all_of(is_dealt, stored(BYTES[start + held]) == NEXT_HAND)
    is_spelt = all_of(*are_whole, GAME.pattern(GAME.state) == at_six_seats((*hands,)))
    return define("spells", [FIRST_BYTE, GAME.state], is_spelt), define(
        "deal_size", [FIRST_BYTE], z3.Sum(*sizes)
    )


spells, deal_size = _spelling()
"""That from this byte on the stream has the demands of a game's hands, and how many cards those are."""


def _is_dealt() -> Formula:
    start, later = STARTS.term[NUMBER], next_item(STARTS.term, DEALS, STREAM_LENGTH, NUMBER)
    return all_of(
        all_of(GAME.is_sound(opening(NUMBER)), spells(start, opening(NUMBER))),
        all_of(within(start, later), later <= STREAM_LENGTH),
        all_of(deal_size(start) <= later - start, deal_size(start) <= MAX_DEAL_SIZE),
        within(INDEXES.term[NUMBER], RESULT_COUNT),
        z3.Implies(NUMBER > 0, INDEXES.term[NUMBER - 1] < INDEXES.term[NUMBER]),
    )


is_dealt = define("is_dealt", [NUMBER], _is_dealt())
"""A legal deal lies between this start and the next, and the indexes of the results rise."""

all_are_dealt = for_all("all_are_dealt", [], [NUMBER], z3.Implies(within(NUMBER, DEALS), is_dealt(NUMBER)))

is_passed_over = for_all(
    "is_passed_over", [INDEX], [NUMBER], z3.Implies(within(NUMBER, DEALS), INDEXES.term[NUMBER] != INDEX)
)

MAY_SETTLE = (
    all_are_dealt(),
    within(BUDGET, LARGEST_COUNT + 1),
    *(within(size, LONGEST_ARRAY) for size in (STREAM_LENGTH, DEALS, RESULT_COUNT)),
)


def settling() -> Call:
    arguments = STREAM, STARTS, INDEXES, ENGINE_RULES, Word(BUDGET), RESULTS
    return Call(settle, *arguments, changes=lambda *given: given[-1])


def records_what_play_returns(players: int) -> Claim:
    """Deal `NUMBER` is any that has this many players, and `INDEX` is any that no deal has."""
    call, hands = settling(), any_state(players).hands
    results = call.after[-1]
    is_kept = equal(zip(results.entry(INDEX), RESULTS.entry(INDEX), strict=True))
    return Claim(
        [*MAY_SETTLE, *is_legal_deal(hands), within(NUMBER, DEALS), opening(NUMBER) == at_six_seats(hands)],
        all_of(
            call.returns,
            z3.Implies(is_passed_over(INDEX), is_kept),
            is_played_as(hands, results.entry(INDEXES.term[NUMBER])),
        ),
        _example(call, hands),
    )


def _example(call: Call, hands: Hands) -> Pairs:
    deals = small_deal(2), small_deal(len(hands))
    stream, starts = stream_of(deals, CLASSIC.rules), np.array([0, len(stream_of(deals[:1], CLASSIC.rules))])
    arguments = stream, starts, np.array([0, 2]), CLASSIC.rules, 100, ResultArrays(**vars(Results.blank(3)))
    openings = [(opening(number), at_six_seats(deal)) for number, deal in enumerate(deals)]
    return [*matched((call.arguments, hands), (arguments, deals[1])), *openings, (NUMBER, term(1))]


THEOREM = Theorem(
    "general-engine-refines-spec",
    "From a stream of one or more legal deals, the general engine's `settle` records for each exactly the "
    "outcome that `play` returns: status, counts, winner, and the least entry and period of a loop. It "
    "returns, stays within its arrays, overflows no integer, and writes no other row of results. This holds "
    f"for 2 to 6 players, deals of up to {MAX_DEAL_SIZE:,} cards, demands of up to {NEXT_HAND - 1}, budgets "
    f"of up to {LARGEST_COUNT:.0e} cards, and any rules without choices.",
    cases(records_what_play_returns),
    trusts=[COMPILERS],
)
