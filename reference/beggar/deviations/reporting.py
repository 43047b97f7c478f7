"""Mistakes that leave the play as it is, and change only the counts or the winner that are reported."""

from functools import partial
from itertools import combinations

from beggar.deviations.deviation import Deviation, Learned
from beggar.deviations.endings import WHEN_STUCK, WHEN_STUCK_VARIANTS
from beggar.deviations.simulation import Simulation

NOBODY = 0
"""Stands for a winner of null."""

KINDS_OF_CARD = {
    "payments": ("every card laid in a payment", ("payments", "counters")),
    "plain-payments": ("the plain cards of a payment", ("payments",)),
    "pay-cards": ("pay cards", ("openings", "counters")),
    "answering-pay-cards": ("pay cards that turn up in a payment", ("counters",)),
    "opening-pay-cards": ("the first pay card of a trick", ("openings",)),
    "plain-cards": ("plain cards", ("passes", "payments")),
    "unforced-plain-cards": ("plain cards that are laid with no debt open", ("passes",)),
    "unforced": ("every card that is laid with no debt open", ("passes", "openings")),
    "last-payments": ("the card that completes a payment", ("paid",)),
    "last-pile": ("the cards of a pile that a player is stuck on", ("forfeited cards",)),
    "all": ("every card", ("passes", "openings", "payments", "counters")),
}
CARD_VARIANTS = {name: f"That goes for {words}." for name, (words, _) in KINDS_OF_CARD.items()}

ENDINGS = {
    "paid": "a payment in full",
    "short": "a short payment",
    "unanswered": "a pay card that nobody answers",
    "unfollowed": "a plain card that nobody follows",
}


def _sum(game: Simulation, events: tuple[str, ...]) -> int:
    return sum([game.tally[event] for event in events])


def _last_tricks(game: Simulation, setting: str) -> int:
    """Those on which a player is stuck or, with `paid`, the payment that ends the game."""
    if setting == "paid":
        return game.status == "finished" and game.last_ending == "paid"
    return _sum(game, WHEN_STUCK[setting]) + (0 if setting else game.tally["stopped"])


Deviation(
    "counts-failed-draw",
    "Counts a card that a player could not lay.",
    "Count a card only once it is on the pile.",
    WHEN_STUCK_VARIANTS,
    misreports={"cards": lambda game, cards, setting: cards + _sum(game, WHEN_STUCK[setting])},
)
Deviation(
    "counts-unpaid-cards",
    "Counts the whole of a debt, even the cards that the debtor did not have.",
    "Check that the debtor holds a card before each draw, and count only the cards that are laid.",
    misreports={"cards": lambda game, cards, _: cards + game.tally["unpaid"]},
)
Deviation(
    "cards-uncounted",
    "Leaves some kind of card out of the count.",
    "Count in one place, wherever a card goes onto the pile.",
    CARD_VARIANTS,
    needs_setting=True,
    misreports={"cards": lambda game, cards, setting: cards - _sum(game, KINDS_OF_CARD[setting][1])},
)
Deviation(
    "cards-counted-twice",
    "Counts some kind of card twice.",
    "Count in one place, wherever a card goes onto the pile.",
    {name: words for name, words in CARD_VARIANTS.items() if name != "last-payments"},
    needs_setting=True,
    misreports={"cards": lambda game, cards, setting: cards + _sum(game, KINDS_OF_CARD[setting][1])},
)


def _something_else(game: Simulation, cards: int, setting: str) -> int:
    tally = game.tally
    match setting:
        case "turns":
            return cards - tally["payments"] + tally["paid"] + tally["short"]
        case "demands":
            return cards - tally["payments"] - tally["counters"] + tally["demanded"]
        case "collections":
            return cards + game.tricks
        case "paid-collections":
            return cards + tally["paid"]
    return len(game.last_pile)


Deviation(
    "counts-something-else",
    "Reports a number other than that of the cards laid.",
    "Add 1 for each card that goes onto the pile, and for nothing else. Never set the count back.",
    {
        "turns": "It counts turns, so a whole payment counts once.",
        "demands": "It adds each demand, however many cards are then paid.",
        "collections": "It adds 1 for each pile that is collected as well.",
        "paid-collections": "It adds 1 for each payment in full as well.",
        "last-trick": "It counts only the cards of the last trick.",
    },
    needs_setting=True,
    misreports={"cards": _something_else},
)
Deviation(
    "forfeit-trick-uncounted",
    "Does not count a pile that is taken because a player is stuck.",
    "Count every collection as a trick, the last included.",
    WHEN_STUCK_VARIANTS,
    misreports={"tricks": lambda game, tricks, setting: tricks - _last_tricks(game, setting)},
)
Deviation(
    "last-trick-counted-twice",
    "Counts the last trick again when a player is stuck.",
    "Count a trick only where a pile with cards in it is collected.",
    {**WHEN_STUCK_VARIANTS, "paid": "In fact it does so when the game ends on a payment in full."},
    misreports={"tricks": lambda game, tricks, setting: tricks + _last_tricks(game, setting)},
)


def _not_tricks(game: Simulation, tricks: int, setting: str) -> int:
    tally = game.tally
    counts = {
        "pay-cards": tally["openings"] + tally["counters"],
        "pay-cards-and-forfeits": tally["openings"] + tally["counters"] + _last_tricks(game, ""),
        "answers-too": tricks + tally["counters"],
        "pay-cards-too": tricks + tally["openings"] + tally["counters"],
        "cards": game.cards,
        "turns": tally["passes"] + tally["openings"],
        "twice": 2 * tricks,
        "1": tally["tricks of seat 0"],
        "2": tally["tricks of seat 1"],
        "winner": tally[f"tricks of seat {game.winner}"] if game.status == "finished" else tricks,
    }
    return counts.get(setting, 0)


