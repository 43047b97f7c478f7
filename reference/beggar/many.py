"""Many deals at once, from Python."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from beggar import engine
from beggar.engine.streams import END_OF_DEAL, NEXT_HAND, Stream, stream_of, stream_of_dashes, stream_of_table
from beggar.errors import InputError, naming
from beggar.limits import MAX_DEAL_SIZE, Number, whole_budget
from beggar.notation import DealLike
from beggar.notation.reading import Reader
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.rule_sets import RulesLike, refuse_choices
from beggar.wording import counted
from beggar_spec.cards import PLAIN, SYMBOLS
from beggar_spec.game import DEFAULT_MAX_CARDS
from beggar_spec.rule_sets import RuleSet

DEALS_AT_ONCE = 1 << 12

ANY_DEAL = ((PLAIN,), (PLAIN,))
"""The engine plays this in place of a game that is already over, or that has other rules."""

Counts = NDArray[np.int64]


class Results(Sequence[Outcome]):
    """The outcomes of many deals, in order: a sequence of `Outcome`, and a NumPy column for each figure.

    A column holds 0 where a game has no winner, or no loop.
    """

    def __init__(self, deals: "list[str] | DealArray", figures: engine.Results) -> None:
        self._deals, self._figures = deals, figures
        self.cards: Counts = figures.cards
        self.tricks: Counts = figures.tricks
        self.winner: NDArray[np.uint8] = figures.winner
        self.entry_cards: Counts = figures.entry_cards
        self.entry_tricks: Counts = figures.entry_tricks

    @property
    def deal(self) -> NDArray[Any]:
        return np.array(self._deals if isinstance(self._deals, list) else self._deals.written(), object)

    @property
    def status(self) -> NDArray[np.str_]:
        return self._figures.status

    @property
    def period_cards(self) -> Counts:
        return np.where(self.status == "loop", self.cards - self.entry_cards, 0)

    @property
    def period_tricks(self) -> Counts:
        return np.where(self.status == "loop", self.tricks - self.entry_tricks, 0)

    def as_columns(self) -> dict[str, NDArray[Any]]:
        """Every column by name, as `pandas.DataFrame` takes them."""
        names = "deal status cards tricks winner entry_cards entry_tricks period_cards period_tricks"
        # Bytes would wrap round when winners are added up or subtracted.
        return {name: getattr(self, name) for name in names.split()} | {"winner": self.winner.astype(int)}

    def outcome(self, index: int) -> Outcome:
        return Outcome.of(str(self._deals[index]), self._figures.outcome(index))

    @overload
    def __getitem__(self, index: int) -> Outcome: ...
    @overload
    def __getitem__(self, index: slice) -> list[Outcome]: ...
    def __getitem__(self, index: int | slice) -> Outcome | list[Outcome]:
        if isinstance(index, slice):
            return list(map(self.outcome, range(len(self))[index]))
        return self.outcome(range(len(self))[index])

    def __iter__(self) -> Iterator[Outcome]:
        return map(Outcome.of, map(str, self.deal), map(self._figures.outcome, range(len(self))))

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        counts = np.bincount(self._figures.status_code, minlength=len(engine.results.STATUSES))
        statuses = ", ".join(map("{:,} {}".format, counts, engine.results.STATUSES))
        return f"<Results of {counted(len(self), 'deal')}: {statuses}>"


class DealArray:
    """Deals as rows of demands. They are written as text only when that is asked for."""

    def __init__(self, array: NDArray[Any], reader: Reader) -> None:
        rule_set, cut = reader.rule_set, reader.cut
        refuse_choices(rule_set)
        if reader.notation not in (None, "demands"):
            raise InputError(f"an array holds demands, so `notation=` cannot be {reader.notation!r}")
        _check_array(array, rule_set)
        hands = cut._replace(players=cut.players or 2).places(array.shape[1])
        self.sizes = list(map(len, hands))
        # A copy, as the caller may fill the array with other deals.
        self.demands = np.array(array[:, list(chain(*hands))] if cut.deal_out else array, np.uint8, order="C")
        self._symbols = np.zeros(256, np.uint8)
        self._symbols[[NEXT_HAND, END_OF_DEAL]] = list(b"/\n")
        for card, demand in rule_set.rules.demands.items():
            self._symbols[demand] = ord(SYMBOLS[card if demand else PLAIN])

    def __getitem__(self, index: int) -> str:
        return self.written([index])[0]

    def written(self, rows: list[int] | slice = slice(None)) -> list[str]:
        return self._symbols[stream_of_table(self.demands[rows], self.sizes)].tobytes().decode().split()


def play_many(
    deals: Iterable[DealLike] | NDArray[np.integer],
    rules: RulesLike | None = None,
    *,
    players: Number | None = None,
    max_cards: Number = DEFAULT_MAX_CARDS,
    notation: str | None = None,
    halve: bool = False,
    deal_out: bool = False,
) -> Results:
    """Play deals on the fast engine.

    `deals` holds anything that `play` takes, or is a 2-D array of demands. Each row of an array is the hands
    of `players` players one after another; if the cards do not divide evenly, the first hands have one more.
    """
    reader, budget = Reader(rules, notation, halve, deal_out, players), whole_budget(max_cards)
    if isinstance(deals, str | bytes | Mapping) or not isinstance(deals, Iterable):
        raise InputError(f"play_many takes a list of deals, not {type(deals).__name__}; use play for one")
    if hasattr(deals, "__array__"):
        deals = np.asarray(deals)
        if deals.dtype.kind not in "UOT":
            array = DealArray(deals, reader)
            return Results(
                array, engine.play_table(array.demands, array.sizes, reader.rule_set.rules, budget)
            )
    written: list[Any] = list(deals)
    return Results(written, _play_written(written, reader, budget))


def _check_array(array: NDArray[Any], rule_set: RuleSet) -> None:
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise InputError(
            f"an array of deals has 2 dimensions and holds integers, not {array.ndim} and {array.dtype}"
        )
    if array.shape[1] > MAX_DEAL_SIZE:
        raise InputError(f"a deal has at most {MAX_DEAL_SIZE:,} cards, not {array.shape[1]:,}")
    demands = sorted(set(rule_set.rules.demands.values()))
    # Two reductions are much quicker than looking each card up, and enough if no demand is skipped.
    in_range = array.min(initial=0) >= 0 and array.max(initial=0) < len(demands) == demands[-1] + 1
    if not in_range and not (known := np.isin(array, demands)).all():
        row, column = np.unravel_index(known.argmin(), array.shape)
        raise InputError(f"deals[{row}, {column}]: no card of {rule_set.name} demands {array[row, column]}")


def _play_written(deals: list[Any], reader: Reader, max_cards: int) -> engine.Results:
    """Each of `deals` is replaced by its text in dashes."""
    rule_set, streams = reader.rule_set, [np.zeros(0, np.uint8)]
    refuse_choices(rule_set)
    reseated: dict[int, Position] = {}
    with_own_rules: dict[RuleSet, list[int]] = defaultdict(list)
    for first in range(0, len(deals), DEALS_AT_ONCE):
        some = deals[first : first + DEALS_AT_ONCE]
        if (stream := _stream_if_dashes(some, reader)) is None:
            hands = []
            for index, deal in enumerate(some, first):
                with naming(f"deals[{index}]"):
                    reading = reader.read(deal)
                deals[index], position = reading.word, reading.position
                if reading.rule_set is not rule_set:
                    with_own_rules[reading.rule_set].append(index)
                    position = Position(ANY_DEAL)
                elif not position.is_deal:
                    reseated[index] = position
                hands.append(ANY_DEAL if position.is_over else position.as_deal())
            stream = stream_of(hands, rule_set.rules)
        streams.append(stream)
    figures = engine.play_stream(np.concatenate(streams), rule_set.rules, max_cards)
    _reseat(figures, reseated)
    for own_rules, indexes in with_own_rules.items():
        played = _play_written([deals[index] for index in indexes], Reader(own_rules), max_cards)
        for name, column in vars(played).items():
            getattr(figures, name)[indexes] = column
    return figures


def _reseat(figures: engine.Results, positions: dict[int, Position]) -> None:
    """The engine played these as deals, with the seats numbered from the leader."""
    for index, position in positions.items():
        if position.is_over:
            figures.cards[index] = figures.tricks[index] = 0
            figures.status_code[index], figures.winner[index] = engine.results.FINISHED, 1
        if winner := figures.winner[index]:
            figures.winner[index] = position.player(winner)


def _stream_if_dashes(deals: list[Any], reader: Reader) -> Stream | None:
    all_text = all(issubclass(kind, str) for kind in set(map(type, deals)))
    if reader.notation not in (None, "dashes") or not all_text:
        return None
    text = "\n".join([*deals, ""])
    if text.count("\n") != len(deals) or (any(reader.cut) and not reader.clean_lines.fullmatch(text)):
        return None
    return stream_of_dashes(text.encode(errors="replace"), reader.rule_set)
