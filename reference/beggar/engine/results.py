"""The outcomes of many deals, as columns."""

from dataclasses import dataclass
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import NDArray

from beggar_spec.outcome import Loop, Outcome, Status

STATUSES: tuple[Status, ...] = get_args(Status)
FINISHED, LOOP, UNFINISHED = map(STATUSES.index, ("finished", "loop", "unfinished"))


@dataclass(frozen=True, eq=False)
class Results:
    """One entry for each deal, in order."""

    cards: NDArray[np.int64]
    tricks: NDArray[np.int64]

    winner: NDArray[np.uint8]
    """Counted from 1; 0 where the game did not finish."""

    status_code: NDArray[np.uint8]
    """An index into `STATUSES`."""

    entry_cards: NDArray[np.int64]
    """The play before a loop is entered; 0 where there is no loop."""

    entry_tricks: NDArray[np.int64]

    @classmethod
    def blank(cls, deals: int) -> Self:
        types: list[Any] = [np.int64, np.int64, np.uint8, np.uint8, np.int64, np.int64]
        return cls(*(np.zeros(deals, each) for each in types))

    @property
    def status(self) -> NDArray[np.str_]:
        return np.array(STATUSES)[self.status_code]

    def __len__(self) -> int:
        return len(self.cards)

    def part(self, start: int, stop: int) -> Self:
        """A view, so that writing to it writes here."""
        return type(self)(*(column[start:stop] for column in vars(self).values()))

    def outcome(self, index: int) -> Outcome:
        cards, tricks, winner, status, entry_cards, entry_tricks = (
            int(column[index]) for column in vars(self).values()
        )
        loop = Loop(entry_cards, entry_tricks, cards - entry_cards, tricks - entry_tricks)
        return Outcome(STATUSES[status], cards, tricks, winner or None, loop if status == LOOP else None)
