"""Mistakes about empty hands and the end of the game."""

from beggar.deviations.deviation import Deviation
from beggar.deviations.simulation import Ending, Simulation, Status
from beggar_spec.cards import PLAIN
from beggar_spec.state import Seat

CRASH_ON_SHORT_PAYMENT = "crash-on-short-payment"

WHEN_STUCK: dict[str, tuple[Ending, ...]] = {
    "": ("short", "unanswered", "unfollowed"),
    "paying": ("short", "unanswered"),
    "following": ("unfollowed",),
}
WHEN_STUCK_VARIANTS = {
    "paying": "It does so only when that player owes a card.",
    "following": "It does so only when no debt is open.",
}


@Deviation(
    "no-stop-at-sweep",
    "Lets the winner lead once more after a payment takes the loser's last card.",
    "After each collection, stop if one player holds every card.",
    {"1": "It does so only when player 1 wins.", "2": "It does so only when player 2 wins."},
)
class NoStopAtSweep(Simulation):
    def is_over(self) -> bool:
        goes_on = self.last_ending == "paid" and self.settings[NoStopAtSweep] in ("", str(self.claimant + 1))
        return not (goes_on and any(self.hands)) and super().is_over()


@Deviation(
    "stop-on-any-empty-hand",
    "Ends the game as soon as a hand is empty.",
    "Play on until someone must lay a card and cannot: a last pay card can still win the pile.",
    {
        "at-once": "It does so even before a pile that has just been paid for is collected.",
        "paying": "It does so only when the last card is laid in a payment.",
        "not-paying": "It does so only when the last card is laid outside a payment.",
        "pay-card": "It does so only when the last card is a pay card.",
        "creditor": "It does so only when a creditor with no cards is about to collect.",
    },
)
class StopOnAnyEmptyHand(Simulation):
    def early_loser(self) -> Seat | None:
        if self.laid and not all(self.hands) and self._notices():
            return self.claimant if not self.hands[self.claimant] else self.hands.index(bytearray())
        return super().early_loser()

    def _notices(self) -> bool:
        just_emptied, paying = not self.hands[self.player], bool(self.payments or self.counters)
        match self.settings[StopOnAnyEmptyHand]:
            case "at-once":
                return True
            case "paying":
                return just_emptied and paying and self.ending != "paid"
            case "not-paying":
                return just_emptied and not paying
            case "pay-card":
                return just_emptied and self.owed > 0 and self.player == self.claimant
            case "creditor":
                return self.ending == "paid" and not self.hands[self.claimant]
        return self.ending != "paid"


@Deviation(
    "stop-at-one-card",
    "Ends the game when the mover holds one card, which is never laid.",
    "A player is stuck only with no card at all: check the bounds of the test for an empty hand.",
    {"either": "It does so as soon as either player is down to one card."},
)
class StopAtOneCard(Simulation):
    def early_loser(self) -> Seat | None:
        seats = range(len(self.hands)) if self.settings.get(StopAtOneCard) else [self.turn]
        for seat in () if self.ending else seats:
            if len(self.hands[seat]) == 1:
                return seat
        return super().early_loser()


@Deviation(
    "last-card-never-played",
    "Ends the game when the mover holds one card, and counts a trick at its first pay card.",
    "Lay the last card like any other, and count a trick when the pile is collected.",
    misreports={
        "cards": lambda game, cards, _: cards + (game.last_ending == "stopped"),
        "tricks": lambda game, tricks, _: tricks - game.tricks + game.tally["openings"],
    },
)
class LastCardNeverPlayed(StopAtOneCard):
    pass


@Deviation(
    "stop-on-last-plain-card",
    "Ends the game when a last card is plain and no debt is open.",
    "Let the next player follow that card before the trick ends.",
)
class StopOnLastPlainCard(Simulation):
    def early_loser(self) -> Seat | None:
        if self.laid and not self.hands[self.claimant] and not (self.owed or self.payments):
            return self.claimant
        return super().early_loser()


@Deviation(
    "short-debtor-loses-at-once",
    "Ends the game when a debtor holds fewer cards than the debt, without laying them.",
    "Let the debtor lay what cards there are: one of them may be a pay card.",
    {"exact": "It does so also when the debtor holds exactly enough."},
)
class ShortDebtorLosesAtOnce(Simulation):
    def early_loser(self) -> Seat | None:
        needed = self.owed + bool(self.settings[ShortDebtorLosesAtOnce])
        if self.owed and not self.ending and len(self.hands[self.turn]) < needed:
            return self.turn
        return super().early_loser()


@Deviation(
    "stop-after-first-trick",
    "Ends the game after one trick.",
    "Go on until one player holds every card: look for a `return` or `break` inside the main loop.",
)
class StopAfterFirstTrick(Simulation):
    def is_over(self) -> bool:
        return True


@Deviation(
    "deck-size-hard-coded",
    "Ends the game only when a hand holds a whole deck.",
    "End the game when the other hands are empty, however many cards were dealt.",
)
class DeckSizeHardCoded(Simulation):
    def is_over(self) -> bool:
        return len(self.hands[self.claimant]) == len(self.setup.rule_set.deck) or not any(self.hands)


@Deviation(
    "empty-hand-skipped",
    "Lets a player go on laying cards alone when nobody can follow.",
    "When nobody can follow a card, its player collects the pile and the game is over.",
)
class EmptyHandSkipped(Simulation):
    def end(self, ending: Ending) -> None:
        if ending != "unfollowed" or not self.hands[self.turn]:
            super().end(ending)


@Deviation(
    "draws-from-empty-hand",
    "Takes a card from an empty hand, and plays on as if it were plain.",
    "Check that the hand holds a card before each draw, in a payment and outside one.",
    {"following": WHEN_STUCK_VARIANTS["following"]},
)
class DrawsFromEmptyHand(Simulation):
    def end(self, ending: Ending) -> None:
        if ending not in WHEN_STUCK[self.settings[DrawsFromEmptyHand]]:
            super().end(ending)
        elif self.turn == self.claimant:
            self.turn = self.beside(self.claimant)

    def find_no_card(self) -> None:
        if self.owed and self.settings[DrawsFromEmptyHand]:
            super().find_no_card()
        elif self.owed or any(self.hands):
            self.hands[self.turn].append(PLAIN)
            self.lay()
        else:
            self.status, self.endless = "unfinished", True


def _fails(status: Status, endings: dict[str, tuple[Ending, ...]]) -> type[Simulation]:
    """A program that never gets past the endings of its setting."""

    class Fails(Simulation):
        def collect(self) -> None:
            if self.ending in endings[self.settings[Fails]]:
                self.status, self.endless = status, True
            else:
                super().collect()

    return Fails


Deviation(
    CRASH_ON_SHORT_PAYMENT,
    "Draws from an empty hand when a debtor runs out.",
    "Stop the payment when the debtor has no card, and let the creditor collect.",
    {"from-the-start": "It does so also when the debtor has no card to begin with."},
    change=_fails("crashed", {"": ("short",), "from-the-start": WHEN_STUCK["paying"]}),
)
Deviation(
    "crash-on-empty-hand",
    "Crashes when a player must lay a card and has none.",
    "Check that the hand holds a card before each draw. If not, the other player collects and wins.",
    {"following": WHEN_STUCK_VARIANTS["following"]},
    change=_fails("crashed", WHEN_STUCK),
)
Deviation(
    "hang-on-empty-hand",
    "Never returns once a player must lay a card and has none.",
    "Leave the loop when the hand is empty: the other player collects and wins.",
    WHEN_STUCK_VARIANTS,
    change=_fails("unfinished", WHEN_STUCK),
)
