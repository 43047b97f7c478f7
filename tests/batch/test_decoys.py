"""Known deals are hidden in generated tables. The result is those deals or a refusal, never anything else."""

import csv
import io
import random

import pytest

from beggar.batch.files import read_entries
from beggar.errors import InputError
from beggar.notation import Reader, read_deal, write_deal, write_hands, write_position
from beggar_spec.rule_sets import CLASSIC

TITLES = ["Long games", "Results for 2024", "Deals", "sep=,", "Exported 2024-01-02", "Q and A", "# notes", ""]
HEADINGS = ["id", "name", "note", "score", "winner", "A", "C", "Hand 1", "Hand 2", "#", "", "deal", "cards"]
DECOYS = [
    lambda row, pick: str(row + 1),
    lambda row, pick: f"{row:03}",
    lambda row, pick: f"#{row}",
    lambda row, pick: pick(["Ann", "Jack", "Kat", "Zoë, B."]),
    lambda row, pick: pick(["A", "B", "J", "AJ"]),
    lambda row, pick: pick(["-", "--", "", "N/A"]),
    lambda row, pick: pick(["1-2", "2/3", "1,2", "0.25"]),
    lambda row, pick: pick(["2024-01-02", "01/02/2024"]),
    lambda row, pick: pick(["", "Casella 2024"]),
    lambda row, pick: pick(["J-/Q--", "-K/A--"]),
]


def hidden_deals(chance):
    """A file's text, and the deals in it."""
    pick, players = chance.choice, chance.choice([2, 2, 3])
    deals = [
        "/".join("".join(chance.sample("------JQKA", chance.randint(7, 10))) for _ in range(players))
        for _ in range(chance.randint(1, 4))
    ]
    notation = pick(["dashes", "dashes", "demands", "ranks", "letters", "suits"])
    if chance.random() < 0.5:
        cells = [write_deal(read_deal(deal), CLASSIC, notation) for deal in deals]
        columns = [[pick(["deal", "Deal", "game", "partita"]), *cells]]
    else:
        names = pick([["Player 1", "Player 2", "Player 3"], ["p0", "p1", "p2"], ["north", "east", "south"]])
        hands = [write_hands(read_deal(deal), CLASSIC, notation) for deal in deals]
        columns = [list(column) for column in zip(names[:players], *hands, strict=True)]
    for decoy in chance.sample(DECOYS, chance.randint(0, 3)):
        # A column headed `deal` that holds deals is no decoy.
        heading = pick([name for name in HEADINGS if name != "deal" or decoy in DECOYS[:-2]])
        columns.insert(
            chance.randint(0, len(columns)), [heading, *(decoy(row, pick) for row in range(len(deals)))]
        )
    rows = list(zip(*columns, strict=True))[chance.random() < 0.3 :]
    text = io.StringIO()
    titles = [
        [title] + [""] * pick([0, len(columns) - 1]) for title in chance.sample(TITLES, chance.randint(0, 2))
    ]
    csv.writer(text, delimiter=pick(",;\t")).writerows(titles + rows)
    return text.getvalue(), deals


def found_in(text, name):
    file = io.BytesIO(text.encode())
    file.name = name
    try:
        return [
            word
            for _, deal, _, _ in read_entries(file, Reader(CLASSIC), (), lambda: None)
            for word in (deal.split() if isinstance(deal, str) else [write_position(deal.position)])
        ]
    except InputError:
        return None


@pytest.mark.parametrize("name", ["deals.csv", "<stdin>"])
def test_a_table_gives_its_deals_or_a_refusal(name):
    chance = random.Random(name)
    results = [
        (text, deals, found_in(text, name)) for text, deals in (hidden_deals(chance) for _ in range(1000))
    ]
    assert [(text, found) for text, deals, found in results if found not in (deals, None)] == []
    assert sum(found == deals for _, deals, found in results) > len(results) / 2
