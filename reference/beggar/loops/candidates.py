"""Candidate deals made at random: from nothing, or by editing deals that loop."""

import numpy as np
from numpy.typing import NDArray

from beggar.engine.compiling import inlined, kernel
from beggar.engine.streams import END_OF_DEAL, NEXT_HAND, Stream
from beggar.loops.cycles import ROW, Deals

Dice = NDArray[np.uint16]

MOST_EDITS = 4
DICE_PER_EDIT = 5

ADD_PLAIN_CARD, ADD_PLAIN_RUN, ADD_CARD, CHANGE_CARD, CUT_RUN = range(5)
MOVE_RUN, REPEAT_RUN, GRAFT_RUN, GRAFT_OVER_RUN = range(5, 9)

EDITS = (
    *(ADD_PLAIN_CARD, ADD_PLAIN_RUN, ADD_CARD, CHANGE_CARD, CHANGE_CARD, CUT_RUN),
    *(MOVE_RUN, REPEAT_RUN, GRAFT_RUN, GRAFT_OVER_RUN),
)
"""Each entry is equally likely. A graft is a run of cards from another loop, the donor."""


def samples(deck: NDArray[np.int64], count: int, random: np.random.Generator) -> Deals:
    """Deals of some of the deck's cards, split anywhere."""
    cards = np.repeat(np.arange(len(deck), dtype=np.uint8), deck)
    deals = np.full((count, ROW), END_OF_DEAL, np.uint8)
    deals[:, : len(cards)] = random.permuted(np.tile(cards, (count, 1)), axis=1)
    # Small deals loop far more often, but a small deck may have loops that no smaller one leads to.
    sizes = random.integers(2, len(cards), (2, count), endpoint=True).min(axis=0)
    sizes[: count // 4] = len(cards)
    splits, each = random.integers(1, sizes), np.arange(count)
    deals[each, sizes], deals[each, sizes + 1] = deals[each, splits], END_OF_DEAL
    deals[each, splits] = NEXT_HAND
    return deals


def mutants(
    parents: Deals, donors: Deals, deck: NDArray[np.int64], litter: int, random: np.random.Generator
) -> Deals:
    """Each parent, edited in `litter` ways. Some results are not legal deals."""
    deals = np.repeat(parents, litter, axis=0)
    dice = random.integers(1 << 16, size=(len(deals), MOST_EDITS + 1, DICE_PER_EDIT), dtype=np.uint16)
    kinds = np.flatnonzero(deck).astype(np.uint8)
    mutate(deals, parents, donors, kinds, np.zeros(ROW, np.uint8), dice)
    repair(deals, deck, np.empty_like(deck), dice[:, -1, -1].copy())
    return deals


@kernel
def mutate(deals: Deals, parents: Deals, donors: Deals, kinds: Stream, plain: Stream, dice: Dice) -> None:
    litter = len(deals) // len(parents)
    for family in range(len(parents)):
        parent, donor = parents[family, : size_of(parents[family])], donors[family, : size_of(donors[family])]
        for number in range(family * litter, (family + 1) * litter):
            size, rolls = len(parent), dice[number]
            for turn in range(1 + below(2, rolls[-1, 0]) + below(MOST_EDITS - 1, rolls[-1, 1])):
                edit = EDITS[below(len(EDITS), rolls[turn, 0])]
                if edit in (MOVE_RUN, REPEAT_RUN, GRAFT_RUN, GRAFT_OVER_RUN):
                    size = copy_a_run(edit, deals[number], size, parent, donor, rolls[turn])
                else:
                    size = add_or_cut(edit, deals[number], size, kinds, plain, rolls[turn])
            deals[number, size] = END_OF_DEAL


@inlined
def add_or_cut(edit: int, deal: Stream, size: int, kinds: Stream, plain: Stream, dice: Dice) -> int:
    """Gives the new size."""
    place, card = below(size, dice[1]), kinds[below(len(kinds), dice[2]) :][:1]
    if edit == ADD_PLAIN_CARD:
        return splice(deal, size, place, 0, plain[:1])
    if edit == ADD_PLAIN_RUN:
        return splice(deal, size, place, 0, plain[: 1 + below(6, dice[2])])
    if edit == ADD_CARD:
        return splice(deal, size, place, 0, card)
    if edit == CHANGE_CARD:
        return splice(deal, size, place, 1, card)
    return splice(deal, size, place, 1 + below(3, dice[2]), plain[:0])


@inlined
def copy_a_run(edit: int, deal: Stream, size: int, parent: Stream, donor: Stream, dice: Dice) -> int:
    """Gives the new size."""
    place, start = below(size, dice[1]), below(len(parent), dice[2])
    if edit == MOVE_RUN:
        run = parent[start:][: 1 + below(4, dice[3])]
        size = splice(deal, size, min(start, size), len(run), run[:0])
        return splice(deal, size, min(place, size), 0, run)
    if edit == REPEAT_RUN:
        return splice(deal, size, place, 0, parent[start:][: 1 + below(8, dice[3])])
    graft = donor[below(len(donor), dice[2]) :][: 1 + below(16, dice[3])]
    return splice(deal, size, place, below(16, dice[4]) if edit == GRAFT_OVER_RUN else 0, graft)


@kernel
def splice(deal: Stream, size: int, place: int, cut: int, cards: Stream) -> int:
    """Put these cards in place of `cut` others, if the row has room. Gives the new size."""
    rest = min(place + cut, size)
    growth = place + len(cards) - rest
    if size + growth >= len(deal):
        return size
    if growth > 0:
        for moved in range(size - 1, rest - 1, -1):
            deal[moved + growth] = deal[moved]
    elif growth < 0:
        for moved in range(rest, size):
            deal[moved + growth] = deal[moved]
    for offset, card in enumerate(cards):
        deal[place + offset] = card
    return size + growth


@kernel
def repair(deals: Deals, deck: NDArray[np.int64], left: NDArray[np.int64], dice: Dice) -> None:
    """Change cards of which a deal has too many into pay cards of which it has too few."""
    for number in range(len(deals)):
        cards = deals[number, : size_of(deals[number])]
        for demand, copies in enumerate(deck):
            left[demand] = copies
        for card in cards:
            if 0 < card < len(deck):
                left[card] -= 1
        # From a random card to the end, and on from the top: a negative place counts from the end.
        start = below(len(cards), dice[number])
        for place in range(start - len(cards), start):
            if cards[place] < len(deck) and left[cards[place]] < 0:
                cards[place] = exchange(cards[place], left)


@inlined
def exchange(card: int, left: NDArray[np.int64]) -> int:
    for demand in range(len(left) - 1, 0, -1):
        if left[demand] > 0:
            left[demand] -= 1
            left[card] += 1
            return demand
    return card


@inlined
def size_of(deal: Stream) -> int:
    size = 0
    while deal[size] != END_OF_DEAL:
        size += 1
    return size


@inlined
def below(bound: int, roll: int) -> int:
    """A number from 0 up to the bound, for a roll of 16 bits."""
    return bound * int(roll) >> 16
