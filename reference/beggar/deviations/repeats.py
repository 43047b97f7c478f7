"""Mistakes in finding out that a game never ends."""

from copy import copy

from beggar.deviations.deviation import Deviation, Learned
from beggar.deviations.simulation import Simulation
from beggar_spec.state import Seat

CAP = "cap-instead-of-loop"
COMPARES_RANKS = "loop-compares-ranks"
FORGETS = "loop-forgets"
USUAL_CAP = 10_000

REMEMBER = "Remember both hands in full and who leads, between tricks."


@Deviation(
    "loop-ignores-leader",
    "Compares only the hands when it looks for a repeat.",
    "Remember who leads along with the hands.",
)
class LoopIgnoresLeader(Simulation):
    def remembered_leader(self) -> Seat:
        return 0


@Deviation(
    "loop-skips-opening",
    "Does not remember the opening position.",
    "Remember the deal itself before the first trick.",
)
class LoopSkipsOpening(Simulation):
    def looks_for_repeat(self) -> bool:
        return self.cards > 0 and super().looks_for_repeat()


@Deviation(
    "loop-by-hand-sizes",
    "Takes hands of the same sizes as before for a repeat, whatever their cards.",
    REMEMBER,
    {"only": "It does not compare who leads either."},
)
class LoopByHandSizes(Simulation):
    def remembered_hands(self) -> list[bytearray]:
        return [bytearray(b"%d" % len(hand)) for hand in super().remembered_hands()]

    def remembered_leader(self) -> Seat:
        return 0 if self.settings[LoopByHandSizes] else super().remembered_leader()


@Deviation(
    "loop-by-part-of-hands",
    "Compares too little of the hands when it looks for a repeat.",
    REMEMBER,
    {
        "1": "It compares only player 1's hand.",
        "2": "It compares only player 2's hand.",
        "leader": "It compares only the leader's hand.",
        "joined": "It joins the hands with nothing between them.",
        "unordered": "It ignores the order of the cards.",
        "pay-cards": "It leaves out the plain cards.",
        "pay-cards-alike": "It takes all pay cards for the same.",
        "top-cards": "It compares only the top cards.",
        "nothing": "Every position seems the same, as when it stores the hands themselves and not copies.",
    },
    needs_setting=True,
)
class LoopByPartOfHands(Simulation):
    def remembered_hands(self) -> list[bytearray]:
        hands = super().remembered_hands()
        match setting := self.settings[LoopByPartOfHands]:
            case "1" | "2":
                return [hands[int(setting) - 1]]
            case "leader":
                return [hands[self.turn]]
            case "joined":
                return [bytearray().join(hands)]
            case "unordered":
                return [bytearray(sorted(hand)) for hand in hands]
            case "pay-cards":
                return [bytearray(card for card in hand if self.demands[card]) for hand in hands]
            case "pay-cards-alike":
                return [bytearray(self.demands[card] > 0 for card in hand) for hand in hands]
            case "top-cards":
                return [hand[:1] for hand in hands]
        return []


@Deviation(
    "loop-up-to-swap",
    "Takes a position with the players swapped for a repeat.",
    "Remember the hands in seat order, with the leader.",
)
class LoopUpToSwap(LoopIgnoresLeader):
    def remembered_hands(self) -> list[bytearray]:
        hands = super().remembered_hands()
        return hands[self.turn :] + hands[: self.turn]


@Deviation(
    "loop-checked-mid-trick",
    "Looks for a repeat of the hands in the middle of a trick too.",
    "Remember the hands and the leader, and only between tricks, when the pile is empty.",
    {
        "every-card": "It does so before every card, and compares whose turn it is.",
        "every-card-with-debt": "It does so before every card, and compares the turn and the debt.",
        "after-every-card": "It does so after every card, and compares whose turn it is.",
    },
)
class LoopCheckedMidTrick(Simulation):
    """The plain form looks whenever no debt is open. If it compared the turn as well, it would be right."""

    def remembered_leader(self) -> Seat:
        return super().remembered_leader() if self.settings[LoopCheckedMidTrick] else 0

    def looks_for_repeat(self) -> bool:
        match self.settings[LoopCheckedMidTrick]:
            case "":
                return not self.owed and self.ending in (None, "unfollowed")
            case "after-every-card":
                return self.laid > 0
        return self.ending != "paid"

    def fingerprint(self) -> bytes:
        with_debt = self.settings[LoopCheckedMidTrick] == "every-card-with-debt"
        return super().fingerprint() + (b"%d" % self.owed if with_debt else b"")


