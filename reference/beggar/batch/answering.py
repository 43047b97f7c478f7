"""Deals in, outcomes out. Whatever has been read is answered before any wait for more."""

import io
import sys
from collections.abc import Sequence
from typing import BinaryIO

from beggar.batch.entries import Extras, with_rules
from beggar.batch.files import read_entries
from beggar.batch.formats import Csv, JsonLines
from beggar.errors import InputError, naming
from beggar.notation import Reader
from beggar.oracle import Oracle
from beggar.rule_sets import refuse_choices
from beggar_spec.rule_sets import RuleSet


class Answers:
    """Deals wait here, in dashes and grouped by their rules, so that the engine gets many at once."""

    def __init__(self, reader: Reader, max_cards: int, output: Csv | JsonLines, sink: BinaryIO) -> None:
        self._reader, self._output, self._sink = reader, output, sink
        self._oracle, self._has_begun = Oracle(reader.rule_set, max_cards), False
        self._groups: dict[int, tuple[RuleSet, list[str]]] = {}
        self._order: list[int] = []
        self._extras: list[Extras] = []

    def answer(self, file: io.BufferedIOBase, columns: Sequence[str]) -> None:
        """Write an outcome for each deal. A bad deal raises, after the answers before it are written."""
        usual = self._reader.rule_set
        try:
            for line, deal, extras, rule_set in read_entries(file, self._reader, columns, self._flush):
                if (key := id(rule_set)) not in self._groups:
                    with naming(f"line {line}"):
                        refuse_choices(rule_set)
                    self._groups[key] = rule_set, []
                self._groups[key][1].append(deal if isinstance(deal, str) else deal.word)
                # Text may hold many deals.
                count = deal.count("\n") + 1 if isinstance(deal, str) else 1
                self._order += [key] * count
                self._extras += [extras if rule_set is usual else with_rules(extras, rule_set)] * count
        except InputError:
            self._flush()
            raise
        self._flush()
        if not self._has_begun:
            self._sink.write(self._output.heading({}))
            print("The input holds no deals.", file=sys.stderr)

    def _flush(self) -> None:
        if not self._extras:
            return
        if not self._has_begun:
            self._sink.write(self._output.heading(self._extras[0]))
            self._has_begun = True
        played = {key: self._played(*group) for key, group in self._groups.items()}
        if len(played) == 1:
            (lines,) = played.values()
        else:
            answers = {key: io.BytesIO(lines) for key, lines in played.items()}
            lines = b"".join([answers[key].readline() for key in self._order])
        self._sink.write(self._output.completed(lines, self._extras if any(self._extras) else []))
        self._sink.flush()
        self._groups, self._order, self._extras = {}, [], []

    def _played(self, rule_set: RuleSet, words: list[str]) -> bytes:
        deals, oracle, template = "\n".join([*words, ""]), self._oracle, self._output.template
        oracle.rule_set = rule_set
        # A stream for the engine has no place for a leader.
        if oracle.prefers_engine(len(deals)) and "@" not in deals:
            from beggar.batch.filling import filled
            from beggar.engine import play_stream
            from beggar.engine.streams import stream_of_dashes

            stream = stream_of_dashes(dashes := deals.encode(), rule_set)
            assert stream is not None, "the reader passes only legal deals"
            return filled(template, dashes, play_stream(stream, rule_set.rules, oracle.max_cards))
        outcomes = [oracle.outcome(each.position) for each in map(Reader(rule_set).read, deals.split())]
        return "".join(
            template(each.status) % (vars(each) | (vars(each.loop) if each.loop else {})) for each in outcomes
        ).encode()
