"""`search`: from its arguments to its report."""

from contextlib import AbstractContextManager
from math import inf
from os import PathLike

from beggar.choices.players import Players, seating
from beggar.dealing.sources import Source, with_deck
from beggar.jobs import workers
from beggar.jobs.job import LONGEST_GAME, listed_count
from beggar.jobs.running import Run
from beggar.limits import Number, duration, whole_budget, whole_seed
from beggar.rule_sets import RulesLike, load_rules
from beggar.search.findings import Watcher, watching
from beggar.search.job import SearchJob
from beggar.search.report import Report, report
from beggar_spec.game import DEFAULT_MAX_CARDS

FEW_CARDS = 50_000
"""With no more cards than this to deal in all, games with choices are over before processes could start."""


def search(
    deals: Number | None = None,
    *,
    exhaustive: bool = False,
    start: Number = 0,
    seconds: Number | None = None,
    seed: Number = 0,
    rules: RulesLike = "classic",
    deck: str | None = None,
    players: Players = 2,
    top: Number = 10,
    max_cards: Number = DEFAULT_MAX_CARDS,
    threads: Number | None = None,
    scheduler: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    watch: Watcher | None = None,
) -> Report:
    """Play `deals` random deals from `seed` or, if `exhaustive`, that many of all the deals in order.

    Deals are numbered, and play begins at `start`. With no `deals` it goes on until the last deal,
    `seconds` or Ctrl-C. `players` is their number or, in a game with choices, the players themselves.
    `watch` is shown a `Snapshot` a few times a second.
    """
    rule_set = with_deck(load_rules(rules), deck)
    count, seated = seating(players, rule_set)
    source = Source(rule_set, count or 2, None if exhaustive else whole_seed(seed))
    budget = whole_budget(max_cards, LONGEST_GAME)
    job = SearchJob(source, *source.span(start, deals), listed_count(top), budget, seated)
    run = Run(job, inf if seconds is None else duration(seconds))
    run.play(_crew(job, workers.worker_count(threads), scheduler), checkpoint, watching(run, watch))
    return report(run, 1 << job.bin_bits)


def _crew(job: SearchJob, count: int, scheduler: str | None) -> AbstractContextManager[workers.Workers]:
    if scheduler is not None:
        return workers.cluster(scheduler)
    if not job.source.rule_set.choices:
        return workers.threads(count)
    # Games with choices are played in Python, where threads only take turns.
    if count > 1 and (job.stop - job.start) * len(job.source.deck) > FEW_CARDS:
        return workers.processes(count, job.load)
    return workers.threads(1)
