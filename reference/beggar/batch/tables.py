"""The rows of a table. The first settles which columns hold the cards."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from beggar.batch.entries import Columns, Entry, chosen_places
from beggar.batch.layouts import Layout, are_numbers, is_furniture
from beggar.errors import InputError
from beggar.notation import Reader
from beggar.notation.fields import CARD, looks_like_cards, places_of_cards, player_of
from beggar.notation.marks import capitals

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
GUARD = "'"
"""Before a cell that starts like a formula, this makes a spreadsheet take it as text."""

NUMBER = re.compile(r"\d+|[\d.,]+E\+\d+")


def table_entries(
    lines: Iterable[str], layout: Layout, reader: Reader, chosen: Sequence[str]
) -> Iterator[Entry]:
    line, separator, headings = layout.first_line, layout.separator or ",", layout.headings
    rows = csv.reader(islice(lines, line - 1, None), delimiter=separator, skipinitialspace=True, strict=True)
    table, rule_line = None, line if headings and separator == "|" else None
    try:
        for row in rows:
            cells, next_line = [cell.strip() for cell in row], layout.first_line + rows.line_num
            if GUARD in "".join(row):
                cells = list(map(_unguarded, row))
            if next_line > line + 1 and any(looks_like_cards(cell) for cell in row if "\n" in cell):
                raise InputError("a quotation mark joins this line to the next deal; close it, or remove it")
            if table and (entry := table.clean_entry(line, cells)):
                yield entry
            elif cells != headings and not is_furniture(cells, line == rule_line):
                table = table or Table(headings, cells, reader, chosen)
                yield table.entry(line, cells)
            line = next_line
    except (csv.Error, InputError) as error:
        problem = "a quotation mark is never closed" if "end of data" in str(error) else error
        # What is wrong with the text itself already has its line.
        raise InputError(re.sub(r"\A(?!line \d)", f"line {line}: ", str(problem))) from None


def _unguarded(cell: str) -> str:
    return (cell[1:] if cell[:1] == GUARD and cell.startswith(FORMULA_STARTS, 1) else cell).strip()


class Table:
    def __init__(
        self, headings: Sequence[str], first: list[str], reader: Reader, chosen: Sequence[str]
    ) -> None:
        self._headings, self._reader = list(map(_unguarded, headings)) or [""] * len(first), reader
        first = self._padded(first)
        cards = chosen_places(range(1, len(first) + 1) if are_numbers(chosen) else self._headings, chosen)
        # A bare number is too likely to head something other than a hand.
        cards = cards or places_of_cards([name * (not name.isdigit()) for name in self._headings], first)
        if not (chosen or any(looks_like_cards(first[at]) for at in cards)):
            # The cards may be under another heading, as `Deal` may only number the rows.
            cards = self._inferred(first, cards) if not cards or any(map(looks_like_cards, first)) else cards
        self._columns = Columns(self._headings, cards, reader)
        self._may_gain_hands = not (chosen or headings) and 1 < len(cards) < len(first)

    def clean_entry(self, line: int, cells: list[str]) -> Entry | None:
        is_ordinary = len(cells) == len(self._headings) and cells[0][:1] != "#" and not self._may_gain_hands
        return self._columns.clean_entry(line, cells) if is_ordinary else None

    def entry(self, line: int, cells: list[str]) -> Entry:
        cells = self._padded(cells)
        if self._may_gain_hands and self._inferred(cells) != self._columns.cards:
            raise InputError("this row has cards in other columns than the first; name them with `column=`")
        if not (cards := [cells[at] for at in self._columns.cards if cells[at]]):
            raise InputError("the row has text but no cards; fill it in or delete it")
        if any(map(NUMBER.fullmatch, cards)):
            _check_digits(cards, self._columns.settings(cells)[0])
        return self._columns.entry(line, cells)

    def _padded(self, cells: list[str]) -> list[str]:
        if any(cells[(width := len(self._headings)) :]):
            raise InputError(f"the row has {len(cells)} cells, and the table {width} columns")
        return (cells + [""] * width)[:width]

    def _inferred(self, cells: list[str], headed: Sequence[int] = ()) -> list[int]:
        """The only columns that can hold the cards."""
        can_read, filled = self._reader.can_read, [at for at, cell in enumerate(cells) if cell]
        sure = [at for at in filled if looks_like_cards(cells[at])]
        sure += headed if can_read("/".join(cells[at] for at in headed)) else []
        deals = [at for at in sure if "/" in cells[at] or can_read(cells[at])]
        if len(filled) == 1:
            return filled
        if len(sure) == len(deals) == 1 and (any(self._headings) or not _is_fragment(cells, deals[0])):
            return deals
        hands = filled if len(filled) == 2 else sure
        others = [cells[at] for at in filled if at not in hands]
        if any(player_of(cell) is not None and len(cell) > 1 for cell in others):
            raise InputError("this row names a player, and a row must be one deal; turn the table round")
        has_rival = hands and any(can_read([cells[hands[0]], cell.split()[0]]) for cell in others)
        if len(hands) < 2 or deals or has_rival or any(self._headings):
            listed = ", ".join(str(at + 1) for at in filled[:9])
            raise InputError(
                f"cannot tell which columns hold the deal or its hands, of {listed}; "
                "name the deal's column with `column=`, or give that once for each hand"
            )
        return hands


def _is_fragment(cells: list[str], at: int) -> bool:
    """Beside single cards, `A/J` may be the middle of a deal whose cards are split by commas."""
    hands = re.split("[/|]", cells[at])
    edges = (cells[at - 1 : at] + hands[:1], hands[-1:] + cells[at + 1 : at + 2])
    return any(sum(bool(CARD.fullmatch(capitals(each).strip())) for each in edge) == 2 for edge in edges)


def _check_digits(cells: list[str], reader: Reader) -> None:
    with suppress(InputError):
        if reader.notation or reader.grammar.deck.is_whole("".join(reader.grammar.hands(cells).hands)):
            return
    raise InputError(
        "these digits are not a whole deck, so a spreadsheet may have changed them, by rounding or by "
        "dropping leading zeros; if they are right, say what they are with `notation=`"
    )
