"""One self-contained page that replays a game.

The page holds no rules. It is told how the cards move at each step, and draws that.
"""

import html
import json
from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from operator import eq
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from beggar.errors import InputError
from beggar.game import Game
from beggar.notation.writing import Suits
from beggar.oracle import Oracle
from beggar.pictures.house_rules import PARTING, house_frames
from beggar.pictures.narration import Frame, Mark, frames
from beggar.rule_sets.explaining import how_to_play
from beggar.tracing import scenes_of_rules
from beggar.wording import card_name, describe, listed
from beggar_spec.cards import PLAIN, SYMBOLS
from beggar_spec.state import Card, Cards, Hands

MAX_STEPS = 100_000
LONGEST_NAME = 70
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

# Codes start past the characters that JSON or HTML would escape.
FIRST_CODE = ord("]")


class ShownCard(int):
    """A card that remembers its face. The rules see only the number, and move the object."""

    code: str
    """The character that stands for it in the page's data."""


class Edit(NamedTuple):
    place: int
    """A seat; then the laid cards; then the burnt ones."""

    start: int | None
    """None is the end."""

    removed: int
    added: str


class Change(NamedTuple):
    """From one frame to the next. The counts are what the step adds."""

    edits: tuple[Edit, ...]
    cards: int
    tricks: int
    roles: tuple[str, ...]
    marks: tuple[Mark, ...]
    words: str


def replay_page(game: Game, name: str | None = None, suits: Suits | None = None) -> str:
    """A game with no name goes by its deal."""
    outcome = game.outcome
    if outcome.cards + outcome.tricks > MAX_STEPS:
        raise InputError(
            f"a replay page holds at most {MAX_STEPS:,} steps; shorten the game with `max_cards=`"
        )
    # What a deviation calls a loop may not come round again, so only a true one is played lap after lap.
    loop = None if game.mistakes else outcome.loop
    hands, faces = _with_faces(game, suits, laps=bool(loop))
    scenes = game._replace(position=game.position._replace(hands=hands)).scenes()
    heading, verdicts = game.rule_set.name, [describe(outcome)]
    if game.mistakes:
        true = Oracle(game.rule_set, game.max_cards).outcome(game.position)
        told = house_frames(scenes, outcome, scenes_of_rules(game.rule_set, game.position, true))
        heading += f", changed by {listed(list(map(str, game.mistakes)))}"
        verdicts = [f"As this house rule has it: {describe(outcome)}", f"By the true rules: {describe(true)}"]
    else:
        told = frames(game.rule_set, scenes, outcome)
    # A long game repeats a few hundred different changes, so each is stored once.
    changes: dict[Change, int] = {}
    steps = [changes.setdefault(change, len(changes)) for change in _changes(told)]
    parting = next(
        (steps.index(number) for change, number in changes.items() if PARTING in change.words), None
    )
    if game.mistakes and parting is None:
        verdicts.append("The two games have the same steps.")
    data = {
        "players": len(hands),
        "faces": faces,
        "loop": loop and vars(loop),
        "parting": parting,
        "changes": list(changes),
        "steps": steps,
    }
    rules = [
        *how_to_play(game.rule_set),
        *(f"This game is played differently ({mistake}): {mistake.does}" for mistake in game.mistakes),
    ]
    return Template(asset("replay.html")).substitute(
        name=html.escape(name or outcome.deal[:LONGEST_NAME] + "…" * (len(outcome.deal) > LONGEST_NAME)),
        deal=html.escape(outcome.deal),
        rule_set=html.escape(heading),
        rules="\n".join(f"<li>{html.escape(rule)}</li>" for rule in rules),
        verdicts="\n".join(f"<p>{html.escape(verdict)}</p>" for verdict in verdicts),
        style=asset("page.css") + asset("replay.css"),
        script="\n".join(map(asset, ("states.js", "table.js", "charts.js", "controls.js"))),
        game=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c"),
    )


def _with_faces(game: Game, suits: Suits | None, laps: bool) -> tuple[Hands, dict[str, Any]]:
    """The hands as cards with codes, and how to draw and name the card of each code."""
    demands, hands = game.rule_set.rules.demands, game.position.hands
    suits = suits or tuple((None,) * len(hand) for hand in hands)
    dealt = [list(zip(*pair, strict=True)) for pair in zip(hands, suits, strict=True)]
    looks = {look for hand in dealt for look in hand}
    # A lap of a loop permutes cards of equal demand. Where that shows, the page must follow each card.
    follows_each = laps and len(looks) > len({demands[card] for card, _ in looks})
    codes, by_look, faces = map(chr, count(FIRST_CODE)), {}, {}

    def shown(card: Card, suit: str | None) -> Card:
        if follows_each or (card, suit) not in by_look:
            new = by_look[card, suit] = ShownCard(card)
            new.code = next(codes)
            faces[new.code] = {
                "rank": "" if card == PLAIN else SYMBOLS[card].replace("T", "10").replace("*", "★"),
                "suit": SUIT_SIGNS.get(suit or "", ""),
                "name": card_name(card, suit),
                "pays": demands[card] > 0,
            }
        return by_look[card, suit]

    shown(PLAIN, None)
    return tuple(tuple(shown(*look) for look in hand) for hand in dealt), faces


def _changes(told: Iterable[Frame]) -> Iterator[Change]:
    """The first one deals the cards onto an empty table."""
    held: dict[int, tuple[Cards, str]] = {}
    cards = tricks = 0
    for scene, words, roles, marks in told:
        edits, state = [], scene.table.state
        for place, new in enumerate((*state.hands, state.pile, scene.table.burnt)):
            old, old_codes = held.get(place, ((), ""))
            if new is not old and (codes := _codes(new)) != old_codes:
                edits.append(_edit(place, old_codes, codes))
                held[place] = new, codes
        yield Change(tuple(edits), scene.cards - cards, scene.tricks - tricks, roles, marks, words)
        cards, tricks = scene.cards, scene.tricks


def _codes(cards: Cards) -> str:
    """A deviation may lay a plain card that nobody held. That has the first code."""
    return "".join([getattr(card, "code", chr(FIRST_CODE)) for card in cards])


def _edit(place: int, old: str, new: str) -> Edit:
    if new.startswith(old):
        return Edit(place, None, 0, new[len(old) :])
    if new.endswith(old):
        return Edit(place, 0, 0, new[: len(new) - len(old)])
    start = 0 if old.endswith(new) else sum(takewhile(bool, map(eq, old, new)))
    if len(new) < len(old) and old.endswith(new[start:]):
        return Edit(place, start, len(old) - len(new), "")
    return Edit(place, 0, len(old), new)


def asset(name: str) -> str:
    return (Path(__file__).parent / "page" / name).read_text(encoding="utf-8")
