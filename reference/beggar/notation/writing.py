"""Writing a deal in any notation."""

import json
from collections import Counter, defaultdict
from itertools import chain, cycle

from beggar.errors import InputError
from beggar.notation import uva
from beggar.notation.alphabets import PLAIN_MARKS, symbols_of
from beggar.position import Position
from beggar_spec.cards import JOKER, PLAIN, STANDARD_DECK, SYMBOLS
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import Cards, Hands

Suits = tuple[tuple[str | None, ...], ...]
"""For each card of each hand, one of C, D, H and S, or None."""

WRITERS = ("dashes", "letters", "zeros", "demands", "ranks", "suits", "labels", "deck", "exercism", "uva")
"""The notations that can be written."""


def write_deal(hands: Hands, rule_set: RuleSet = CLASSIC, notation: str = "dashes", suits: Suits = ()) -> str:
    """A notation that needs suits makes them up, unless `suits` are given."""
    if (written := write_hands(hands, rule_set, notation, suits)) is not None:
        return {"demands": "-", "ranks": " / ", "suits": " / "}.get(notation, "/").join(written)
    if notation == "labels":
        return " ".join(f"{player}: {write_cards(hand, rule_set)}" for player, hand in enumerate(hands, 1))
    if notation == "deck":
        if len(hands) != 2 or len(hands[0]) != len(hands[1]):
            raise InputError("only two hands of equal size can be written as one deck")
        return write_cards(hands[0] + hands[1], rule_set)
    if notation == "exercism":
        named = zip("ABCDEF", _ranked(hands, rule_set), strict=False)
        return json.dumps({f"player{letter}": hand for letter, hand in named}).replace("T", "10")
    if notation == "uva":
        return uva.write_deck(_suited(hands, rule_set, suits))
    raise InputError(f"no notation is named {notation!r}; choose from {', '.join(WRITERS)}")


def write_hands(
    hands: Hands, rule_set: RuleSet = CLASSIC, notation: str = "dashes", suits: Suits = ()
) -> list[str] | None:
    """Each hand as `write_deal` writes it. None for a notation that does not set hands side by side."""
    if notation in PLAIN_MARKS:
        return [write_cards(hand, rule_set).replace("-", PLAIN_MARKS[notation]) for hand in hands]
    if notation == "demands":
        demands = rule_set.rules.demands
        if any(demands[card] > 9 for card in chain(*hands)):
            raise InputError("a demand above 9 cannot be written as a digit")
        return ["".join([str(demands[card]) for card in hand]) for hand in hands]
    if notation in ("ranks", "suits"):
        cards = _ranked(hands, rule_set) if notation == "ranks" else _suited(hands, rule_set, suits)
        return [" ".join(hand).replace("T", "10") for hand in cards]
    return None


def write_position(position: Position, rule_set: RuleSet = CLASSIC, *, ranks: bool = False) -> str:
    """One word. Unless the position is a deal, it ends in @ and the leader's number.

    With `ranks`, plain cards keep their ranks, if they all have one.
    """
    word = "/".join([write_cards(hand, rule_set) for hand in position.hands])
    needs_leader = not position.is_deal
    if ranks and not rule_set.needs_ranks and PLAIN not in chain(*position.hands):
        word = "/".join(map(symbols_of, position.hands))
        # Digits alone could be demands, but before an @ they are ranks.
        needs_leader |= word.replace("/", "").isdigit()
    return f"{word}@{position.leader + 1}" if needs_leader else word


def write_cards(cards: Cards, rule_set: RuleSet = CLASSIC) -> str:
    """In dashes, or as ranks run together in a game where ranks matter."""
    if rule_set.needs_ranks:
        return symbols_of(cards)
    demands = rule_set.rules.demands
    return "".join([SYMBOLS[card] if demands[card] else "-" for card in cards])


def with_ranks(hands: Hands, rule_set: RuleSet) -> Hands:
    """Plain cards of no rank get the ranks that a standard deck has left over."""
    plain = [card for card in reversed(STANDARD_DECK) if rule_set.rules.demands.get(card) == 0]
    left_over = Counter(plain)
    left_over.subtract(chain(*hands))
    spare = chain(
        (card for lap in range(4) for card, count in left_over.items() if count > lap), cycle(plain)
    )
    if not plain and PLAIN in chain(*hands):
        raise InputError(f"{rule_set.name} has no plain rank to write for -")
    return tuple(tuple(next(spare) if card == PLAIN else card for card in hand) for hand in hands)


def _ranked(hands: Hands, rule_set: RuleSet) -> list[list[str]]:
    return [list(symbols_of(hand)) for hand in with_ranks(hands, rule_set)]


def _suited(hands: Hands, rule_set: RuleSet, suits: Suits) -> list[list[str]]:
    """Each rank takes the suits in turn, so that a whole deck comes out as 52 different cards."""
    given, spare = chain(*suits), defaultdict(lambda: cycle("SHDC"), {SYMBOLS[JOKER]: cycle([""])})
    return [
        [rank + (next(given, None) or next(spare[rank])) for rank in hand]
        for hand in _ranked(hands, rule_set)
    ]
