"""Deals as they come out of a file, and the rows or objects that hold them."""

from collections.abc import Mapping, Sequence
from typing import Any

from beggar.errors import InputError, naming
from beggar.notation.fields import SETTINGS, key_name, settings_in, without_last_blanks
from beggar.notation.reading import Reader, Reading
from beggar.rule_sets import as_stated
from beggar_spec.rule_sets import RuleSet

Extras = Mapping[str, Any]

Entry = tuple[int, str | Reading, Extras, RuleSet]
"""A line's number, its deal, its other columns or keys, and its rules.

A deal that is text is in clean dashes. With no extras it may be many, on consecutive lines.
"""

FIGURES = ("status", "cards", "tricks", "winner")
LOOP_FIGURES = ("entry_cards", "entry_tricks", "period_cards", "period_tricks")
OUTCOME_FIELDS = frozenset(("deal", *FIGURES, "loop", *LOOP_FIGURES))


def entry_of(line: int, deal: object, reader: Reader) -> Entry:
    with naming(f"line {line}"):
        reading = reader.read(deal)
    return line, reading, {}, reading.rule_set


def with_rules(extras: Extras, rule_set: RuleSet) -> Extras:
    """For a deal that brought rules of its own, which its answer must keep."""
    key = next((key for key in extras if key_name(key) == "rules"), "rules")
    return extras if extras.get(key) else {**extras, key: as_stated(rule_set)}


def reader_of_file(reader: Reader, stated: Extras) -> Reader:
    """A file may state the rules and the notation of all its deals. As with a record, given ones win."""
    given = {"rules": reader.given_rules, "notation": reader.notation}
    return reader.under({name: stated.get(name) for name in given if not given[name]})


class Columns:
    """Reads rows or objects that have these keys. `cards` are the places of the deal, or of its hands."""

    def __init__(self, keys: Sequence[Any], cards: list[int], reader: Reader) -> None:
        self.cards, self._keys, self._reader = cards, keys, reader
        others = [at for at in range(len(keys)) if at not in cards]
        names = _carried_names([str(keys[at]) or f"column {at + 1}" for at in others])
        self._carried = [(at, name) for at, name in zip(others, names, strict=True) if name]
        self._settings = [at for at in others if key_name(keys[at]) in SETTINGS]

    def settings(self, values: Sequence[Any]) -> tuple[Reader, object]:
        """The reader for a row, and its leader if it names one."""
        settings = settings_in((self._keys[at], values[at]) for at in self._settings)
        return self._reader.under(settings), settings.get("leader")

    def clean_entry(self, line: int, values: Sequence[Any]) -> Entry | None:
        """Cards in clean dashes need no more reading."""
        reader, leader = self.settings(values) if self._settings else (self._reader, None)
        deal = "/".join([cards if type(cards := values[at]) is str else "" for at in self.cards])
        if (
            leader is None
            and reader.clean_deal.fullmatch(deal)
            and len(self.cards) in (1, deal.count("/") + 1)
        ):
            return line, deal, self._extras(values) if self._carried else {}, reader.rule_set
        return None

    def entry(self, line: int, values: Sequence[Any]) -> Entry:
        reader, leader = self.settings(values)
        cards = without_last_blanks([values[at] for at in self.cards])
        reading = reader.read_fields([self._keys[at] for at in self.cards], cards, leader)
        return line, reading, self._extras(values), reading.rule_set

    def _extras(self, values: Sequence[Any]) -> Extras:
        return {name: values[at] for at, name in self._carried if self._keys[at] != "" or values[at]}


def chosen_places(keys: Sequence[Any], chosen: Sequence[str]) -> list[int]:
    """Where the columns or keys are that the user names."""
    places: list[int] = []
    for name in chosen:
        found = [at for at, key in enumerate(keys) if key == name]
        found = found or [at for at, key in enumerate(keys) if key_name(key) == key_name(name)]
        if len(found) != 1 or found[0] in places:
            problem = "is there twice" if found else "is not there"
            raise InputError(f"column {name!r} {problem}; `column=` takes keys, headings, or numbers from 1")
        places += found
    return places


def _carried_names(names: list[str]) -> list[str | None]:
    """What each other column or key is called in the output, or None if the outcome takes its place.

    That is so for the leader, who is now in the deal, and for the fields of a whole earlier outcome.
    """
    taken, has_outcome = {*names, *OUTCOME_FIELDS}, set(FIGURES) <= set(names)
    seen: set[str] = set()
    carried: list[str | None] = []
    for place, name in enumerate(names, 1):
        if key_name(name) in ("leader", "notation") or (has_outcome and name in OUTCOME_FIELDS - seen):
            carried.append(None)
        elif name in seen or name in OUTCOME_FIELDS:
            new = f"{name} {place}" if name in seen else f"input_{name}"
            while new in taken:
                new = f"input_{new}"
            taken.add(new)
            carried.append(new)
        else:
            carried.append(name)
        seen.add(name)
    return carried
