"""How a deal's cards compare with the rule set's whole deck."""

from collections import Counter

from beggar.notation.alphabets import CARDS, symbols_of
from beggar.wording import counted, rank_name
from beggar_spec.cards import PLAIN
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands


class Deck:
    """A rule set's deck, in the kinds of card that its game tells apart."""

    def __init__(self, rule_set: RuleSet) -> None:
        demands = rule_set.rules.demands
        by_demand = {demand: card for card, demand in demands.items()} | {0: PLAIN}
        kinds = tuple(card if rule_set.needs_ranks else by_demand[demands[card]] for card in demands)
        self._to_kinds = str.maketrans(symbols_of(tuple(demands)), symbols_of(kinds))
        self.kinds = self.kinds_of(symbols_of(rule_set.deck))

    def kinds_of(self, symbols: str) -> list[str]:
        return sorted(symbols.translate(self._to_kinds))

    def is_whole(self, symbols: str) -> bool:
        return len(symbols) == len(self.kinds) and self.kinds_of(symbols) == self.kinds


def deck_difference(hands: Hands, rule_set: RuleSet) -> str | None:
    """A sentence on how these cards differ from the whole deck, or None if they do not."""
    whole = Deck(rule_set)
    dealt, deck = Counter(whole.kinds_of("".join(map(symbols_of, hands)))), Counter(whole.kinds)
    if dealt == deck:
        return None
    differences = [
        f"{verb} {_listed(cards)}"
        for verb, cards in (("lacks", deck - dealt), ("adds", dealt - deck))
        if cards
    ]
    return (
        f"This is not the whole {rule_set.name} deck of {deck.total()} cards: it {' and '.join(differences)}."
    )


def _listed(cards: Counter[str]) -> str:
    return ", ".join(counted(cards[kind], rank_name(CARDS[kind])) for kind in CARDS if kind in cards)
