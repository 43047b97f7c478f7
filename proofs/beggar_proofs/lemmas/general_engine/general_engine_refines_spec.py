"""`engine.outcomes`: Brent's method with a budget gives each deal of a stream its outcome."""

from collections.abc import Callable, Iterator

import z3

from beggar.engine import outcomes as engine
from beggar.engine.outcomes import ResultRow, Workspace
from beggar.engine.tape import SEATS
from beggar.engine.tricks import Progress
from beggar.engine.vectors import WIDTH
from beggar.limits import LARGEST_COUNT
from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.lemmas.game.repeat_means_forever import never_over, play_repeats
from beggar_proofs.lemmas.general_engine import tapes
from beggar_proofs.lemmas.general_engine.games import (
    IS_SOUND,
    OPENING,
    cards,
    in_order,
    is_over,
    is_right,
    lasts,
    next_step,
    play_agrees,
    seen,
    tricks,
)
from beggar_proofs.lemmas.general_engine.tapes import DEAL_SIZE, SPARE, TAPE
from beggar_proofs.lemmas.general_engine.tricks import (
    HOUSE,
    IS_DEALT,
    MOST_CARDS,
    NOW,
    Reading,
    advance_summary,
    copies_are_alike,
    is_reached,
    lay_summary,
    set_out_summary,
    shows,
    steps,
)
from beggar_proofs.lemmas.play.play_is_correct import about, what_loop_means
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude, is_met
from beggar_proofs.lemmas.tools.machines import any_words, law
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.general_engine_refines_spec import (
    DEALS,
    FIRST_BYTE,
    GAME,
    INDEX,
    INDEXES,
    MAY_SETTLE,
    NUMBER,
    STARTS,
    STREAM,
    STREAM_LENGTH,
    all_are_dealt,
    is_dealt,
    is_passed_over,
    opening,
    settling,
)
from beggar_proofs.statements.vocabulary.engines import RESULTS, ResultArrays
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all, induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, no_rise_exceeds
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within, word
from beggar_proofs.trusted.stand_ins.containers import filled
from beggar_proofs.trusted.stand_ins.shapes import Holder
from beggar_proofs.trusted.stand_ins.values import term, truth
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.outcome import Loop, Outcome

MARK = z3.Int("mark")


def _is_first(earlier: Term, later: Term) -> Formula:
    return all_of(GAME.repeats(OPENING, earlier, later), lasts(later), GAME.has_no_repeat(OPENING, later))


_no_first_repeat = for_all("first_repeat", [OPENING], [EARLIER, LATER], z3.Not(_is_first(EARLIER, LATER)))

ENTRY, RETURN = _no_first_repeat.counterexample(OPENING)
"""The steps to the two ends of the game's first repeat, if it has one."""

LOOPS = _is_first(ENTRY, RETURN)
PERIOD = tricks(RETURN) - tricks(ENTRY)

stays_away = for_all(
    "stays_away",
    [OPENING, MARK, STEPS],
    [LATER],
    z3.Implies(all_of(LATER > MARK, LATER < STEPS), seen(LATER) != seen(MARK)),
)
"""What is seen at the mark is not seen again before this many steps."""


@law(EARLIER, LATER)
def some_repeat_is_first() -> Fact:
    """A game that lasts until a repeat at `LATER` has a first repeat, which ends no later."""
    earlier, later = GAME.has_no_repeat.counterexample(OPENING, LATER)
    return induct(
        "some-repeat-is-the-first",
        z3.Implies(
            all_of(GAME.repeats(OPENING, EARLIER, LATER), lasts(LATER)), all_of(LOOPS, RETURN <= LATER)
        ),
        by=[
            _no_first_repeat.at(OPENING, EARLIER, LATER),
            GAME.has_no_repeat.at(OPENING, RETURN, EARLIER, LATER),
            *in_order(later, LATER),
        ],
        measure=LATER,
        hypotheses=[{EARLIER: earlier, LATER: later}],
    )


