"""Two-player positions between tricks, up to swapping seats."""

from collections.abc import Iterator

from beggar.errors import InputError
from beggar_spec.cards import PLAIN
from beggar_spec.game import moments, opening, position
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Cards, Hands, Rules

Lead = tuple[Cards, Cards]
"""The leader's hand and the other. Neither is empty, and each card is its demand."""

MOST_CARDS = 120


def positions(rules: Rules, hands: Hands) -> Iterator[Lead]:
    """The deal, and the position after each trick, as the specification plays it."""
    for state, _, _ in moments(rules, opening(hands)):
        if not state.pile:
            demands, leader = position(rules, state)
            yield demands[leader], demands[1 - leader]


def hands_of(demands: Hands, rule_set: RuleSet) -> Hands:
    """A deal that opens in this position."""
    cards = {demand: card for card, demand in rule_set.rules.demands.items()} | {0: PLAIN}
    return tuple(tuple([cards[demand] for demand in hand]) for hand in demands)


def is_even(hands: Lead) -> bool:
    """Whether dealing one card at a time gives hands of these sizes. An odd card goes to the leader."""
    return len(hands[0]) - len(hands[1]) in (0, 1)


def check_size(command: str, cards: int) -> None:
    if cards > MOST_CARDS:
        raise InputError(f"{command} takes at most {MOST_CARDS} cards, not {cards:,}")
