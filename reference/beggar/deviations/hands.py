"""Mistakes in reading the deal, and in drawing from a hand."""

from beggar.deviations.deviation import Deviation
from beggar.deviations.piles import ROOM
from beggar.deviations.simulation import Simulation
from beggar_spec.cards import PLAIN
from beggar_spec.state import Card

LONG_HAND_CUT_SHORT = "long-hand-cut-short"


@Deviation(
    "draws-from-bottom",
    "Draws the last card of a hand, at the end where it also puts the pile.",
    "Draw the first card, as with `pop(0)` or `shift()`, and add the pile at the end.",
)
class DrawsFromBottom(Simulation):
    def draw(self, hand: bytearray) -> Card:
        return hand.pop()


@Deviation(
    "hands-upside-down",
    "Takes the last card of each hand as dealt for its top card.",
    "A hand is written top card first. In a UVa deck, the last card dealt is on top.",
)
class HandsUpsideDown(Simulation):
    def deal(self) -> None:
        super().deal()
        for hand in self.hands:
            hand.reverse()


@Deviation("player-2-leads", "Lets player 2 lay the first card.", "Player 1 leads the first trick.")
class Player2Leads(Simulation):
    def deal(self) -> None:
        super().deal()
        self.turn = self.after(self.turn, self.turn)


@Deviation(
    "hands-swapped", "Gives each player the other's hand.", "The hand that is written first is player 1's."
)
class HandsSwapped(Simulation):
    def deal(self) -> None:
        super().deal()
        self.hands.reverse()
        self.turn = self.holder_from(self.turn)


@Deviation(
    "halves-the-deck",
    "Joins the hands into one deck, and shares it out afresh.",
    "Split the deal at the `/`. If the program is meant for equal hands only, check with --hands equal.",
    {"up": "Player 1 gets the odd card.", "in-turn": "It deals the cards one at a time."},
)
class HalvesTheDeck(Simulation):
    def deal(self) -> None:
        super().deal()
        setting, deck, players = self.settings[HalvesTheDeck], bytearray().join(self.hands), len(self.hands)
        if setting == "in-turn":
            self.hands = [deck[seat::players] for seat in range(players)]
        else:
            cuts = [
                (len(deck) * seat + (players - 1) * bool(setting)) // players for seat in range(players + 1)
            ]
            self.hands = [deck[cuts[seat] : cuts[seat + 1]] for seat in range(players)]


@Deviation(
    "extra-card-read",
    "Reads a character that is no card as one more plain card.",
    "Strip the line break from the input, and leave the `/` out of both hands.",
    {
        "line-break": "The last hand ends in it: it is probably the line break.",
        "slash": "The second hand starts with it: it is probably the `/`.",
        "slash-in-first": "The first hand ends in it: it is probably the `/`.",
        "each-hand": "Every hand ends in one.",
    },
    needs_setting=True,
)
class ExtraCardRead(Simulation):
    def deal(self) -> None:
        super().deal()
        setting, hands = self.settings[ExtraCardRead], self.hands
        longer = {"line-break": hands[-1:], "slash": hands[1:], "slash-in-first": hands[:-1]}
        for hand in longer.get(setting, hands):
            hand.insert(0 if setting == "slash" else len(hand), PLAIN)


@Deviation(
    "card-not-read",
    "Leaves out a card when it reads the deal.",
    "Check the bounds of the loop or slice that reads a hand.",
    {
        "last": "It is the last card of each hand.",
        "first": "It is the first card of each hand.",
        "last-of-1": "It is player 1's last card.",
        "last-of-2": "It is player 2's last card.",
        "first-of-1": "It is player 1's first card.",
        "first-of-2": "It is player 2's first card.",
    },
    needs_setting=True,
)
class CardNotRead(Simulation):
    def deal(self) -> None:
        super().deal()
        end, _, player = self.settings[CardNotRead].partition("-of-")
        for hand in [self.hands[int(player) - 1]] if player else self.hands:
            hand[:] = hand[:-1] if end == "last" else hand[1:]
        self.turn = self.holder_from(self.turn)


@Deviation(
    LONG_HAND_CUT_SHORT,
    "Reads only the first cards of a long hand.",
    "Make room for a hand of any size, or check with --hands 26/26 if the program is meant for no other.",
    learned=ROOM,
)
class LongHandCutShort(Simulation):
    def deal(self) -> None:
        super().deal()
        for hand in self.hands:
            del hand[int(self.settings[LongHandCutShort]) :]
