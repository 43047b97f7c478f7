"""Known deals are wrapped in bullets, numbers, notes and odd spacing. None may come out as another deal."""

import random
import re
from collections import Counter
from itertools import product

import pytest

from beggar.errors import InputError
from beggar.notation import Reader, read_deal, write_hands
from tests.batch.test_decoys import found_in

DECK = "-" * 36 + "JQKA" * 4
CARDS = {
    "dashes": "[-JQKA]",
    "letters": "[CJQKA]",
    "zeros": "[0JQKA]",
    "demands": "[0-4]",
    "ranks": "(?:10|[2-9JQKA])",
    "suits": "(?:(?:10|[2-9JQKA])[CDHS])",
}
BEFORE = [
    "",
    "",
    "",
    "- ",
    "* ",
    "+ ",
    "> ",
    "  ",
    "{} ",
    "{}\t",
    "{}. ",
    "{}) ",
    "{}: ",
    "{} - ",
    "Game {}: ",
    "A ",
]
BETWEEN = ["/", "/", "/", " / ", " /", " | ", "|", " ", "  ", " - ", "-", ", ", "\t", " v ", ""]
AFTER = ["", "", "", "", " A", " 2", " 1234", " -", " --", ", 2", "\t7", " # note", " (long)", " J", " {}"]


def noisy_line(chance):
    """A deal in dashes, and a line that someone might write for it."""
    pick, players = chance.choice, chance.choice([2, 2, 2, 3])
    cards = "".join(chance.sample(DECK, pick([52, 52, 51, chance.randrange(6, 20)])))
    hands = [
        cards[len(cards) * seat // players : len(cards) * (seat + 1) // players] for seat in range(players)
    ]
    notation, gap, block = (
        pick(list(CARDS)),
        *pick([("", 1), ("", 1), (" ", 1), (", ", 1), (" ", 13), (" ", 5)]),
    )
    written = [re.findall(CARDS[notation], hand) for hand in write_hands(read_deal(hands), notation=notation)]
    between = pick(BETWEEN if players == 2 else BETWEEN[:7])
    # Typed among dashes, this would be a card like any other.
    between = "/" if notation == "dashes" and between == "-" else between
    text = between.join(
        gap.join("".join(hand[at : at + block]) for at in range(0, len(hand), block)) for hand in written
    )
    return "/".join(hands), pick(BEFORE).format(chance.randrange(1, 40)) + text + pick(AFTER).format(text)


def could_be_meant(line):
    """Whether a line is an exact spelling of some deal, or 52 evenly spaced cards, perhaps after a bullet."""
    text = re.sub(r"^\d+[.):] |#.*", "", line).strip()
    for (notation, card), gap in product(CARDS.items(), [" +", ", "]):
        mark = r"\s*[/|]\s*" + "|-" * (notation == "demands")
        any_gap = rf"{mark}|[\s,]+" + "| - " * (notation == "demands")
        spellings = [
            f"{card}+(?:(?:{mark}){card}+)+",
            f"{card}(?:(?:{mark}|{gap}){card})+",
            r"[-JQKA]{2,}[\s,]+[-JQKA]{2,}",
            rf"(?:(?:[-*+]|\d+)\s+)?{card}{gap}{card}(?:(?:{any_gap}){card}){{49}}{gap}{card}",
        ]
        if re.fullmatch("|".join(spellings), text):
            return True
    return False


def cells_of(line, read):
    """A file may be a table, in which one cell is a deal, or each cell after a number is a hand."""
    as_hands = re.sub(r"^\d+\t", "", line).replace("\t", "/").replace(", ", "/")
    return [*line.split("\t"), *line.split(", "), as_hands] if read is read_as_file else []


def read_alone(line):
    try:
        return [Reader().read(line).word]
    except InputError:
        return None


def read_as_file(line):
    return found_in(f"{line}\n", "deals.txt")


@pytest.mark.parametrize("read", [read_alone, read_as_file])
@pytest.mark.parametrize(
    ("seed", "count"), [(0, 1000), pytest.param(None, 200_000, marks=pytest.mark.slow, id="fresh")]
)
def test_a_noisy_line_gives_its_deal_or_a_refusal(read, seed, count):
    chance, tally = random.Random(seed), Counter()
    for _ in range(count):
        deal, line = noisy_line(chance)
        found = read(line)
        assert found in ([deal], None) or any(map(could_be_meant, [line, *cells_of(line, read)])), line
        tally[found == [deal]] += 1
    assert tally[True] > count / 10
