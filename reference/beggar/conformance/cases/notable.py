"""Records, very long games, loops, and the deals that lie close to a loop."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random

from beggar.conformance.cases.generated import positions
from beggar.conformance.cases.shapes import Shape, cut
from beggar.conformance.cases.stored import LONG, section
from beggar.conformance.results import Draft
from beggar.errors import InputError
from beggar.notation import read_deal
from beggar.records import all_records
from beggar_spec import game
from beggar_spec.state import Hands

LONGEST_VARIED = 2000

OF_ONE_RULE_SET = "Endless "
"""The records so named serve only their own rule set. The others play alike under most."""

SMALL = {
    "loop/swaps-the-players": "--J-/J-",
    "loop/small-with-a-lead-in": "J--/-J-",
    "near-loop/same-hands-other-leader": "----J-/J",
    "near-loop/same-hands-in-mid-trick": "-----J-/J",
    "near-loop/same-hands-in-a-payment": "---J-Q-/-JK",
    "near-loop/same-hand-of-the-leader": "--J-/J--",
    "near-loop/same-but-for-the-pay-cards": "JJ-/--JJ--Q",
    "loop/small-for-3": "--/-J-/J",
    "loop/small-for-4": "--/J/--/J",
    "loop/small-for-5": "-/-/J/--/J",
    "loop/small-for-6": "-/-/J/-/-/J",
}


def notable_deals(shape: Shape, near_loops: int, seed: int) -> Iterator[Draft]:
    for name, hands, varied in _sources(shape):
        yield Draft(name, hands)
        if varied:
            stem = name.partition("/")[2]
            yield from _on_cycle(shape, stem, hands)
            random = Random(f"{stem} {seed}")
            for number in range(1, near_loops + 1):
                yield Draft(f"near-loop/{stem}/{number}", _swapped(hands, random))


def _sources(shape: Shape) -> Iterator[tuple[str, Hands, bool]]:
    """Each deal, and whether it is a loop short enough to be varied."""
    sources = []
    for one in all_records():
        if one.rules == shape.rule_set.name or not one.name.startswith(OF_ONE_RULE_SET):
            varied = one.reported["loop"] and one.reported["cards"] <= LONGEST_VARIED
            sources.append(("record/" + re.sub(r"\W+", "-", one.name.lower()), one.deal, varied))
    sources += [(name, deal, name.startswith("loop/")) for name, deal in (*SMALL.items(), *section(LONG))]
    for name, deal, varied in sources:
        if deal.count("/") + 1 == shape.players:
            with suppress(InputError):  # the rule set lacks one of its cards
                yield name, read_deal(deal, shape.rule_set), bool(varied)


def _on_cycle(shape: Shape, stem: str, hands: Hands) -> Iterator[Draft]:
    """Deals that are themselves on the cycle or, with the seats turned, on its mirror image."""
    outcome = game.play(shape.rule_set.rules, hands, LONGEST_VARIED)
    if not outcome.loop:
        return
    cycle = positions(shape.rule_set.rules, hands, outcome.tricks)[-outcome.loop.period_tricks :]
    for label, turned in (("on-the-cycle", False), ("mirrored", True)):
        deals = (position.as_deal() for position in cycle if bool(position.leader) == turned)
        if deal := next(filter(shape.fits, deals), None):
            yield Draft(f"loop/{stem}/{label}", deal)


def _swapped(hands: Hands, random: Random) -> Hands:
    """With two unlike neighbours changing places."""
    cards = list(chain(*hands))
    place = random.choice([place for place in range(1, len(cards)) if cards[place - 1] != cards[place]])
    cards[place - 1], cards[place] = cards[place], cards[place - 1]
    return cut(tuple(cards), tuple(map(len, hands)))
