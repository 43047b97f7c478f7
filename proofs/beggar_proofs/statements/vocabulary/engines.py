"""How the engines are given deals, and how they record outcomes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import z3
from numpy.typing import NDArray

from beggar.engine.dispatch import new_columns, transpose
from beggar.engine.results import STATUSES, Results
from beggar.engine.tape import SEATS
from beggar.engine.vectors import WIDTH
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.specification import playing
from beggar_proofs.statements.vocabulary.states import DIRECTION, RULES
from beggar_proofs.trusted.kernel import define_recursively
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.blind_spots import plain_function
from beggar_proofs.trusted.stand_ins.compiled.arrays import COUNT, SOURCE, START, Array, Columns, stored
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, term
from beggar_spec.game import demands_of
from beggar_spec.outcome import Loop, Outcome
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import Hands, State

COMPILERS = (
    "Numba, LLVM and the vector operations compile the engines to what their source says, and the Python "
    "around them passes each deal in and its result out, in arrays that do not overlap. "
    "`make verify` tests both."
)

ENGINE_RULES = replace(RULES, direction=Word(DIRECTION))

LONGEST_ARRAY = 1 << 62

stretch = define_recursively(
    "stretch",
    [SOURCE, START, COUNT],
    SEQUENCE,
    lambda rest: z3.If(
        COUNT > 0, z3.Concat(z3.Unit(stored(SOURCE[START])), rest(SOURCE, START + 1, COUNT - 1)), term(())
    ),
    measure=COUNT,
)
"""The `COUNT` bytes from `START` on."""


def at_six_seats(hands: Hands) -> Term:
    """The start of a game, with empty seats added."""
    return game_of(SEATS).pack(State(hands + ((),) * (SEATS - len(hands))))


class ResultArrays(NamedTuple):
    """The fields of `Results`."""

    cards: Array
    tricks: Array
    winner: Array
    status_code: Array
    entry_cards: Array
    entry_tricks: Array

    def entry(self, index: Term) -> list[Term]:
        return [column.term[index] for column in self]


RESULT_COUNT = word("results")
RESULTS = ResultArrays(
    **{
        name: Array.named(f"results.{name}", [RESULT_COUNT], column.dtype.type)
        for name, column in vars(Results.blank(0)).items()
    }
)


def entry_for(outcome: Outcome) -> list[Term]:
    """In the order of `ResultArrays`. A column that the status does not use holds 0."""
    winner, loop = 0 if outcome.winner is None else outcome.winner, outcome.loop or Loop(0, 0, 0, 0)
    status = STATUSES.index(outcome.status)
    return list(
        map(term, (outcome.cards, outcome.tricks, winner, status, loop.entry_cards, loop.entry_tricks))
    )


def is_played_as(hands: Hands, entry: list[Term]) -> Formula:
    """`play` returns, with the outcome that this entry records."""
    return playing(hands).gives(lambda outcome: equal(zip(entry, entry_for(outcome), strict=True)))


COLUMNS = Columns.named("columns", [word("blocks"), word("column_rows"), WIDTH], np.uint8)
BLOCKS, COLUMN_ROWS, _ = map(term, COLUMNS.shape)

BLOCK, OFFSET = z3.Ints("watched_block watched_offset")
DEAL, COLUMN = BLOCK * WIDTH + OFFSET, COLUMNS.term[OFFSET][BLOCK]
"""The number of any one deal, and its rows."""


def is_one_of(deals: object) -> Formula:
    return all_of(BLOCK >= 0, within(OFFSET, WIDTH), term(deals) > DEAL)


def won(columns: Iterable[Term]) -> list[Term]:
    """The entry of `DEAL` as a finished game's, from the cards, tricks and winners that lanes write."""
    cards, tricks, winner = (column[DEAL] for column in columns)
    return entry_for(Outcome("finished", cards, tricks, winner))


def is_kept_or_right(hands: Hands, before: list[Term], after: list[Term]) -> Formula:
    return any_of(equal(zip(before, after, strict=True)), is_played_as(hands, after))


def real_columns(hands: Hands) -> NDArray[np.uint8]:
    """For examples, with this classic deal as deal 0."""
    table = np.array([demands_of(CLASSIC.rules, sum(hands, ()))], np.uint8)
    columns = new_columns(*table.shape)
    columns.fill(0)
    plain_function(transpose)(table, columns)
    return columns
