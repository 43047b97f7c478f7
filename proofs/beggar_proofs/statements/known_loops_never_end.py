"""docs/infinite-game.md goes through this statement and its proof."""

from collections.abc import Callable
from functools import partial

from beggar.errors import InputError
from beggar.notation import read_deal, write_position
from beggar.position import Position
from beggar.records import all_records
from beggar.rule_sets import load_rules
from beggar.wording import length
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.statements.vocabulary.games import Game, game_of
from beggar_proofs.statements.vocabulary.outcomes import is_not_over, loops_exactly
from beggar_proofs.statements.vocabulary.states import RULES
from beggar_proofs.trusted.logic import Formula, Term, equal
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.game import play_from
from beggar_spec.outcome import Loop, Outcome
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Rules, State


def outcome_of(loop: Loop) -> Outcome:
    return Outcome(
        "loop", loop.entry_cards + loop.period_cards, loop.entry_tricks + loop.period_tricks, loop=loop
    )


def of_any_cards(rules: Rules, start: State, then: Callable[[Game, Term], Formula]) -> Claim:
    """That under these rules this is true of the game from any state that is alike to this one."""
    game, are_the_rules = game_of(len(start.hands)), matched(RULES, rules)
    deal, any_cards = game.pack(start), game.other
    return Claim(
        [equal(are_the_rules), game.is_sound(any_cards), game.pattern(any_cards) == game.pattern(deal)],
        then(game, any_cards),
        example=[*are_the_rules, (any_cards, deal)],
    )


def never_ends(rules: Rules, start: State, loop: Loop) -> Claim:
    return of_any_cards(rules, start, partial(loops_exactly, outcome=outcome_of(loop)))


def is_never_over(rules: Rules, start: State, max_cards: int) -> Claim:
    """What is asked of a deal in which no loop shows within this budget."""
    return of_any_cards(rules, start, is_not_over)


def never_ends_in_words(deal: str, loop: Loop) -> str:
    entry, period = length(loop.entry_cards, loop.entry_tricks), length(loop.period_cards, loop.period_tricks)
    way_in = f"After exactly {entry} it enters" if loop.entry_tricks else "It lies on"
    cycle = f"a cycle whose least period is {period}"
    return f"{deal} never ends, whichever physical cards are used. {way_in} {cycle}."


def theorem_of_deal(rule_set: RuleSet, position: Position, max_cards: int) -> Theorem:
    """That this deal never ends. Plain play finds the loop that is then proved."""
    if rule_set.choices:
        raise InputError(
            f"in {rule_set.name!r} the players' choices, and not the deal, decide whether it ends"
        )
    rules, start = rule_set.rules, position.state
    outcome = play_from(rules, start, max_cards)
    deal = f"The {'deal' if position.is_deal else 'game from'} {write_position(position, rule_set)}"
    if outcome.loop is None:
        words, case = f"{deal} never ends.", partial(is_never_over, rules, start, max_cards)
    else:
        words = never_ends_in_words(deal, outcome.loop)
        case = partial(never_ends, rules, start, outcome.loop)
    cases = {"the deal": case} | the_game_is_the_shipped_one([len(start.hands)])
    return Theorem("deal-never-ends", words, cases)


RECORDS = tuple(record for record in all_records() if record.reported["status"] == "loop")
LOOPS = {
    record.name: (rule_set.rules, State(read_deal(record.deal, rule_set)), Loop(**record.reported["loop"]))
    for record in RECORDS
    for rule_set in [load_rules(record.rules)]
}

THEOREM = Theorem(
    "known-loops-never-end",
    f"None of the {len(LOOPS)} loops that `beggar records` lists ever ends. Each enters "
    "its cycle exactly when the record says, and has exactly that least period.",
    {name: partial(never_ends, *loop) for name, loop in LOOPS.items()} | the_game_is_the_shipped_one(),
    covers=lambda rule_set: any(load_rules(record.rules) == rule_set for record in RECORDS),
)
