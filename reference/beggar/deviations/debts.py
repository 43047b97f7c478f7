"""Mistakes about demands, payments and whose turn it is."""

import re
from collections.abc import Mapping

from beggar.deviations.deviation import Deviation, Learned
from beggar.deviations.simulation import Ending, Simulation
from beggar_spec.cards import SYMBOLS
from beggar_spec.state import Card, Seat

WRONG_DEMANDS = "wrong-demands"
ALIKE = "/alike"
ONE_DEMAND = r"([2-9TJQKA*]):([0-9]{1,3})"

NEVER_PAID = 10**9
WHEN_NOTHING_IS_OWED = {
    "one": "A debt that comes to nothing still takes one card.",
    "free": "After a debt that comes to nothing, play goes on with no debt.",
    "endless": "A debt that comes to nothing is never paid off.",
}


def write_demands(demands: Mapping[Card, int]) -> str:
    return "/".join(f"{SYMBOLS[card]}:{demand}" for card, demand in demands.items())


def read_demands(setting: str) -> dict[Card, int]:
    cards = {symbol: card for card, symbol in SYMBOLS.items()}
    return {cards[symbol]: int(demand) for symbol, demand in re.findall(ONE_DEMAND, setting)}


def _describe_demands(setting: str) -> str:
    parts = [
        f"{SYMBOLS[card]} takes {demand}" if demand else f"{SYMBOLS[card]} is a plain card"
        for card, demand in read_demands(setting).items()
    ]
    return f"In this program {', '.join(parts)}."


@Deviation(
    WRONG_DEMANDS,
    "Takes the wrong number of cards for a pay card.",
    "Check the table of demands against the rules, and the bounds of the loop that pays.",
    learned=Learned(f"{ONE_DEMAND}(/{ONE_DEMAND})*({ALIKE})?", "K:2/Q:3", _describe_demands),
)
class WrongDemands(Simulation):
    """The table is part of the `Setup`, so that it is read once and not for every game."""


class Miscalculates(Simulation):
    def owe(self, debt: int, when_nothing: str) -> None:
        """A debt that is worked out wrongly may come to nothing, and programs differ in what happens then."""
        if debt > 0:
            Simulation.demand(self, debt)
        elif when_nothing in WHEN_NOTHING_IS_OWED:
            Simulation.demand(self, {"one": 1, "free": 0, "endless": NEVER_PAID}[when_nothing])
        else:
            self.claimant, self.owed = self.turn, 0
            self.end("paid")


@Deviation(
    "payment-one-short",
    "Takes one card too few for every debt, so a jack takes none.",
    "Pay exactly as many cards as are demanded: check the bounds of the loop that pays.",
    {name: WHEN_NOTHING_IS_OWED[name] for name in ("free", "endless")},
)
class PaymentOneShort(Miscalculates):
    def demand(self, demand: int) -> None:
        self.owe(demand - 1, self.settings[PaymentOneShort])


@Deviation(
    "debts-add-up",
    "Adds the demand of a pay card to what was still owed.",
    "A pay card cancels the old debt: set the debt to its demand.",
    {
        "less-one": "The pay card itself counts toward the old debt first.",
        "whole": "It adds the whole of the old debt, paid or not.",
    },
)
class DebtsAddUp(Simulation):
    def counter(self, demand: int) -> None:
        kept = {"": self.owed, "less-one": self.owed - 1, "whole": self.debt}[self.settings[DebtsAddUp]]
        super().counter(kept + demand)


@Deviation(
    "old-debt-kept",
    "Hands the old debt to the other player when a pay card turns up in a payment.",
    "A pay card cancels the old debt: set the debt to its demand.",
    {
        "whole": "The other player owes the whole of the old debt.",
        "larger": "It does so when more was still owed than the new card demands.",
        "smaller": "It does so when less was still owed than the new card demands.",
        "less-one": "The pay card itself counts toward that debt.",
    },
)
class OldDebtKept(Miscalculates):
    def counter(self, demand: int) -> None:
        debts = {
            "": self.owed,
            "whole": self.debt,
            "larger": max(self.owed, demand),
            "smaller": min(self.owed, demand),
            "less-one": self.owed - 1,
        }
        self.counters += 1
        self.owe(debts[self.settings[OldDebtKept]], "")