@law(MARK, STEPS)
def the_mark_gives_the_period() -> Fact:
    """The first return to any mark, after `STEPS` steps, takes as many tricks as the game's first repeat."""
    counts = filled((0, 0, 0, 0), (count(steps) for steps in (ENTRY, RETURN) for count in (cards, tricks)))
    entry_cards, entry_tricks, all_cards, all_tricks = counts
    cycle = Loop(entry_cards, entry_tricks, all_cards - entry_cards, all_tricks - entry_tricks)
    outcome = Outcome("loop", all_cards, all_tricks, loop=cycle)
    premise = all_of(
        IS_SOUND, GAME.repeats(OPENING, MARK, STEPS), lasts(STEPS), stays_away(OPENING, MARK, STEPS)
    )
    return prove(
        "the-mark-gives-the-least-period",
        z3.Implies(premise, all_of(LOOPS, RETURN <= STEPS, tricks(STEPS) - tricks(MARK) == PERIOD)),
        by=[
            some_repeat_is_first(MARK, STEPS),
            what_loop_means(SEATS).where(
                about(outcome) | {EARLIER: MARK, LATER: STEPS, BUDGET: cards(RETURN)}
            ),
            play_repeats(SEATS).where({EARLIER: ENTRY, LATER: RETURN, STEPS: MARK}),
            stays_away.at(OPENING, MARK, STEPS, MARK + RETURN - ENTRY),
        ],
    )


@law(MARK, STEPS, EARLIER, LATER)
def a_long_watch_is_enough() -> Fact:
    """If a mark beyond the budget stays away for a whole budget more, nothing repeats within the budget."""
    watched = all_of(
        MARK >= 0, STEPS >= 0, stays_away(OPENING, MARK, STEPS), cards(STEPS) > cards(MARK) + BUDGET
    )
    back = MARK + LATER - EARLIER
    return prove(
        "a-long-watch-is-enough",
        z3.Implies(
            all_of(IS_SOUND, watched, cards(MARK) > BUDGET, GAME.repeats(OPENING, EARLIER, LATER)),
            cards(LATER) > BUDGET,
        ),
        by=[
            *in_order(EARLIER, LATER),
            *in_order(MARK, LATER),
            *in_order(STEPS, back),
            play_repeats(SEATS).where({STEPS: MARK}),
            stays_away.at(OPENING, MARK, STEPS, back),
        ],
    )


THE_DEAL = Workspace(HOUSE, TAPE, SPARE), STREAM, Word(FIRST_BYTE)
THEN = any_words(Progress, "then")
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
        plan=Plan(calls=calling(tapes.same_hand_summary()), by=[*one.details(), *other.details()]),
    )


def counts_tricks_in_budget(now: Progress, counted: int) -> Formula:
    """All of them so far, or else those that came before the first card beyond the budget."""
    last = BUDGET + term(counted)
    stops_there = all_of(cards(last) == BUDGET, cards(last + 1) == BUDGET + 1, lasts(last + 1))
    is_counted = z3.If(term(now.cards) <= BUDGET, term(counted) == term(now.tricks), stops_there)
    return all_of(within(counted, BUDGET + 1), is_counted)


def _is_watching(now: Variables) -> Formula:
    moment, mark, period = steps(now.now), steps(now.mark), term(now.period)
    returned = all_of(seen(moment) == seen(mark), period == term(now.now.tricks) - term(now.mark.tricks))
    laid, marked = term(now.now.cards), term(now.mark.cards)
    return all_of(
        all_of(shows(now.tape, now.now), shows(now.marked, now.mark), mark <= moment, period >= 0),
        stays_away(OPENING, mark, moment),
        z3.If(period > 0, returned, any_of(moment == mark, seen(moment) != seen(mark))),
        z3.Implies(all_of(period == 0, laid > BUDGET), marked > BUDGET),
        all_of(marked <= laid, term(now.mark.tricks) <= term(now.now.tricks)),
        all_of(marked <= BUDGET + DEAL_SIZE, laid <= marked + BUDGET + DEAL_SIZE),
        counts_tricks_in_budget(now.now, now.tricks_in_budget),
    )


