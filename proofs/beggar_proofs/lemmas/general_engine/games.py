"""The game that the engines are held to: six seats, some of which may be empty, and each card its demand.

Empty seats change nothing, so an entry of results that is right for it is what `play` returns.
"""

from collections.abc import Iterator, Sequence

import z3

from beggar.engine.tape import SEATS
from beggar_proofs.lemmas.game.counts import by_steps, counts_only_grow, unfold
from beggar_proofs.lemmas.game.only_demands_matter import the_pattern_decides
from beggar_proofs.lemmas.game.sequences import laws_in, lengths
from beggar_proofs.lemmas.game.soundness import a_deal_is_sound, always_sound
from beggar_proofs.lemmas.general_engine.stretches import NO_CARDS
from beggar_proofs.lemmas.play.play_is_correct import agree, play_summary
from beggar_proofs.lemmas.tools.machines import law
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.engines import ResultArrays, at_six_seats, entry_for, is_played_as
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS, game_of
from beggar_proofs.statements.vocabulary.outcomes import BUDGET, entry_of, is_outcome, steps_of
from beggar_proofs.statements.vocabulary.rules import next_player
from beggar_proofs.statements.vocabulary.states import (
    EITHER_WAY,
    all_have_demands,
    any_state,
    demands,
    is_legal_deal,
    size,
)
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.stand_ins.values import integer, term
from beggar_spec.outcome import Loop, Outcome
from beggar_spec.state import State

OPENING = GAME.state
IS_SOUND = GAME.is_sound(OPENING)


def after(steps: Term | int) -> Term:
    return GAME.after(OPENING, steps)


def seen(steps: Term | int) -> Term:
    """What an engine must hold after this many steps."""
    return GAME.pattern(after(steps))


def cards(steps: Term | int) -> Term:
    return GAME.cards(OPENING, steps)


def tricks(steps: Term | int) -> Term:
    return steps - cards(steps)


def lasts(steps: Term | int) -> Formula:
    return GAME.lasts(OPENING, steps)


def is_over(steps: Term | int) -> Formula:
    return GAME.is_over(after(steps))


def is_between_tricks(steps: Term | int) -> Formula:
    return GAME.is_between_tricks(after(steps))


def turn(steps: Term | int) -> Term:
    return term(GAME.unpack(after(steps)).turn)


STATE, CLAIMANT = GAME.other, z3.Int("claimant")
HANDS = [term(hand) for hand in GAME.unpack(STATE).hands]
PLAYER = term(GAME.unpack(STATE).turn)

next_up = define("next_up", [STATE, CLAIMANT], next_player(HANDS, PLAYER, CLAIMANT))
"""Who follows the player on turn, given who then claims the pile."""


@law(STATE)
def one_step() -> Fact:
    """A step in terms of `next_up`, who is the claimant, or another player who holds a card."""
    claimants, step = (PLAYER, term(GAME.unpack(STATE).claimant)), GAME.step_on_demands.at(STATE)
    named = [(next_player(HANDS, PLAYER, each), next_up(STATE, each)) for each in claimants]
    claim = [z3.substitute(step.formula, *named)]
    for claimant in claimants:
        seat = next_up(STATE, claimant)
        holds_a_card = any_of(*(all_of(seat == each, size(hand) > 0) for each, hand in enumerate(HANDS)))
        claim.append(any_of(seat == claimant, all_of(seat != PLAYER, holds_a_card)))
    by = [step, *(next_up.at(STATE, each) for each in claimants)]
    return prove("one-step", all_of(*claim), by=by)


