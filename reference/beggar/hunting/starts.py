"""The deals that a hunt starts from. They are not uniform: they look like the middle of a long game.

Both hands end in a paid debt, as they do once each player has won a trick, so play can be taken back
at once. They are about equally strong, so the game is likely to go on in both directions.
"""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from beggar.dealing.enumeration import arrangement_count
from beggar.dealing.shuffling import shuffled
from beggar.dealing.sources import Source
from beggar.engine.compiling import kernel
from beggar.engine.dispatch import Columns, new_columns
from beggar.engine.memory import rows
from beggar.engine.vectors import WIDTH
from beggar_spec.state import Cards

HANDS, BLOCKS_A_ROUND = 1024, 16
"""A round splits the deck once, shuffles each half `HANDS` times, and plays each first hand against each
second. That is enough for this many blocks, and makes dealing almost free."""

UNIFORM_EVERY = 64
"""One block in so many is the search's own, so that any deal at all can come up."""

SMALL_DECK = 10**8
"""A deck with no more deals than this would soon run out of starts, so all its blocks are the search's."""


@dataclass(frozen=True)
class Starts(Source):
    def random_block(self, number: int, deals: int) -> Columns:
        round_number, part = divmod(number, BLOCKS_A_ROUND)
        hands = hands_of_round(self, round_number) if number % UNIFORM_EVERY else None
        if hands is None:
            return super().random_block(number, deals)
        columns = new_columns(deals, len(self.deck))
        pair_up(*hands, part * self.block // WIDTH, columns)
        return columns


@lru_cache(64)
def hands_of_round(source: Source, number: int) -> tuple[Columns, Columns] | None:
    """The first hands and the second hands, or None if the deck does not suit."""
    random = Random(f"{source.seed}/{number}")
    if arrangement_count(source.deck) <= SMALL_DECK or not (halves := split(source, random)):
        return None
    first, second = (
        shuffles(*half, np.random.SeedSequence(source.seed, spawn_key=(number, seat)))
        for seat, half in enumerate(halves)
    )
    return first, second


def split(source: Source, random: Random) -> list[tuple[Cards, Cards]] | None:
    """For each hand, its loose cards and its bottom, which is a pay card and its payment."""
    # This uses only `random()`, the one method whose sequence Python promises to keep.
    pay_cards = [card for card in source.deck if card]
    # The cards that demand least are the strongest. They come first, and so are shared out evenly.
    strongest = min(pay_cards)
    pay_cards.sort(key=lambda card: (card > strongest, random.random()))
    turns = (0, 1) if random.random() < 0.5 else (1, 0)

    halves = []
    for turn, size in zip(turns, source.sizes, strict=True):
        held = pay_cards[turn::2]
        plain = size - len(held)
        payable = [card for card in held if card < plain]
        if not payable:
            return None
        # Each card ends the hand about as often as it would by chance, where its payment must follow it.
        weights = np.cumsum([plain**card / size**card for card in payable])
        last = payable[weights.searchsorted(random.random() * weights[-1])]
        held.remove(last)
        halves.append(((*held, *[0] * (plain - last)), (last, *[0] * last)))
    return halves


def shuffles(loose: Cards, bottom: Cards, seed: np.random.SeedSequence) -> Columns:
    hands = new_columns(HANDS, len(loose) + len(bottom))
    hands[:, : len(loose)] = shuffled(loose, seed, HANDS)
    hands[:, len(loose) :] = np.array(bottom)[:, None]
    return hands


@kernel
def pair_up(first: Columns, second: Columns, groups_before: int, columns: Columns) -> None:
    """Deal n of a round is the first hand `n // HANDS` against the second hand `n % HANDS`."""
    size = first.shape[1]
    for group in range(len(columns)):
        hand, others = divmod(groups_before + group, len(second))
        for row in range(size):
            rows(columns[group])[row] = first[hand // WIDTH, row, hand % WIDTH]
        for row in range(second.shape[1]):
            rows(columns[group])[size + row] = rows(second[others])[row]
