"""The log of a game: its rules, its deal and its actions, as JSON. docs/referee.md gives the format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TextIO

from beggar.errors import InputError, naming
from beggar.json_values import json_values
from beggar.notation import read_position, write_position
from beggar.position import Position
from beggar.rule_sets import as_stated, stated_rules
from beggar.rule_sets.tables import plays_alike
from beggar_spec.choices.table import Action, Table
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands, Seat

VERSION = 1
ACTION = re.compile(r"\s*(?P<player>\d{1,9})\s+((?P<kind>collect|slap)|lay(\s+(?P<place>\d{1,9}))?)\s*")


class Log(NamedTuple):
    rule_set: RuleSet
    hands: Hands
    actions: Sequence[Action]
    leader: Seat = 0

    @property
    def position(self) -> Position:
        return Position(self.hands, self.leader)

    def as_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "rules": as_stated(self.rule_set),
            "deal": write_position(self.position, self.rule_set),
            "actions": list(map(write_action, self.actions)),
        }


def table_at(position: Position, rule_set: RuleSet) -> Table:
    """Where a game with choices starts. By rule S2 an empty seat is out, unless players may slap back in."""
    return Table(position.state, (), tuple(not (hand or rule_set.options.back_in) for hand in position.hands))


def read_log(fields: object, rule_set: RuleSet | None = None) -> Log:
    """`rule_set` is for a log that names none. Keys that the format does not use are ignored."""
    if not isinstance(fields, Mapping):
        raise InputError('a log is a JSON object with "rules", "deal" and "actions"')
    if fields.get("version", VERSION) != VERSION:
        raise InputError(f"version: this program reads version {VERSION}, not {fields['version']!r}")
    rule_set = _read_rules(fields.get("rules"), rule_set)
    deal, actions = fields.get("deal"), fields.get("actions")
    if not isinstance(deal, str):
        raise InputError('deal: expected text such as "25K/5Q3"')
    if not isinstance(actions, list | tuple):
        raise InputError('actions: expected a list such as ["1 lay", "2 slap"]')
    with naming("deal"):
        # Digits in a log are always ranks, never demands, and spaces mean nothing.
        notation = None if rule_set.needs_ranks or "-" in deal else "ranks"
        hands, leader = read_position("".join(deal.split()) if "/" in deal else deal, rule_set, notation)
    return Log(
        rule_set, hands, [_read_action(text, number) for number, text in enumerate(actions, 1)], leader
    )


def read_logs(file: TextIO, rule_set: RuleSet | None = None) -> Iterator[Log]:
    try:
        lines = file.readlines()
    except UnicodeDecodeError as error:
        raise InputError("this is not UTF-8 text, as JSON must be") from error
    if not any(map(str.strip, lines)):
        raise InputError("there is no log to read")
    for number, (_, fields) in enumerate(json_values(lines), 1):
        with naming(f"log {number}"):
            yield read_log(fields, rule_set)


@lru_cache
def write_action(action: Action) -> str:
    return f"{action.seat + 1} {action.kind}" + (f" {action.depth + 1}" if action.depth else "")


def _read_action(text: object, number: int) -> Action:
    if not (isinstance(text, str) and (match := ACTION.fullmatch(text.lower()))):
        examples = 'text such as "1 lay", "1 lay 3", "2 slap" or "2 collect"'
        raise InputError(f"action {number}: expected {examples}, not {text!r}")
    kind: Any = match["kind"] or "lay"
    return Action(kind, int(match["player"]) - 1, int(match["place"] or 1) - 1)


def _read_rules(stated: object, given: RuleSet | None) -> RuleSet:
    if stated is None and given:
        return given
    with naming("rules"):
        rule_set = stated_rules(stated)
        if given and not plays_alike(given, rule_set):
            raise InputError(f"the log is of {rule_set.name}, which differs from the {given.name} asked for")
    return rule_set
