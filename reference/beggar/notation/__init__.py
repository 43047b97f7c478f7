"""One deal as text, in and out. docs/notations.md describes each notation."""

from beggar.notation.alphabets import NOTATIONS
from beggar.notation.decks import deck_difference
from beggar.notation.reading import (
    DealLike,
    Reader,
    read_cards,
    read_deal,
    read_game,
    read_position,
    read_suits,
)
from beggar.notation.writing import (
    WRITERS,
    Suits,
    with_ranks,
    write_cards,
    write_deal,
    write_hands,
    write_position,
)

__all__ = [
    "NOTATIONS",
    "WRITERS",
    "DealLike",
    "Reader",
    "Suits",
    "deck_difference",
    "read_cards",
    "read_deal",
    "read_game",
    "read_position",
    "read_suits",
    "with_ranks",
    "write_cards",
    "write_deal",
    "write_hands",
    "write_position",
]
