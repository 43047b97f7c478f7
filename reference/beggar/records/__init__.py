"""Notable deals, with their credit."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from beggar.errors import InputError

SHORTEST_WORD = 3


@dataclass(frozen=True, repr=False)
class Record:
    """A notable deal. Its name can be given wherever a deal can."""

    name: str
    credit: str

    source: str
    """Where it was published, or how it was found."""

    rules: str
    """The name of its rule set."""

    deal: str
    """In dash notation."""

    reported: Mapping[str, Any] = field(hash=False)
    """The figures on record, as an outcome's JSON gives them. Tests compare them with a replay."""

    @property
    def players(self) -> int:
        return self.deal.count("/") + 1

    def __repr__(self) -> str:
        return f"Record({self.name!r}, deal={self.deal!r})"

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@cache
def all_records() -> tuple[Record, ...]:
    """Every record, in the order in which `beggar records` lists them."""
    return tuple(
        Record(**fields) for fields in json.loads(Path(__file__).with_name("records.json").read_bytes())
    )


def find_record(name: str) -> Record | None:
    """The record of this name, whatever its case, spacing and punctuation."""
    return _by_key().get(_key(name))


def similar_names(name: str) -> list[str]:
    """The names of all the records that a partial name fits, or else of those that it nearly spells.

    Words may be left out, as in `long 200`. If that fits no record, they may be cut short, as in `Ness`.
    """
    from difflib import get_close_matches

    wanted = _words(name)
    # A mistyped deal such as `J-/2` is also made of words, but none of them is long.
    if any(len(word) >= SHORTEST_WORD for word in wanted):
        for fits in (str.__eq__, str.startswith):
            if fitting := [record.name for record in all_records() if _has_all(record, wanted, fits)]:
                return fitting
    return [_by_key()[key].name for key in get_close_matches(_key(name), _by_key(), cutoff=0.7)]


def _has_all(record: Record, wanted: list[str], fits: Callable[[str, str], bool]) -> bool:
    return all(any(fits(word, part) for word in _words(record.name)) for part in wanted)


@cache
def _by_key() -> dict[str, Record]:
    return {_key(record.name): record for record in all_records()}


def _key(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    """Its runs of letters and its runs of digits, in lower case."""
    if not isinstance(name, str):
        raise InputError(f"a record's name is text, not {name!r:.40}")
    return re.findall(r"\d+|[^\W\d_]+", name.casefold())
