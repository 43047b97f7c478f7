"""The lines that `batch` writes."""

import csv
import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from types import SimpleNamespace

from beggar.batch.entries import FIGURES, LOOP_FIGURES, Extras
from beggar.batch.tables import FORMULA_STARTS, GUARD
from beggar.errors import InputError
from beggar_spec.outcome import Status


class JsonLines:
    def template(self, status: Status) -> str:
        """The line for a deal with no extras. `%(name)s` stands for the deal or one of its figures."""
        winner = "%(winner)s" if status == "finished" else "null"
        loop = ", ".join(f'"{name}": %({name})s' for name in LOOP_FIGURES)
        return (
            f'{{"deal": "%(deal)s", "status": "{status}", "cards": %(cards)s, "tricks": %(tricks)s, '
            f'"winner": {winner}, "loop": {"{" + loop + "}" if status == "loop" else "null"}}}\n'
        )

    def heading(self, extras: Extras) -> bytes:
        """What comes before the first deal, which has these extras."""
        return b""

    def completed(self, lines: bytes, extras: Sequence[Extras]) -> bytes:
        """Filled templates as they are written. `extras` has those of each deal, or is empty."""
        if not extras:
            return lines
        pieces = []
        for answer, more in zip(lines.decode().split("}\n"), extras, strict=False):
            line = answer
            for name, value in more.items():
                line = f"{line}, {_name(name)}: {_encode(value) if type(value) is str else json_of(value)}"
            pieces.append(line)
        return "}\n".join([*pieces, ""]).encode()


_encode = json.JSONEncoder(allow_nan=False, default=repr, skipkeys=True).encode
_name = lru_cache(_encode)


def json_of(value: object) -> str:
    """Always valid JSON, in which NaN and the infinities are null."""
    try:
        with suppress(ValueError):
            return str(value) if type(value) is int else _encode(value)
        return _encode(
            json.loads(json.dumps(value, default=repr, skipkeys=True), parse_constant=lambda _: None)
        )
    except (ValueError, RecursionError):
        raise InputError("a carried value is too large, or nested too deeply") from None


class Csv:
    def __init__(self) -> None:
        self._columns: list[str] = []
        self._known: set[str] = set()
        # A writer's `writerow` returns whatever its file's `write` does.
        self._row = csv.writer(SimpleNamespace(write=str)).writerow

    def template(self, status: Status) -> str:
        winner = "%(winner)s" if status == "finished" else ""
        loop = ",".join(f"%({name})s" if status == "loop" else "" for name in LOOP_FIGURES)
        return f"%(deal)s,{status},%(cards)s,%(tricks)s,{winner},{loop}\n"

    def heading(self, extras: Extras) -> bytes:
        self._columns, self._known = list(extras), set(extras)
        return self._line(["deal", *FIGURES, *LOOP_FIGURES, *map(_cell, extras)]).encode(errors="replace")

    def completed(self, lines: bytes, extras: Sequence[Extras]) -> bytes:
        for name in sorted(set().union(*extras) - self._known):
            print(f"{name!r} is left out: the first deal sets a CSV's columns.", file=sys.stderr)
            self._known.add(name)
        lines = (b"\n" + lines).replace(b"\n-", f"\n{GUARD}-".encode())[1:]
        if not self._columns:
            return lines
        return "".join(
            line + self._line(["", *[_cell(more.get(name)) for name in self._columns]])
            for line, more in zip(lines.decode().splitlines(), extras or repeat({}), strict=False)
        ).encode(errors="replace")

    def _line(self, cells: list[str]) -> str:
        row: str = self._row(cells)
        return row.removesuffix("\r\n") + "\n"


def _cell(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json_of(value)
    return GUARD + text if text.startswith(FORMULA_STARTS) and not re.fullmatch(r"-[0-9.]+", text) else text
