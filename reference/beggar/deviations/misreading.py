"""The game as a program with some set of mistakes plays and reports it."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from beggar.deviations.debts import ALIKE, WRONG_DEMANDS, read_demands
from beggar.deviations.deviation import DEVIATIONS, Mistake
from beggar.deviations.repeats import COMPARES_RANKS
from beggar.deviations.simulation import RANKS, Ending, Setup, Simulation
from beggar.errors import InputError
from beggar.limits import Number, whole_budget
from beggar.notation import write_position
from beggar.outcome import Outcome
from beggar.position import Position
from beggar_spec import outcome as spec
from beggar_spec.cards import PLAIN
from beggar_spec.game import DEFAULT_MAX_CARDS
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Card, Cards, Hands, Seat, State

Names = str | Iterable[str]
"""Deviations, each written `name` or `name=setting`. One text may hold several, with commas between."""

COMMON = (
    "counts-failed-draw",
    "no-stop-at-sweep",
    "forfeit-trick-uncounted",
    "stop-on-any-empty-hand",
    "last-card-never-played",
    "stop-on-last-plain-card",
    "loop-ignores-leader",
    "loop-skips-opening",
    "loop-up-to-swap",
    "reversed-pickup",
    "loser-leads",
    "winner-inverted",
    "cap-instead-of-loop",
    "no-loop-check",
    "deck-size-hard-coded",
    "crash-on-short-payment",
)
"""Nearly all were seen in public programs, so they are preferred where another explains as much."""


class Step(NamedTuple):
    """The table after one card is laid or one pile is collected, with the program's own counts so far."""

    state: State
    cards: int
    tricks: int

    player: Seat
    """Who laid or collected."""

    moved: Cards = ()
    """The card that was laid, or the pile as it lay. Empty at the opening."""

    ending: Ending | None = None
    """Why the pile was collected. None if a card was laid."""


class Misreading:
    def __init__(self, mistakes: Iterable[Mistake], rule_set: RuleSet) -> None:
        self.mistakes = in_order(mistakes)
        settings = {
            change: mistake.setting for mistake in self.mistakes if (change := mistake.deviation.change)
        }
        self._simulation = _combined(tuple(mistake.name for mistake in self.mistakes))
        table = dict(self.mistakes).get(WRONG_DEMANDS, "")
        demands = {**rule_set.rules.demands, **read_demands(table)} if table else rule_set.rules.demands
        compared = demands if table.endswith(ALIKE) else rule_set.rules.demands
        by_rank = COMPARES_RANKS in dict(self.mistakes)
        self._setup = Setup(rule_set, demands, _alike(() if by_rank else tuple(compared.items())), settings)
        self._misreports = [
            (field, misreport, mistake.setting)
            for mistake in self.mistakes
            for field, misreport in mistake.deviation.misreports.items()
        ]

    def play(self, position: Position, max_cards: int = DEFAULT_MAX_CARDS) -> Simulation:
        return self._simulation(self._setup, position, max_cards).run()

    def reported(self, game: Simulation, field: str) -> int:
        """The program's `cards`, `tricks` or `winner`."""
        value: int = game.winner + 1 if field == "winner" else getattr(game, field)
        for changed, misreport, setting in self._misreports:
            if changed == field:
                value = misreport(game, value, setting)
        return value

    def outcome(self, game: Simulation) -> spec.Outcome | None:
        """None if the program crashes."""
        if game.status in (None, "crashed"):
            return None
        cards, tricks = self.reported(game, "cards"), self.reported(game, "tricks")
        if game.status == "finished":
            return spec.Outcome("finished", cards, tricks, self.reported(game, "winner") or None)
        if game.status == "unfinished":
            return spec.Outcome("unfinished", cards, tricks)
        if not game.seen:
            return spec.Outcome("loop", cards, tricks)
        entry = game.at_entry()
        before = self.reported(entry, "cards"), self.reported(entry, "tricks")
        return spec.Outcome(
            "loop", cards, tricks, loop=spec.Loop(*before, cards - before[0], tricks - before[1])
        )

    def steps(self, position: Position, max_cards: int = DEFAULT_MAX_CARDS) -> Iterator[Step]:
        """The cards that come back are the caller's own objects, which may carry a suit."""
        faces = Faces(position.hands)
        demands = {byte: self._setup.demands[card] for byte, card in faces.cards.items()}
        setup = self._setup._replace(demands=demands, alike=RANKS * self._setup.alike[:RANKS])
        game = self._simulation(setup, position._replace(hands=faces.hands), max_cards)
        game.skips_laps = False

        def state() -> State:
            return State(
                tuple(map(faces.of, game.hands)), faces.of(game.pile), game.turn, game.owed, game.claimant
            )

        yield Step(state(), 0, 0, game.turn)
        while not game.status:
            cards, tricks = game.cards, game.tricks
            game.step()
            counts = self.reported(game, "cards"), self.reported(game, "tricks")
            if game.tricks > tricks:
                yield Step(state(), *counts, game.player, faces.of(game.last_pile), game.last_ending)
            elif game.cards > cards:
                yield Step(state(), *counts, game.player, faces.of(game.pile[-1:]))