@Deviation(
    "new-debt-one-short",
    "Counts a pay card that turns up in a payment toward the new debt that it opens.",
    "After such a card, start the new payment from nothing: do not go on to lower the debt.",
    WHEN_NOTHING_IS_OWED,
)
class NewDebtOneShort(Miscalculates):
    def counter(self, demand: int) -> None:
        self.counters += 1
        self.owe(demand - 1, self.settings[NewDebtOneShort])


@Deviation(
    "payments-carried-over",
    "Counts the cards paid on earlier debts of the trick toward a new debt.",
    "Set the number of cards paid back to 0 whenever a pay card turns up.",
    {
        **WHEN_NOTHING_IS_OWED,
        "all": "The pay cards count too.",
        **{
            f"all/{name}": f"The pay cards count too. {words}" for name, words in WHEN_NOTHING_IS_OWED.items()
        },
    },
)
class PaymentsCarriedOver(Miscalculates):
    def counter(self, demand: int) -> None:
        setting = self.settings[PaymentsCarriedOver]
        self.counters += 1
        paid = self.payments + (self.counters if setting.startswith("all") else 0)
        self.owe(demand - paid, setting.removeprefix("all/"))


@Deviation(
    "pay-card-ignored-in-payment",
    "Treats a pay card that turns up in a payment as one more card paid.",
    "Look at every card that is paid. A pay card cancels the debt, and the other player must pay.",
    {
        "last": "It does so only when that card is the last one owed.",
        "after-first": "It looks only at the first card of a payment.",
        "second": "It does so once one pay card of the trick has been answered with another.",
        "lower": "It does so when that card demands less than the one before.",
        "not-higher": "It does so unless that card demands more than the one before.",
    },
)
class PayCardIgnoredInPayment(Simulation):
    def counter(self, demand: int) -> None:
        ignored = {
            "": True,
            "last": self.owed == 1,
            "after-first": self.owed < self.debt,
            "second": self.counters > 0,
            "lower": demand < self.debt,
            "not-higher": demand <= self.debt,
        }
        if ignored[self.settings[PayCardIgnoredInPayment]]:
            self.pay()
        else:
            super().counter(demand)


WHICH_CARD_COUNTS = {
    "first": "The first such card then opens the new debt.",
    "last-card": "Only the last card paid is looked at.",
}
EVEN_IF_SHORT = "The new debt opens even if the debtor runs out."


@Deviation(
    "payment-not-interrupted",
    "Goes on to the end of a payment after a pay card has turned up in it.",
    "Stop paying at the first pay card: the other player then owes its demand.",
    {
        **WHICH_CARD_COUNTS,
        "even-if-short": EVEN_IF_SHORT,
        **{f"{name}/even-if-short": f"{words} {EVEN_IF_SHORT}" for name, words in WHICH_CARD_COUNTS.items()},
    },
)
class PaymentNotInterrupted(Simulation):
    waiting = 0
    """The demand that will open a debt once this payment is over."""

    def counter(self, demand: int) -> None:
        if not (self.waiting and self.settings[PaymentNotInterrupted].startswith("first")):
            self.waiting = demand
        super().pay()

    def pay(self) -> None:
        if self.settings[PaymentNotInterrupted].startswith("last-card"):
            self.waiting = 0
        super().pay()

    def end(self, ending: Ending) -> None:
        demand, self.waiting = self.waiting, 0
        if demand and (ending == "paid" or self.settings[PaymentNotInterrupted].endswith("even-if-short")):
            self.turn = self.player
            super().counter(demand)
        else:
            super().end(ending)


@Deviation(
    "roles-not-swapped",
    "Makes the same player go on paying after they have turned up a pay card.",
    "When a pay card turns up in a payment, the debtor becomes the creditor and the other player pays.",
    {"debtor-collects": "That player then collects the pile."},
)
class RolesNotSwapped(Simulation):
    def counter(self, demand: int) -> None:
        self.counters += 1
        self.owed = self.debt = demand
        if self.settings[RolesNotSwapped]:
            self.claimant = self.turn


