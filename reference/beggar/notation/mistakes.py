"""Why some text is no deal, and how to spell it so that it is one."""

import re
import unicodedata

from beggar.errors import InputError
from beggar.notation.alphabets import CARDS, SUITS, Alphabet, cards_of
from beggar.notation.decks import deck_difference
from beggar.notation.marks import LONG_DASHES, words_of
from beggar.notation.writing import write_deal
from beggar.rule_sets.explaining import REAL_ITALIAN_CARDS, is_italian
from beggar.wording import counted
from beggar_spec.rule_sets import RuleSet


def refusal(written: list[str], alphabets: list[Alphabet], rule_set: RuleSet) -> InputError:
    """What is wrong with the hands in the notation that spells most of them."""
    text = " ".join(written)
    alphabet = max(alphabets, key=lambda each: len("".join(each.cards.findall(text)).replace(" ", "")))
    is_split_by_dash = alphabet.name == "demands" and len(written) == 1
    hands = list(map(words_of, text.split("-") if is_split_by_dash else written))
    for seat, words in enumerate(hands, 1):
        hand = " ".join(words)
        if (stop := len(alphabet.cards.findall(hand)[0])) < len(hand):
            word = words[hand.count(" ", 0, stop)]
            position = len(alphabet.symbols(hand[:stop]).replace(" ", "")) + 1
            where = f"at position {position}" + f" of hand {seat}" * (len(hands) > 1)
            if word.endswith((":", "=")):
                return InputError(f"{_quoted(word)} is no card; label two hands or more, as in 1: J56 2: 7J8")
            where += f", in {_quoted(word)}," * (len(word) > 1)
            return InputError(_misspelling(hand[stop:], where, alphabet, rule_set).replace(",;", ";"))
    return InputError(_misspacing(hands, alphabet, rule_set))


def _misspelling(rest: str, where: str, alphabet: Alphabet, rule_set: RuleSet) -> str:
    character, advice = rest[0], f"write a deal as in {_examples(rule_set)}"
    is_in_game = CARDS.get(character) in rule_set.rules.demands
    if character in LONG_DASHES:
        return f"the long dash {character!r} {where} may stand for one, two or three cards; retype it with -"
    if character not in {*CARDS, *SUITS, *"01X"}:
        name = "" if character.isascii() else f" ({unicodedata.name(character, 'unnamed').lower()})"
        return f"unknown card {character!r}{name} {where}; {advice}"
    if rule_set.needs_ranks and character in "-C0X":
        return f"{character!r} {where} has no rank, and {rule_set.name} needs real ranks, such as 7 or K"
    if character in CARDS and not is_in_game:
        other = REAL_ITALIAN_CARDS if is_italian(rule_set) else "`rules=` picks another game"
        return f"{character!r} {where} is not a card of {rule_set.name}. {other}"
    if alphabet.name == "suits" and character != "-" and (is_in_game or rest.startswith("10")):
        return f"the card {where} needs a suit, one of C, D, H and S"
    return (
        f"{character!r} {where} is not a card in {alphabet.name}, and a deal keeps to one notation; {advice}"
    )


def _misspacing(hands: list[list[str]], alphabet: Alphabet, rule_set: RuleSet) -> str:
    """Every word is cards, but some may not be meant as that."""
    advice = f"split the hands with /, and write each hand or each card as one word: {_examples(rule_set)}"
    loose = [word for words in hands if len(words) > 1 for word in words]
    sizes = [len(alphabet.symbols(word)) for word in loose]
    if set(sizes) <= {1} or (len(hands) == 1 and min(sizes) > 1):
        return f"the gaps do not show where the hands end; {advice}, with one kind of gap"
    if len(hands) > 2 and len(loose) == 2 == len(hands[len(hands) // 2]):
        return f"there may be two deals here, the second starting at {_quoted(loose[1])}; give one at a time"
    is_card_by_card = sizes.count(1) > max(2, len(sizes) // 2)
    stray = loose[sizes.index(max(sizes) if is_card_by_card else min(sizes))]
    return f"{_quoted(stray)} may be cards, or a bullet, a number or a note; remove it, or {advice}"


def one_hand(symbols: str, rule_set: RuleSet) -> InputError:
    if not symbols:
        return InputError(f"the deal is empty; write two to six hands, as in {_examples(rule_set)}")
    difference = deck_difference((cards_of(symbols),), rule_set)
    is_nearly_whole = 4 * len(symbols) > 3 * len(rule_set.deck)
    return InputError(
        f"the deal has only one hand, of {counted(len(symbols), 'card')}; put a / between the hands, as in "
        f"{_examples(rule_set)}, or use `halve=True` or `deal_out=True`" + f". {difference}" * is_nearly_whole
    )


def require_one_reading(readings: dict[str, list[str]], rule_set: RuleSet) -> None:
    """`readings` has the hands that each notation gives."""
    names = {write_deal(tuple(map(cards_of, hands)), rule_set): name for name, hands in readings.items()}
    if len(names) > 1:
        shown = " or ".join(f"{name} ({_shortened(deal)})" for deal, name in names.items())
        raise InputError(f"the deal has two readings, {shown}; say which with `notation=`")


def _examples(rule_set: RuleSet) -> str:
    return f"{'J56/7J8' if rule_set.needs_ranks else 'J--/-J-'} or J 5 6 / 7 J 8"


def _shortened(text: str) -> str:
    return re.sub("(.{27}).{3,}", r"\1...", text)


def _quoted(word: str) -> str:
    return repr(_shortened(word))
