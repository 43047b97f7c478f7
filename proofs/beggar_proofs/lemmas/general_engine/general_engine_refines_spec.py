"""From one deal to all the deals of a stream, and from a right entry to what `play` returns."""

from collections.abc import Callable

import z3

from beggar.engine import outcomes as engine
from beggar.engine.vectors import WIDTH
from beggar.limits import MAX_DEAL_SIZE
from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.lemmas.general_engine import outcomes, tapes, tricks
from beggar_proofs.lemmas.general_engine.games import OPENING
from beggar_proofs.lemmas.general_engine.outcomes import SPACE, both_tapes, outcome_of_summary
from beggar_proofs.lemmas.general_engine.results import is_right, play_agrees
from beggar_proofs.lemmas.general_engine.tapes import DEAL_SIZE, SIZE_IS_ALLOWED
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude, is_met
from beggar_proofs.lemmas.tools.summaries import Summary, summary
from beggar_proofs.statements.general_engine_refines_spec import (
    DEALS,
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
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use
from beggar_proofs.trusted.stand_ins.compiled.arrays import no_rise_exceeds
from beggar_proofs.trusted.stand_ins.compiled.words import Word, within
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim

RISES = STARTS.term, DEALS.term, STREAM_LENGTH


def is_settled(results: ResultArrays, deals: Term) -> Formula:
    """Deal `NUMBER` has the right entry, if it is among the first so many. One that no deal has is kept."""
    index = INDEXES.term[NUMBER]
    is_written = all_of(index <= INDEXES.term[deals - 1], is_right(opening(NUMBER), *results.entry(index)))
    is_kept = equal(zip(results.entry(INDEX), RESULTS.entry(INDEX), strict=True))
    return all_of(z3.Implies(within(NUMBER, deals), is_written), z3.Implies(is_passed_over(INDEX), is_kept))


def about_deal(number: Term | int) -> list[Fact]:
    return [all_are_dealt.at(number), is_dealt.at(number)]


def as_results(columns: engine.ResultColumns) -> ResultArrays:
    names = "cards", "tricks", "winner", "status", "entry_cards", "entry_tricks"
    return ResultArrays._make(getattr(columns, name) for name in names)


@summary
def settle_each_summary() -> Summary:
    """On tapes that any of the deals fits, it settles them all."""

    def hints(before: Variables, _: Variables) -> list[Fact]:
        number = term(before.passes)
        return [
            *about_deal(number),
            is_passed_over.at(INDEX, number),
            no_rise_exceeds.at(*RISES, DEAL_SIZE, number),
        ]

    def for_this_deal(site: Site) -> Use:
        assert site.loop is not None
        return outcome_of_summary().use({OPENING: opening(term(site.loop.passes))})

    loop = Invariant(
        engine.settle_each,
        "for",
        lambda now: is_settled(as_results(now.columns), term(now.passes)),
        changes=lambda now: [*both_tapes(now.space), *now.columns],
        hints=hints,
    )
    cards, tricks, winner, status, *entries = RESULTS
    columns = engine.ResultColumns._make([status, cards, tricks, winner, *entries])
    arguments = SPACE, STREAM, STARTS, INDEXES, Word(BUDGET), columns
    all_fit = any_of(DEAL_SIZE == MAX_DEAL_SIZE, no_rise_exceeds(*RISES, DEAL_SIZE))
    return Summary(
        Call(engine.settle_each, *arguments, changes=lambda space, *rest: [*both_tapes(space), *rest[-1]]),
        requires=[*MAY_SETTLE, SIZE_IS_ALLOWED, all_fit],
        ensures=lambda *after: is_settled(as_results(after[-1]), DEALS.term),
        plan=Plan(loops=[loop], calls={engine.outcome_of: for_this_deal}),
    )


@summary
def settle_summary() -> Summary:
    """It makes tapes that are large enough, and settles every deal."""

    def on_these_tapes(site: Site) -> Use:
        room = term(site.arguments[0].tape.pile.length) - WIDTH
        return settle_each_summary().use({DEAL_SIZE: room}, lambda *_: [no_rise_exceeds.at(*RISES, room, 0)])

    return Summary(
        settling(),
        requires=MAY_SETTLE,
        ensures=lambda *after: is_settled(after[-1], DEALS.term),
        plan=Plan(calls={engine.settle_each: on_these_tapes}, by=about_deal(0)),
    )


def groundwork() -> dict[str, Callable[[], Fact]]:
    return {
        "taking a pile": lambda: tapes.take_pile_summary().fact,
        "comparing positions": lambda: outcomes.same_position_summary().fact,
        "setting out a deal": lambda: tricks.set_out_summary().fact,
        "laying a card": lambda: tricks.lay_summary().fact,
        "a trick": lambda: tricks.advance_summary().fact,
        "the entry of a loop": lambda: outcomes.find_entry_summary().fact,
        "the end of a game": lambda: outcomes.find_end_summary().fact,
    }


def records_what_play_returns(claim: Claim, players: int) -> Conclusion:
    evaluator = Evaluator(dict(claim.example).get)
    evaluator.value(all_of(*map(is_dealt, range(evaluator.value(DEALS.term).as_long()))))
    met = is_met(claim, *evaluator.facts)
    settled = settle_summary()
    entry = settled.call.after[-1].entry(INDEXES.term[NUMBER])
    return conclude(claim, settled.fact, play_agrees(players, entry), met=met)
