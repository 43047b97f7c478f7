"""How a hunt plays a stretch of its deals."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beggar.dealing.enumeration import arrangement_count
from beggar.dealing.sources import Source
from beggar.engine import play_columns, play_table
from beggar.engine.dispatch import Columns, load_engine
from beggar.engine.vectors import WIDTH
from beggar.hunting.extending import Extender
from beggar.jobs.job import MOST_LISTED, Find, Job, Summary, Wanted
from beggar.loops.cycles import play_on, position_of, rows_of
from beggar.loops.positions import hands_of
from beggar.notation import write_deal
from beggar.outcome import Outcome

ONE_IN = 1000
"""About one game in so many is taken back. Taking back more would cost more time than it gains."""


@dataclass(frozen=True)
class HuntSummary(Summary):
    extended: int = 0
    """How many games were long enough to take back."""

    excess: int = 0
    """How many cards they laid beyond the threshold, in all."""


@dataclass(frozen=True)
class HuntJob(Job[HuntSummary]):
    name = "hunt"
    summary_type = HuntSummary

    threshold: int
    """A game of this many cards or more is taken back."""

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"threshold": self.threshold}

    def load(self) -> None:
        load_engine()
        for first in (0, self.source.block):
            replace(self, threshold=0, top=1).play(first, first + WIDTH, Wanted())

    def play(self, start: int, stop: int, wanted: Wanted) -> HuntSummary:
        summary, extender = HuntSummary(), Extender(len(self.source.deck))
        for first, deals, columns in self.source.blocks(start, stop):
            more = self._block(first, deals, columns, extender, self.wanted(summary, wanted))
            summary = summary.followed_by(more, self.top)
        return summary

    def _block(self, first: int, deals: int, columns: Columns, back: Extender, wanted: Wanted) -> HuntSummary:
        """Play a block of deals forward, and take back its long games."""
        results = play_columns(columns, self.source.sizes, deals, self.source.rule_set.rules, self.max_cards)
        long = np.flatnonzero(results.cards >= self.threshold)
        long = long[results.winner[long] > 0]
        games, cards = np.array(columns[long // WIDTH, :, long % WIDTH], order="C"), results.cards[long]
        excess = int(cards.sum()) - self.threshold * len(cards)
        back.extend(games, cards, wanted.longer_than)
        kept = np.flatnonzero(cards > wanted.longer_than)
        if len(kept) > 1:
            # A small deck gives the same deal many times.
            kept = kept[np.unique(games[kept], axis=0, return_index=True)[1]]
        longest = self._finds([first + number for number in long[kept].tolist()], games[kept])
        loop_count, loops = self.loops(first, columns, results, wanted)
        return HuntSummary(deals, loop_count, longest, loops, len(cards), excess)

    def _finds(self, indexes: list[int], games: NDArray[np.uint8]) -> list[Find]:
        """Games that run into one another reach the same position before their last trick."""
        if not indexes:
            return []
        rule_set, half = self.source.rule_set, self.source.sizes[0]
        results = play_table(games, self.source.sizes, rule_set.rules, self.max_cards)
        deals = [(tuple(game[:half]), tuple(game[half:])) for game in games.tolist()]
        endings = rows_of(deals)
        play_on(endings, results.tricks - 1)
        return [
            Find(
                index,
                Outcome.of(write_deal(hands_of(deals[number], rule_set), rule_set), results.outcome(number)),
                write_deal(hands_of(position_of(endings[number]), rule_set), rule_set),
            )
            for number, index in enumerate(indexes)
        ]


def threshold_for(source: Source, max_cards: int) -> int:
    """The length that one game in `ONE_IN` reaches. It is measured on one fixed block, whatever the seed.

    A small deck gets a lower threshold, so that it has enough long games to fill a list.
    """
    one_in = max(1, min(ONE_IN, arrangement_count(source.deck) // MOST_LISTED))
    columns = replace(source, seed=0).random_block(1, source.block)
    results = play_columns(columns, source.sizes, source.block, source.rule_set.rules, max_cards)
    return int(np.sort(results.cards * (results.winner > 0))[-(source.block // one_in)])
