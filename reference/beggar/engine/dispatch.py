"""Offers deals to the lanes, and gives what they leave to the general engine."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from beggar.engine.compiling import kernel
from beggar.engine.crowds import play_crowds
from beggar.engine.lanes import MOST_DEALS, Task, play_lanes
from beggar.engine.memory import aligned
from beggar.engine.outcomes import settle
from beggar.engine.packing import LONGEST_HAND, NO_CARD, Span
from beggar.engine.results import Results
from beggar.engine.streams import END_OF_DEAL, NEXT_HAND, Stream, crowd_table, stream_of_table
from beggar.engine.turn import NARROW, WIDE
from beggar.engine.vectors import WIDTH
from beggar_spec.state import Rules

Columns = NDArray[np.uint8]
"""Deals side by side, as vectors read them: card `row` of deal n is at `[n // 64, row, n % 64]`."""

DEALS_AT_ONCE = 1 << 14

CARDS_BEFORE_GIVING_UP = 64
"""For each card of a deal. Lanes cannot tell a loop from a long game, and pass both on."""


def new_columns(deals: int, cards: int) -> Columns:
    """Uninitialised, and rounded up to whole vectors."""
    return aligned((-(-deals // WIDTH), cards))


def play_columns(columns: Columns, sizes: Sequence[int], deals: int, rules: Rules, max_cards: int) -> Results:
    """Play the first `deals` columns, which hold demands. Their hands all have these sizes."""
    results = Results.blank(deals)
    _play_columns(columns, sizes, rules, max_cards, results)
    return results


def offer_to_lanes(columns: Columns, first: Span, second: Span, max_cards: int, results: Results) -> None:
    """Fill in the results that lanes can settle. Every other deal is left with no winner.

    A hand takes at most `LONGEST_HAND` rows, and is padded with `NO_CARD`.
    """
    limit = min(max_cards, CARDS_BEFORE_GIVING_UP * (first[1] - first[0] + second[1] - second[0]))
    for start in range(0, len(results), MOST_DEALS):
        deals, part = _read_only(columns[start // WIDTH :]), results.part(start, start + MOST_DEALS)
        capacity = WIDE if needs_wide_lanes(deals[0], min(len(part), WIDTH)) else NARROW
        play_lanes(capacity, Task(deals, first, second, limit, part.cards, part.tricks, part.winner))


@kernel
def needs_wide_lanes(sample: NDArray[np.uint8], deals: int) -> bool:
    """Whether they would take one of these deals that narrow lanes would not. This affects only speed."""
    for lane in range(deals):
        pay_cards = highest = 0
        for card in sample[:, lane]:
            demand = 0 if card == NO_CARD else card
            pay_cards, highest = pay_cards + min(demand, 1), max(highest, demand)
        is_wide = pay_cards > len(NARROW.places) or highest > NARROW.highest_demand
        if is_wide and pay_cards <= len(WIDE.places) and highest <= WIDE.highest_demand:
            return True
    return False


@cache
def load_engine() -> None:
    """Compile both engines now, and not midway through a search. Lanes pass this deal on."""
    play_columns(np.zeros((1, 2, WIDTH), np.uint8), (1, 1), 1, Rules({0: 0}), 2)


def play_table(table: NDArray[np.integer], sizes: Sequence[int], rules: Rules, max_cards: int) -> Results:
    """Each row of the table is a deal's demands, hand after hand."""
    results = Results.blank(len(table))
    columns = new_columns(min(len(table), DEALS_AT_ONCE), sum(sizes))
    for first in range(0, len(table), DEALS_AT_ONCE):
        transpose(np.array(table[first : first + DEALS_AT_ONCE], np.uint8, order="C"), columns)
        _play_columns(columns, sizes, rules, max_cards, results.part(first, first + DEALS_AT_ONCE))
    return results


@kernel
def transpose(table: NDArray[np.uint8], columns: Columns) -> None:
    for group in range(-(-len(table) // WIDTH)):
        deals = table[group * WIDTH : (group + 1) * WIDTH]
        for row in range(table.shape[1]):
            for lane in range(len(deals)):
                columns[group, row, lane] = deals[lane, row]


def _play_columns(
    columns: Columns, sizes: Sequence[int], rules: Rules, max_cards: int, results: Results
) -> None:
    if len(sizes) == 2 and max(sizes) <= LONGEST_HAND:
        offer_to_lanes(columns, (0, sizes[0]), (sizes[0], sum(sizes)), max_cards, results)
    # Crowds also take some deals of two that these lanes cannot, but a few are not worth compiling them for.
    if not results.winner.any() and (len(sizes) > 2 or len(results) >= WIDTH):
        play_crowds(columns, sizes, rules, max_cards, results)
    if not results.winner.all():
        left = np.flatnonzero(results.winner == 0)
        stream = _read_only(stream_of_table(columns[left // WIDTH, :, left % WIDTH], sizes))
        settle(stream, np.arange(0, len(stream), sum(sizes) + len(sizes)), left, rules, max_cards, results)


def play_stream(stream: Stream, rules: Rules, max_cards: int) -> Results:
    stream, deals = _read_only(stream), int(np.count_nonzero(stream == END_OF_DEAL))
    if deals >= WIDTH and (crowd := crowd_table(stream)):
        return play_table(*crowd, rules, max_cards)
    results = Results.blank(deals)
    columns = new_columns(min(len(results), DEALS_AT_ONCE), 2 * LONGEST_HAND)
    for first in range(0, len(results), DEALS_AT_ONCE):
        part = results.part(first, first + DEALS_AT_ONCE)
        starts = np.empty(len(part), np.int64)
        columns.fill(NO_CARD)
        used, longest = spread(stream, columns, starts)
        offer_to_lanes(columns, (0, longest), (LONGEST_HAND, LONGEST_HAND + longest), max_cards, part)
        left = np.flatnonzero(part.winner == 0)
        settle(stream[:used], starts[left], left, rules, max_cards, part)
        stream = stream[used:]
    return results


@kernel
def spread(stream: Stream, columns: Columns, starts: NDArray[np.int64]) -> tuple[int, int]:
    """Copy deals into columns and note where each starts. Gives the bytes used and the longest hand copied.

    A deal that columns cannot hold is left blank, which lanes refuse.
    """
    start = longest = 0
    for deal in range(len(starts)):
        starts[deal] = start
        column = columns[deal // WIDTH, :, deal % WIDTH]
        hands = largest = 0
        while hands == 0 or stream[start - 1] != END_OF_DEAL:
            size = 0
            room = LONGEST_HAND if hands < 2 else 0
            hand = column[hands * room :]
            for size, card in enumerate(stream[start:]):
                if card >= NEXT_HAND:
                    break
                if size < room:
                    hand[size] = card
            start, hands, largest = start + size + 1, hands + 1, max(largest, size)
        if hands == 2 and largest <= LONGEST_HAND:
            longest = max(longest, largest)
        else:
            column[:] = NO_CARD
    return start, longest


def _read_only(cards: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Lanes read such cards faster. Streams of `bytes` are read-only too, so one kernel serves them all."""
    view = cards.view()
    view.flags.writeable = False
    return view
