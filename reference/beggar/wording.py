"""Counts, cards and outcomes in words."""

from collections.abc import Sequence

from beggar_spec.cards import PLAIN
from beggar_spec.outcome import Outcome
from beggar_spec.state import Card

RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace joker"
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else "".join(items)


def rank_name(card: Card) -> str:
    return "plain card" if card == PLAIN else RANK_NAMES.split()[card - 2]


def card_name(card: Card, suit: str | None = None) -> str:
    rank = rank_name(card)
    if suit:
        return f"the {rank} of {SUIT_NAMES[suit]}"
    return f"an {rank}" if rank[0] in "ae" else f"a {rank}"


def length(cards: int, tricks: int) -> str:
    return f"{counted(cards, 'card')} and {counted(tricks, 'trick')}"


def describe(outcome: Outcome) -> str:
    if loop := outcome.loop:
        period = length(loop.period_cards, loop.period_tricks)
        if not loop.entry_tricks:
            return f"The game never ends: the deal itself returns every {period}."
        entry = length(loop.entry_cards, loop.entry_tricks)
        return f"The game never ends: after {entry} it enters a loop of {period}."
    played = length(outcome.cards, outcome.tricks)
    if outcome.status == "finished" and not (outcome.cards or outcome.tricks):
        return f"The game is already over: player {outcome.winner} has won."
    if outcome.status == "loop":
        return f"The game is called a loop after {played}, with no repeat seen."
    if outcome.status == "unfinished":
        return f"The game is unfinished: the budget ran out after {played}."
    if outcome.winner is None:
        return f"The game ends with no winner after {played}."
    return f"Player {outcome.winner} wins after {played}."
