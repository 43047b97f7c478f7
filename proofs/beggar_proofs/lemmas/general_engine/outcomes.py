"""The functions of `engine.outcomes`: from a deal in a stream to its outcome."""

from collections.abc import Iterator

import z3

from beggar.engine import outcomes as engine
from beggar.engine.outcomes import ResultRow, Workspace
from beggar.engine.tape import SEATS
from beggar.engine.tricks import Progress
from beggar.limits import LARGEST_COUNT
from beggar_proofs.lemmas.game.repeat_means_forever import never_over
from beggar_proofs.lemmas.general_engine import games
from beggar_proofs.lemmas.general_engine.games import OPENING, in_order, next_step
from beggar_proofs.lemmas.general_engine.repeats import (
    ENTRY,
    LOOPS,
    MARK,
    PERIOD,
    RETURN,
    a_long_watch_is_enough,
    some_repeat_is_first,
    stays_away,
    the_mark_gives_the_period,
)
from beggar_proofs.lemmas.general_engine.results import is_right
from beggar_proofs.lemmas.general_engine.tapes import (
    DEAL_SIZE,
    SPARE,
    TAPE,
    copy_hands_summary,
    same_hand_summary,
)
from beggar_proofs.lemmas.general_engine.tricks import (
    HOUSE,
    IS_DEALT,
    MOST_CARDS,
    NOW,
    Reading,
    advance_summary,
    copies_are_alike,
    is_reached,
    set_out_summary,
    shows,
    steps,
)
from beggar_proofs.lemmas.tools.machines import any_words
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.general_engine_refines_spec import FIRST_BYTE, GAME, STREAM
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.shapes import Holder
from beggar_proofs.trusted.stand_ins.values import term, truth

SPACE, THEN = Workspace(HOUSE, TAPE, SPARE), any_words(Progress, "then")
ON_A_DEAL = SPACE, STREAM, Word(FIRST_BYTE)
"""The first arguments of each function that plays one."""

BUDGET_IS_ALLOWED = within(BUDGET, LARGEST_COUNT + 1)


def both_tapes(space: Workspace, *_: object) -> list[Holder]:
    return [*space.tape, *space.spare]


@summary
def same_position_summary() -> Summary:
    """It tells whether two tapes show the same state."""
    one, other = Reading(TAPE, NOW), Reading(SPARE, THEN)
    return Summary(
        Call(engine.same_position, TAPE, NOW, SPARE, THEN, results=[False]),
        requires=[one.is_tidy, other.is_tidy],
        ensures=lambda same, *_: truth(same) == (one.state == other.state),
        plan=Plan(calls=calling(same_hand_summary()), by=[*one.details(), *other.details()]),
    )


def counts_tricks_in_budget(now: Progress, counted: int) -> Formula:
    """All of them so far, or else those that came before the first card beyond the budget."""
    last = BUDGET + term(counted)
    stops_there = all_of(
        games.cards(last) == BUDGET, games.cards(last + 1) == BUDGET + 1, games.lasts(last + 1)
    )
    is_counted = z3.If(term(now.cards) <= BUDGET, term(counted) == term(now.tricks), stops_there)
    return all_of(within(counted, BUDGET + 1), is_counted)


def _is_watching(now: Variables) -> Formula:
    moment, mark, period = steps(now.now), steps(now.mark), term(now.period)
    returned = all_of(
        games.seen(moment) == games.seen(mark), period == term(now.now.tricks) - term(now.mark.tricks)
    )
    laid, marked = term(now.now.cards), term(now.mark.cards)
    return all_of(
        all_of(shows(now.tape, now.now), shows(now.marked, now.mark), mark <= moment, period >= 0),
        stays_away(OPENING, mark, moment),
        z3.If(period > 0, returned, any_of(moment == mark, games.seen(moment) != games.seen(mark))),
        z3.Implies(all_of(period == 0, laid > BUDGET), marked > BUDGET),
        all_of(marked <= laid, term(now.mark.tricks) <= term(now.now.tricks)),
        all_of(marked <= BUDGET + DEAL_SIZE, laid <= marked + BUDGET + DEAL_SIZE),
        counts_tricks_in_budget(now.now, now.tricks_in_budget),
    )


def _watching_hints(before: Variables, now: Variables) -> Iterator[Fact]:
    earlier, moment, mark = steps(before.now), steps(now.now), steps(now.mark)
    yield from (*Reading(now.tape, now.now).outline(), copies_are_alike(now.tape, now.marked, now.now))
    if before is now:
        yield the_mark_gives_the_period().where({MARK: mark, STEPS: moment})
        yield a_long_watch_is_enough().where({MARK: mark, STEPS: moment, EARLIER: ENTRY, LATER: RETURN})
        yield never_over(SEATS).where({EARLIER: ENTRY, LATER: RETURN, STEPS: moment})
        return
    (between,) = stays_away.counterexample(OPENING, mark, moment)
    yield stays_away.at(OPENING, mark, earlier, between)
    yield from map(next_step, (between, mark))
    last = BUDGET + term(now.tricks_in_budget)
    for pair in (earlier, between), (between, moment), (earlier, last), (last, last + 1), (last + 1, moment):
        yield from in_order(*pair)


