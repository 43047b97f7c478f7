"""The deals that take too long to find during a check, and how they are found."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from beggar.conformance.cases.covering import covering_deals
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.results import Draft
from beggar.notation import read_deal, write_deal
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RULE_SETS

FILE = Path(__file__).with_name("stored.txt")
LONG = "long games"

COVERING_WORK = 1_000_000
COVERED = {
    f"{rules} {players} {hands}": Shape.of(RULE_SETS[rules], players, hands, None)
    for rules, players, hands in (
        ("classic", 2, "26/26"),
        ("camicia", 2, "20/20"),
        *(("classic", players, "any") for players in PLAYERS[1:]),
    )
}

DEALS_SEARCHED = 300_000
WITHOUT_RECORDS = {
    "classic": PLAYERS[1:],
    "camicia": PLAYERS[1:],
    "short-deck": PLAYERS,
    "jokers": PLAYERS,
    "suck-the-well-dry": PLAYERS[1:],
    "debt-passes": PLAYERS[1:],
}
"""The numbers of players for which a rule set has no published long game."""


def section(title: str) -> list[tuple[str, str]]:
    """The name and the deal on each line under a title."""
    lines = FILE.read_text(encoding="utf-8").partition(f"# {title}\n")[2].partition("#")[0].splitlines()
    return [(name, deal) for name, deal in map(str.split, lines)]


def stored_cover(shape: Shape) -> list[Draft]:
    """Empty for a shape that is not stored. With the small deals, a halved deck covers any split too."""
    for title, covered in COVERED.items():
        split_freely = replace(covered, sizes=None)
        if shape in (covered, split_freely, replace(split_freely, equal=bool(covered.sizes))):
            return [Draft(name, read_deal(deal, shape.rule_set)) for name, deal in section(title)]
    return []


def found_again(title: str) -> Iterator[tuple[str, str]]:
    if shape := COVERED.get(title):
        for name, hands, _ in covering_deals(shape, COVERING_WORK):
            yield name, write_deal(hands, shape.rule_set)
        return
    from beggar.search import search

    for rules, counts in WITHOUT_RECORDS.items():
        for players in counts:
            found = search(DEALS_SEARCHED, rules=rules, players=players, top=1).as_json()
            yield f"long/{rules}-for-{players}", found["longest"][0]["deal"]


def write_again() -> None:
    sections = [[f"# {title}", *map(" ".join, found_again(title))] for title in (LONG, *COVERED)]
    FILE.write_text("".join(f"{line}\n" for lines in sections for line in lines), encoding="utf-8")
