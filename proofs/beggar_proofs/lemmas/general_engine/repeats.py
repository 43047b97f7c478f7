"""The mathematics of Brent's method, with a budget. Nothing here mentions the engine."""

import z3

from beggar.engine.tape import SEATS
from beggar_proofs.lemmas.game.repeat_means_forever import play_repeats
from beggar_proofs.lemmas.general_engine.games import IS_SOUND, OPENING, cards, in_order, lasts, seen, tricks
from beggar_proofs.lemmas.play.play_is_correct import about, what_loop_means
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS
from beggar_proofs.statements.vocabulary.outcomes import BUDGET
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import for_all, induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of
from beggar_proofs.trusted.stand_ins.containers import filled
from beggar_spec.outcome import Loop, Outcome

MARK = z3.Int("mark")


def repeats(earlier: Term, later: Term) -> Formula:
    return GAME.repeats(OPENING, earlier, later)


def _is_first(earlier: Term, later: Term) -> Formula:
    return all_of(repeats(earlier, later), lasts(later), GAME.has_no_repeat(OPENING, later))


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


@lemma
def some_repeat_is_first() -> Fact:
    """A game that lasts until a repeat at `LATER` has a first repeat, which ends no later."""
    earlier, later = GAME.has_no_repeat.counterexample(OPENING, LATER)
    return induct(
        "some-repeat-is-the-first",
        z3.Implies(all_of(repeats(EARLIER, LATER), lasts(LATER)), all_of(LOOPS, RETURN <= LATER)),
        by=[
            _no_first_repeat.at(OPENING, EARLIER, LATER),
            GAME.has_no_repeat.at(OPENING, RETURN, EARLIER, LATER),
            *in_order(later, LATER),
        ],
        measure=LATER,
        hypotheses=[{EARLIER: earlier, LATER: later}],
    )


@lemma
def the_mark_gives_the_period() -> Fact:
    """The first return to any mark, after `STEPS` steps, takes as many tricks as the game's first repeat."""
    counts = filled((0, 0, 0, 0), (count(steps) for steps in (ENTRY, RETURN) for count in (cards, tricks)))
    entry_cards, entry_tricks, all_cards, all_tricks = counts
    cycle = Loop(entry_cards, entry_tricks, all_cards - entry_cards, all_tricks - entry_tricks)
    outcome = Outcome("loop", all_cards, all_tricks, loop=cycle)
    the_mark = {EARLIER: MARK, LATER: STEPS}
    premise = all_of(IS_SOUND, repeats(MARK, STEPS), lasts(STEPS), stays_away(OPENING, MARK, STEPS))
    return prove(
        "the-mark-gives-the-least-period",
        z3.Implies(premise, all_of(LOOPS, RETURN <= STEPS, tricks(STEPS) - tricks(MARK) == PERIOD)),
        by=[
            some_repeat_is_first().where(the_mark),
            what_loop_means(SEATS).where(about(outcome) | the_mark | {BUDGET: cards(RETURN)}),
            play_repeats(SEATS).where({EARLIER: ENTRY, LATER: RETURN, STEPS: MARK}),
            stays_away.at(OPENING, MARK, STEPS, MARK + RETURN - ENTRY),
        ],
    )


@lemma
def a_long_watch_is_enough() -> Fact:
    """If a mark beyond the budget stays away for a whole budget more, nothing repeats within the budget."""
    watched = all_of(
        MARK >= 0, STEPS >= 0, stays_away(OPENING, MARK, STEPS), cards(STEPS) > cards(MARK) + BUDGET
    )
    back = MARK + LATER - EARLIER
    return prove(
        "a-long-watch-is-enough",
        z3.Implies(
            all_of(IS_SOUND, watched, cards(MARK) > BUDGET, repeats(EARLIER, LATER)), cards(LATER) > BUDGET
        ),
        by=[
            *in_order(EARLIER, LATER),
            *in_order(MARK, LATER),
            *in_order(STEPS, back),
            play_repeats(SEATS).where({STEPS: MARK}),
            stays_away.at(OPENING, MARK, STEPS, back),
        ],
    )
