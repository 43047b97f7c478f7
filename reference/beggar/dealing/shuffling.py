"""Exactly uniform deals, 64 at a time.

Each card is drawn from what is left of the deck by a random number below the count of what is left.
Those come from SFC64 (Chris Doty-Humphrey's generator, also in NumPy) by Daniel Lemire's method, which
redraws the few numbers that would bias the result.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from beggar.engine.compiling import inlined, kernel
from beggar.engine.dispatch import Columns, new_columns
from beggar.engine.memory import LONG_LANES, aligned, rows, strip
from beggar.engine.vectors import WIDTH, Mask, Rows, Vector
from beggar_spec.state import Cards

DRAWS, DRAWS_A_WORD = 64, 4
"""Rows of 16-bit random numbers made at once, and how many of them a row of 64-bit words holds."""


def shuffled(deck: Cards, seed: np.random.SeedSequence, deals: int) -> Columns:
    """At least this many shuffles of the deck. Asking for more leaves the first ones as they were."""
    kinds, counts = np.array(sorted(Counter(deck).items()), np.int64).T.copy()
    columns = new_columns(deals, len(deck))
    draws, remaining = aligned((DRAWS,), np.uint16), aligned((len(kinds),), np.uint16)
    state = aligned((3,), np.uint64)
    state[:] = seed.generate_state(3 * WIDTH, np.uint64).reshape(3, WIDTH)
    shuffle(kinds, counts.cumsum(), state, draws, remaining, aligned((len(kinds),)), columns)
    return columns


@kernel
def generate(state: NDArray[np.uint64], steps: int, words: NDArray[np.uint64]) -> None:
    """Fill `words` from 64 generators that have taken so many steps. That count is their fourth word."""
    for lane in range(0, WIDTH, LONG_LANES):
        memory = strip(state, lane)
        first, second, third = memory[0], memory[1], memory[2]
        for row in range(DRAWS // DRAWS_A_WORD):
            word = first + second + (steps + row + 1)
            first, second = second ^ (second >> 11), third + (third << 3)
            third = ((third << 24) | (third >> 40)) + word
            strip(words, lane)[row] = word
        memory[0], memory[1], memory[2] = first, second, third


@inlined
def biased(bound: int, draw: Vector) -> Mask:
    """Which draws must be made again for `below` to give each number equally often."""
    return draw * bound < (1 << 16) % bound


@inlined
def below(bound: int, draw: Vector) -> Vector:
    """With the bound as a vector of the draw's own type, the compiler sees a single multiplication."""
    return ((draw.widened() * ((draw & 0) + bound).widened()) >> 16).narrowed()


@inlined
def next_draw(state: NDArray[np.uint64], draws: NDArray[np.uint16], used: int) -> Vector:
    if used % DRAWS == 0:
        generate(state, used // DRAWS_A_WORD, draws.view(np.uint64))
    return rows(draws)[used % DRAWS]


@kernel
def shuffle(
    kinds: NDArray[np.int64],
    totals: NDArray[np.int64],
    state: NDArray[np.uint64],
    draws: NDArray[np.uint16],
    remaining: NDArray[np.uint16],
    few_remaining: NDArray[np.uint8],
    columns: Columns,
) -> None:
    """`totals[k]` counts the cards of the first k + 1 kinds.

    What is left of the deck is counted in bytes where it fits them, which is half the work.
    """
    size, used = columns.shape[1], 0
    for group in range(len(columns)):
        for kind in range(len(kinds)):
            rows(remaining)[kind] = rows(few_remaining)[kind] = totals[kind]
        for row in range(size):
            draw, used = next_draw(state, draws, used), used + 1
            while biased(size - row, draw).bits():
                again, used = next_draw(state, draws, used), used + 1
                draw = biased(size - row, draw).choose(again, draw)
            place = below(size - row, draw)
            if size < 256:
                # The limit changes nothing. It lets a CPU narrow the numbers in one step.
                place = (place < 255).choose(place, 255)
                rows(columns[group])[row] = take(kinds, rows(few_remaining), place.narrowed())
            else:
                rows(columns[group])[row] = take(kinds, rows(remaining), place).narrowed()


@inlined
def take(kinds: NDArray[np.int64], remaining: Rows, place: Vector) -> Vector:
    """Remove the card at this place from what is left of the sorted deck."""
    card: Vector = (place & 0) + kinds[len(kinds) - 1]
    for kind in range(len(kinds) - 2, -1, -1):
        within = place < remaining[kind]
        remaining[kind] = within.choose(remaining[kind] - 1, remaining[kind])
        card = within.choose(kinds[kind], card)
    return card
