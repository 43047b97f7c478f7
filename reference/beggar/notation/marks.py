"""What stands round and between the cards of a written deal."""

import re
from typing import TypeVar

from beggar.errors import InputError
from beggar.limits import MAX_DEAL_SIZE
from beggar_spec.game import PLAYERS

MAX_DEAL_TEXT = 20 * MAX_DEAL_SIZE
TOO_LARGE = f"the deal is too large: the limit is {MAX_DEAL_SIZE:,} cards"

NEXT_ARGUMENT = "\x1f"
"""Stands between the arguments of a command. Python counts it as white space."""

SPACING = f" \t\n,;{NEXT_ARGUMENT}"
LONG_DASHES = "\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{HORIZONTAL BAR}"
GAP = re.compile(f"[{SPACING}]+")
PLAYER_NAME = r"(?:(?:PLAYER|HAND|P)[\s_]?)?([0-9A-F])"
LABEL = re.compile(PLAYER_NAME + r"\s?[:=]")
SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|NUM!|N/A|DIV/0!)")

Hand = TypeVar("Hand")

_NOT_ASCII = str.maketrans(
    {letter: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"}
    | dict.fromkeys("\N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}", " ")
    | dict.fromkeys("\N{BYTE ORDER MARK}\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}", "")
)


def capitals(text: str) -> str:
    # `upper` would also turn some foreign letters into cards and suits.
    return text.upper() if text.isascii() else text.translate(_NOT_ASCII)


def tidy(text: str) -> str:
    """In capitals, with ordinary spaces and line breaks, and without comments or enclosing quotes."""
    if len(text) > MAX_DEAL_TEXT:
        raise InputError(TOO_LARGE)
    if error := SPREADSHEET_ERROR.match(text):
        raise InputError(f"a spreadsheet has put {error[0]} in place of cards; format them as text")
    text = capitals(text).replace("\r", "\n")
    return (re.sub("#.*", "", text) if "#" in text else text).strip(SPACING + "\"'`")


def words_of(hand: str) -> list[str]:
    return hand.replace(",", " ").replace(";", " ").split()


def player_named(name: str) -> int:
    """The number of player `2` or `B`."""
    return int(name) if name.isdigit() else ord(name) - ord("A") + 1


def in_seat_order(hands: list[tuple[int, Hand]]) -> list[Hand]:
    """Each hand comes after its player's number. Programmers count those from 0."""
    players = [player for player, _ in hands]
    first = 0 if 0 in players else 1
    if sorted(players) != list(range(first, first + len(players))):
        named = ", ".join(map(str, players[:9]))
        raise InputError(f"the hands are labelled for player {named}; label one for each, from 1 or A")
    return [hand for _, hand in sorted(hands)]


def marked_hands(text: str, *, by_arguments: bool) -> list[str]:
    """The hands that labels, slashes, bars or arguments mark off. Text with none of those is one run."""
    pieces = LABEL.split(text) if ":" in text or "=" in text else [text]
    if len(pieces) > 3 and not pieces[0]:
        hands = (hand.strip(SPACING + "/|") for hand in pieces[2::2])
        return in_seat_order(list(zip(map(player_named, pieces[1::2]), hands, strict=True)))
    if "/" in text or "|" in text:
        return text.split("/" if "/" in text else "|")
    return text.split(NEXT_ARGUMENT) if by_arguments and text.count(NEXT_ARGUMENT) < PLAYERS[-1] else [text]
