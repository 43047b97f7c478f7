"""Reading what a program says about one case."""

import json
import re
from collections.abc import Sequence
from dataclasses import fields as dataclass_fields
from difflib import get_close_matches
from functools import lru_cache
from types import NoneType

from beggar.conformance.results import Answer, Fields
from beggar.errors import InputError
from beggar_spec.outcome import Loop

LOOP_FIELDS = tuple(field.name for field in dataclass_fields(Loop))
TYPES: dict[str, tuple[type, ...]] = {
    "deal": (str,),
    "status": (str,),
    "winner": (int, str, NoneType),
    "loop": (dict, NoneType),
    "after_tricks": (list,),
} | dict.fromkeys(("cards", "tricks", "illegal", *LOOP_FIELDS), (int, NoneType))
TYPE_NAMES = {str: "text", dict: "an object", list: "a list", int: "a whole number"}

STATUSES = ("finished", "loop", "unfinished")
GROUPS = ("status", "cards", "tricks", "winner", "illegal", *LOOP_FIELDS, *STATUSES)

NAME_THE_PLAYERS = "--winners says what the program calls its players"

OTHER_WORDS = {
    "cards": "cards card turns turn steps step rounds round moves move plays flips",
    "tricks": "tricks trick hands battles battle piles collections captures pickups",
    "winner": "winner winners winning victor wins",
    "status": "status state result outcome",
}
MEANINGS = {word: field for field, words in OTHER_WORDS.items() for word in words.split()}
PADDING = {"n", "no", "nb", "num", "number", "of", "total", "count", "counter", "game", "id", "player"}
PADDING |= {"played", "laid", "won", "taken", "collected"}


class MalformedError(Exception):
    """The reply cannot be read."""


class ReplyReader:
    """Reads replies: as JSON, or else by the named groups of patterns."""

    def __init__(self, compared: Sequence[str], patterns: Sequence[str] = (), winners: Sequence[str] = ()):
        self.compared, self.winners = compared, winners
        self.patterns = list(map(_compile, patterns))

    def read(self, reply: str | Fields) -> Answer:
        try:
            if isinstance(reply, str):
                return Answer(self._checked(self._matched(reply) if self.patterns else _parsed(reply)))
            return Answer(self._checked(reply))
        except MalformedError as error:
            return Answer({}, "malformed", f"{error}: {excerpt(reply)}")

    def _matched(self, reply: str) -> Fields:
        fields: Fields = {}
        reply = reply.replace("\r\n", "\n")  # so that `$` matches
        for match in filter(None, (pattern.search(reply) for pattern in self.patterns)):
            for name, text in match.groupdict().items():
                if text is not None and name in STATUSES:
                    fields.setdefault("status", name)
                elif text is not None:
                    place = fields.setdefault("loop", {}) if name in LOOP_FIELDS else fields
                    place.setdefault(name, _value(text))
        if not fields:
            raise MalformedError("no pattern matches the output")
        return fields

    def _checked(self, reply: Fields) -> Fields:
        _refuse_misnamed_keys(reply)
        fields = {name: reply[name] for name in ("deal", *self.compared) if name in reply}
        if self.winners and "winner" in fields:
            label = str(fields["winner"])
            fields["winner"] = self.winners.index(label) + 1 if label in self.winners else None
        _require_types(fields)
        if fields.get("loop") is not None:
            fields["loop"] = {name: fields["loop"][name] for name in LOOP_FIELDS if name in fields["loop"]}
            _require_types(fields["loop"])
        if all(name == "deal" or value == {} for name, value in fields.items()):
            raise MalformedError(f"the reply has none of the fields {', '.join(self.compared)}")
        return fields


def excerpt(reply: str | Fields, most: int = 200) -> str:
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return repr(text.strip()[:most]) + ("..." if len(text) > most else "")


def _parsed(reply: str) -> Fields:
    try:
        fields = json.loads(reply)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise MalformedError("the reply is not a JSON object")
    return fields


def _value(text: str) -> int | str:
    return int(text.replace(",", "")) if re.fullmatch(r"\s*[0-9][0-9,]{0,30}\s*", text) else text


def _refuse_misnamed_keys(reply: Fields) -> None:
    """An unknown key is ignored, unless it stands in for a field that is missing."""
    misnamed = [
        f'the key "{key}" should be "{meant}"'
        for key, value in reply.items()
        if key not in TYPES and (meant := _meaning(key)) and meant not in reply and _could_be(meant, value)
    ]
    if misnamed:
        raise MalformedError(", and ".join(misnamed))


@lru_cache
def _meaning(key: str) -> str | None:
    """The field that a key such as `numTurns` or `trikcs` stands for."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key)]
    if words == ["count"]:
        return "cards"
    if len(words := [word for word in words if word not in PADDING]) != 1:
        return None
    unpadded = re.sub(f"^({'|'.join(PADDING - {'n'})})+|({'|'.join(PADDING - {'n'})})+$", "", words[0])
    misspelt = get_close_matches(words[0], OTHER_WORDS, 1, 0.8)
    return MEANINGS.get(words[0]) or MEANINGS.get(unpadded) or next(iter(misspelt), None)


def _could_be(field: str, value: object) -> bool:
    if field == "status":
        return isinstance(value, str) and value.lower() in STATUSES
    if isinstance(value, str):
        return field == "winner" or value.isdigit()
    return isinstance(value, int | float) and not isinstance(value, bool)


def _require_types(fields: Fields) -> None:
    for name, value in fields.items():
        if name in TYPES and type(value) not in TYPES[name]:
            hint = f" ({NAME_THE_PLAYERS})" if name == "winner" else ""
            raise MalformedError(f"{name} is not {TYPE_NAMES[TYPES[name][0]]}{hint}")


def _compile(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text, re.MULTILINE)
    except re.error as error:
        raise InputError(f"the pattern {text!r} is not a regular expression: {error}") from error
    if not pattern.groupindex or not pattern.groupindex.keys() <= set(GROUPS):
        raise InputError(
            f"a pattern needs groups such as (?P<cards>\\d+), named only from {', '.join(GROUPS)}"
        )
    return pattern
