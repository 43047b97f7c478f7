"""Which outcome is the right one, for a start and a budget. Whatever plays whole games is held to this."""

import z3

from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS, Game
from beggar_proofs.statements.vocabulary.rules import holds_every_card
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.outcome import Loop, Outcome

BUDGET = z3.Int("budget")

SHAPES = (
    Outcome("finished", 0, 0, winner=0),
    Outcome("loop", 0, 0, loop=Loop(0, 0, 0, 0)),
    Outcome("unfinished", 0, 0),
)
"""Which fields each status has."""


def is_outcome(game: Game, start: Term, budget: Term | int, outcome: Outcome) -> Formula:
    """The outcome tells of whichever comes first: the end, a repeat, or a card beyond the budget."""
    cards, steps = term(outcome.cards), steps_of(outcome)
    last, laid = game.after(start, steps), game.cards(start, steps)
    reached = all_of(steps >= 0, game.lasts(start, steps), cards <= budget)
    if outcome.status == "finished":
        is_winner = term(outcome.winner) == term(game.unpack(last).turn) + 1
        return all_of(reached, laid == cards, game.is_over(last), is_winner)
    reached = all_of(reached, game.has_no_repeat(start, steps))
    if outcome.loop is None:
        return all_of(reached, cards == budget, laid == cards + 1, game.cards(start, steps - 1) == cards)
    loop, entry = outcome.loop, entry_of(outcome.loop)
    return all_of(
        reached,
        laid == cards,
        game.repeats(start, entry, steps),
        game.cards(start, entry) == term(loop.entry_cards),
        term(loop.entry_cards + loop.period_cards) == cards,
        term(loop.entry_tricks + loop.period_tricks) == term(outcome.tricks),
    )


def means(game: Game, start: Term, outcome: Outcome) -> Formula:
    """What the outcome tells a reader of the whole game, if the budget was `BUDGET`."""
    if outcome.loop:
        return loops_exactly(game, start, outcome)
    if outcome.status == "unfinished":
        stops = any_of(game.is_over(game.after(start, LATER)), game.repeats(start, EARLIER, LATER))
        return z3.Implies(all_of(LATER >= 0, game.cards(start, LATER) <= BUDGET), z3.Not(stops))
    last = game.unpack(game.after(start, steps_of(outcome)))
    return all_of(
        holds_every_card(last, term(outcome.winner) - 1),
        z3.Implies(steps_of(outcome) > STEPS, is_not_over(game, start)),
    )


def is_not_over(game: Game, start: Term) -> Formula:
    """It is not over after `STEPS` steps."""
    return z3.Implies(STEPS >= 0, z3.Not(game.is_over(game.after(start, STEPS))))


def loops_exactly(game: Game, start: Term, outcome: Outcome) -> Formula:
    """It is never over. It repeats as the outcome says, and no repeat starts sooner or is shorter."""
    assert outcome.loop is not None
    entry, end = entry_of(outcome.loop), steps_of(outcome)
    return all_of(
        is_not_over(game, start),
        game.repeats(start, entry, end),
        game.cards(start, entry) == term(outcome.loop.entry_cards),
        game.cards(start, end) == term(outcome.loop.entry_cards + outcome.loop.period_cards),
        z3.Implies(
            game.repeats(start, EARLIER, LATER), all_of(entry <= EARLIER, end - entry <= LATER - EARLIER)
        ),
    )


def steps_of(outcome: Outcome) -> Term:
    """Up to the end, the repeat, or the card beyond the budget."""
    return term(outcome.cards + outcome.tricks + int(outcome.status == "unfinished"))


def entry_of(loop: Loop) -> Term:
    return term(loop.entry_cards + loop.entry_tricks)