def _watching_hints(before: Variables, now: Variables) -> Iterator[Fact]:
    earlier, moment, mark = steps(before.now), steps(now.now), steps(now.mark)
    yield from (*Reading(now.tape, now.now).details(), copies_are_alike(now.tape, now.marked, now.now))
    if before is now:
        yield the_mark_gives_the_period(mark, moment)
        yield a_long_watch_is_enough(mark, moment, ENTRY, RETURN)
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
        has_no_early_loop = z3.Implies(LOOPS, cards(RETURN) > BUDGET)
        has_stopped = all_of(any_of(is_over(steps(end)), term(end.cards) > BUDGET), has_no_early_loop)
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
    calls = calling(set_out_summary(), advance_summary(), same_position_summary(), tapes.copy_hands_summary())
    return Summary(
        Call(engine.find_end, *THE_DEAL, Word(BUDGET), results=[(NOW, 0, 0)], changes=both_tapes),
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
    is_in_reach = all_of(cards(RETURN) <= MOST_CARDS, tricks(RETURN) <= MOST_CARDS)
    return Summary(
        Call(engine.find_entry, *THE_DEAL, period, results=[(NOW, NOW)], changes=both_tapes),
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
        yield some_repeat_is_first(earlier, later)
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
        Call(engine.outcome_of, *THE_DEAL, Word(BUDGET), results=[any_row], changes=both_tapes),
        requires=[*IS_DEALT, BUDGET_IS_ALLOWED],
        ensures=is_recorded,
        plan=Plan(
            calls=calling(find_entry_summary())
            | {engine.find_end: lambda _: find_end_summary().use(hints=at_the_end)},
            hints=lambda row, *_: [is_right.at(OPENING, *entry_in(row))],
            each_path=True,
        ),
    )


def is_settled(results: ResultArrays, deals: Term) -> Formula:
    """Deal `NUMBER` has the right entry, if it is among the first so many. One that no deal has is kept."""
    index = INDEXES.term[NUMBER]
    is_written = all_of(index <= INDEXES.term[deals - 1], is_right(opening(NUMBER), *results.entry(index)))
    is_kept = equal(zip(results.entry(INDEX), RESULTS.entry(INDEX), strict=True))
    return all_of(z3.Implies(within(NUMBER, deals), is_written), z3.Implies(is_passed_over(INDEX), is_kept))


@summary
def settle_summary() -> Summary:
    """It makes tapes that are large enough, and settles every deal."""

    def room(space: engine.Workspace) -> Term:
        return term(space.tape.pile.shape[0]) - WIDTH

    def about_deal(number: Term | int) -> list[Fact]:
        return [all_are_dealt.at(number), is_dealt.at(number), is_passed_over.at(INDEX, number)]

    def hints(before: Variables, _: Variables) -> list[Fact]:
        number, rises = term(before.passes), (STARTS.term, DEALS.term, STREAM_LENGTH, room(before.space))
        return [*about_deal(number), no_rise_exceeds.at(*rises, number), no_rise_exceeds.at(*rises, 0)]

    def for_this_deal(site: Site) -> Use:
        assert site.loop is not None
        ghosts = {OPENING: opening(term(site.loop.passes)), DEAL_SIZE: room(site.arguments[0])}
        return outcome_of_summary().use(ghosts)

    def so_far(now: Variables) -> Formula:
        status, *counts, entry_cards, entry_tricks = now.columns
        return is_settled(ResultArrays._make([*counts, status, entry_cards, entry_tricks]), term(now.passes))

    loop = Invariant(
        engine.settle_each,
        "for",
        so_far,
        changes=lambda now: [*both_tapes(now.space), *now.columns],
        hints=hints,
    )
    return Summary(
        settling(),
        requires=MAY_SETTLE,
        ensures=lambda *after: is_settled(after[-1], DEALS.term),
        plan=Plan(loops=[loop], calls={engine.outcome_of: for_this_deal}, by=about_deal(0)),
    )


def groundwork() -> dict[str, Callable[[], Fact]]:
    return {
        "taking a pile": lambda: tapes.take_pile_summary().fact,
        "comparing positions": lambda: same_position_summary().fact,
        "setting out a deal": lambda: set_out_summary().fact,
        "laying a card": lambda: lay_summary().fact,
        "a trick": lambda: advance_summary().fact,
        "the entry of a loop": lambda: find_entry_summary().fact,
        "the end of a game": lambda: find_end_summary().fact,
    }


def records_what_play_returns(claim: Claim, players: int) -> Conclusion:
    evaluator = Evaluator(dict(claim.example).get)
    evaluator.value(all_of(*map(is_dealt, range(evaluator.value(DEALS.term).as_long()))))
    met = is_met(claim, *evaluator.facts)
    settled = settle_summary()
    entry = settled.call.after[-1].entry(INDEXES.term[NUMBER])
    return conclude(claim, settled.fact, play_agrees(players, entry), met=met)
