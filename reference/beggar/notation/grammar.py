"""The three readings of a written deal. There is no fourth.

Any handful of cards is a legal deal, so nearly any text could be taken for one. A whole deck checks itself,
as a stray word makes it too large, and so it may be untidy. Anything else must be spelt exactly.
"""

import re
from typing import NamedTuple

from beggar.errors import InputError
from beggar.notation.alphabets import NOTATIONS, Alphabet, alphabets_of
from beggar.notation.decks import Deck
from beggar.notation.marks import GAP, NEXT_ARGUMENT, SPACING, marked_hands, words_of
from beggar.notation.mistakes import one_hand, refusal, require_one_reading
from beggar.notation.splitting import Cut
from beggar_spec.rule_sets import RuleSet

NUMBER = re.compile(r"\A\d++(?:[.)]\s+|:\s+(?=[^:=/]++/[^:=]++\Z))")
"""This is never cards. With a colon it could be a label, unless a slash marks the hands."""

BULLET = re.compile(r"(?:[-*+\N{BULLET}]|\d+:?)\s+")
"""This could be cards, so it is dropped only before a whole deck."""

LOOSE_DASH = re.compile(r"[\s,;]-|-[\s,;]")
SHORTEST_BLOCK = 4


class Spelling(NamedTuple):
    """Hands in which every word is cards of one notation."""

    alphabet: Alphabet
    written: list[str]

    hands: list[str]
    """In symbols."""

    sizes: list[int]
    """How many cards each word has."""

    is_marked: bool
    """False if only a whole deck could show that the hands end where they do."""


class Grammar:
    def __init__(self, rule_set: RuleSet, notation: str | None, cut: Cut) -> None:
        if notation is not None and notation not in NOTATIONS:
            raise InputError(f"no notation is named {notation!r}; choose from {', '.join(NOTATIONS)}")
        name = {"exercism": "ranks", "uva": "suits"}.get(notation or "", notation)
        self.alphabets = [each for each in alphabets_of(rule_set) if name in (None, each.name)]
        if not self.alphabets:
            raise InputError(f"{rule_set.name} needs real ranks, which {notation} notation does not give")
        self.deck, self._rule_set, self._cut = Deck(rule_set), rule_set, cut

    def text(self, text: str, *, is_position: bool) -> Spelling:
        """Tidy text. What traces and `convert` write with an @ must always read back as it stands."""
        text = NUMBER.sub("", text)
        hands = marked_hands(text, by_arguments=not self._cut.needs_run)
        spellings = self._spellings(hands)
        if not (fitting := list(filter(self._is_whole_deck, spellings))):
            exact = list(filter(_is_exact, spellings))
            if (bullet := BULLET.match(text)) and not (exact and is_position):
                rest = marked_hands(text[bullet.end() :], by_arguments=not self._cut.needs_run)
                fitting = list(filter(self._is_whole_deck, self._spellings(rest)))
            if not (fitting or any(self._cut)) and exact and len(exact[0].hands) == 1:
                raise one_hand(exact[0].hands[0], self._rule_set)
            fitting = fitting or exact
        return self._only(fitting, hands, "ranks" if is_position else None)

    def hands(self, hands: list[str], one_by_one: bool = False, preferred: str | None = None) -> Spelling:
        """Hands that cells or a Python value have split. If their cards came `one_by_one`, each is a word."""
        spellings = _spelt(self.alphabets, hands, True)
        fitting = list(filter(self._is_whole_deck, spellings)) or list(filter(_is_exact, spellings))
        if one_by_one and spellings and not (fitting := [each for each in fitting if set(each.sizes) <= {1}]):
            raise InputError(
                'each item must be one card, such as "J" or "10", and a deal keeps to one notation'
            )
        return self._only(fitting, hands, preferred)

    def _spellings(self, hands: list[str]) -> list[Spelling]:
        """Where nothing else marks the hands, the - of demands may, and so may one gap."""
        if len(hands) > 1:
            return _spelt(self.alphabets, hands, True)
        text, words = hands[0], words_of(hands[0])
        demands = [each for each in self.alphabets if each.name == "demands" and "-" in text]
        by_dash = _spelt(demands, text.split("-"), not LOOSE_DASH.search(text))
        if len(words) != 2 or self._cut.needs_run:
            return _spelt(self.alphabets, hands, True) + by_dash
        by_gap = _spelt(self.alphabets, words, False)
        return [
            each._replace(is_marked=each.alphabet.name == "dashes" and 1 not in each.sizes) for each in by_gap
        ] + by_dash

    def _is_whole_deck(self, spelling: Spelling) -> bool:
        if not (all(spelling.hands) and self.deck.is_whole("".join(spelling.hands))):
            return False
        # A bullet or a note could stand in for a lost card. So a short word among long ones is never
        # cards, and nor is a first or last word that another kind of gap sets apart.
        if is_card_by_card := len(spelling.sizes) == len(self.deck.kinds):
            gaps = _gaps(spelling)
            if not (_are_alike(gaps[:2]) and _are_alike(gaps[-2:])):
                return False
        elif min(spelling.sizes) < SHORTEST_BLOCK:
            return False
        if len(spelling.hands) > 1 or any(self._cut) or not (gaps := _gaps(spelling)):
            return True
        # The deck will be halved, so no other gap may stand out as the end of a hand.
        del gaps[len(gaps) // 2]
        return is_card_by_card and len(set(gaps)) <= 1

    def _only(self, fitting: list[Spelling], hands: list[str], preferred: str | None) -> Spelling:
        if not fitting:
            raise refusal(hands, self.alphabets, self._rule_set)
        # Dashes are what every command writes, so they must always read back.
        fitting = [each for each in fitting if each.alphabet.name in ("dashes", preferred)][:1] or fitting
        if len(fitting) > 1:
            require_one_reading({each.alphabet.name: each.hands for each in fitting}, self._rule_set)
        return fitting[0]


def _spelt(alphabets: list[Alphabet], hands: list[str], is_marked: bool) -> list[Spelling]:
    text = "\n".join([" ".join(words_of(hand)) for hand in hands]) if alphabets else ""
    readable = {each: each.symbols(text) for each in alphabets if each.cards.fullmatch(text)}
    return [
        Spelling(each, hands, cards.replace(" ", "").split("\n"), list(map(len, cards.split())), is_marked)
        for each, cards in readable.items()
    ]


def _is_exact(spelling: Spelling) -> bool:
    """Every hand is one word, or every word is one card and they have one kind of gap between them."""
    if not spelling.is_marked or len(spelling.sizes) == sum(map(bool, spelling.hands)):
        return spelling.is_marked
    return max(spelling.sizes) == 1 and _are_alike(_gaps(spelling))


def _gaps(spelling: Spelling) -> list[str]:
    """Those within the hands, in order."""
    return GAP.findall("/".join([hand.strip(SPACING) for hand in spelling.written]))


def _are_alike(gaps: list[str]) -> bool:
    """More or fewer spaces make no other kind of gap."""
    return len({gap.strip(" " + NEXT_ARGUMENT) for gap in gaps}) <= 1
