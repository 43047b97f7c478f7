from collections.abc import Iterator
from functools import partial

from beggar_proofs.lemmas.game.counts import unfold
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.game.step_follows_the_rules import is_over_summary, of_any_state, step_summary
from beggar_proofs.lemmas.game.tricks_end import tricks_are_counted
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.moments_are_the_game import is_moment
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.specification import any_moment
from beggar_proofs.statements.vocabulary.states import any_state
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, all_of
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim
from beggar_spec.game import moments


@summary
def moments_summary(players: int) -> Summary:
    """Each thing that `moments` yields is the moment after as many steps as it has yielded before."""
    game, state = game_of(players), any_state(players)
    start, call = game.pack(state), any_moment(state)

    def keeps_up(now: Variables) -> Formula:
        steps = term(now.passes)
        return all_of(is_moment(game, start, steps, now.moment), term(now.yielded.count) == steps + 1)

    def hints(_: Variables, now: Variables) -> Iterator[Fact]:
        steps = term(now.passes)
        yield from (*unfold(game, start, steps), game.lasts.at(start, steps + 1))
        for fact in (always_sound(players), tricks_are_counted(players)):
            yield fact.where({game.state: start, STEPS: steps})

    return Summary(
        call,
        requires=[game.is_sound(start)],
        ensures=call.gives(partial(is_moment, game, start, term(call.yielded.count))),
        plan=Plan(
            loops=[Invariant(moments, "while", keeps_up, hints=hints)],
            calls=calling(step_summary(players), is_over_summary(players)),
        ),
    )


def at_any_moment(players: int, after_any_steps: Fact) -> tuple[Fact, Fact]:
    """Carries a fact about the state after `STEPS` steps to whatever `moments` yields from `Game.state`."""
    game = game_of(players)
    steps = term(any_moment(game.unpack(game.state)).yielded.count)
    return after_any_steps.where({STEPS: steps}), of_any_state(moments_summary(players))


def each_moment_is_right(claim: Claim, players: int) -> Conclusion:
    return conclude(claim, of_any_state(moments_summary(players)))
