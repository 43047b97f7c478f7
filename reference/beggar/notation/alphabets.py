"""How each notation spells the cards of a rule set.

Whatever the notation, a hand is read into symbols: one character a card, as in `SYMBOLS`.
"""

import re
from functools import cached_property, lru_cache

from beggar_spec.cards import PLAIN, SYMBOLS
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Card, Cards, Hands

NOTATIONS = ("dashes", "letters", "zeros", "demands", "ranks", "suits", "exercism", "uva")
"""What `--notation` may name."""

PLAIN_MARKS = {"dashes": "-", "letters": "C", "zeros": "0"}
SUIT_LETTERS = dict(zip("CDHS♣♦♥♠♧♢♡♤❤", "CDHSCDHSCDHSH", strict=True))
SUITS = "".join(SUIT_LETTERS)

CARDS = {symbol: card for card, symbol in SYMBOLS.items()}


class Alphabet:
    """The cards of one notation. `spellings` gives the symbol that each character stands for."""

    def __init__(self, name: str, spellings: dict[str, str]) -> None:
        self.name, self.characters = name, re.escape("".join(spellings))
        self._to_symbols = str.maketrans({**dict.fromkeys(SUITS), **spellings})
        self._spells_out_ten = name in ("ranks", "suits") and "T" in spellings
        self._has_joker = "*" in spellings

    @cached_property
    def cards(self) -> re.Pattern[str]:
        """Any number of cards, and the spaces between them."""
        ten, joker = "|10" * self._spells_out_ten, r"|\*" * self._has_joker
        if self.name == "suits":
            return re.compile(rf"(?:[ \n]{joker}|(?:[{self.characters}]{ten})[{SUITS}])*+")
        return re.compile(rf"(?:[ \n{self.characters}]+{ten})*+")

    def symbols(self, text: str) -> str:
        """Spaces stay where they are."""
        return (text.replace("10", "T") if self._spells_out_ten else text).translate(self._to_symbols)


def alphabets_of(rule_set: RuleSet) -> tuple[Alphabet, ...]:
    """The first is the one that commands print."""
    return _alphabets(tuple(rule_set.rules.demands.items()), rule_set.needs_ranks)


@lru_cache
def _alphabets(demands: tuple[tuple[Card, int], ...], needs_ranks: bool) -> tuple[Alphabet, ...]:
    ranks = {SYMBOLS[card]: SYMBOLS[card] for card, _ in demands if card != PLAIN}
    with_ranks = (Alphabet("ranks", ranks), Alphabet("suits", ranks))
    if needs_ranks:
        return with_ranks
    pay_cards = {SYMBOLS[card]: SYMBOLS[card] for card, demand in demands if demand}
    digits = {str(demand): SYMBOLS[card] for card, demand in demands if 0 < demand < 10}
    return (
        *(Alphabet(name, pay_cards | {mark: "-"}) for name, mark in PLAIN_MARKS.items()),
        Alphabet("demands", digits | {"0": "-", "X": "-"}),
        *with_ranks,
    )


def cards_of(symbols: str) -> Cards:
    return tuple(map(CARDS.__getitem__, symbols))


def symbols_of(cards: Cards) -> str:
    return "".join(map(SYMBOLS.__getitem__, cards))


def hands_of(symbols: str) -> Hands:
    return tuple(map(cards_of, symbols.split("/")))
