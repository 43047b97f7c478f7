"""The search for cycles, a round at a time.

A round's jobs depend only on the seed and on earlier rounds, and their finds are taken in a fixed
order. So neither the number of threads nor their speed changes the result.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import Executor, Future
from itertools import islice

import numpy as np

from beggar.loops.candidates import mutants, samples
from beggar.loops.cycles import CYCLE, Cycles, cycles_of, play_on, rows_of
from beggar.loops.even_deals import EvenDeals
from beggar.loops.parents import Parents, RecentKeys
from beggar.loops.pieces.joining import MOST_JOINED, Joiner
from beggar.loops.pieces.listing import Listing, Piece, can_list
from beggar.loops.pieces.steady import SteadySearch, filled_in
from beggar_spec.game import DEFAULT_MAX_CARDS

# The work in one round.
STEADY_STEPS, FILLINGS = 4_000_000, 1_000
LISTING_STEPS, MOST_TIMES_AS_MANY = 125_000, 16
JOBS, SAMPLES, FAMILIES, LITTER = 8, 6_000, 200, 60
RANDOM_JOINS = 16

JOINED_AT_ONCE = 2_048
"""At least this many loops are made for each size of piece, as the longest may have no even deal."""


class CycleSearch:
    def __init__(self, deals: EvenDeals, seed: int, methods: Collection[str]) -> None:
        rule_set, self.deals, self.rounds = deals.rule_set, deals, 0
        self.deck = np.bincount([rule_set.rules.demands[card] for card in rule_set.deck], minlength=2)
        self.methods, self.random = methods, np.random.default_rng(seed)
        self.steady, self.joiner = SteadySearch(self.deck), Joiner(self.deck, self.random)
        self.listing = Listing(self.deck) if "pieces" in methods and can_list(self.deck) else None
        self.recent, self.parents = RecentKeys(), Parents()

    @property
    def only_lists(self) -> bool:
        return set(self.methods) == {"pieces"}

    @property
    def has_the_longest(self) -> bool:
        """Whether the methods can find no longer cycle than they have."""
        is_listed = self.listing is not None and self.listing.is_complete
        return self.only_lists and is_listed and self.joiner.pieces_in_a_loop <= MOST_JOINED

    def play_round(self, executor: Executor, backward: bool) -> None:
        self.rounds += 1
        jobs = list(self.start_jobs(executor))
        joined = cycles_of(self.joiner.at_random(RANDOM_JOINS), self.deck)
        if backward:
            self.deals.play_backward()
        if self.listing:
            self.list_pieces(self.listing, executor)
        cycles = np.concatenate([joined, *(job.result() for job in jobs)], dtype=CYCLE)
        cycles = cycles[self.recent.news(cycles["key"])]
        self.joiner.keep_pieces_of(cycles)
        self.parents.add(cycles, self.random)
        self.deals.add(cycles)

    def list_pieces(self, listing: Listing, executor: Executor) -> None:
        # With no other method to make room for, longer rounds keep more threads busy.
        steps = LISTING_STEPS * (min(self.rounds, MOST_TIMES_AS_MANY) if self.only_lists else 1)
        for newest in listing.go_on(steps, executor):
            if self.joiner.pieces_in_a_loop <= MOST_JOINED:
                self.join(newest, listing.pieces)
            else:
                for piece in newest:
                    self.joiner.keep((*piece.phases[0], 1), piece.tricks)

    def join(self, newest: list[Piece], pieces: list[Piece]) -> None:
        loops = self.joiner.longest_first(newest, pieces)
        while batch := list(islice(loops, JOINED_AT_ONCE)):
            self.deals.add(cycles_of(rows_of(lead for _, lead in batch), self.deck, DEFAULT_MAX_CARDS))
            tricks, _ = batch[-1]
            if self.deals.is_outdone(tricks):
                return

    def start_jobs(self, executor: Executor) -> Iterator[Future[Cycles]]:
        jobs = [self.steady_pieces] * ("pieces" in self.methods and not self.steady.finished)
        mutating = "mutate" in self.methods and bool(self.parents.numbers)
        if "sample" in self.methods:
            has_whole_deck = self.parents.sizes.max() == self.deck.sum()
            jobs += [self.sample] * (1 if mutating and has_whole_deck else JOBS)
        jobs += [self.mutate] * (JOBS if mutating else 0)
        for job, random in zip(jobs, self.random.spawn(len(jobs)), strict=True):
            yield executor.submit(job, random)

    def steady_pieces(self, random: np.random.Generator) -> Cycles:
        outlines = self.steady.outlines(STEADY_STEPS)
        deals = [filled_in(outline, self.deck, FILLINGS, random) for outline in outlines]
        return cycles_of(np.concatenate([rows_of([]), *deals]), self.deck)

    def sample(self, random: np.random.Generator) -> Cycles:
        return cycles_of(samples(self.deck, SAMPLES, random), self.deck)

    def mutate(self, random: np.random.Generator) -> Cycles:
        parents, donors = self.parents.draw(FAMILIES, 4, random), self.parents.draw(FAMILIES, 1, random)
        for deals in (parents, donors):
            play_on(deals, random.integers(64, size=FAMILIES))
        return cycles_of(mutants(parents, donors, self.deck, LITTER, random), self.deck)
