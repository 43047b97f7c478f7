"""Text files: a deal a line, unless its hands are labelled or it is a UVa deck."""

from collections.abc import Iterable, Iterator

from beggar.batch.entries import Entry, entry_of
from beggar.batch.layouts import COMMENT
from beggar.batch.source import Block
from beggar.errors import InputError, naming
from beggar.notation import Reader, uva
from beggar.notation.marks import LABEL, capitals, player_named

MOST_LINES = 1000
"""Of one labelled deal."""


def text_entries(blocks: Iterable[Block], first_line: int, reader: Reader) -> Iterator[Entry]:
    labelled = LabelledDeal(reader)
    for line, block in blocks:
        if not labelled.lines and reader.clean_lines.fullmatch(block):
            yield line, block[:-1], {}, reader.rule_set
            continue
        upper, at = block.upper() if block.isascii() else block, 0
        while at < len(block):
            if not labelled.lines and (run := reader.clean_lines.match(upper, at)):
                yield line, run[0][:-1], {}, reader.rule_set
                line, at = line + run[0].count("\n"), run.end()
                continue
            end = block.find("\n", at) + 1 or len(block)
            text = block[at:end].strip()
            if line >= first_line and not COMMENT.match(text.strip(",;")):
                yield from labelled.take(line, text)
            line, at = line + 1, end
    if labelled.lines:
        yield labelled.finish()


class LabelledDeal:
    """Lines gather after a label, until it comes round again or a line is a deal of its own."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.lines: dict[int, str] = {}
        self._players: set[int] = set()

    def take(self, line: int, text: str) -> Iterator[Entry]:
        labels = LABEL.findall(capitals(text.partition("#")[0])) if ":" in text or "=" in text else []
        # One label before a whole deal is only its number.
        may_be_numbered = len(labels) == 1 and ("/" in text or len(text) > len(self.reader.rule_set.deck))
        is_deal = self.reader.can_read(text) if may_be_numbered or (self.lines and not labels) else not labels
        players = set(map(player_named, labels))
        if self.lines and (is_deal or self._players & players or len(self.lines) > MOST_LINES):
            yield self.finish()
        if is_deal:
            yield entry_of(line, text, self.reader)
        else:
            self.lines[line] = text
            self._players |= players

    def finish(self) -> Entry:
        lines, self.lines, self._players = self.lines, {}, set()
        with naming(f"line {min(lines)}" + f" to line {max(lines)}" * (len(lines) > 1)):
            try:
                reading = self.reader.read("\n".join(lines.values()))
            except InputError:
                after_labels = (text.partition(":")[2] for text in lines.values())
                if len(lines) == 1 or not all(map(self.reader.can_read, after_labels)):
                    raise
                raise InputError(
                    f"these may be {len(lines)} numbered deals, or one deal of {len(lines)} labelled hands; "
                    "put a / between the hands of a deal, and no spaces within a hand"
                ) from None
        return min(lines), reading, {}, reading.rule_set


def uva_entries(lines: Iterable[str], reader: Reader) -> Iterator[Entry]:
    """Decks of 52 cards, however they are wrapped, up to a line that holds only `#`."""
    first, cards = 0, list[str]()
    for line, text in enumerate(lines, 1):
        if text.strip() == uva.END_OF_INPUT and first:
            break
        if words := capitals(text).partition("#")[0].split():
            first, cards = first if cards else line, cards + words
        if len(cards) >= uva.DECK_SIZE:
            yield entry_of(first, " ".join(cards), reader)
            cards = []
    if cards:
        raise InputError(f"line {first}: the last UVa deck has {len(cards)} of its {uva.DECK_SIZE} cards")