Deviation(
    "tricks-miscounted",
    "Reports a number other than that of the piles collected.",
    "Add 1 each time that any player collects the pile, and at no other time.",
    {
        "pay-cards": "It counts a trick for every pay card.",
        "pay-cards-and-forfeits": "It counts a trick for every pay card, and when a player is stuck.",
        "answers-too": "It also counts one for each pay card that turns up in a payment.",
        "pay-cards-too": "It also counts one for each pay card.",
        "cards": "It counts a trick for every card.",
        "turns": "It counts a trick for every card that is laid with no debt open.",
        "twice": "It counts every trick twice.",
        "1": "It counts only player 1's tricks.",
        "2": "It counts only player 2's tricks.",
        "winner": "It counts only the winner's tricks.",
        "none": "The count stays at 0.",
    },
    needs_setting=True,
    misreports={"tricks": _not_tricks},
)
Deviation(
    "counts-swapped",
    "Reports the tricks as cards, and the cards as tricks.",
    "Check the order of the two counts where they are returned and printed.",
    misreports={"cards": lambda game, *_: game.tricks, "tricks": lambda game, *_: game.cards},
)


def _wrapped(game: Simulation, count: int, setting: str) -> int:
    size = 1 << int(setting.removesuffix("-signed"))
    lowest = -size // 2 if setting.endswith("-signed") else 0
    return (count - lowest) % size + lowest


Deviation(
    "count-overflows",
    "Keeps a count in a type that is too small for a long game.",
    "Use at least 32 bits for the counts.",
    {f"{bits}{sign}": f"It has {bits} bits." for bits in (8, 16) for sign in ("", "-signed")},
    needs_setting=True,
    misreports={"cards": _wrapped, "tricks": _wrapped},
)


def _on_loop(field: str, game: Simulation, count: int, setting: str) -> int:
    if game.status != "loop":
        return count
    entry: int = 0 if setting == "zero" else getattr(game.at_entry(), field)
    return count - entry if setting == "period" else entry


Deviation(
    "loop-miscounted",
    "Does not count a looping game up to its first repeat.",
    "For a loop, report all the cards and tricks from the deal to the first repeat.",
    {
        "entry": "It counts up to the first time that the position came up.",
        "period": "It counts only once around the cycle.",
        "zero": "It reports 0.",
    },
    needs_setting=True,
    misreports={"cards": partial(_on_loop, "cards"), "tricks": partial(_on_loop, "tricks")},
)


def write_offsets(finished: int, looping: int) -> str:
    return f"{finished:+}" if finished == looping else f"{finished:+}/{looping:+}"


def _offset(game: Simulation, count: int, setting: str) -> int:
    offsets = setting.split("/")
    return count + int(offsets[0] if game.status == "finished" else offsets[-1])


def _describe_offsets(setting: str) -> str:
    offsets = list(map(int, setting.split("/")))
    places = [" when the game ends", " when it loops"] if len(offsets) == 2 else [""]
    parts = [
        (f"{abs(offset)} too {'high' if offset > 0 else 'low'}" if offset else "right") + place
        for offset, place in zip(offsets, places, strict=True)
    ]
    return f"It is {', and '.join(parts)}."


OFFSETS = {
    field: Deviation(
        f"{field}-off-by",
        f"Reports a number of {field} that is off by a constant.",
        f"Start the count at 0, and count the last {field[:-1]} once, before the game is declared over.",
        learned=Learned(r"[+-]?[0-9]{1,6}(/[+-]?[0-9]{1,6})?", "+1", _describe_offsets),
        misreports={field: _offset},
    ).name
    for field in ("cards", "tricks")
}


def _inverted(game: Simulation, winner: int, setting: str) -> int:
    return winner % len(game.hands) + 1 if not setting or game.last_ending in setting.split("/") else winner


Deviation(
    "winner-inverted",
    "Names the loser as the winner.",
    "Name the player who holds every card, counting from 1.",
    {
        "/".join(some): f"It does so only when the game ends on {' or '.join(ENDINGS[one] for one in some)}."
        for count in (1, 2, 3)
        for some in combinations(ENDINGS, count)
    },
    misreports={"winner": _inverted},
)


def _by_cards_held(game: Simulation, winner: int, setting: str) -> int:
    if game.last_ending == "paid" or any(game.held):
        return winner
    return {"": 2, "1": 1}.get(setting, NOBODY)


Deviation(
    "winner-by-cards-held",
    "Judges the winner by who holds cards, and names player 2 when the last pile has them all.",
    "Let the last pile be collected first, or name the player who laid the last card or is owed.",
    {"1": "In fact this one names player 1 then.", "nobody": "In fact this one names nobody then."},
    misreports={"winner": _by_cards_held},
)


def _by_something_else(game: Simulation, winner: int, setting: str) -> int:
    if setting.isdigit():
        return int(setting)
    if setting == "last-paid":
        return winner if game.last_ending == "paid" else game.last_leader + 1
    first, second = game.tally["tricks of seat 0"], game.tally["tricks of seat 1"]
    return int(setting[-1]) if first == second else 1 if first > second else 2


Deviation(
    "winner-by-something-else",
    "Does not name the winner by who ends up with the cards.",
    "Name the player who holds every card once the last pile is collected.",
    {
        "1": "It always names player 1.",
        "2": "It always names player 2.",
        "last-paid": "It names whoever last collected a payment in full.",
        "most-tricks-or-1": "It names whoever took more tricks, or else player 1.",
        "most-tricks-or-2": "It names whoever took more tricks, or else player 2.",
    },
    needs_setting=True,
    misreports={"winner": _by_something_else},
)
