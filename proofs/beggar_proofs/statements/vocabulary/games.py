"""Whole games in the logic: the state after any number of steps, and what it means for one to repeat.

These are only definitions. `step-follows-the-rules` proves that the shipped `step` is `Game.step`, and
`moments-are-the-game` that `moments` gives `Game.after` and `Game.cards`.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import cast

import z3

from beggar_proofs.statements.vocabulary.rules import collects, field_names, has_ended, rules_of_a_step
from beggar_proofs.statements.vocabulary.states import (
    EITHER_WAY,
    RULES,
    all_have_demands,
    any_state,
    demand,
    demands,
    fields,
    size,
    small_deal,
    stacks,
    well_formed,
)
from beggar_proofs.trusted.kernel import Definition, Universal, define, define_recursively, for_all
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of
from beggar_proofs.trusted.stand_ins.containers import tupled, unpack
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import State

STEPS, EARLIER, LATER = z3.Ints("steps earlier later")
"""Any numbers of steps, as `Game.state` and `Game.other` are any states."""


class Game:
    """For one number of players, under any rules without choices."""

    def __init__(self, players: int) -> None:
        self.players, self.shape = players, any_state(players)
        self.state, self.other = z3.Consts("state other", self.pack(self.shape).sort())

    def pack(self, state: State) -> Term:
        return tupled(fields(state))

    def unpack(self, state: Term) -> State:
        return cast(State, unpack(self.shape, state))

    def is_between_tricks(self, state: Term) -> Formula:
        return size(self.unpack(state).pile) == 0

    def collects(self, state: Term) -> Formula:
        return collects(self.unpack(state))

    @cached_property
    def is_sound(self) -> Definition:
        """The state is well formed, the rules give each card a demand, and play goes one way or the other."""
        state = self.unpack(self.state)
        body = all_of(well_formed(state), EITHER_WAY, *map(all_have_demands, stacks(state)))
        return define("is_sound", [self.state], body)

    @cached_property
    def is_over(self) -> Definition:
        return define("is_over", [self.state], has_ended(self.unpack(self.state)))

    @cached_property
    def pattern(self) -> Definition:
        """The state with each card replaced by its demand. States with one pattern are called alike."""
        *cards, turn, owed, claimant = fields(self.unpack(self.state))
        return define("pattern", [self.state], tupled([*map(demands, cards), turn, owed, claimant]))

    @cached_property
    def step(self) -> Definition:
        """Each part of the next state is what the rule that applies says."""
        parts: dict[str, Term] = {}
        for rule in rules_of_a_step(self.unpack(self.state)):
            for name, value in rule.then.items():
                parts[name] = z3.If(rule.when, value, parts[name]) if name in parts else value
        following = tupled([parts[name] for name in field_names(self.players)])
        return define("step", [self.state], following)

    @cached_property
    def step_on_demands(self) -> Definition:
        """The same step, for a state in which each card is its own demand."""
        following = z3.substitute_funs(self.step.fact.formula.arg(1), (demand, z3.Var(0, z3.IntSort())))
        return define("step_on_demands", [self.state], following)

    @cached_property
    def after(self) -> Definition:
        """The state after this many steps. The count goes on past the end of a game, which `lasts` marks."""
        return self._by_steps("after", self.state, self.step)

    @cached_property
    def cards(self) -> Definition:
        """How many of that many steps lay a card. Each of the others collects a trick."""
        collected = self.collects(self.after(self.state, STEPS - 1))
        return self._by_steps("cards", z3.IntVal(0), lambda before: z3.If(collected, before, before + 1))

    @cached_property
    def lasts(self) -> Definition:
        """The game is not over after any smaller number of steps."""
        was_over = self.is_over(self.after(self.state, STEPS - 1))
        return self._by_steps("lasts", z3.BoolVal(True), lambda before: all_of(before, z3.Not(was_over)))

    def repeats(self, start: Term, earlier: Term, later: Term) -> Formula:
        """Rule 10: after these two numbers of steps the game is between tricks, in alike states."""
        one, other = self.after(start, earlier), self.after(start, later)
        between_tricks = map(self.is_between_tricks, (one, other))
        return all_of(
            earlier >= 0, earlier < later, *between_tricks, self.pattern(one) == self.pattern(other)
        )

    @cached_property
    def has_no_repeat(self) -> Universal:
        """In fewer than this many steps."""
        repeat = all_of(LATER < STEPS, self.repeats(self.state, EARLIER, LATER))
        return for_all("repeat", [self.state, STEPS], [EARLIER, LATER], z3.Not(repeat))

    def claim(self, then: Formula, *given: Formula, example: Pairs | None = None) -> Claim:
        """That this is true whenever `state` is sound, and meets the further premises."""
        dealt = [(self.state, self.pack(State(small_deal(self.players)))), *matched(RULES, CLASSIC.rules)]
        return Claim([self.is_sound(self.state), *given], then, dealt + (example or []))

    def _by_steps(self, name: str, at_the_start: Term, from_before: Callable[[Term], Term]) -> Definition:
        def body(itself: z3.FuncDeclRef) -> Term:
            return z3.If(STEPS > 0, from_before(itself(self.state, STEPS - 1)), at_the_start)

        return define_recursively(name, [self.state, STEPS], at_the_start.sort(), body, STEPS)


game_of = cache(Game)
