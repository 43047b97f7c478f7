"""What follows from the definitions of a whole game alone, whatever a step does."""

import z3

from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS, Game, game_of
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.folds import Fold


def unfold(game: Game, start: Term, steps: Term | int) -> list[Fact]:
    """The definitions of `after`, `cards` and `lasts`, in terms of one step fewer."""
    return [each.at(start, steps) for each in (game.after, game.cards, game.lasts)]


def step_facts(game: Game, state: Term, fold: Fold) -> list[Fact]:
    """The definition of a step from this state, and the laws of the sequences in it."""
    definition = game.step.at(state)
    return [definition, *laws_in(fold, definition.formula), *lengths(definition.formula)]


def by_steps(name: str, claim: Formula, *facts: Fact, on: Term = STEPS) -> Fact:
    """Induction on `STEPS`, or on another count."""
    return induct(name, claim, by=facts, measure=on, hypotheses=[{on: on - 1}])


@lemma
def counts_only_grow(players: int) -> Fact:
    """From `EARLIER` to `STEPS`, neither cards nor tricks fall. A game that lasts was not over then."""
    game = game_of(players)
    start = game.state
    laid = game.cards(start, STEPS) - game.cards(start, EARLIER)
    went_on = all_of(
        game.lasts(start, EARLIER), z3.Or(EARLIER == STEPS, z3.Not(game.is_over(game.after(start, EARLIER))))
    )
    claim = all_of(laid >= 0, laid <= STEPS - EARLIER, z3.Implies(game.lasts(start, STEPS), went_on))
    return by_steps(
        "counts-only-grow",
        z3.Implies(all_of(EARLIER >= 0, EARLIER <= STEPS), claim),
        *unfold(game, start, STEPS),
    )
