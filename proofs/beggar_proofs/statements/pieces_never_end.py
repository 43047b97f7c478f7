"""docs/infinite-game.md goes through this statement and its proof.

Phases are numbered, and a long hand is a sequence of their numbers, of any length. All is said of
patterns, in which each card is replaced by its demand, so it holds whichever physical cards are used.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce

import z3

from beggar.loops.phases import UnshownPieceError, family_claim, passages_of, read_pieces
from beggar_proofs.errors import UndecidedError
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.games import STEPS, game_of
from beggar_proofs.statements.vocabulary.outcomes import is_not_over
from beggar_proofs.statements.vocabulary.states import RULES, fields
from beggar_proofs.trusted.kernel import Definition, Universal, define, define_recursively, for_all
from beggar_proofs.trusted.logic import Formula, Pairs, Term, all_of
from beggar_proofs.trusted.stand_ins.containers import tupled
from beggar_proofs.trusted.stand_ins.folds import Fold
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, Seq, term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.game import DEFAULT_MAX_CARDS, demands_of
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import Cards, Rules, State

GAME = game_of(2)
A_JACK, A_PLAIN_CARD = term((1,)), term((0,))
NUMBER, PHASES = z3.Ints("phase_number phases")
ORDER, OTHERS = z3.Consts("order others", SEQUENCE)
EXAMPLES = ("--", "-----K")

ByNumber = Callable[[Term], Term]


def against_jack(*cards: Term) -> Term:
    """Player 1 leads from these cards and then one plain card, and player 2 holds `J-`."""
    return tupled([z3.Concat(*cards, A_PLAIN_CARD), z3.Concat(A_JACK, A_PLAIN_CARD), *fields(State(()))])


def _leads(itself: z3.FuncDeclRef) -> Formula:
    here, there = GAME.state, GAME.other
    goes_on = all_of(z3.Not(GAME.is_over(here)), itself(GAME.step_on_demands(here), STEPS - 1, there))
    return z3.If(STEPS > 0, goes_on, here == there)


leads = define_recursively("leads", [GAME.state, STEPS, GAME.other], z3.BoolSort(), _leads, STEPS)
"""So many steps lead from one pattern to the other, and the game is not over on the way."""


def passage(phase: Term, next_phase: Term, steps: Term, others: Term) -> Formula:
    """The phase and its jack leave the front of the long hand, and the next phase joins the back."""
    ends = against_jack(phase, A_JACK, others), steps, against_jack(others, next_phase, A_JACK)
    return all_of(steps > 0, leads(*ends))


def are_pieces(phase: ByNumber, following: ByNumber, steps: ByNumber) -> Universal:
    """Each phase makes its passage in so many steps, and becomes the phase with the following number."""
    each_does = passage(phase(NUMBER), phase(following(NUMBER)), steps(NUMBER), OTHERS)
    return for_all("passages", [], [NUMBER, OTHERS], each_does)


def long_hand(phase: ByNumber) -> Fold:
    return Fold("hand", lambda number: z3.Concat(phase(number), A_JACK), z3.Concat, z3.Empty(SEQUENCE))


def long_hands_never_end(phase: ByNumber, first_phase: Cards, *given: Formula, example: Pairs) -> Claim:
    holds_them = z3.Length(ORDER) > 0, GAME.pattern(GAME.state) == against_jack(long_hand(phase)(ORDER))
    cards = {demand: card for card, demand in enumerate((0, 1, *first_phase), 2)}
    deal = State(tuple(tuple(cards[each] for each in hand) for hand in ((*first_phase, 1, 0), (1, 0))))
    real = matched((RULES, Seq(ORDER)), (Rules({card: each for each, card in cards.items()}), (0,)))
    premises = [GAME.is_sound(GAME.state), *holds_them, *given]
    return Claim(premises, is_not_over(GAME, GAME.state), [*real, (GAME.state, GAME.pack(deal)), *example])


def any_table_of(name: str, sort: z3.SortRef) -> ByNumber:
    """A number that is not that of a phase stands for the first."""
    table = z3.Function(name, z3.IntSort(), sort)
    return lambda number: table(z3.If(all_of(number > 0, number < PHASES), number, 0))


ANY_FAMILY = (
    any_table_of("phase", SEQUENCE),
    any_table_of("following", z3.IntSort()),
    any_table_of("passage", z3.IntSort()),
)


def any_pieces() -> Claim:
    """The example is the piece `--`, which becomes itself in 8 steps."""
    entries = [
        (z3.simplify(table(term(0))), term(value))
        for table, value in zip(ANY_FAMILY, [(0, 0), 0, 8], strict=True)
    ]
    return long_hands_never_end(
        ANY_FAMILY[0], (0, 0), are_pieces(*ANY_FAMILY)(), example=[(PHASES, term(1)), *entries]
    )


def table_of(name: str, values: Sequence[object]) -> Definition:
    value = reduce(
        lambda rest, each: z3.If(each[0] == NUMBER, term(each[1]), rest), enumerate(values), term(values[0])
    )
    return define(name, [NUMBER], value)


def phases_of(rule_set: RuleSet, pieces: Sequence[Cards], max_cards: int) -> list[Cards]:
    """The pieces, and then whatever else plain play turns them into."""
    try:
        others = [each.phase for piece in pieces for each in passages_of(rule_set, piece, max_cards)]
    except UnshownPieceError as error:
        raise UndecidedError(str(error)) from None
    return list(dict.fromkeys(demands_of(rule_set.rules, each) for each in (*pieces, *others)))


def these_pieces(rule_set: RuleSet, pieces: Sequence[Cards], max_cards: int) -> Claim:
    phases = phases_of(rule_set, pieces, max_cards)
    return long_hands_never_end(table_of("phase", phases), phases[0], example=[])


def theorem_of_pieces(rule_set: RuleSet, texts: Sequence[str], max_cards: int) -> Theorem:
    pieces = read_pieces(texts, rule_set)
    own = {"the pieces": partial(these_pieces, rule_set, pieces, max_cards)}
    words = family_claim(rule_set, pieces)
    return Theorem("these-pieces-never-end", words, own | the_game_is_the_shipped_one([2]))


THEOREM = Theorem(
    "pieces-never-end",
    "Casella's construction: a long hand of one or more pieces, in any order, each followed by a jack, "
    "and then one plain card, never ends against J-, whichever physical cards are used. "
    f"Two such pieces are {' and '.join(EXAMPLES)}.",
    {"any pieces": partial(any_pieces), **theorem_of_pieces(CLASSIC, EXAMPLES, DEFAULT_MAX_CARDS).cases},
)