@law(STEPS)
def next_step() -> Fact:
    """What is seen after `STEPS` steps decides the next, and how it is counted."""
    now, later = seen(STEPS), STEPS + 1
    claim = all_of(
        EITHER_WAY,
        seen(later) == GAME.step_on_demands(now),
        cards(later) == cards(STEPS) + z3.If(GAME.collects(now), 0, 1),
        lasts(later) == all_of(lasts(STEPS), z3.Not(is_over(STEPS))),
        is_over(STEPS) == GAME.is_over(now),
        z3.Implies(is_over(STEPS), is_between_tricks(STEPS)),
        is_between_tricks(STEPS) == GAME.is_between_tricks(now),
        turn(STEPS) == term(GAME.unpack(now).turn),
    )
    by = [
        *unfold(GAME, OPENING, later),
        *(each.at(after(STEPS)) for each in (GAME.pattern, GAME.is_over, GAME.is_sound)),
        always_sound(SEATS),
        the_pattern_decides(SEATS).where({OPENING: after(STEPS)}),
    ]
    return prove("the-next-step", claim, [IS_SOUND, STEPS >= 0], by)


@law(EARLIER, STEPS)
def _in_order() -> Fact:
    """From `EARLIER` to `STEPS` no count falls, and a moment between tricks has more tricks."""
    last = after(STEPS - 1)
    ends_a_trick = prove(
        "only-collecting-empties-the-pile",
        z3.Implies(size(GAME.unpack(GAME.step(last)).pile) == 0, GAME.collects(last)),
        by=[GAME.step.at(last)],
    )
    grow = counts_only_grow(SEATS)
    claim = all_of(
        cards(EARLIER) >= 0,
        tricks(EARLIER) >= 0,
        cards(EARLIER) <= cards(STEPS),
        tricks(EARLIER) <= tricks(STEPS),
        z3.Implies(all_of(EARLIER < STEPS, is_between_tricks(STEPS)), tricks(EARLIER) < tricks(STEPS)),
        z3.Implies(lasts(STEPS), all_of(lasts(EARLIER), z3.Or(EARLIER == STEPS, z3.Not(is_over(EARLIER))))),
    )
    by = [grow, grow.where({STEPS: STEPS - 1}), grow.where({EARLIER: 0, STEPS: EARLIER}), ends_a_trick]
    by += [*unfold(GAME, OPENING, STEPS), GAME.cards.at(OPENING, 0)]
    return prove("moments-come-in-order", claim, [EARLIER >= 0, EARLIER <= STEPS], by)


def in_order(one: Term | int, other: Term | int) -> list[Fact]:
    """Whichever comes first."""
    return [_in_order(one, other), _in_order(other, one)]


RECORDED = z3.Ints([f"entry.{name}" for name in ResultArrays._fields])


def _readings() -> Iterator[Outcome]:
    """What `RECORDED` would mean under each status."""
    cards, tricks, winner, _, entry_cards, entry_tricks = (integer(str(each)) for each in RECORDED)
    cycle = Loop(entry_cards, entry_tricks, cards - entry_cards, tricks - entry_tricks)
    yield Outcome("finished", cards, tricks, winner=winner)
    yield Outcome("loop", cards, tricks, loop=cycle)
    yield Outcome("unfinished", cards, tricks)


is_right = define(
    "entry_is_right",
    [OPENING, *RECORDED],
    any_of(
        *(
            all_of(
                equal(zip(RECORDED, entry_for(each), strict=True)), is_outcome(GAME, OPENING, BUDGET, each)
            )
            for each in _readings()
        )
    ),
)


def padded(players: int, state: Term) -> Term:
    """The same state, with empty seats added."""
    parts = game_of(players).unpack(state)
    return GAME.pack(parts._replace(hands=parts.hands + ((),) * (SEATS - players)))


