"""Keeps the lanes full: seats new deals, plays a few rounds, and records the games that are over.

`engine-refines-spec` proves that whatever `run` records is the specification's result. A deal that the
lanes refuse or give up is left as it was, with no winner.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from beggar.engine.compiling import inlined, kernel, unrolled
from beggar.engine.memory import aligned, scatter, strip
from beggar.engine.packing import LONGEST_HAND, Span, pack
from beggar.engine.turn import (
    DEBT,
    FIRST,
    NARROW,
    SECOND,
    VACANT,
    WIDE,
    WON,
    Capacity,
    play_turn,
    rows_used,
)
from beggar.engine.vectors import WIDTH, Rows

GROUPS = 2
"""Vectors of games in play at once. While one waits for its last step, the CPU works on the other."""

ROUNDS = 10
"""Turns for each player between refills."""

MOST_DEALS = 1 << 16
LONGEST_GAME = 60_000
"""What the 16 bits of a score can number, and can count with some rounds to spare."""

# The rows of a group's scores.
CARDS, TRICKS, DEAL = range(3)


class Task(NamedTuple):
    """Deals of two hands, and the columns that their results go in."""

    columns: NDArray[np.uint8]
    first: Span
    second: Span

    limit: int
    """A lane gives up a game that lays more cards than this."""

    cards: NDArray[np.int64]
    tricks: NDArray[np.int64]
    winners: NDArray[np.uint8]


class Workspace(NamedTuple):
    games: NDArray[np.uint8]
    scores: NDArray[np.uint16]
    waiting: NDArray[np.uint8]

    rounds: int
    """Given the constant, LLVM would unroll the loop until it no longer fitted the CPU's cache."""


def is_legal(task: Task) -> bool:
    """The premises of the theorem. The kernels check no bounds, and trust a task to meet them."""
    blocks, rows, _ = task.columns.shape
    spans = (0 <= start <= end <= min(rows, start + LONGEST_HAND) for start, end in (task.first, task.second))
    deals_fit = len(task.cards) == len(task.tricks) == len(task.winners) <= min(blocks * WIDTH, MOST_DEALS)
    return all(spans) and deals_fit and 0 <= task.limit <= LONGEST_GAME


def play_lanes(capacity: Capacity, task: Task) -> None:
    if not is_legal(task):
        raise ValueError("the lanes are not proved right for this task")
    games, waiting = aligned((GROUPS, rows_used(capacity))), aligned((rows_used(capacity),))
    # With its capacity a constant, a kernel has no loop over slots and no division.
    kernels = {NARROW: run_narrow, WIDE: run_wide}
    kernels[capacity](task, Workspace(games, aligned((GROUPS, 3), np.uint16), waiting, ROUNDS))


@kernel
def run_narrow(task: Task, space: Workspace) -> None:
    run(NARROW, task, space)


@kernel
def run_wide(task: Task, space: Workspace) -> None:
    run(WIDE, task, space)


@inlined
def run(capacity: Capacity, task: Task, space: Workspace) -> None:
    for group in range(len(space.games)):
        strip(space.games[group], 0)[DEBT] = VACANT
    started = 0
    # Each pass lays a card or seats a deal, so this bound is never reached. It shows that the loop ends.
    for _ in range(MOST_DEALS * LONGEST_GAME):
        started, playing = refill_and_play(capacity, task, space, started)
        if started == len(task.cards) and playing == 0:
            break


@inlined
def refill_and_play(capacity: Capacity, task: Task, space: Workspace, started: int) -> tuple[int, int]:
    """Gives how many deals have now been started, and how many games go on."""
    for group in range(len(space.games)):
        if started < len(task.cards):
            games, scores = strip(space.games[group], 0), strip(space.scores[group], 0)
            started += refill(capacity, task, games, scores, strip(space.waiting, 0), started)
    for _ in range(space.rounds):
        for group in range(len(space.games)):
            play_round(capacity, strip(space.games[group], 0), strip(space.scores[group], 0))
    playing = 0
    for group in range(len(space.games)):
        playing += record(task, strip(space.games[group], 0), strip(space.scores[group], 0))
    return started, playing


@unrolled
def refill(capacity: Capacity, task: Task, games: Rows, scores: Rows, waiting: Rows, started: int) -> int:
    """Seat the next deals in the vacant lanes, and give their number. They are packed a strip at a time."""
    vacant = games[DEBT] == VACANT
    place = started % vacant.width()
    if place == 0:
        cards = strip(task.columns[started // WIDTH], started % WIDTH)
        pack(capacity, cards, task.first, task.second, waiting)
    available = min(vacant.width() - place, len(task.cards) - started)
    ranks, vacancies = vacant.ranks(), vacant.count()
    seated = vacant & (ranks < available)
    scores[CARDS], scores[TRICKS] = seated.choose(0, scores[CARDS]), seated.choose(0, scores[TRICKS])
    scores[DEAL] = seated.choose(ranks.widened() + started, scores[DEAL])
    for row in range(rows_used(capacity)):
        games[row] = seated.choose(waiting[row].from_lanes(ranks + place), games[row])
    return min(vacancies, available)


@inlined
def play_round(capacity: Capacity, games: Rows, scores: Rows) -> None:
    earlier = play_turn(capacity, games, SECOND, FIRST)
    later = play_turn(capacity, games, FIRST, SECOND)
    scores[CARDS] = scores[CARDS] + (earlier.cards + later.cards).widened()
    scores[TRICKS] = scores[TRICKS] + (earlier.tricks + later.tricks).widened()


@inlined
def record(task: Task, games: Rows, scores: Rows) -> int:
    """Vacate the lanes whose games are over or too long, and give the number of the others."""
    debt = (scores[CARDS] <= task.limit).choose(games[DEBT], VACANT)
    goes_on, finished = debt < WON, (debt >= WON) & (debt < VACANT)
    games[DEBT], playing = goes_on.choose(debt, VACANT), goes_on.count()
    results = scores[CARDS], scores[TRICKS], debt - WON + 1
    scatter(finished, scores[DEAL], (task.cards, task.tricks, task.winners), results)
    return playing
