"""Deals in, outcomes out. Whatever has been read is answered before any wait for more."""

import io
import sys
from collections.abc import Sequence
from operator import itemgetter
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
    """Deals wait here, in dashes, so that the engine gets many at once."""

    def __init__(self, reader: Reader, max_cards: int, output: Csv | JsonLines, sink: BinaryIO) -> None:
        self._reader, self._output, self._sink = reader, output, sink
        self._oracle, self._has_begun = Oracle(reader.rule_set, max_cards), False
        self._waiting: list[tuple[str, Extras, RuleSet]] = []

    def answer(self, file: io.BufferedIOBase, columns: Sequence[str]) -> None:
        """Write an outcome for each deal. A bad deal raises, after the answers before it are written."""
        try:
            for line, deal, extras, rule_set in read_entries(file, self._reader, columns, self._flush):
                if rule_set.choices:
                    with naming(f"line {line}"):
                        refuse_choices(rule_set)
                if rule_set is not self._reader.rule_set:
                    extras = with_rules(extras, rule_set)
                self._waiting.append((deal if isinstance(deal, str) else deal.word, extras, rule_set))
        except InputError:
            self._flush()
            raise
        self._flush()
        if not self._has_begun:
            self._sink.write(self._output.heading({}))
            print("The input holds no deals.", file=sys.stderr)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        if not self._has_begun:
            self._sink.write(self._output.heading(waiting[0][1]))
            self._has_begun = True
        # A deal with rules of its own has those among its extras.
        if any(map(itemgetter(1), waiting)):
            waiting = [(word, extras, rules) for deals, extras, rules in waiting for word in deals.split()]
            lines, all_extras = self._played_in_groups(waiting), list(map(itemgetter(1), waiting))
        else:
            lines, all_extras = self._played(self._reader.rule_set, list(map(itemgetter(0), waiting))), []
        self._sink.write(self._output.completed(lines, all_extras))
        self._sink.flush()

    def _played_in_groups(self, waiting: list[tuple[str, Extras, RuleSet]]) -> bytes:
        """The deals of each rule set are played together, and their answers put back in order."""
        groups: dict[int, tuple[RuleSet, list[str]]] = {}
        for word, _, rule_set in waiting:
            groups.setdefault(id(rule_set), (rule_set, []))[1].append(word)
        answers = {key: io.BytesIO(self._played(*group)) for key, group in groups.items()}
        return b"".join([answers[id(rule_set)].readline() for _, _, rule_set in waiting])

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