@lemma
def _empty_seats_change_no_step(players: int) -> Fact:
    """With empty seats added, a sound state is sound, and has the same step, end and pattern."""
    game = game_of(players)
    few, six = game.state, padded(players, game.state)
    claim = all_of(
        GAME.is_sound(six),
        GAME.step(six) == padded(players, game.step(few)),
        GAME.is_over(six) == game.is_over(few),
        GAME.pattern(six) == padded(players, game.pattern(few)),
    )
    by = [
        each.at(state)
        for kind, state in ((game, few), (GAME, six))
        for each in (kind.is_sound, kind.step, kind.is_over, kind.pattern)
    ]
    by += [*lengths(six), *laws_in(demands, NO_CARDS), *laws_in(all_have_demands, NO_CARDS)]
    return prove("empty-seats-change-no-step", z3.Implies(game.is_sound(few), claim), by=by)


@lemma
def _empty_seats_change_no_game(players: int) -> Fact:
    """Nor do they change what is so after `STEPS` steps."""
    game = game_of(players)
    few, six = game.state, padded(players, game.state)
    claim = all_of(
        GAME.after(six, STEPS) == padded(players, game.after(few, STEPS)),
        GAME.cards(six, STEPS) == game.cards(few, STEPS),
        GAME.lasts(six, STEPS) == game.lasts(few, STEPS),
        GAME.is_over(GAME.after(six, STEPS)) == game.is_over(game.after(few, STEPS)),
        GAME.pattern(GAME.after(six, STEPS)) == padded(players, game.pattern(game.after(few, STEPS))),
    )
    by = [*unfold(game, few, STEPS), *unfold(GAME, six, STEPS)]
    for steps in (STEPS - 1, STEPS):
        by += [always_sound(players).where({STEPS: steps})]
        by += [_empty_seats_change_no_step(players).where({few: game.after(few, steps)})]
    return by_steps("empty-seats-change-no-game", z3.Implies(game.is_sound(few), claim), *by)


def _is_right_for_fewer(players: int, outcome: Outcome) -> Fact:
    """An outcome that is right with empty seats added is right without them."""
    game = game_of(players)
    few, six, end = game.state, padded(players, game.state), steps_of(outcome)
    repeat = game.has_no_repeat.counterexample(few, end)
    steps = [end, end - 1, *repeat, *([entry_of(outcome.loop)] if outcome.loop else [])]
    premise = all_of(game.is_sound(few), is_outcome(GAME, six, BUDGET, outcome))
    return prove(
        "empty-seats-change-no-outcome",
        z3.Implies(premise, is_outcome(game, few, BUDGET, outcome)),
        by=[
            GAME.has_no_repeat.at(six, end, *repeat),
            *(_empty_seats_change_no_game(players).where({STEPS: each}) for each in steps),
        ],
    )


@lemma
def a_deal_is_sound_at_six_seats(players: int) -> Fact:
    """If the hands of `any_state` are a legal deal, its opening is sound with empty seats added."""
    game, hands = game_of(players), any_state(players).hands
    by = [
        a_deal_is_sound(players),
        _empty_seats_change_no_step(players).where({game.state: game.pack(State(hands))}),
    ]
    return prove("sound-at-six-seats", GAME.is_sound(at_six_seats(hands)), is_legal_deal(hands), by)


@lemma
def _play_gives_a_right_entry(players: int) -> Fact:
    """If `RECORDED` is right for the hands of `any_state` at six seats, it records what `play` returns."""
    game, hands, played = game_of(players), any_state(players).hands, play_summary(players)
    start, six = game.pack(State(hands, (), 0, 0, 0)), at_six_seats(hands)
    by = [played.fact, a_deal_is_sound(players), is_right.at(six, *RECORDED)]
    for mine in _readings():
        by += [_is_right_for_fewer(players, mine).where({game.state: start})]
        by += [agree(players, start, mine, theirs) for theirs in played.call.results]
    given = [*played.requires, is_right(six, *RECORDED)]
    return prove("a-right-entry-is-the-outcome", is_played_as(hands, RECORDED), given, by)


def play_agrees(players: int, entry: Sequence[Term]) -> Fact:
    return _play_gives_a_right_entry(players).where(dict(zip(RECORDED, entry, strict=True)))