@Deviation(
    COMPARES_RANKS,
    "Tells plain cards apart by their ranks when it looks for a repeat, and so finds it late.",
    "Replace every plain card by one and the same mark before you remember a position.",
)
class LoopComparesRanks(Simulation):
    """The cards that count as the same are part of the `Setup`."""


@Deviation(
    "loop-needs-second-repeat",
    "Reports a loop only when a position comes up for the third time.",
    "Stop at the first repeat.",
)
class LoopNeedsSecondRepeat(Simulation):
    def repeats(self) -> bool:
        return super().repeats() and self.seen[self.fingerprint()] > 2


@Deviation(
    "crash-on-loop",
    "Crashes on a deal that loops.",
    "Stop at the first repeat, before the stack or an array fills up, and test the code that reports it.",
)
class CrashOnLoop(Simulation):
    def step(self) -> None:
        super().step()
        if self.status == "loop":
            self.status = "crashed"


class MayMissRepeats(Simulation):
    """Notices, as the program does not, that the game goes round in a cycle, and skips the laps.

    It keeps one earlier position and moves it forward ever less often, which is Brent's method.
    """

    landmark: Simulation | None = None

    def step(self) -> None:
        super().step()
        if self.laid or self.pile or self.status or self.endless:
            return
        mark = self.landmark
        if mark and (mark.hands, mark.turn) == (self.hands, self.turn):
            self.endless = True
            if self.skips_laps and not (self.looks_for_repeat() and self.fingerprint() in self.seen):
                self._skip_laps(mark)
        elif not mark or self.tricks >= 2 * mark.tricks:
            self.landmark = mark = copy(self)
            mark.hands, mark.tally, mark.landmark = list(map(bytearray, self.hands)), self.tally.copy(), None

    def _skip_laps(self, mark: Simulation) -> None:
        laps = (self.max_cards - self.cards) // (self.cards - mark.cards)
        self.skipped = laps * (self.cards - mark.cards)
        self.cards += self.skipped
        self.tricks += laps * (self.tricks - mark.tricks)
        for event, count in self.tally.items():
            self.tally[event] += laps * (count - mark.tally[event])


@Deviation(
    "no-loop-check",
    "Never returns on a deal that loops.",
    "Remember each position between tricks, and stop at the first repeat.",
)
class NoLoopCheck(MayMissRepeats):
    def repeats(self) -> bool:
        return False


@Deviation(
    "loop-only-to-opening",
    "Compares each position with the deal alone, and so never returns on most deals that loop.",
    "Remember every position between tricks: a loop need not lead back to the deal.",
)
class LoopOnlyToOpening(MayMissRepeats):
    def remember(self, fingerprint: bytes) -> None:
        if not self.seen:
            super().remember(fingerprint)


@Deviation(
    FORGETS,
    "Remembers only the latest positions, and so never returns on a deal with a long loop.",
    "Remember every position between tricks: a loop can be thousands of tricks long.",
    learned=Learned("[1-9][0-9]{0,6}", "100", "It finds loops of {} tricks, but not all longer ones.".format),
)
class LoopForgets(MayMissRepeats):
    def remember(self, fingerprint: bytes) -> None:
        super().remember(fingerprint)
        if len(self.seen) > int(self.settings[LoopForgets]):
            self.seen.popitem(last=False)


def _describe_cap(cards: str) -> str:
    return f"The limit is about {int(cards):,} cards."


@Deviation(
    CAP,
    "Gives up on every game longer than one fixed limit.",
    "Remember each position between tricks, and report a loop only when one repeats.",
    learned=Learned("[1-9][0-9]{0,8}", "1000", _describe_cap, is_optional=True),
)
class CapInsteadOfLoop(NoLoopCheck):
    def deal(self) -> None:
        super().deal()
        limit = int(self.settings[CapInsteadOfLoop] or USUAL_CAP)
        self.capped, self.max_cards = limit <= self.max_cards, min(limit, self.max_cards)

    def give_up(self) -> None:
        self.status = "loop" if self.capped else "unfinished"
