"""The loop in `play_from`, which remembers each position until one comes back."""

from collections.abc import Iterator

import z3

from beggar_proofs.lemmas.game.counts import counts_only_grow, unfold
from beggar_proofs.lemmas.game.repeat_means_forever import position_in, the_position_is_the_pattern
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.game.tricks_end import no_more_tricks_than_cards, tricks_are_counted
from beggar_proofs.statements.moments_are_the_game import is_moment
from beggar_proofs.statements.vocabulary.games import EARLIER, STEPS, Game
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.stand_ins.containers import Dictionary, tupled
from beggar_proofs.trusted.stand_ins.python import Dictionaries
from beggar_proofs.trusted.stand_ins.shapes import forget, terms_of
from beggar_proofs.trusted.stand_ins.values import term
from beggar_spec.game import Moment, play_from


def seen_by(game: Game) -> Dictionaries:
    """From positions to cards and tricks."""
    return Dictionaries((game.shape.hands, 0), (0, 0))


class Remembering:
    """After `STEPS` passes, `seen` holds the positions met so far, each with its counts, and nothing else."""

    def __init__(self, game: Game, start: Term) -> None:
        self.game, self.start, state = game, start, game.state
        seen = seen_by(game)()
        forget([seen], "seen")
        key = z3.Const("key", self.key(state, EARLIER).sort())

        def was_met(steps: Term, key: Term) -> Formula:
            cards, tricks = map(term, seen.value_at(key))
            is_kept = all_of(seen.has(key), cards == game.cards(state, steps), cards + tricks == steps)
            return all_of(is_kept, self.key(state, steps) == key)

        def is_past(steps: Term) -> Formula:
            return all_of(steps >= 0, steps < STEPS, game.is_between_tricks(game.after(state, steps)))

        parameters, steps = [state, seen.term, STEPS], steps_to(seen, key)
        is_kept = z3.Implies(is_past(EARLIER), was_met(EARLIER, self.key(state, EARLIER)))
        is_true = z3.Implies(seen.has(key), all_of(is_past(steps), was_met(steps, key)))
        self.misses_none = for_all("missed", parameters, [EARLIER], is_kept)
        self.invents_none = for_all("invented", parameters, [key], is_true)

    def key(self, start: Term, steps: Term) -> Term:
        return tupled(terms_of(position_in(self.game, self.game.after(start, steps))))

    def invariant(self) -> Invariant:
        return Invariant(
            play_from,
            "for",
            self.holds,
            measure=lambda now: 2 * BUDGET + 1 - term(now.passes),
            changes=lambda now: [now.seen],
            hints=self.hints,
            shapes={"state": self.game.shape, "cards": 0, "tricks": 0},
        )

    def holds(self, now: Variables) -> Formula:
        start, steps = self.start, term(now.passes)
        last = is_moment(self.game, start, steps - 1, Moment(now.state, now.cards, now.tricks))
        return all_of(
            z3.Implies(steps > 0, all_of(last, term(now.cards) <= BUDGET)),
            *(each(start, now.seen.term, steps) for each in (self.misses_none, self.invents_none)),
        )

    def hints(self, before: Variables, after: Variables) -> Iterator[Fact]:
        game, start, players = self.game, self.start, self.game.players
        seen, steps = before.seen.term, term(before.passes)
        if before is not after:
            for each in (self.misses_none, self.invents_none):
                yield each.at(start, seen, steps, *each.counterexample(start, after.seen.term, steps + 1))
            return
        entry = steps_to(before.seen, self.key(start, steps))
        yield from (
            *unfold(game, start, steps),
            self.invents_none.at(start, seen, steps, self.key(start, steps)),
        )
        yield from lengths(term(game.unpack(game.after(start, steps)).pile))
        for fact in (tricks_are_counted(players), no_more_tricks_than_cards(players)):
            yield fact.where({game.state: start, STEPS: steps})
        for moment in (steps, entry):
            yield always_sound(players).where({game.state: start, STEPS: moment})
            yield the_position_is_the_pattern(players).where({game.state: game.after(start, moment)})
        yield counts_only_grow(players).where({game.state: start, EARLIER: entry, STEPS: steps - 1})
        for moment in game.has_no_repeat.counterexample(start, steps):
            yield self.misses_none.at(start, seen, steps, moment)


def steps_to(seen: Dictionary, key: Term) -> Term:
    return z3.Sum(*map(term, seen.value_at(key)))
