"""docs/engine-proof.md explains the three engines' theorems."""

from collections.abc import Sequence

from beggar.engine.crowds import LARGEST_DEAL, play_crowds
from beggar.engine.results import Results
from beggar.engine.vectors import WIDTH
from beggar_proofs.statements.vocabulary.cases import cases
from beggar_proofs.statements.vocabulary.engines import (
    BLOCK,
    BLOCKS,
    COLUMN,
    COLUMN_ROWS,
    COLUMNS,
    COMPILERS,
    ENGINE_RULES,
    OFFSET,
    RESULT_COUNT,
    RESULTS,
    ResultArrays,
    is_kept_or_right,
    is_one_of,
    real_columns,
    stretch,
    won,
)
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.statements.vocabulary.states import any_state, demands, is_legal_deal, size, small_deal
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.stand_ins.compiled.lanes import LANE
from beggar_proofs.trusted.stand_ins.compiled.words import WORD_VALUES, Word, within, word
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Hands

LONGEST_AXIS = 1 << 31

ARRAYS_FIT = all_of(
    *(within(size, LONGEST_AXIS) for size in (BLOCKS, COLUMN_ROWS, RESULT_COUNT)),
    term(RESULT_COUNT) <= BLOCKS * WIDTH,
)


def playing_crowds(players: int) -> Call:
    sizes = tuple(word(f"size{seat}") for seat in range(players))
    arguments = COLUMNS, sizes, ENGINE_RULES, Word(BUDGET), RESULTS
    return Call(play_crowds, *arguments, changes=lambda *given: given[-1][:3])


def is_in_its_column(hands: Hands, sizes: Sequence[Word]) -> Formula:
    """The column of `DEAL` has the demands of these hands, one after another."""
    start, parts = term(0), []
    for hand, count in zip(hands, map(term, sizes), strict=True):
        parts += [size(hand) == count, demands(hand) == stretch(COLUMN, start, count)]
        start += count
    return all_of(*parts, start <= COLUMN_ROWS)


def record_only_what_play_returns(players: int) -> Claim:
    """`DEAL` is any one of the deals. The others may be any bytes at all."""
    call, hands, deal = playing_crowds(players), any_state(players).hands, small_deal(players)
    arguments = (
        real_columns(deal),
        tuple(map(len, deal)),
        CLASSIC.rules,
        100,
        ResultArrays(**vars(Results.blank(1))),
    )
    before, after = (won(each.term for each in results[:3]) for results in (RESULTS, call.after[-1]))
    return Claim(
        [
            all_of(ARRAYS_FIT, within(BUDGET, WORD_VALUES), is_one_of(RESULT_COUNT), LANE == OFFSET),
            *is_legal_deal(hands),
            is_in_its_column(hands, call.after[1]),
        ],
        all_of(call.returns, is_kept_or_right(hands, before, after)),
        [
            *matched((call.arguments, hands), (arguments, deal)),
            *((each, term(0)) for each in (BLOCK, OFFSET, LANE)),
        ],
    )


THEOREM = Theorem(
    "crowd-lanes-refine-spec",
    "For each deal, `play_crowds` either leaves its results as they were, or records the cards, tricks and "
    "winner of the finished game that `play` returns. Given any legal deal, it returns, and stays within its "
    f"arrays. This holds for 2 to 6 players, fewer than {LONGEST_AXIS:,} deals or cards in a deal (it takes "
    f"those of up to {LARGEST_DEAL} cards), any demands that fit a byte, any budget that fits 63 bits, "
    "16, 32 or 64 lanes at a time, and any rules without choices. It does not say which deals get a result.",
    cases(record_only_what_play_returns),
    trusts=[COMPILERS],
)