@Deviation(
    "first-creditor-collects",
    "Gives the pile to whoever laid the first pay card of the trick.",
    "Whoever laid the last pay card collects: change the creditor at every pay card.",
    {"even-if-short": "It does so even when the debtor runs out."},
)
class FirstCreditorCollects(Simulation):
    first_creditor: Seat = 0

    def open_debt(self, demand: int) -> None:
        self.first_creditor = self.turn
        super().open_debt(demand)

    def collector(self) -> Seat:
        endings = ("paid", "short", "unanswered") if self.settings[FirstCreditorCollects] else ("paid",)
        return self.first_creditor if self.ending in endings else super().collector()


@Deviation(
    "pay-card-only-cancels",
    "Lets a pay card that turns up in a payment cancel the debt without opening a new one.",
    "Such a card opens a debt of its own, which the other player must pay.",
    {
        "lays-again": "Its player then lays again.",
        "wins-pile": "Its player collects the pile at once.",
        "loses-pile": "The creditor collects the pile at once.",
    },
)
class PayCardOnlyCancels(Simulation):
    def counter(self, demand: int) -> None:
        self.owed = 0
        match self.settings[PayCardOnlyCancels]:
            case "":
                self.claim()
            case "lays-again":
                self.claimant = self.turn
            case "wins-pile":
                self.claimant = self.turn
                self.end("paid")
            case "loses-pile":
                self.end("paid")


@Deviation(
    "last-pay-card-wins-pile",
    "Gives the pile, unpaid, to a player whose last card is a pay card.",
    "Make the other player pay for that card as for any other.",
)
class LastPayCardWinsPile(Miscalculates):
    def demand(self, demand: int) -> None:
        self.owe(demand if self.hands[self.turn] else 0, "")


@Deviation(
    "alternates-in-payment",
    "Passes the turn after every card, so that both players pay a debt.",
    "The debtor alone lays cards, until the debt is paid or a pay card turns up.",
    {
        "next-collects": "Whoever did not lay the last card collects.",
        "last-collects": "Whoever laid the last card collects.",
        "next-leads": "Whoever did not lay the last card leads.",
    },
)
class AlternatesInPayment(Simulation):
    next_to_lay: Seat = 0

    def pay(self) -> None:
        self.owed -= 1
        self.payments += 1
        self.next_to_lay = self.after(self.turn, self.turn)
        if self.next_to_lay == self.turn:
            self.next_to_lay = self.beside(self.turn)
        if self.owed:
            self.turn = self.next_to_lay
        else:
            collectors = {"next-collects": self.next_to_lay, "last-collects": self.turn}
            self.claimant = collectors.get(self.settings[AlternatesInPayment], self.claimant)
            self.end("paid")

    def next_leader(self, collector: Seat) -> Seat:
        leads = self.settings[AlternatesInPayment] == "next-leads"
        return self.next_to_lay if leads else super().next_leader(collector)


@Deviation(
    "pays-own-debt",
    "Makes the player who lays a pay card pay for it.",
    "Pass the turn after a pay card: the other player pays.",
    {"and-collects": "That player also collects the pile.", "opening": "It does so only outside a payment."},
)
class PaysOwnDebt(Simulation):
    def demand(self, demand: int) -> None:
        setting = self.settings[PaysOwnDebt]
        if setting == "opening" and self.counters:
            super().demand(demand)
            return
        self.owed = self.debt = demand
        other = self.beside(self.turn)
        self.claimant = self.turn if setting == "and-collects" else self.holder_from(other)
        if self.claimant == self.turn and setting != "and-collects":
            self.claimant = other


@Deviation(
    "plain-card-keeps-turn",
    "Lets the same player lay again after a plain card.",
    "With no debt open, pass the turn after every card.",
)
class PlainCardKeepsTurn(Simulation):
    def pass_turn(self) -> None:
        self.claimant = self.turn
