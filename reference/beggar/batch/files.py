"""Telling JSON, UVa input, tables and text apart, without reading further ahead than that takes."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import tee

from beggar.batch.entries import Entry, reader_of_file
from beggar.batch.layouts import COMMENT, find_layout
from beggar.batch.objects import Values
from beggar.batch.source import blocks_of, lines_of, within_limit
from beggar.batch.tables import table_entries
from beggar.batch.text import text_entries, uva_entries
from beggar.notation import Reader, uva
from beggar.notation.marks import capitals
from beggar.notation.structures import OPENING_BRACKETS

VECTORS = re.compile(r"# beggar vectors, version \d+, rules (?P<rules>.+?)(, notation (?P<notation>\w+))?\n")


def read_entries(
    file: io.BufferedIOBase, reader: Reader, columns: Sequence[str], before_waiting: Callable[[], object]
) -> Iterator[Entry]:
    """The deals of a file, in order. `columns` are those that the user names, if any."""
    is_csv = str(getattr(file, "name", "")).lower().endswith((".csv", ".tsv"))
    blocks, *ahead = tee(blocks_of(file, before_waiting), 4)
    if stated := VECTORS.match(next(lines_of(ahead.pop()), "")):
        reader = reader_of_file(reader, stated.groupdict())
    first = next((line for line in lines_of(ahead.pop()) if not COMMENT.match(line)), "").lstrip()
    if first.startswith(OPENING_BRACKETS) and not is_csv:
        return Values(columns).entries(lines_of(blocks), reader)
    is_uva = uva.looks_like_uva(capitals(first)) or (reader.notation == "uva" and not (stated or is_csv))
    if is_uva and not columns:
        return uva_entries(lines_of(within_limit(blocks)), reader)
    layout = find_layout(lines_of(within_limit(ahead.pop())), reader, columns, is_csv)
    if layout.separator is None:
        return text_entries(within_limit(blocks), layout.first_line, reader)
    return table_entries(lines_of(within_limit(blocks)), layout, reader, columns)
