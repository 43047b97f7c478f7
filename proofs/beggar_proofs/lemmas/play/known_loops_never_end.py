"""The proof that one deal never ends. docs/infinite-game.md goes through it.

`play-is-correct` holds of every call of `play_from`. So one call, on the deal itself, gives a fact about
the whole game, and `only-demands-matter` carries it to any cards that make the same demands.
"""

from collections.abc import Iterator
from typing import NoReturn

from beggar.wording import describe
from beggar_proofs.errors import RefutedError, UndecidedError
from beggar_proofs.lemmas.game.sequences import BACK, EACH, laws
from beggar_proofs.lemmas.play.play_is_correct import (
    about,
    alike_games_turn_out_alike,
    play_from_summary,
    what_loop_means,
)
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.statements.known_loops_never_end import outcome_of
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.statements.vocabulary.states import all_have_demands
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.programs.calls import observe
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import Int, term
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.game import play_from
from beggar_spec.outcome import Loop
from beggar_spec.state import Cards, Rules, State


def never_ends(claim: Claim, rules: Rules, start: State, loop: Loop) -> Conclusion:
    players, outcome = len(start.hands), outcome_of(loop)
    game, played, are_the_rules = game_of(players), play_from_summary(players), claim.given[0]
    deal, any_cards, proved = game.pack(start), game.other, played.fact
    found, observed = observe(played.call, rules, start, outcome.cards)
    if found != outcome:
        raise RefutedError(f"within {outcome.cards:,} cards, the specification gives {found}")
    laws_of_the_deal = (fact for cards in (*start.hands, ()) for fact in card_by_card(cards))
    is_sound = prove(
        "the-deal-is-sound",
        all_of(game.is_sound(deal), game.is_between_tricks(deal)),
        given=[are_the_rules],
        by=[game.is_sound.at(deal), *laws_of_the_deal],
        opaque=False,
    )
    figures = about(outcome) | {BUDGET: term(outcome.cards)}
    this_call = dict(matched((game.shape, Int(BUDGET)), (start, outcome.cards)))
    return conclude(
        claim,
        *(proved.where(this_call), observed.where(this_call), is_sound),
        alike_games_turn_out_alike(players, "loop").where(figures | {game.state: deal}),
        what_loop_means(players).where(figures | {game.state: any_cards}),
        met=prove("the-deal-is-its-own-example", claim.is_met, by=[is_sound]),
    )


def is_never_over(claim: Claim, rules: Rules, start: State, max_cards: int) -> NoReturn:
    """It has no proof, and plain play says why."""
    outcome = play_from(rules, start, max_cards)
    raise (RefutedError if outcome.status == "finished" else UndecidedError)(describe(outcome))


def card_by_card(cards: Cards) -> Iterator[Fact]:
    """Enough to tell whether these cards all have demands. Halving keeps a long hand cheap."""
    of_nothing, of_one, of_join, *_ = laws(all_have_demands)
    if len(cards) < 2:
        yield of_one.where({EACH: cards[0]}) if cards else of_nothing.where({FRONT: term(())})
        return
    halves = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    yield of_join.where({FRONT: term(halves[0]), BACK: term(halves[1])})
    for half in halves:
        yield from card_by_card(half)
