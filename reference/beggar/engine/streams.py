"""Deals of any shape, one after another in an array of bytes.

A card is its demand. `NEXT_HAND` stands between hands, and `END_OF_DEAL` after each deal.
The engine trusts a stream to hold only legal deals.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from beggar.engine.compiling import kernel
from beggar.limits import MAX_DEAL_SIZE
from beggar_spec.cards import PLAIN, SYMBOLS
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands, Rules

UNKNOWN, NEXT_HAND, END_OF_DEAL = 253, 254, 255

Stream = NDArray[np.uint8]


def stream_of(deals: Iterable[Hands], rules: Rules) -> Stream:
    demand, between, end = rules.demands.__getitem__, bytes([NEXT_HAND]), bytes([END_OF_DEAL])
    return np.frombuffer(
        b"".join(between.join(bytes(map(demand, hand)) for hand in hands) + end for hands in deals), np.uint8
    )


def stream_of_table(table: NDArray[np.uint8], sizes: Sequence[int]) -> Stream:
    """Each row of the table is a deal's demands, hand after hand."""
    marks = [NEXT_HAND] * (len(sizes) - 1) + [END_OF_DEAL]
    return np.insert(table, list(accumulate(sizes)), marks, axis=1).ravel()


def crowd_table(stream: Stream) -> tuple[NDArray[np.uint8], list[int]] | None:
    """The table and sizes behind a stream, if its deals all have the same three or more sizes of hand."""
    first = stream[: MAX_DEAL_SIZE + PLAYERS[-1]].tobytes().partition(bytes([END_OF_DEAL]))[0]
    sizes = [len(hand) for hand in first.split(bytes([NEXT_HAND]))]
    if len(sizes) < 3 or len(stream) % (len(first) + 1):
        return None
    deals = stream.reshape(-1, len(first) + 1)
    is_card = deals[0] < NEXT_HAND
    table = deals.compress(is_card, axis=1)
    alike = table.max() < NEXT_HAND and (deals[:, ~is_card] == deals[0, ~is_card]).all()
    return (table, sizes) if alike else None


def stream_of_dashes(lines: bytes, rule_set: RuleSet) -> Stream | None:
    """The short way in, for just the reader's `clean_lines`. A kernel checks them four times as fast."""
    meanings = np.full(256, UNKNOWN, np.uint8)
    meanings[ord("/")], meanings[ord("\n")] = NEXT_HAND, END_OF_DEAL
    for card, demand in rule_set.rules.demands.items():
        if demand > 0 or card == PLAIN:
            meanings[ord(SYMBOLS[card])] = demand
    stream = np.frombuffer(lines.translate(meanings.tobytes()), np.uint8)
    return stream if is_legal(stream, PLAYERS[0], PLAYERS[-1], MAX_DEAL_SIZE) else None


@kernel
def is_legal(stream: Stream, fewest_hands: int, most_hands: int, most_cards: int) -> bool:
    hands = hand_start = deal_start = 0
    for place, byte in enumerate(stream):
        if byte >= UNKNOWN:
            if byte == UNKNOWN or place == hand_start:
                return False
            hands, hand_start = hands + 1, place + 1
            if byte == END_OF_DEAL:
                if not fewest_hands <= hands <= most_hands or hand_start - deal_start - hands > most_cards:
                    return False
                hands, deal_start = 0, hand_start
    return deal_start == len(stream)
