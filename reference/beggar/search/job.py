"""How a search plays a stretch of its deals."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from beggar.choices.players import Player, players_seed
from beggar.choices.playing import play_choices
from beggar.engine import Results, play_columns
from beggar.engine.dispatch import Columns, load_engine
from beggar.engine.results import STATUSES
from beggar.engine.vectors import WIDTH
from beggar.jobs.job import Job, Summary, Wanted
from beggar.jobs.workers import stop_if_dismissed
from beggar.search.summary import SearchSummary
from beggar.search.tallying import Tally


@dataclass(frozen=True)
class SearchJob(Job[SearchSummary]):
    name = "search"
    summary_type = SearchSummary

    players: tuple[Player, ...] = ()
    """For a game with choices."""

    @property
    def bin_bits(self) -> int:
        """Games grow with the square of the deck, and so does the width of a histogram's bins."""
        return 2 * ((len(self.source.deck) - 1) // 64).bit_length()

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"players": list(map(repr, self.players))}

    def load(self) -> None:
        """Which parts of the engine are needed depends on the deals, so a few are played briefly."""
        if self.source.rule_set.choices:
            replace(self, max_cards=0).play(0, 1, Wanted())
        else:
            load_engine()
            replace(self, max_cards=1000, top=0).play(0, min(WIDTH, self.source.count), Wanted())

    def play(self, start: int, stop: int, wanted: Wanted) -> SearchSummary:
        tally, listed = Tally(self.source.players, self.bin_bits), Summary()
        for first, deals, columns in self.source.blocks(start, stop):
            results = self._results(first, deals, columns)
            tally.add(results)
            more = self._listed(first, columns, results, self.wanted(listed, wanted))
            listed = listed.followed_by(more, self.top)
        return replace(tally.summary(), **vars(listed))

    def _listed(self, first: int, columns: Columns, results: Results, wanted: Wanted) -> Summary:
        long = np.flatnonzero(results.cards > wanted.longer_than)
        long = long[results.winner[long] > 0]
        long = long[np.argsort(-results.cards[long], kind="stable")[: self.top]]
        loop_count, loops = self.loops(first, columns, results, wanted)
        return Summary(len(results), loop_count, self.finds(first, columns, results, long), loops)

    def _results(self, first: int, deals: int, columns: Columns) -> Results:
        rule_set = self.source.rule_set
        if not rule_set.choices:
            return play_columns(columns, self.source.sizes, deals, rule_set.rules, self.max_cards)
        results = Results.blank(deals)
        play = partial(play_choices, rule_set, keep_actions=False, between_tricks=stop_if_dismissed)
        for number in range(deals):
            hands = self.source.hands(columns, number)
            seed = players_seed(self.source.seed or 0, first + number)
            outcome = play(hands, self.players, seed, self.max_cards).outcome
            results.cards[number], results.tricks[number] = outcome.cards, outcome.tricks
            results.winner[number] = outcome.winner or 0
            results.status_code[number] = STATUSES.index(outcome.status)
        return results
