"""Each pattern against its description, on every pile of up to four cards. Rule S6."""

from itertools import product

import pytest

from beggar_spec.cards import SYMBOLS
from beggar_spec.choices.patterns import PATTERNS
from beggar_spec.rule_sets import RULE_SETS

RANKS = {symbol: card for card, symbol in SYMBOLS.items() if symbol != "-"}
LADDER = "A23456789TJQKA"
TENS = ("28", "37", "46", "55", "64", "73", "82")

DESCRIPTIONS = {
    "doubles": lambda pile: pile[-2:] == 2 * pile[-1],
    "sandwiches": lambda pile: pile[-3:-2] == pile[-1],
    "top-bottom": lambda pile: pile[:-1].startswith(pile[-1]),
    "pay-cards": lambda pile: pile[-1] in "JQKA*",
    "marriages": lambda pile: pile.endswith(("KQ", "QK")),
    "tens": lambda pile: pile.endswith(("A9", "28", "37", "46", "55", "64", "73", "82", "9A")),
    "jokers": lambda pile: pile[-1] == "*",
    "divorces": lambda pile: pile[-3:][::2] in ("KQ", "QK"),
    "tens-no-ace": lambda pile: pile[-2:] in TENS,
    "tens-across": lambda pile: pile[-3:][::2] in (*TENS, "A9", "9A") and pile[-2] in "JQK",
    "tens-across-no-ace": lambda pile: pile[-3:][::2] in TENS and pile[-2] in "JQK",
    "wrapping-runs": lambda pile: len(pile) == 4 and (pile in LADDER + "234" or pile[::-1] in LADDER + "234"),
    "tens-across-any": lambda pile: pile[-3:][::2] in (*TENS, "A9", "9A"),
    "runs-of-three": lambda pile: len(pile) > 2 and (pile[-3:] in LADDER or pile[-3:] in LADDER[::-1]),
    "runs": lambda pile: len(pile) == 4 and (pile in LADDER or pile in LADDER[::-1]),
}


@pytest.mark.parametrize("name", PATTERNS)
def test_a_pattern_is_shown_by_exactly_the_piles_described(name):
    rules = RULE_SETS["jokers"].rules
    for size in range(1, 5):
        for pile in map("".join, product(RANKS, repeat=size)):
            assert PATTERNS[name](rules, tuple(map(RANKS.get, pile))) == DESCRIPTIONS[name](pile), pile
