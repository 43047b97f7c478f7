"""JSON values from text: one, or any number of them as the text arrives."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf, isfinite
from typing import Any

from beggar.errors import InputError

SHORT = 2000
"""A value that is still incomplete at this length is tried again only when its text has doubled."""

NOT_SPACE = re.compile(r"\S")


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(members)) < len(members):
        ((key, _),) = Counter(key for key, _ in members).most_common(1)
        raise InputError(f"the key {key!r:.40} is given twice")
    return fields


def _number(text: str) -> float | str:
    """One that is too large for a float stays text, so that it can be written as JSON again."""
    return float(text) if isfinite(float(text)) else text


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)


def decode(text: str) -> Any:
    """As `json.loads` on stripped text, but a repeated key is refused, where that would keep the last."""
    value, end = _DECODER.raw_decode(text)
    if end < len(text):
        raise json.JSONDecodeError("Extra data", text, end)
    return value


def json_values(
    lines: Iterable[str], *, in_list: bool = False, first_line: int = 1, longest: float = inf
) -> Iterator[tuple[int, Any]]:
    """Each value, after the number of the line on which it ends. A long line may come in pieces.

    With `in_list` the text is a list, and the values are its items.
    """
    text = _Text(lines, first_line, longest)
    if in_list:
        text.expect("[")
        while text.peek() != "]":
            yield text.value()
            if text.peek() != "]":
                text.expect(",")
        text.expect("]")
        text.expect("")
    while text.peek():
        yield text.value()


class _Text:
    """What has arrived and is not yet read."""

    def __init__(self, pieces: Iterable[str], line: int, longest: float) -> None:
        self._pieces, self._line, self._longest = filter(None, pieces), line, longest
        self._text, self._at = "", 0

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while not (found := NOT_SPACE.search(self._text, self._at)):
            if not self._read_more():
                return ""
        self._move_to(found.start())
        return found[0]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise InputError(f"line {self._line}: not valid JSON: expected {mark or 'the end'}")
        self._at += len(mark)

    def value(self) -> tuple[int, Any]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # No token spans two lines, so only a fault in the last may be cured by more text.
                line = self._line + self._text.count("\n", self._at, error.pos)
                if "\n" in self._text[error.pos :] or not self._read_more():
                    raise InputError(f"line {line}: not valid JSON: {error.msg}") from None
            except (ValueError, RecursionError) as error:
                raise InputError(
                    f"line {self._line}: not valid JSON: {str(error).partition(';')[0]}"
                ) from None
            else:
                self._move_to(end)
                return self._line, value

    def _move_to(self, place: int) -> None:
        self._line, self._at = self._line + self._text.count("\n", self._at, place), place

    def _read_more(self) -> bool:
        text, self._at = self._text[self._at :], 0
        if (unread := len(text)) > self._longest:
            raise InputError(f"line {self._line}: the JSON value is over {self._longest:,} characters long")
        for piece in self._pieces:
            text += piece
            if len(text) > 2 * unread or (unread < SHORT and re.search("[]}]", piece)):
                break
        self._text = text
        return len(text) > unread
