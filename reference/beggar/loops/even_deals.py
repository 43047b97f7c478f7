"""The cycles of the whole deck that have been found, and the search for even deals that lead to them."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from beggar.engine.streams import NEXT_HAND
from beggar.limits import hand_sizes
from beggar.loops.backward import walk_back
from beggar.loops.cycles import Cycles, position_of
from beggar.loops.positions import Lead, hands_of, is_even, positions
from beggar.loops.rejoining import deal_leading_to
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands

MOST_WAITING = 10_000
LARGEST_TREE = 200_000
POSITIONS_IN_A_ROUND = 20_000


class Cycle(NamedTuple):
    """Longer ones sort later."""

    tricks: int
    cards: int

    position: Lead
    """Always the same one of the cycle's positions."""


class EvenDeals:
    def __init__(self, rule_set: RuleSet, players: int, top: int) -> None:
        self.rule_set, self.players, self.top = rule_set, players, top
        self.sizes = hand_sizes(len(rule_set.deck), players)
        self.longest: list[Cycle] = []
        self.waiting: list[Cycle] = []
        self.found: dict[Cycle, Hands] = {}
        self._positions_left = 0
        self._periods_tried: Counter[int] = Counter()

    def add(self, cycles: Cycles) -> None:
        whole = cycles[np.count_nonzero(cycles["deal"] < NEXT_HAND, axis=1) == len(self.rule_set.deck)]
        new = {Cycle(int(each["tricks"]), int(each["cards"]), position_of(each["deal"])) for each in whole}
        if new:
            self.longest = sorted(new.union(self.longest), reverse=True)[: self.top]
            waiting = sorted(new.union(self.waiting))
            self.waiting = waiting[-MOST_WAITING:] if self.players == 2 else waiting[:MOST_WAITING]

    def is_outdone(self, tricks: int) -> bool:
        """Whether a cycle of this period would make the list of the longest no longer."""
        return len(self.longest) == self.top and tricks <= self.longest[-1].tricks

    def play_backward(self) -> None:
        """Do one round's work."""
        if self.players == 2:
            self._for_two_players()
        elif self.waiting:
            self._for_more_players()

    def _for_two_players(self) -> None:
        """The longest cycles go first. Work beyond this round's share is taken off the next."""
        self._positions_left = min(self._positions_left, 0) + POSITIONS_IN_A_ROUND
        while self._positions_left > 0 and self.waiting:
            cycle = self.waiting.pop()
            if len(self.found) == self.top and cycle < min(self.found):
                self.waiting.clear()
                return
            self._positions_left -= cycle.cards
            for position, _ in islice(walk_back(self._positions(cycle)), LARGEST_TREE):
                self._positions_left -= 1
                if is_even(position):
                    self._keep(cycle, position)
                    break

    def _for_more_players(self) -> None:
        """Cycles of one period tend to fail alike, so the periods take turns, the shortest first."""
        cycle = min(self.waiting, key=lambda each: self._periods_tried[each.tricks])
        self.waiting.remove(cycle)
        self._periods_tried[cycle.tricks] += 1
        # Counting seats in the direction of play turns seats into the order of play, and back again.
        seats = [self.rule_set.rules.direction * seat for seat in range(self.players)]
        if circle := deal_leading_to(self._positions(cycle), [self.sizes[seat] for seat in seats]):
            self._keep(cycle, tuple(tuple(circle[seat]) for seat in seats))

    def _positions(self, cycle: Cycle) -> set[Lead]:
        return set(
            islice(positions(self.rule_set.rules, hands_of(cycle.position, self.rule_set)), cycle.tricks)
        )

    def _keep(self, cycle: Cycle, deal: Hands) -> None:
        self.found = dict(sorted((self.found | {cycle: deal}).items(), reverse=True)[: self.top])
