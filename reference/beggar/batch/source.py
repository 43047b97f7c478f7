"""A file's text, as it arrives."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from beggar.errors import InputError

MAX_LINE = BLOCK_BYTES = 1_000_000

Block = tuple[int, str]
"""The number of a line, and the text of some lines from there on. A line over the limit is cut in pieces."""


def blocks_of(file: io.BufferedIOBase, before_waiting: Callable[[], object]) -> Iterator[Block]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")("surrogateescape"), True)
    line, rest, has_more = 1, "", True
    while has_more:
        before_waiting()
        has_more = bool(data := file.read1(BLOCK_BYTES))
        text = rest + decoder.decode(data, final=not has_more)
        is_bad = "\0" in text or (not text.isascii() and re.search("[\udc80-\udcff]", text))
        good = re.split("[\0\udc80-\udcff]", text)[0] if is_bad else text
        end = good.rfind("\n") + 1
        if not is_bad and (not has_more or (not end and len(text) > MAX_LINE)):
            end = len(text)
        yield line, text[:end]
        line, rest = line + text.count("\n", 0, end), text[end:]
        if is_bad:
            problem = "has a NUL character" if text[len(good)] == "\0" else "is not UTF-8"
            raise InputError(f'line {line}: the text {problem}; save it as UTF-8, in Excel as "CSV UTF-8"')


def within_limit(blocks: Iterable[Block]) -> Iterator[Block]:
    """Only a block's first line can be too long."""
    for line, block in blocks:
        if len(block) > MAX_LINE and block.find("\n", 0, MAX_LINE + 1) < 0:
            raise InputError(f"line {line}: the line is too long: the limit is {MAX_LINE:,} characters")
        yield line, block


def lines_of(blocks: Iterable[Block]) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block, newline="\n") for _, block in blocks)
