import z3

from beggar_proofs.lemmas.game.counts import by_steps, counts_only_grow, unfold
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.game.step_follows_the_rules import of_any_state, step_summary
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.tricks_end import lays_or_collects
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS, game_of
from beggar_proofs.statements.vocabulary.states import cards_held
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.verdict import Claim


@lemma
def a_step_lays_or_collects(players: int) -> Fact:
    """From a sound `Game.state`, a step moves one card to the pile, or empties a pile that has some."""
    game = game_of(players)
    return prove(
        "a-step-lays-or-collects",
        lays_or_collects(game.unpack(game.state), game.unpack(game.step(game.state))),
        given=[game.is_sound(game.state)],
        by=[game.is_sound.at(game.state), game.step.at(game.state)],
    )


@lemma
def tricks_are_counted(players: int) -> Fact:
    """Step number `STEPS` leaves no pile exactly if it is counted as a trick."""
    game = game_of(players)
    start, before = game.state, game.after(game.state, STEPS - 1)
    is_counted = game.cards(start, STEPS) == game.cards(start, STEPS - 1)
    return prove(
        "a-trick-leaves-no-pile",
        z3.Implies(
            all_of(game.is_sound(start), STEPS > 0),
            game.is_between_tricks(game.after(start, STEPS)) == is_counted,
        ),
        by=[
            *unfold(game, start, STEPS),
            a_step_lays_or_collects(players).where({start: before}),
            always_sound(players).where({STEPS: STEPS - 1}),
        ],
    )


@lemma
def no_more_tricks_than_cards(players: int) -> Fact:
    """In `STEPS` steps from a start between tricks, at least half lay a card."""
    game = game_of(players)
    start = game.state
    pile = z3.If(game.is_between_tricks(game.after(start, STEPS)), 0, 1)
    starts = all_of(game.is_sound(start), game.is_between_tricks(start), STEPS >= 0)
    return by_steps(
        "each-trick-has-a-card",
        z3.Implies(starts, STEPS + pile <= 2 * game.cards(start, STEPS)),
        *unfold(game, start, STEPS),
        tricks_are_counted(players),
    )


@lemma
def no_trick_is_longer_than_the_hands(players: int) -> Fact:
    """If each of `STEPS` steps lays a card, the hands hold that many fewer."""
    game = game_of(players)
    start = game.state
    held, left = (cards_held(game.unpack(state)) for state in (start, game.after(start, STEPS)))
    only_lays = all_of(game.is_sound(start), STEPS >= 0, game.cards(start, STEPS) == STEPS)
    return by_steps(
        "laying-cannot-go-on",
        z3.Implies(only_lays, all_of(left == held - STEPS, held >= STEPS)),
        *unfold(game, start, STEPS),
        game.cards.at(start, 0),
        counts_only_grow(players).where({EARLIER: 0, STEPS: STEPS - 1}),
        a_step_lays_or_collects(players).where({start: game.after(start, STEPS - 1)}),
        always_sound(players).where({STEPS: STEPS - 1}),
    )


def each_step_lays_or_collects(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, a_step_lays_or_collects(players), of_any_state(step_summary(players)))


def laying_cannot_go_on(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, no_trick_is_longer_than_the_hands(players))
