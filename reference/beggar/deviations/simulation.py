"""The game as a program plays it, with a method for each place where programs go wrong.

With no deviation it goes through the very states of the specification, and tests compare the two.
It changes its hands in place, because a diagnosis plays thousands of games and a deal may be huge.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from beggar.position import Position
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Card, Seat
from beggar_spec.step import follower

Ending = Literal["paid", "short", "unanswered", "unfollowed", "stopped"]
"""How a trick ends: the debt is paid, the debtor runs out, nobody can answer a pay card,
nobody can follow a plain card, or the program stops the game although the rules do not."""

Status = Literal["finished", "loop", "unfinished", "crashed"]

RANKS = 16
"""A card is a byte, and what is left of it after dividing by this is its rank."""


class Setup(NamedTuple):
    """What stays the same from one deal to the next."""

    rule_set: RuleSet
    demands: Mapping[Card, int]

    alike: bytes
    """A table for `bytes.translate` that makes cards equal if they count as the same in a repeat."""

    settings: Mapping[type["Simulation"], str]
    """The variant of each deviation."""


class Simulation:
    """One game. A deviation is a subclass that overrides a method or two, and they combine by inheritance."""

    status: Status | None = None
    winner: Seat = 0

    endless = False
    """Whether the program is known never to return."""

    skips_laps = True
    """Whether a game that goes round in a cycle may jump ahead to the end of its budget."""

    cards = tricks = 0

    skipped = 0
    """How many of the cards were in laps that it jumped."""

    # The trick in progress.
    ending: Ending | None = None
    laid = 0
    owed = 0
    debt = 0
    payments = 0
    counters = 0

    # The trick before it.
    last_ending: Ending | None = None
    last_pile = b""
    last_leader: Seat = 0

    largest_pile = largest_hand = 0

    def __init__(self, setup: Setup, position: Position, max_cards: int) -> None:
        self.setup, self.start, self.max_cards = setup, position, max_cards
        self.rules, self.demands, self.settings = setup.rule_set.rules, setup.demands, setup.settings
        self.hands, self.pile = list(map(bytearray, position.hands)), bytearray()
        self.turn = position.leader

        self.seen: OrderedDict[bytes, int] = OrderedDict()
        """How often each remembered position has come up, oldest first."""

        self.tally: defaultdict[str, int] = defaultdict(int)
        """How often each kind of thing has happened. A program's counts are sums of these."""

        self.deal()
        self.leader = self.claimant = self.player = self.turn

        self.held = list(map(len, self.hands))
        """The size of each hand just before the last pile was collected."""

        if sum(map(bool, self.hands)) < 2:
            self.finish(self.holder_from(self.turn))

    def run(self) -> "Simulation":
        while not self.status:
            self.step()
        return self

    def step(self) -> None:
        if self.looks_for_repeat() and self.repeats():
            self.status = "loop"
        else:
            self.act()

    def overlook_repeat(self) -> None:
        """Plays on from a repeat as if it had not been noticed."""
        self.status = None
        self.act()
        self.run()

    def act(self) -> None:
        if (loser := self.early_loser()) is not None:
            self.stop(loser)
        elif self.ending:
            self.collect()
        elif self.cards >= self.max_cards:
            self.give_up()
        elif self.hands[self.turn]:
            self.lay()
        else:
            self.find_no_card()

    def deal(self) -> None:
        """The hands are as they were dealt, unless a program misreads them."""

    # Laying a card: rules 2 to 5.

    def lay(self) -> None:
        self.player = self.turn
        card = self.draw(self.hands[self.turn])
        self.pile.append(card)
        self.cards += 1
        self.laid += 1
        demand, tally = self.demands[card], self.tally
        if demand and self.owed:
            tally["counters"] += 1
            tally["demanded"] += demand
            self.counter(demand)
        elif demand:
            tally["openings"] += 1
            tally["demanded"] += demand
            self.open_debt(demand)
        elif self.owed:
            tally["payments"] += 1
            self.pay()
        else:
            tally["passes"] += 1
            self.pass_turn()

    def draw(self, hand: bytearray) -> Card:
        return hand.pop(0)

    def pass_turn(self) -> None:
        self.claim()

    def open_debt(self, demand: int) -> None:
        self.demand(demand)

    def counter(self, demand: int) -> None:
        """A pay card turns up in a payment."""
        self.counters += 1
        self.demand(demand)

    def demand(self, demand: int) -> None:
        self.owed = self.debt = demand
        self.claim()

    def claim(self) -> None:
        """The pile is this player's unless another lays a card on it."""
        self.claimant = self.turn
        self.turn = self.after(self.turn, self.turn)
        if self.turn == self.claimant:
            self.end("unanswered" if self.owed else "unfollowed")

    def pay(self) -> None:
        self.owed -= 1
        self.payments += 1
        if not self.owed:
            self.end("paid")
        elif not self.hands[self.turn]:
            self.turn = self.after(self.turn, self.claimant) if self.rules.debt_passes else self.claimant
            if self.turn == self.claimant:
                self.end("short")

    def after(self, player: Seat, claimant: Seat) -> Seat:
        hands: Any = self.hands
        return follower(self.rules, hands, player, claimant)

    def beside(self, seat: Seat) -> Seat:
        return (seat + self.rules.direction) % len(self.hands)

    def holder_from(self, seat: Seat) -> Seat:
        return seat if self.hands[seat] else self.after(seat, seat)

    def find_no_card(self) -> None:
        """The rules never give the turn to an empty hand. Where a program does, that player has lost."""
        if self.claimant == self.turn:
            self.claimant = self.holder_from(self.beside(self.turn))
        self.end("short" if self.owed else "unfollowed")
        if not self.status:
            self.collect()

    # Ending a trick: rules 6 to 8.

    def end(self, ending: Ending) -> None:
        self.ending, self.turn = ending, self.claimant
        self.tally["unpaid"] += self.owed
        if ending == "short" and not self.rules.debt_passes:
            self.owed = 0

    def collect(self) -> None:
        self.player = collector = self.collector()
        self.held = list(map(len, self.hands))
        self.last_ending, self.last_pile, self.last_leader = self.ending, bytes(self.pile), self.leader
        self.take(self.hands[collector], self.pile)
        self._count_trick(collector)
        self.clear_pile()
        self.ending, self.laid, self.owed, self.payments, self.counters = None, 0, 0, 0, 0
        self.turn = self.claimant = collector
        if self.last_ending == "stopped":
            self.finish(collector)
        elif self.is_over():
            self.finish(self.holder_from(collector))
        else:
            self.leader = self.turn = self.claimant = self.holder_from(self.next_leader(collector))

    def _count_trick(self, collector: Seat) -> None:
        self.tricks += 1
        self.tally[self.ending or "paid"] += 1
        self.tally[f"tricks of seat {collector}"] += 1
        if self.ending != "paid":
            self.tally["forfeited cards"] += self.laid
        self.largest_pile = max(self.largest_pile, self.laid)
        self.largest_hand = max(self.largest_hand, len(self.hands[collector]))

    def collector(self) -> Seat:
        return self.claimant

    def take(self, hand: bytearray, pile: bytearray) -> None:
        hand += pile

    def clear_pile(self) -> None:
        self.pile = bytearray()

    def next_leader(self, collector: Seat) -> Seat:
        return collector

    # Ending the game: rule 9.

    def is_over(self) -> bool:
        return sum(map(bool, self.hands)) < 2

    def early_loser(self) -> Seat | None:
        """The rules never stop a game in the middle of a trick. Some programs do."""
        return None

    def stop(self, loser: Seat) -> None:
        """The pile goes to whoever else holds the most cards."""
        others = (seat for seat in range(len(self.hands)) if seat != loser)
        self.claimant = max(others, key=lambda seat: len(self.hands[seat]))
        if self.laid:
            self.ending = "stopped"
            self.collect()
        else:
            self.last_ending, self.held = "stopped", list(map(len, self.hands))
            self.finish(self.claimant)

    def finish(self, winner: Seat) -> None:
        self.status, self.winner = "finished", winner

    def give_up(self) -> None:
        self.status = "unfinished"

    # Repeats: rule 10.

    def looks_for_repeat(self) -> bool:
        return not self.laid

    def repeats(self) -> bool:
        if (fingerprint := self.fingerprint()) in self.seen:
            self.seen[fingerprint] += 1
            return True
        self.remember(fingerprint)
        return False

    def remember(self, fingerprint: bytes) -> None:
        self.seen[fingerprint] = 1

    def fingerprint(self) -> bytes:
        """120 bits stand for a position, so that memory does not grow with the size of the deal."""
        written = b"%d:%b" % (self.remembered_leader(), b"/".join(self.remembered_hands()))
        return blake2b(written, digest_size=15).digest()

    def remembered_hands(self) -> list[bytearray]:
        return [hand.translate(self.setup.alike) for hand in self.hands]

    def remembered_leader(self) -> Seat:
        """In mid-trick, a program finds out that a player is stuck only once it is their turn."""
        return self.turn if self.ending in (None, "paid") else (self.turn + 1) % len(self.hands)

    def at_entry(self) -> "Simulation":
        """This looping game, stopped where the position that has repeated first came up."""
        earlier = type(self)(self.setup, self.start, self.max_cards)
        repeated = self.fingerprint()
        while not (earlier.status or (earlier.looks_for_repeat() and earlier.fingerprint() == repeated)):
            earlier.step()
        earlier.status = "loop"
        return earlier
