"""Where a file's deals start, and whether they are in a table. docs/files.md states the rules."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from beggar.notation import Reader
from beggar.notation.fields import DATE, DEAL_KEYS, key_name, looks_like_cards, player_of
from beggar.notation.grammar import NUMBER
from beggar.notation.marks import LABEL, SPREADSHEET_ERROR, capitals
from beggar.records import similar_names

MOST_TITLES = 100
WIDEST = 1000
"""How many cells of a row are searched for cards."""

COMMENT = re.compile(rf"\s*(?:$|```|~~~|(?!{SPREADSHEET_ERROR.pattern})#)")
SMALL_HAND = re.compile(r"(?!\d{4}\b)(?:[-/\sJQKAC0-9]+|[-/\sjqka]+)")


class Layout(NamedTuple):
    first_line: int

    separator: str | None
    """None if each line is one deal."""

    headings: Sequence[str] = ()


def find_layout(lines: Iterable[str], reader: Reader, chosen: Sequence[str], is_csv: bool) -> Layout:
    """The deals start under known headings, or else at the first row that may be cards."""
    above, titles = Layout(1, None), 0
    for line, text in enumerate(lines, 1):
        # With tabs, a comment may hold the headings.
        separator, cells = _split(text.removeprefix("# ") if "\t" in text else text)
        if is_furniture(cells, may_be_rule=above.separator == "|" and above.first_line == line):
            continue
        # A row that holds a deal is no heading, whatever else it says.
        if _are_known(cells, chosen) and not any(map(reader.can_read, filter(looks_like_cards, cells))):
            return Layout(line + 1, separator, cells)
        if text.startswith("# "):
            continue
        if _may_be_cards(text, cells, reader):
            if len(above.headings) == len(cells):
                return above
            return Layout(line, separator if chosen or _is_row(text, cells, reader, is_csv) else None)
        above, titles = Layout(line + 1, separator, cells if any(cells[1:]) else ()), titles + 1
        if titles > MOST_TITLES:
            break
    return Layout(1, "," if chosen else None)


def _split(text: str) -> tuple[str, list[str]]:
    """The first separator that is not inside quotation marks, and the cells."""
    bare = re.sub('"[^"]*"', "", text)
    separator = next((each for each in "\t;,|" if each in bare), ",")
    with suppress(csv.Error):
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        return separator, [cell.strip() for cell in cells]
    return separator, [text]


def is_furniture(cells: list[str], may_be_rule: bool) -> bool:
    """Whether a row is blank, a comment, or a rule that Markdown or a database draws. `#1` numbers a row."""
    if not any(cells) or re.match("#+ ", cells[0]) or (COMMENT.match(cells[0]) and not any(cells[1:])):
        return True
    is_rule = re.fullmatch(r"[-:+]+", text := "".join(cells))
    return bool(is_rule) and ("-+" in text or may_be_rule)


def are_numbers(chosen: Sequence[str]) -> bool:
    return all(re.fullmatch("[1-9][0-9]*", column) for column in chosen)


def _are_known(cells: list[str], chosen: Sequence[str]) -> bool:
    """Whether these are headings that say where the cards are. A `Deals` alone is only a title."""
    names = set(map(key_name, cells))
    if not are_numbers(chosen):
        return names.issuperset(map(key_name, chosen))
    players = {player_of(name) for name in names if not name.isdigit()}
    return any(cells[1:]) and (players >= {1, 2} or players >= {0, 1} or not names.isdisjoint(DEAL_KEYS))


def _may_be_cards(text: str, cells: list[str], reader: Reader) -> bool:
    """This errs towards cards, so that a mistyped first deal is refused and not skipped."""
    filled = [cell for cell in cells[:WIDEST] if cell and not DATE.fullmatch(cell)]
    # With no names, pandas heads its columns 0, 1 and so on.
    if not filled or cells == ["", *map(str, range(len(cells) - 1))]:
        return False
    small = [cell for cell in filled if SMALL_HAND.fullmatch(NUMBER.sub("", cell.partition("#")[0]))]
    return bool(
        any(map(looks_like_cards, filled))
        or any(similar_names(cell[:100]) for cell in filled if re.search(r"\d{4}", cell))
        or len(small) >= min(2, len(filled))
        or LABEL.match(capitals(text).lstrip())
        or SPREADSHEET_ERROR.search(text)
        or reader.can_read(text)
    )


def _is_row(text: str, cells: list[str], reader: Reader, is_csv: bool) -> bool:
    """Whether the separators in a line split cells, and not the cards or hands of one deal."""
    if LABEL.match(capitals(text).lstrip()) or (cells[0] and _split(text)[0] == "|"):
        return False
    # A number before a space is dropped, but before a tab it is a column.
    is_deal = cells[0] and not re.search(r"[\t;,]#\S", text) and reader.can_read(text.replace("\t", ","))
    return (is_csv and len(cells) <= 2) or (any(cells[1:]) and not is_deal)
