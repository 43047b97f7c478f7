"""The deals in JSON, JSON lines and Python values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from beggar.batch.entries import Columns, Entry, chosen_places, entry_of, reader_of_file
from beggar.batch.layouts import COMMENT
from beggar.batch.source import MAX_LINE
from beggar.errors import InputError, naming
from beggar.json_values import json_values
from beggar.limits import MAX_DEAL_SIZE
from beggar.notation import Reader
from beggar.notation.fields import keys_of_cards, settings_in
from beggar.notation.structures import OPENING_BRACKETS, read_literal

MAX_VALUE = 100_000_000

LISTS = ("cases", "deals", "longest")
"""Where Exercism's test data and our own commands keep a list of deals."""


class Values:
    """Finds the deals in values. `chosen` are the keys that the user names, if any."""

    def __init__(self, chosen: Sequence[str]) -> None:
        self._chosen = chosen
        self._columns: dict[tuple[Any, ...], Columns] = {}

    def entries(self, lines: Iterator[str], reader: Reader) -> Iterator[Entry]:
        for line, text in enumerate(lines, 1):
            if COMMENT.match(text):
                continue
            try:
                value = read_literal(text if len(text) <= MAX_LINE else "")
            except InputError:
                yield from self._in_document(line, text, lines, reader)
                return
            yield from self._in_value(line, value, reader)

    def _in_document(self, line: int, start: str, rest: Iterator[str], reader: Reader) -> Iterable[Entry]:
        """Values that do not keep to a line each. Python's parser takes only the whole text."""
        start += next(rest, "") if start.strip() in OPENING_BRACKETS else ""
        if re.match(r"[^\"]*['(]", start):
            with naming(f"line {line}"):
                value = read_literal(start + "".join(islice(chain.from_iterable(rest), MAX_LINE)))
                if any(map(str.strip, rest)):
                    raise InputError(f"a Python value may have {MAX_LINE:,} characters; use JSON")
            return self._in_value(line, value, reader)
        is_list = start.lstrip().startswith("[")
        values = json_values(chain([start], rest), in_list=is_list, first_line=line, longest=MAX_VALUE)
        if is_list:
            return self._in_list(values, reader)
        return chain.from_iterable(self._in_value(line, value, reader) for line, value in values)

    def _in_value(self, line: int, value: Any, reader: Reader) -> Iterable[Entry]:
        if isinstance(value, list):
            return self._in_list(((line, item) for item in value), reader)
        for key in LISTS if isinstance(value, dict) else ():
            if type(value.get(key)) is list:
                return self._in_value(line, value[key], reader_of_file(reader, settings_in(value.items())))
        return [self._entry(line, value, reader)]

    def _in_list(self, items: Iterator[tuple[int, Any]], reader: Reader) -> Iterator[Entry]:
        """A list is one deal, or a list of deals."""
        head = list(islice(items, 1))
        if head and not _is_clearly_deal(head[0][1], reader):
            head += islice(items, MAX_DEAL_SIZE)
            line, whole = head[0][0], [item for _, item in head]
            if (is_one := reader.can_read(whole)) and all(map(reader.can_read, whole)):
                raise InputError(
                    f'line {line}: this list may be one deal or several; write each as {{"deal": ...}}'
                )
            if (is_one or not reader.can_read(whole[0])) and not _is_clearly_deal(whole[-1], reader):
                head = [(line, whole)]
        for line, item in chain(head, items):
            yield from self._in_value(line, tuple(item) if isinstance(item, list) else item, reader)

    def _entry(self, line: int, value: object, reader: Reader) -> Entry:
        if not (isinstance(value, dict) or self._chosen):
            return entry_of(line, value, reader)
        try:
            fields = value if isinstance(value, dict) else {}
            if not (columns := self._columns.get(shape := (reader, *fields))):
                keys = list(fields)
                cards = chosen_places(keys, self._chosen) or list(map(keys.index, keys_of_cards(fields)))
                self._columns = {shape: (columns := Columns(keys, cards, reader))}
            values = list(fields.values())
            return columns.clean_entry(line, values) or columns.entry(line, values)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None


def _is_clearly_deal(item: object, reader: Reader) -> bool:
    return isinstance(item, dict) or (isinstance(item, str) and ("/" in item or reader.can_read(item)))