class Faces:
    """A byte for each card: its rank in the low half, and which object of that rank it is in the high."""

    def __init__(self, hands: Hands) -> None:
        self.cards: dict[int, Card] = {PLAIN: PLAIN}
        self.hands = tuple(tuple(map(self._byte, hand)) for hand in hands)

    def _byte(self, card: Card) -> int:
        for byte in range(card, 256, RANKS):
            if self.cards.setdefault(byte, card) is card:
                return byte
        return int(card)

    def of(self, cards: Iterable[int]) -> Cards:
        return tuple(map(self.cards.__getitem__, cards))


def in_order(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """The common ones first, and then as they were added."""
    return tuple(sorted(mistakes, key=lambda mistake: rank(mistake.name)))


@cache
def rank(name: str) -> int:
    return [*COMMON, *DEVIATIONS].index(name)


@cache
def _combined(names: tuple[str, ...]) -> type[Simulation]:
    """Each change calls on the next. One that another extends is there already."""
    changes = [change for name in names if (change := DEVIATIONS[name].change)]
    bases = [
        one for one in changes if not any(other is not one and issubclass(other, one) for other in changes)
    ]
    return type("Combined", (*bases, Simulation), {})


@cache
def _alike(demands: tuple[tuple[int, int], ...]) -> bytes:
    lowest = {demand: card for card, demand in sorted(demands, reverse=True)}
    return bytes.maketrans(bytes(card for card, _ in demands), bytes(lowest[demand] for _, demand in demands))


def read_mistakes(names: Names) -> tuple[Mistake, ...]:
    texts = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"deviations are given by their names, not as {names!r:.40}")
    mistakes = set(map(_read_mistake, " ".join(texts).replace(",", " ").split()))
    if len(dict(mistakes)) < len(mistakes):
        raise InputError("a deviation is given twice, with different settings")
    return in_order(mistakes)


def _read_mistake(word: str) -> Mistake:
    name, _, setting = word.partition("=")
    if name not in DEVIATIONS:
        similar = get_close_matches(name, DEVIATIONS)
        choice = (
            f"did you mean {' or '.join(similar)}?" if similar else f"choose from {', '.join(DEVIATIONS)}"
        )
        raise InputError(f"no deviation is named {name!r}; {choice}")
    deviation = DEVIATIONS[name]
    if not deviation.playable:
        raise InputError(f"{name} is no way to play, so it cannot be played or accepted. {deviation.fix}")
    if not deviation.allows(setting):
        examples = [*deviation.settings, *([deviation.learned.example] if deviation.learned else [])]
        raise InputError(f"{name} is written {' or '.join(str(Mistake(name, one)) for one in examples)}")
    return Mistake(name, setting)


def play_as(
    names: Names, rule_set: RuleSet, position: Position, max_cards: Number = DEFAULT_MAX_CARDS
) -> Outcome:
    """What a program with these deviations answers."""
    misreading = Misreading(read_mistakes(names), rule_set)
    outcome = misreading.outcome(misreading.play(position, whole_budget(max_cards)))
    if outcome is None:
        crashes = ", ".join(mistake.name for mistake in misreading.mistakes if "crash" in mistake.name)
        raise InputError(f"there is no outcome: on this deal, a program with {crashes} crashes")
    return Outcome.of(write_position(position, rule_set), outcome)
