"""What the keys of a mapping, or the headings of a table, say about a deal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Number
from typing import Any

from beggar.errors import InputError
from beggar.notation.marks import LONG_DASHES, PLAYER_NAME, capitals, in_seat_order, player_named
from beggar.records import find_record
from beggar_spec.game import PLAYERS
from beggar_spec.state import Seat

DEAL_KEYS = ("deal", "deals", "position", "input", "hands", "deck")
"""These name a whole deal. An earlier one is preferred."""

SETTINGS = ("leader", "rules", "notation")

CARD = re.compile(rf"(?:10|[2-9TJQKA])[CDHS♠-♧❤]|10|[-{LONG_DASHES}\N{{MINUS SIGN}}/|*0-9TJQKACXO]")
DATE = re.compile(r"((19|20)\d\d[-/][01]\d[-/][0-3]\d|\d\d?([-/])\d\d?\3\d\d(\d\d)?)(T.*)?")
NOT_CARDS = re.compile(
    rf"""{DATE.pattern}
    | \d\d?([-/]\d\d?|:\d\d.*)                           # a score or a time
    | [-+\#]?([1-9]\d{{0,3}}|\d+[.,]\d+|\d*[5-9]\d*)%?   # a number that is unlike demands
    | N/A | \+/- | [-{LONG_DASHES}]{{1,3}}               # a mark for nothing
    | (?![JQKAC]{{5}})[^\W\d]+ | \w\w | .                # an ordinary word, or a very short one
    """,
    re.VERBOSE,
)


def looks_like_cards(value: object) -> bool:
    """Whether this is meant as a hand or a deal, even if mistyped. No card is ever read by this."""
    if not isinstance(value, str):
        return not isinstance(value, Number | None)
    words = re.findall(r"[^\s\"'`()[\],;]+", capitals(value[:1000]))
    if any(3 * len(CARD.sub("", word)) <= len(word) and not NOT_CARDS.fullmatch(word) for word in words):
        return True
    single_cards = sum(bool(CARD.fullmatch(word)) for word in words)
    return 3 * single_cards > 2 * max(3, len(words)) or bool(find_record(value[:1000]))


def key_name(key: object) -> str:
    return str(key).strip().lower()


@lru_cache(typed=True)
def player_of(key: object) -> int | None:
    """Whose hand a key such as `playerA` or `Hand 2` names."""
    match = re.fullmatch(PLAYER_NAME + r"(?:'S)?(?:[\s_]?(?:HAND|CARDS|DECK))?:?", key_name(key).upper())
    return player_named(match[1]) if match else None


def settings_in(fields: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """The values that change the game, or how its deal is read. A blank counts as none."""
    found = [(name, value) for key, value in fields if (name := key_name(key)) in SETTINGS]
    if len(dict(found)) < len(found):
        raise InputError("the leader, the rules or the notation is given twice")
    return {name: value for name, value in found if value is not None and str(value).strip()}


def places_of_cards(keys: Sequence[Any], values: Sequence[Any]) -> list[int]:
    """Which key has the whole deal, or which have the hands, in seat order. There may be none.

    `Deal` may only number the deals, and `Hand 1` only count the cards, so the values settle any doubt.
    """
    names = list(map(key_name, keys))
    deals = [at for key in DEAL_KEYS for at, name in enumerate(names) if name == key]
    players = [(player, at) for at, name in enumerate(names) if (player := player_of(name)) is not None]
    sure = [at for at in deals if looks_like_cards(values[at])]
    # Keys in different styles, such as `Player 1` and `Hand 1`, do not all name hands.
    if styles := {len(names[at]) for _, at in players if looks_like_cards(values[at])}:
        players = [(player, at) for player, at in players if len(names[at]) in styles]
    if len(players) > 1 and (not sure or (styles and names[sure[0]] == "deck")):
        return in_seat_order(players)
    if sure and [names[at] for at in sure].count(names[sure[0]]) > 1:
        raise InputError(f"{names[sure[0]]!r} is given twice")
    return (sure or deals)[:1]


def keys_of_cards(fields: Mapping[Any, Any]) -> list[Any]:
    keys = list(fields)
    if not (keys := [keys[at] for at in places_of_cards(keys, list(fields.values()))]):
        raise InputError('no deal here: expected the key "deal", or "playerA" and "playerB"')
    if isinstance(fields[keys[0]], Mapping) and "0" in map(str, fields[keys[0]]):
        raise InputError('this may be a table by columns; from pandas, write it with orient="records"')
    return keys


def without_last_blanks(hands: list[Any]) -> list[Any]:
    """The rows of a table may differ in their number of players."""
    while len(hands) > 2 and isinstance(hands[-1], str | None) and not hands[-1]:
        hands = hands[:-1]
    return hands


def seat_named(leader: object, keys: Sequence[Any]) -> Seat:
    """The seat of a leader given as `2`, `"B"` or `"Player 2"`, where the cards are under these keys."""
    name, names = key_name(leader).removesuffix(".0"), list(map(key_name, keys))
    if len(keys) > 1 and name in names:
        return names.index(name)
    players = list(map(player_of, keys))
    if len(keys) == 1 or None in players:
        players = list(range(1, PLAYERS[-1] + 1))
    if (player := player_of(name)) and 0 in players and name[-1].isalpha():
        player -= 1
    if player is None or player not in players:
        raise InputError(
            f"the leader is a player such as 2 or B, counted as the hands are, not {leader!r:.40}"
        )
    return players.index(player)
