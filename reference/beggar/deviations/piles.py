"""Mistakes about who collects a pile, where its cards go, and who leads next."""

from beggar.deviations.deviation import Deviation, Learned
from beggar.deviations.simulation import RANKS, Simulation
from beggar.limits import MAX_DEAL_SIZE
from beggar_spec.cards import SYMBOLS
from beggar_spec.state import Seat

LARGE_PILE_CUT, LARGE_HAND_CUT = "large-pile-cut", "large-hand-cut"
FULL_HAND_SEEMS_EMPTY = "full-hand-seems-empty"
ROOM = Learned("[1-9][0-9]{0,4}", "26", "There is room for {}.".format)
FULL = "A hand is full at {} cards, and if no hand seems to hold any, player {} wins."


@Deviation(
    "reversed-pickup",
    "Puts the pile under the hand last card first.",
    "Put the pile under the hand in the order it was laid.",
    {"1": "It does so only for player 1.", "2": "It does so only for player 2."},
)
class ReversedPickup(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        reverses = self.settings[ReversedPickup] in ("", str(self.player + 1))
        super().take(hand, pile[::-1] if reverses else pile)


@Deviation(
    "pile-sorted",
    "Sorts the pile before putting it under the hand.",
    "Put the pile under the hand in the order it was laid.",
    {"falling": "The highest card comes first.", "letters": "It sorts the cards as letters."},
)
class PileSorted(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        setting, cards = self.settings[PileSorted], sorted(pile, key=self.demands.__getitem__)
        if setting == "letters":
            cards.sort(key=lambda card: SYMBOLS[card % RANKS])
        super().take(hand, bytearray(cards[::-1] if setting == "falling" else cards))


@Deviation(
    "pile-for-each-player",
    "Keeps each player's cards of a trick apart, and picks up the collector's first.",
    "Keep one pile, in the order that the cards were laid.",
    {"others-first": "In fact the collector's come last.", "in-seat-order": "In fact player 1's come first."},
)
class PileForEachPlayer(Simulation):
    def deal(self) -> None:
        super().deal()
        self.layers: list[Seat] = []

    def lay(self) -> None:
        self.layers.append(self.turn)
        super().lay()

    def take(self, hand: bytearray, pile: bytearray) -> None:
        def place(laid: tuple[Seat, int]) -> int:
            own = laid[0] == self.player
            return {"": not own, "others-first": own}.get(self.settings[PileForEachPlayer], laid[0])

        in_order = sorted(zip(self.layers, pile, strict=False), key=place)
        self.layers = []
        super().take(hand, bytearray(card for _, card in in_order))


@Deviation(
    "pile-loses-cards",
    "Does not put all of the pile under the hand.",
    "Move every card of the pile, and empty the pile only afterwards.",
    {
        "all": "The whole pile is lost.",
        "all/collector-wins": "The whole pile is lost, and whoever takes the last trick wins.",
        "last": "Its last card is lost.",
        "first": "Its first card is lost.",
        "all-but-last": "Only one plain card is kept, as when the whole pile is added as one item.",
        "all-but-first": "Only its first card is kept.",
        "every-other": "Every other card is lost, as when a list is changed inside a loop over it.",
        "second-half": "Its second half is lost, as when a loop's bound shrinks with the pile.",
        "pay-cards": "Its pay cards are lost.",
        "payments": "The cards that were paid never reach the pile.",
    },
    needs_setting=True,
)
class PileLosesCards(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        kept = {
            "all": bytearray(),
            "last": pile[:-1],
            "first": pile[1:],
            "all-but-last": pile[-1:],
            "all-but-first": pile[:1],
            "every-other": pile[::2],
            "second-half": pile[: (len(pile) + 1) // 2],
            "pay-cards": bytearray(card for card in pile if not self.demands[card]),
            "payments": pile[: len(pile) - self.payments - self.counters],
        }
        super().take(hand, kept[self.settings[PileLosesCards].partition("/")[0]])

    def finish(self, winner: Seat) -> None:
        super().finish(self.claimant if self.settings[PileLosesCards].endswith("collector-wins") else winner)


@Deviation(
    LARGE_PILE_CUT,
    "Loses the last cards of a large pile.",
    "Make room in the pile for every card that was dealt.",
    learned=ROOM,
)
class LargePileCut(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        super().take(hand, pile[: int(self.settings[LargePileCut])])


@Deviation(
    LARGE_HAND_CUT,
    "Loses the cards that do not fit in a large hand.",
    "Make room in each hand for every card that was dealt.",
    learned=ROOM,
)
class LargeHandCut(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        super().take(hand, pile[: max(0, int(self.settings[LargeHandCut]) - len(hand))])


@Deviation(
    FULL_HAND_SEEMS_EMPTY,
    "Takes a full hand for an empty one, as a ring buffer does whose two ends meet.",
    "Keep a count of the cards in the hand, or make the buffer larger than the number of cards dealt.",
    learned=Learned("[1-9][0-9]{0,4}/[12](/paid)?", "52/2", lambda setting: FULL.format(*setting.split("/"))),
)
class FullHandSeemsEmpty(Simulation):
    """With `/paid`, the program never moves a pile that a player is stuck on."""

    def take(self, hand: bytearray, pile: bytearray) -> None:
        super().take(hand, pile)
        room, _, *only_paid = self.settings[FullHandSeemsEmpty].split("/")
        if len(hand) >= int(room) and (self.ending == "paid" or not only_paid):
            del hand[: int(room)]

    def finish(self, winner: Seat) -> None:
        by_default = int(self.settings[FullHandSeemsEmpty].split("/")[1]) - 1
        super().finish(winner if any(self.hands) else by_default)


@Deviation(
    "pile-on-top",
    "Puts the pile on top of the hand.",
    "Put the pile under the hand, at the other end from the one that cards are drawn from.",
)
class PileOnTop(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        size = len(hand)
        super().take(hand, pile)
        hand[:] = hand[size:] + hand[:size]


@Deviation(
    "pile-replaces-hand",
    "Replaces the collector's hand with the pile.",
    "Add the pile to the cards that the collector still holds.",
)
class PileReplacesHand(Simulation):
    def take(self, hand: bytearray, pile: bytearray) -> None:
        hand.clear()
        super().take(hand, pile)


@Deviation(
    "pile-not-cleared",
    "Leaves the cards on the pile after collecting them, so that they multiply.",
    "Empty the pile after each collection.",
)
class PileNotCleared(Simulation):
    def clear_pile(self) -> None:
        if sum(map(len, self.hands)) > 5 * MAX_DEAL_SIZE:
            self.max_cards = self.cards


@Deviation(
    "wrong-player-collects",
    "Gives the pile to the player who paid.",
    "The creditor, who laid the last pay card, collects the pile.",
    {
        "creditor-leads": "The creditor still leads.",
        "even-if-short": "It does so even when the debtor runs out.",
        "1": "In fact player 1 gets every pile, and the creditor leads.",
        "2": "In fact player 2 gets every pile, and the creditor leads.",
    },
)
class WrongPlayerCollects(Simulation):
    creditor: Seat = 0

    def collector(self) -> Seat:
        setting, self.creditor = self.settings[WrongPlayerCollects], super().collector()
        if self.ending == "paid":
            return int(setting) - 1 if setting.isdigit() else self.player
        if setting == "even-if-short" and self.ending in ("short", "unanswered"):
            return self.beside(self.creditor)
        return self.creditor

    def next_leader(self, collector: Seat) -> Seat:
        creditor_leads = self.settings[WrongPlayerCollects] not in ("", "even-if-short")
        return super().next_leader(self.creditor if creditor_leads else collector)


@Deviation("loser-leads", "Gives the lead to the loser of a trick.", "Let whoever collects the pile lead.")
class LoserLeads(Simulation):
    def next_leader(self, collector: Seat) -> Seat:
        return self.after(collector, collector)


@Deviation(
    "lead-ignores-trick",
    "Chooses who leads without regard to who won the trick.",
    "Let whoever collects the pile lead.",
    {
        "1": "Player 1 leads every trick.",
        "2": "Player 2 leads every trick but the first.",
        "in-turn": "The players lead in turn.",
    },
    needs_setting=True,
)
class LeadIgnoresTrick(Simulation):
    def next_leader(self, collector: Seat) -> Seat:
        setting = self.settings[LeadIgnoresTrick]
        return int(setting) - 1 if setting.isdigit() else self.after(self.leader, self.leader)
