"""The input and the answer of UVa Online Judge problem 162.

The non-dealer is dealt to first and leads, so is our player 1, but is the problem's player 2.
"""

import re
from collections import deque

from beggar.errors import InputError
from beggar_spec import game
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import Hands

DECK_SIZE = 52
CARDS_A_LINE = 13
END_OF_INPUT = "#"
CARD = "[CDHS][2-9TJQKA]"


def looks_like_uva(text: str) -> bool:
    """Whether tidy text opens with a line of cards written suit first."""
    return text[:1] in "CDHS" and bool(re.match(rf"(?:{CARD}\s+){{{CARDS_A_LINE - 1}}}{CARD}", text))


def dealt_hands(text: str) -> list[str]:
    """The two hands of a deck, rank first. Cards are dealt alternately, and the last one dealt is on top."""
    words = text.split()
    for place, word in enumerate(words, 1):
        if not re.fullmatch(CARD, word):
            raise InputError(f"unknown card {word[:9]!r} at position {place}; UVa cards are like HA or ST")
    if len(words) != DECK_SIZE:
        raise InputError(f"a UVa deck has {DECK_SIZE} cards, and this one has {len(words):,}")
    return [" ".join(words[seat::2])[::-1] for seat in range(2)]


def write_deck(hands: list[list[str]]) -> str:
    """The deck that deals these hands, whose cards are written rank first."""
    _require_even_deal([len(hand) for hand in hands])
    deck = [card[::-1] for pair in zip(*map(reversed, hands), strict=True) for card in pair]
    if "*" in deck:
        raise InputError("a UVa deck has no jokers")
    return "\n".join(" ".join(deck[at : at + CARDS_A_LINE]) for at in range(0, DECK_SIZE, CARDS_A_LINE))


def answer(hands: Hands, rule_set: RuleSet = CLASSIC) -> str:
    """The problem's answer: the winner, and their cards when the loser first fails to lay one."""
    _require_even_deal([len(hand) for hand in hands])
    rules = rule_set.rules
    outcome = game.play(rules, hands)
    if outcome.status != "finished":
        reason = "never ends" if outcome.loop else f"is unfinished after {outcome.cards:,} cards"
        raise InputError(f"the game {reason}, so UVa 162 has no answer for it")
    (last_laid, _, _), (stuck, _, _), _ = deque(game.moments(rules, game.opening(hands)), maxlen=3)
    winner = stuck.claimant
    # After a payment in full the winner collects, and has led again before the loser is found out.
    paid_in_full = last_laid.owed == 1 and last_laid.turn != winner
    held = DECK_SIZE - 1 if paid_in_full else len(stuck.hands[winner])
    return f"{2 - winner}{held:3}"


def _require_even_deal(sizes: list[int]) -> None:
    if sizes != [DECK_SIZE // 2] * 2:
        raise InputError(f"UVa 162 needs two hands of 26 cards, not {'/'.join(map(str, sizes))}")
