"""Rule S6: the patterns that make a slap good. Each is asked about a pile of at least one laid card."""

from collections.abc import Callable
from itertools import pairwise

from beggar_spec.cards import ACE, JACK, JOKER, KING, QUEEN
from beggar_spec.choices.options import Choices
from beggar_spec.frozen import FrozenDict
from beggar_spec.state import Card, Cards, Rules


def is_double(rules: Rules, pile: Cards) -> bool:
    return bool(pile[1:]) and pile[-1] == pile[-2]


def is_sandwich(rules: Rules, pile: Cards) -> bool:
    return bool(pile[2:]) and pile[-1] == pile[-3]


def is_top_bottom(rules: Rules, pile: Cards) -> bool:
    return bool(pile[1:]) and pile[-1] == pile[0]


def is_pay_card(rules: Rules, pile: Cards) -> bool:
    return rules.demands[pile[-1]] > 0


def is_joker(rules: Rules, pile: Cards) -> bool:
    return pile[-1] == JOKER


def is_marriage(rules: Rules, pile: Cards) -> bool:
    return bool(pile[1:]) and are_king_and_queen(pile[-2], pile[-1])


def is_divorce(rules: Rules, pile: Cards) -> bool:
    return bool(pile[2:]) and are_king_and_queen(pile[-3], pile[-1])


def is_ten(rules: Rules, pile: Cards) -> bool:
    """Court cards and jokers are numbered above ten, so they never count."""
    return bool(pile[1:]) and ace_low(pile[-2]) + ace_low(pile[-1]) == 10


def is_ten_without_ace(rules: Rules, pile: Cards) -> bool:
    return bool(pile[1:]) and pile[-2] + pile[-1] == 10


def is_ten_across_any(rules: Rules, pile: Cards) -> bool:
    return bool(pile[2:]) and is_ten(rules, (pile[-3], pile[-1]))


def is_ten_across(rules: Rules, pile: Cards) -> bool:
    return is_ten_across_any(rules, pile) and JACK <= pile[-2] <= KING


def is_ten_across_without_ace(rules: Rules, pile: Cards) -> bool:
    return is_ten_across(rules, pile) and is_ten_without_ace(rules, (pile[-3], pile[-1]))


def is_run(rules: Rules, pile: Cards) -> bool:
    return bool(pile[3:]) and are_a_run([pile[-4], pile[-3], pile[-2], pile[-1]])


def is_run_of_three(rules: Rules, pile: Cards) -> bool:
    return bool(pile[2:]) and are_a_run([pile[-3], pile[-2], pile[-1]])


def is_wrapping_run(rules: Rules, pile: Cards) -> bool:
    """The thirteen ranks stand in a ring, which is renumbered to put the first of the four in the middle."""
    if not pile[3:]:
        return False
    top = [pile[-4], pile[-3], pile[-2], pile[-1]]
    return JOKER not in top and in_sequence([(card - top[0] + 6) % 13 for card in top])


def are_king_and_queen(first: Card, second: Card) -> bool:
    return (first, second) in ((KING, QUEEN), (QUEEN, KING))


def are_a_run(cards: list[Card]) -> bool:
    return JOKER not in cards and (in_sequence(cards) or in_sequence([ace_low(card) for card in cards]))


def in_sequence(numbers: list[int]) -> bool:
    steps = [second - first for first, second in pairwise(numbers)]
    return steps[0] in (1, -1) and all(step == steps[0] for step in steps)


def ace_low(card: Card) -> int:
    return 1 if card == ACE else card


PATTERNS: FrozenDict[str, Callable[[Rules, Cards], bool]] = FrozenDict(
    {
        "doubles": is_double,
        "sandwiches": is_sandwich,
        "top-bottom": is_top_bottom,
        "pay-cards": is_pay_card,
        "jokers": is_joker,
        "marriages": is_marriage,
        "divorces": is_divorce,
        "tens": is_ten,
        "tens-no-ace": is_ten_without_ace,
        "tens-across": is_ten_across,
        "tens-across-no-ace": is_ten_across_without_ace,
        "tens-across-any": is_ten_across_any,
        "runs": is_run,
        "runs-of-three": is_run_of_three,
        "wrapping-runs": is_wrapping_run,
    }
)


def pattern_shown(rules: Rules, choices: Choices, pile: Cards) -> str | None:
    """The first of this game's patterns that the laid cards show."""
    for name in choices.patterns:
        if PATTERNS[name](rules, pile):
            return name
    return None
