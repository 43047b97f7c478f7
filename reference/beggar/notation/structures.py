"""Deals that come already split: Python's sequences, and text that spells a Python or JSON value."""

import ast
import re
import warnings
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from numbers import Integral, Number
from typing import Any

from beggar.errors import InputError
from beggar.json_values import decode
from beggar.limits import MAX_DEAL_SIZE
from beggar.notation.marks import TOO_LARGE, tidy, words_of
from beggar_spec.cards import JACK
from beggar_spec.game import PLAYERS

OPENING_BRACKETS = ("[", "{", "(")


def read_literal(text: str) -> Any:
    """A value as JSON or Python writes it. A line that was copied from a list may end in a comma."""
    text = text.strip().removesuffix(",")
    try:
        return decode(text)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        problem = InputError(f"not valid JSON or Python: {getattr(error, 'msg', 'a value is too large')}")
    # Python would join two strings that have no comma between them, which is how NumPy prints them.
    if re.search(r"""'\s+'|"\s+\"""", text):
        raise problem
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
        repr(value)  # A number in hexadecimal may be too long for Python to write.
        return value
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise problem from None


def items_of(value: Any, whole: str, parts: str) -> list[Any]:
    unordered = isinstance(value, bytes | bytearray | Mapping | set | frozenset)
    if unordered or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise InputError(f"{whole} is text or a list of {parts}, not {type(value).__name__}")
    if len(items := list(islice(value, MAX_DEAL_SIZE + 1))) > MAX_DEAL_SIZE:
        raise InputError(TOO_LARGE)
    return items


def parsed(hand: object) -> object:
    """A cell may hold a list, as in `['J', '2']`."""
    is_literal = isinstance(hand, str) and hand.lstrip().startswith(OPENING_BRACKETS)
    return read_literal(str(hand)) if is_literal else hand


def written_hand(hand: object, name: str) -> str:
    """Tidy text. Cards that come as a list have a word each."""
    if isinstance(hand, str):
        return tidy(hand)
    cards = [card if isinstance(card, str) else _number(card) for card in items_of(hand, name, "cards")]
    text = tidy(" ".join(cards))
    if not all(cards) or len(words_of(text)) != len(cards):
        raise InputError(f'each item of {name} must be one card, such as "J" or "10"')
    return text


def _number(card: object) -> str:
    is_small = isinstance(card, Integral) and not isinstance(card, bool) and 0 <= int(card) < 100
    return str(card) if is_small else ""


def is_named_cards(hand: object) -> bool:
    """Whether a hand is like `["2", "J"]`, which is how Exercism gives ranks."""
    return isinstance(hand, list | tuple) and any(isinstance(card, str) for card in hand[:1])


def are_cards(items: list[object]) -> bool:
    """Whether these are one run of cards: numbers, or more short words than there can be hands."""
    are_short = all(isinstance(item, str) and len(item) <= 3 for item in items)
    return (are_short and len(items) > PLAYERS[-1]) or all(isinstance(item, Number) for item in items)


def are_hands_as_read(items: list[Any]) -> bool:
    """Whether these are what `read_deal` returns: tuples of numbers, some too high for demands or ranks."""
    are_numbers = all(type(hand) is tuple and set(map(type, hand)) <= {int} for hand in items)
    return are_numbers and max(chain(*items), default=0) >= JACK
