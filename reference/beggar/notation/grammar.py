"""The three readings of a written deal. There is no fourth.

Any handful of cards is a legal deal, so nearly any text could be taken for one. A whole deck checks itself,
as a stray word makes it too large, and so it may be untidy. Anything else must be spelt exactly.
"""

import re
from itertools import chain
from typing import NamedTuple

from beggar.errors import InputError
from beggar.notation.alphabets import NOTATIONS, Alphabet, alphabets_of, hands_of
from beggar.notation.decks import Deck
from beggar.notation.marks import GAP, NEXT_ARGUMENT, SPACING, marked_hands, words_of
from beggar.notation.mistakes import one_hand, refusal, two_readings
from beggar.notation.splitting import Cut
from beggar.notation.writing import write_deal
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RuleSet

NUMBER = re.compile(r"\A\d++(?:[.)]\s+|:\s+(?=[^:=/]++/[^:=]++\Z))")
"""This is never cards. With a colon it could be a label, unless a slash marks the hands."""

BULLET = re.compile(r"(?:[-*+\N{BULLET}]|\d+:?)\s+")
"""This could be cards, so it is dropped only before a whole deck."""

LOOSE_DASH = re.compile(r"[\s,;]-|-[\s,;]")
SHORTEST_BLOCK = 4


class Spelling(NamedTuple):
    """Some text as one notation would have it."""

    alphabet: Alphabet

    written: list[str]
    """Each hand."""

    is_marked: bool
    """False if only a whole deck could show that the hands end where they do."""

    words: list[list[str]]
    """Those of each hand, in symbols. There are none unless every word is cards."""

    @property
    def hands(self) -> list[str]:
        return list(map("".join, self.words))

    @property
    def sizes(self) -> set[int]:
        return set(map(len, chain(*self.words)))

    @property
    def is_exact(self) -> bool:
        """Every hand is one word, or every word is one card and they have one kind of gap between them."""
        if not (self.words and self.is_marked) or max(map(len, self.words)) <= 1:
            return bool(self.words) and self.is_marked
        gaps = {gap for hand in self.written for gap in GAP.findall(hand.strip(SPACING))}
        return self.sizes == {1} and len({gap.strip(" " + NEXT_ARGUMENT) for gap in gaps}) == 1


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
        spellings = self._spellings(text)
        fitting = list(filter(self._is_whole_deck, spellings))
        exact = [] if fitting else [each for each in spellings if each.is_exact]
        if not fitting and not (exact and is_position) and (bullet := BULLET.match(text)):
            fitting = list(filter(self._is_whole_deck, self._spellings(text[bullet.end() :])))
        if not (fitting or any(self._cut)) and exact and all(len(each.words) == 1 for each in exact):
            raise one_hand(exact[0].hands[0], self._rule_set)
        return self._only(fitting or exact, spellings, "ranks" if is_position else None)

    def hands(self, hands: list[str], one_by_one: bool = False, preferred: str | None = None) -> Spelling:
        """Hands that cells or a Python value have split. If their cards came `one_by_one`, each is a word."""
        spellings = _spellings(self.alphabets, hands, True)
        if not one_by_one:
            fitting = list(filter(self._is_whole_deck, spellings)) or [
                each for each in spellings if each.is_exact
            ]
        else:
            fitting = [each for each in spellings if each.words and each.sizes <= {1}]
            if not fitting and any(each.words for each in spellings):
                raise InputError(
                    'each item must be one card, such as "J" or "10", and a deal keeps to one notation'
                )
        return self._only(fitting, spellings, preferred)

    def _spellings(self, text: str) -> list[Spelling]:
        hands, words = marked_hands(text), words_of(text)
        if len(hands) == 1 and not self._cut.needs_run and text.count(NEXT_ARGUMENT) < PLAYERS[-1]:
            hands = text.split(NEXT_ARGUMENT)
        if len(hands) > 1:
            return _spellings(self.alphabets, hands, True)
        if len(words) == 2 and not self._cut.needs_run:
            spellings = _spellings(self.alphabets, words, False)
            spellings[0] = spellings[0]._replace(
                is_marked=spellings[0].alphabet.name == "dashes" and 1 not in map(len, words)
            )
        else:
            spellings = _spellings(self.alphabets, hands, True)
        demands = [each for each in self.alphabets if each.name == "demands" and "-" in text]
        return spellings + _spellings(demands, text.split("-"), not LOOSE_DASH.search(text))

    def _is_whole_deck(self, spelling: Spelling) -> bool:
        if not (spelling.words and all(spelling.words) and self.deck.is_whole("".join(spelling.hands))):
            return False
        # A short word among long ones is never cards, or a bullet could stand in for a lost dash.
        if (sizes := spelling.sizes) != {1} and min(sizes) < SHORTEST_BLOCK:
            return False
        if len(spelling.words) > 1 or any(self._cut) or not (gaps := GAP.findall(spelling.written[0])):
            return True
        # The deck will be halved, so no other gap may stand out as the end of a hand.
        del gaps[len(gaps) // 2]
        return sizes == {1} and len(set(gaps)) <= 1

    def _only(self, fitting: list[Spelling], tried: list[Spelling], preferred: str | None) -> Spelling:
        if not fitting:
            splits = {
                each.alphabet: each.written if each.is_marked else [" ".join(each.written)] for each in tried
            }
            raise refusal(splits, self._rule_set)
        # Dashes are what every command writes, so they must always read back.
        fitting = [each for each in fitting if each.alphabet.name in ("dashes", preferred)][:1] or fitting
        if len(fitting) > 1:
            deals = [write_deal(hands_of("/".join(each.hands)), self._rule_set) for each in fitting]
            if len(set(deals)) > 1:
                raise two_readings(
                    {deal: each.alphabet.name for deal, each in zip(deals, fitting, strict=True)}
                )
        return fitting[0]


def _spellings(alphabets: list[Alphabet], hands: list[str], is_marked: bool) -> list[Spelling]:
    text = "\n".join([" ".join(words_of(hand)) for hand in hands]) if alphabets else ""
    return [Spelling(alphabet, hands, is_marked, alphabet.words(text)) for alphabet in alphabets]