@summary
def find_end_summary() -> Summary:
    """It finds the period of the first repeat. Or else the game ends or passes the budget before one."""

    def is_the_end(result: tuple[Progress, int, int], *_: object) -> Formula:
        end, period, counted = result
        has_no_early_loop = z3.Implies(LOOPS, games.cards(RETURN) > BUDGET)
        has_stopped = all_of(any_of(games.is_over(steps(end)), term(end.cards) > BUDGET), has_no_early_loop)
        has_looped = all_of(LOOPS, steps(end) >= RETURN, term(period) == PERIOD)
        return all_of(
            all_of(is_reached(end), term(end.cards) <= MOST_CARDS, counts_tricks_in_budget(end, counted)),
            z3.If(term(period) > 0, has_looped, has_stopped),
        )

    loop = Invariant(
        engine.find_end,
        "while",
        _is_watching,
        measure=lambda now: MOST_CARDS - term(now.now.cards),
        changes=lambda now: both_tapes(now.space),
        hints=_watching_hints,
    )
    calls = calling(set_out_summary(), advance_summary(), same_position_summary(), copy_hands_summary())
    return Summary(
        Call(engine.find_end, *ON_A_DEAL, Word(BUDGET), results=[(NOW, 0, 0)], changes=both_tapes),
        requires=[*IS_DEALT, BUDGET_IS_ALLOWED],
        ensures=is_the_end,
        plan=Plan(loops=[loop], calls=calls),
    )


@summary
def find_entry_summary() -> Summary:
    """Given the period, it finds both ends of the first repeat."""

    def is_short_of_the_repeat(now: Variables) -> Formula:
        return all_of(
            all_of(shows(now.behind, now.entry), shows(now.ahead, now.repeat)),
            all_of(steps(now.entry) <= ENTRY, steps(now.repeat) <= RETURN),
            term(now.repeat.tricks) <= term(now.entry.tricks) + PERIOD,
        )

    def hints(_: Variables, now: Variables) -> Iterator[Fact]:
        entry, repeat = steps(now.entry), steps(now.repeat)
        yield GAME.has_no_repeat.at(OPENING, RETURN, entry, repeat)
        for pair in (entry, ENTRY), (repeat, RETURN), (entry, RETURN), (entry, repeat):
            yield from in_order(*pair)

    def is_the_first_repeat(result: tuple[Progress, Progress], *_: object) -> Formula:
        entry, repeat = result
        return all_of(is_reached(entry), is_reached(repeat), steps(entry) == ENTRY, steps(repeat) == RETURN)

    loop = Invariant(
        engine.find_entry,
        "while",
        is_short_of_the_repeat,
        measure=lambda now: ENTRY + RETURN - steps(now.entry) - steps(now.repeat),
        changes=lambda now: both_tapes(now.space),
        hints=hints,
    )
    period, calls = word("period"), calling(set_out_summary(), advance_summary(), same_position_summary())
    is_in_reach = all_of(games.cards(RETURN) <= MOST_CARDS, games.tricks(RETURN) <= MOST_CARDS)
    return Summary(
        Call(engine.find_entry, *ON_A_DEAL, period, results=[(NOW, NOW)], changes=both_tapes),
        requires=[*IS_DEALT, LOOPS, term(period) == PERIOD, is_in_reach],
        ensures=is_the_first_repeat,
        plan=Plan(loops=[loop], calls=calls, by=in_order(ENTRY, RETURN), each_path=True),
    )


def entry_in(row: ResultRow) -> list[Term]:
    return list(map(term, (row.cards, row.tricks, row.winner, row.status, row.entry_cards, row.entry_tricks)))


@summary
def outcome_of_summary() -> Summary:
    """It gives the right outcome, in numbers that fit their columns."""

    def at_the_end(result: tuple[Progress, int, int], *_: object) -> Iterator[Fact]:
        end, __, counted = result
        stop = BUDGET + term(counted) + 1
        earlier, later = GAME.has_no_repeat.counterexample(OPENING, stop)
        yield some_repeat_is_first().where({EARLIER: earlier, LATER: later})
        for pair in (RETURN, steps(end)), (ENTRY, RETURN), (later, stop), (RETURN, stop - 1):
            yield from in_order(*pair)

    def is_recorded(row: ResultRow, *_: object) -> Formula:
        counts = row.cards, row.tricks, row.entry_cards, row.entry_tricks
        return all_of(
            is_right(OPENING, *entry_in(row)),
            *(within(each, BYTE_VALUES) for each in (row.status, row.winner)),
            *(within(each, BUDGET + 1) for each in counts),
        )

    any_row = any_words(ResultRow, "row")
    return Summary(
        Call(engine.outcome_of, *ON_A_DEAL, Word(BUDGET), results=[any_row], changes=both_tapes),
        requires=[*IS_DEALT, BUDGET_IS_ALLOWED],
        ensures=is_recorded,
        plan=Plan(
            calls=calling(find_entry_summary())
            | {engine.find_end: lambda _: find_end_summary().use(hints=at_the_end)},
            hints=lambda row, *_: [is_right.at(OPENING, *entry_in(row))],
            each_path=True,
        ),
    )
