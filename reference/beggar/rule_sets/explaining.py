"""How to play a rule set, in words that a family could follow."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from beggar.wording import card_name, counted, listed, rank_name
from beggar_spec.cards import JACK, KING, QUEEN, STANDARD_DECK
from beggar_spec.choices.options import Choices
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import CLOCKWISE, Cards


class Pattern(NamedTuple):
    name: str
    meaning: str

    places: tuple[int, ...]
    """The laid cards that make it: 0 is the first, and -1 the top one."""


PATTERN_WORDS = {
    "doubles": Pattern("a double", "the top two cards have the same rank", (-2, -1)),
    "sandwiches": Pattern("a sandwich", "two cards of the same rank have one card between them", (-3, -1)),
    "top-bottom": Pattern("a top-bottom", "the top card has the same rank as the first one laid", (0, -1)),
    "pay-cards": Pattern("a pay card", "the top card demands payment", (-1,)),
    "jokers": Pattern("a joker", "the top card is a joker", (-1,)),
    "marriages": Pattern("a marriage", "the top two cards are a king and a queen", (-2, -1)),
    "divorces": Pattern("a divorce", "a king and a queen have one card between them", (-3, -1)),
    "tens": Pattern("a ten", "the top two cards add up to ten, with an ace as one", (-2, -1)),
    "tens-no-ace": Pattern("a ten", "the top two cards add up to ten, and neither is an ace", (-2, -1)),
    "tens-across": Pattern(
        "a split ten", "two cards on either side of a court card add up to ten, with an ace as one", (-3, -1)
    ),
    "tens-across-no-ace": Pattern(
        "a split ten",
        "two cards on either side of a court card add up to ten, and neither is an ace",
        (-3, -1),
    ),
    "tens-across-any": Pattern(
        "a split ten", "two cards on either side of any card add up to ten, with an ace as one", (-3, -1)
    ),
    "runs": Pattern("a run", "the top four cards go up or down by one, ace high or low", (-4, -3, -2, -1)),
    "runs-of-three": Pattern(
        "a run of three", "the top three cards go up or down by one, ace high or low", (-3, -2, -1)
    ),
    "wrapping-runs": Pattern(
        "a run", "the top four cards go up or down by one, and a two may follow an ace", (-4, -3, -2, -1)
    ),
}

ITALIAN_CARDS = {JACK: "an ace (written J)", QUEEN: "a two (written Q)", KING: "a three (written K)"}

REAL_ITALIAN_CARDS = (
    "In camicia, aces, twos and threes pay, and J, Q and K stand for them. "
    "To type the real cards, use a rule file with demands = {A = 1, 2 = 2, 3 = 3, J = 0, Q = 0, K = 0}"
)


def is_italian(rule_set: RuleSet) -> bool:
    return rule_set.name == "camicia"


def what_to_deal(rule_set: RuleSet) -> str:
    deck = "an Italian deck of 40 cards" if is_italian(rule_set) else _deck(rule_set.deck)
    return (
        f"Two to six people can play. Shuffle {deck}, and deal all of it out. "
        "Each player keeps their cards face down in a stack, which is their hand."
    )


def how_to_play(rule_set: RuleSet) -> Iterator[str]:
    """A short paragraph for each part of the game, from the first card on."""
    choices = rule_set.options
    way = "left (clockwise)" if rule_set.rules.direction == CLOCKWISE else "right (counterclockwise)"
    card = "the top card" if choices.reach == 1 else f"any one of the top {choices.reach} cards"
    yield f"Take turns, passing to the {way}, to lay {card} of your hand face up on one pile."
    yield from _paying(rule_set)
    if choices.patterns:
        yield from _slapping(choices)
    back_in = "may still slap, and so get back in" if choices.back_in else "are out"
    yield (
        "If nobody has a card to follow yours, the pile is yours. If you have no cards when someone else "
        f"takes a pile, you {back_in}. Whoever holds every card wins."
    )


def _paying(rule_set: RuleSet) -> Iterator[str]:
    demands = sorted((demand, card) for card, demand in rule_set.rules.demands.items() if demand)
    if not demands:
        yield "In this game every card is plain: none demands payment."
        return
    name = ITALIAN_CARDS.__getitem__ if is_italian(rule_set) else card_name
    prices = listed([f"{counted(demand, 'card')} for {name(card)}" for demand, card in demands], "or")
    yield (
        f"Some cards are pay cards, and the others are plain. After a pay card the next player must pay, "
        f"by laying {prices}. If a pay card turns up in the payment, it cancels that debt, and the next "
        "player must pay for the new card."
    )
    short = (
        "If the payer runs out of cards, the next player pays the rest."
        if rule_set.rules.debt_passes
        else "The same happens if the payer runs out of cards."
    )
    yield (
        "When a debt is paid, whoever laid the last pay card takes the pile, puts it under their hand and "
        f"starts a new one. That is one trick. {short}"
    )


def _slapping(choices: Choices) -> Iterator[str]:
    patterns = [f"{PATTERN_WORDS[name].name} ({PATTERN_WORDS[name].meaning})" for name in choices.patterns]
    yield (
        f"Anyone may slap the pile when it shows {listed(patterns, 'or')}. "
        "The first to slap takes the pile, whatever is owed."
    )
    penalties = []
    if choices.burn:
        penalties.append(f"burn {counted(choices.burn, 'card')} from the top of your hand, under the pile")
    if choices.forfeit:
        penalties.append(
            "forfeit the pile to whoever stood to take it or, if that was you, to the next player"
        )
    penalty = f"you {', and '.join(penalties)}" if penalties else "you lose nothing"
    yield (
        f"If you slap at any other time, {penalty}. But if you slap falsely with no cards, you are out "
        "for good, unless you stood to take the pile."
    )


def _deck(deck: Cards) -> str:
    counts = Counter(deck)
    extra = counts - Counter(STANDARD_DECK)
    if counts >= Counter(STANDARD_DECK) and len(extra) <= 1:
        return " with ".join(["an ordinary deck of 52 cards", *_kinds(extra)])
    return f"a deck of {len(deck):,} cards ({listed(_kinds(counts))})"


def _kinds(counts: Counter[int]) -> list[str]:
    return [counted(count, rank_name(card)) for card, count in sorted(counts.items())]
