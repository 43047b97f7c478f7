"""Writes the README's picture of Casella's cycle, and its replay page: python -m tests.pictures.casella"""

from itertools import takewhile
from pathlib import Path

from beggar.cli import main
from beggar.notation import read_position
from beggar_spec.game import moments, opening, play
from beggar_spec.rule_sets import CLASSIC

PICTURE = Path(__file__).parents[2] / "docs" / "casella.svg"
PAGE = PICTURE.with_suffix(".html")
LEFT, RIGHT, TOP, BOTTOM = 30, 690, 28, 184
LAPS = 2.3

# Middle tones, legible on both light and dark backgrounds.
GREY, PURPLE, SEATS = "#7d8590", "#9a6ee6", ("#2f88e0", "#dd6b20")


def text(x, y, words, anchor="middle", colour=GREY):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def picture():
    hands = read_position("Casella 2024").hands
    loop = play(CLASSIC.rules, hands).loop
    last = loop.entry_cards + LAPS * loop.period_cards
    shown = list(takewhile(lambda moment: moment.cards <= last, moments(CLASSIC.rules, opening(hands))))

    def x(cards):
        return LEFT + (RIGHT - LEFT) * cards / last

    def y(size):
        return BOTTOM - (BOTTOM - TOP) * size / 52

    laps = [loop.entry_cards + lap * loop.period_cards for lap in range(3)]
    start, width = x(laps[0]), x(laps[1]) - x(laps[0])
    period = f"one cycle: {loop.period_cards} cards, {loop.period_tricks} tricks"
    parts = [
        f'<rect x="{start:.1f}" y="{TOP}" width="{width:.1f}" height="{BOTTOM - TOP}" fill="{PURPLE}26"/>',
        f'<path d="M{LEFT},{TOP}V{BOTTOM}H{RIGHT}" stroke="{GREY}"/>',
        text(start + width / 2, TOP - 9, period, colour=PURPLE),
        text(start + width * 1.5, TOP - 9, "and again, for ever", colour=PURPLE),
        text((LEFT + RIGHT) / 2, BOTTOM + 34, "Cards in each hand, by cards laid"),
        *(text(LEFT - 6, y(size) + 4, size, "end") for size in (0, 26, 52)),
    ]
    for cards in laps:
        parts.append(f'<path d="M{x(cards):.1f},{TOP}V{BOTTOM}" stroke="{PURPLE}" stroke-dasharray="4 3"/>')
        parts.append(text(x(cards), BOTTOM + 16, cards))
    for seat, colour in enumerate(SEATS):
        points = " ".join(f"{x(cards):.1f},{y(len(state.hands[seat])):.0f}" for state, cards, _ in shown)
        parts.append(f'<polyline points="{points}" stroke="{colour}" stroke-width="1.4"/>')
        parts.append(text(RIGHT + 6, y((42, 8)[seat]), f"player {seat + 1}", "start", colour))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="760" height="226" viewBox="0 0 760 226" '
            'fill="none" stroke-linejoin="round" font-family="sans-serif" font-size="13">',
            "<title>The size of each hand in Casella's game, which never ends</title>",
            *parts,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
    main(["play", "Casella 2024", "--html", str(PAGE)])
