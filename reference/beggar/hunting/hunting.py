"""`hunt`: from its arguments to its report."""

from math import inf
from os import PathLike

from beggar.dealing.sources import with_deck
from beggar.hunting.job import HuntJob, threshold_for
from beggar.hunting.report import HuntReport, expected_cards, report
from beggar.hunting.starts import Starts
from beggar.jobs import workers
from beggar.jobs.job import listed_count
from beggar.jobs.running import Run
from beggar.limits import MOST_DEALS, Number, duration, whole_seed
from beggar.loops.positions import check_size
from beggar.rule_sets import RulesLike, load_rules, refuse_choices
from beggar.search.findings import Watcher, watching
from beggar_spec.game import DEFAULT_MAX_CARDS

DEFAULT_SECONDS = 10

SETTLING_SECONDS = 1
"""How long a hunt runs before its speed is taken as known."""


def hunt(
    deals: Number | None = None,
    *,
    start: Number = 0,
    seconds: Number | None = None,
    seed: Number = 0,
    rules: RulesLike = "classic",
    deck: str | None = None,
    top: Number = 10,
    threads: Number | None = None,
    scheduler: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    watch: Watcher | None = None,
) -> HuntReport:
    """Look for the longest games of two players that end, by playing long ones backward.

    The hunt starts from `deals` deals of `seed`, from the index `start`. It stops after those, after
    `seconds` or on Ctrl-C; given neither limit, it takes ten seconds. `watch` is shown a `Snapshot`
    a few times a second.
    """
    rule_set = with_deck(load_rules(rules), deck)
    refuse_choices(rule_set)
    check_size("hunt", len(rule_set.deck))
    source = Starts(rule_set, 2, whole_seed(seed))
    span, listed, count = source.span(start, deals), listed_count(top), workers.worker_count(threads)
    unlimited = DEFAULT_SECONDS if deals is None else inf
    limit = unlimited if seconds is None else duration(seconds)

    job = HuntJob(source, *span, listed, DEFAULT_MAX_CARDS, threshold_for(source, DEFAULT_MAX_CARDS))
    run = Run(job, limit)

    def expected_at_end() -> int | None:
        if run.seconds_used < SETTLING_SECONDS or not run.deals_per_second:
            return None
        in_time = run.summary.deals + run.deals_per_second * max(0.0, run.seconds_left)
        if in_time == inf and job.stop == MOST_DEALS:
            return None
        return expected_cards(job, run.summary, min(job.stop - job.start, in_time))

    crew = workers.threads(count) if scheduler is None else workers.cluster(scheduler)
    run.play(crew, checkpoint, watching(run, watch, expected_at_end))
    return report(run, job)
