"""Writing a file's deals again in another notation."""

import io
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

from beggar.batch.entries import with_rules
from beggar.batch.files import read_entries
from beggar.batch.formats import json_of
from beggar.errors import InputError, naming
from beggar.notation import Reader, uva, write_deal
from beggar.notation.reading import Reading
from beggar_spec.state import Rules


def convert_file(
    file: io.BufferedIOBase,
    reader: Reader,
    columns: Sequence[str],
    target: str,
    as_json: bool,
    sink: BinaryIO,
) -> None:
    key = "answer" if target == "uva-answer" else "deal"
    for first_line, deals, extras, rule_set in read_entries(file, reader, columns, before_waiting=sink.flush):
        extras = extras if rule_set is reader.rule_set else with_rules(extras, rule_set)
        if isinstance(deals, str):
            readings = [Reading(rule_set, deal.split("/")) for deal in deals.split()]
        else:
            readings = [deals]
        for line, reading in enumerate(readings, first_line):
            with naming(f"line {line}"):
                if not (as_json or _includes(reader.rule_set.rules, rule_set.rules)):
                    raise InputError(f"the deal has its own rules, {rule_set.name}, which only --json keeps")
                text = _converted(reading, target)
            sink.write(f"{json_of({key: text, **extras}) if as_json else text}\n".encode())
    if target == "uva" and not as_json:
        sink.write(f"{uva.END_OF_INPUT}\n".encode())
    sink.flush()


def _includes(rules: Rules, other: Rules) -> bool:
    """Whether the other rules differ only in having fewer cards."""
    is_same_play = (other.direction, other.debt_passes) == (rules.direction, rules.debt_passes)
    return is_same_play and other.demands.items() <= rules.demands.items()


def _converted(reading: Reading, target: str) -> str:
    rule_set, position = reading.rule_set, reading.position
    if target == "dashes":
        return reading.word
    if not position.is_deal and target in ("uva", "uva-answer", "exercism"):
        raise InputError(f"{target} notation cannot say who leads, or that a seat is empty")
    if target == "uva-answer":
        return uva.answer(position.hands, rule_set)
    text = write_deal(position.hands, rule_set, target, reading.suits)
    leader = f"@{position.leader + 1}"
    ending = "" if position.is_deal else leader
    # Spaces tell letters from suits, as in `J C / Q C`, and a leader tells ranks from demands.
    reader = Reader(rule_set, halve=target == "deck")
    for spelling in (text + ending, " ".join(text) + ending if target == "letters" else text + leader):
        with suppress(InputError):
            if _demands(reader.read(spelling)) == _demands(reading):
                return spelling
    raise InputError(f"in {target} notation this deal could not be read back under {rule_set.name}")


def _demands(reading: Reading) -> list[list[int]]:
    return [[reading.rule_set.rules.demands[card] for card in hand] for hand in reading.position.hands]
