"""The cycles found so far, kept as parents for mutation."""

import numpy as np
from numpy.typing import NDArray

from beggar.loops.cycles import ROW, Cycles, Deals, position_of
from beggar_spec.state import Cards

REMEMBERED = 1 << 22
MOST_GROUPS, GROUP_SIZE = 20_000, 16


class RecentKeys:
    """Hashes that were met lately. It forgets rather than grow."""

    def __init__(self) -> None:
        self.slots = np.zeros(REMEMBERED, np.uint64)

    def news(self, keys: NDArray[np.uint64]) -> NDArray[np.intp]:
        """The indexes of the keys that are new, which are then remembered."""
        unknown = np.flatnonzero(self.slots[keys % REMEMBERED] != keys)
        new = unknown[np.unique(keys[unknown], return_index=True)[1]]
        self.slots[keys[new] % REMEMBERED] = keys[new]
        return new


def group_of(cards: Cards, tricks: int) -> tuple[int, ...]:
    """Jacks and queens are counted apart, because low demands are the hardest to fit in."""
    plain = cards.count(0)
    return plain // 2, len(cards) - plain, cards.count(1), cards.count(2) // 2, (tricks**3).bit_length() // 2


class Parents:
    """A group of cycles for each size and rough period, so that the common kinds crowd out none."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[int, ...], int] = {}
        self.deals = np.zeros((MOST_GROUPS, GROUP_SIZE, ROW), np.uint8)
        self.sizes = np.zeros(MOST_GROUPS, np.int64)
        self.outlines = RecentKeys()

    def add(self, cycles: Cycles, random: np.random.Generator) -> None:
        # Most new cycles differ from an old one only in which pay card is where.
        admitted = random.random(len(cycles)) < 1 / 32
        admitted[self.outlines.news(cycles["outline"] + cycles["tricks"].astype(np.uint64))] = True
        cycles = cycles[admitted]
        for cycle, slot in zip(cycles, random.integers(GROUP_SIZE, size=len(cycles)), strict=True):
            cards = sum(position_of(cycle["deal"]), ())
            group = group_of(cards, int(cycle["tricks"]))
            if group in self.numbers:
                self.deals[self.numbers[group], slot] = cycle["deal"]
            elif len(self.numbers) < MOST_GROUPS:
                number = self.numbers[group] = len(self.numbers)
                self.deals[number], self.sizes[number] = cycle["deal"], len(cards)

    def draw(self, count: int, contest: int, random: np.random.Generator) -> Deals:
        """Each deal comes from the group with the most cards among `contest` groups."""
        groups = random.integers(len(self.numbers), size=(count, contest))
        chosen = groups[np.arange(count), self.sizes[groups].argmax(axis=1)]
        return np.asarray(self.deals[chosen, random.integers(GROUP_SIZE, size=count)])
