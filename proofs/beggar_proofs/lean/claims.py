"""The statements about particular deals and pieces, each with its proof."""

import re
from collections.abc import Sequence
from itertools import islice
from textwrap import TextWrapper
from typing import NamedTuple

from beggar.loops.phases import Passage, describe_piece, family_claim
from beggar.notation import read_position, write_position
from beggar.position import Position
from beggar.records import Record, all_records
from beggar.rule_sets import load_rules
from beggar.wording import describe
from beggar_proofs.lean.specification import cards_literal
from beggar_spec.game import Moment, demands_of, moments, position
from beggar_spec.outcome import Loop, Outcome
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import CLOCKWISE, Rules, State

CASELLA, NESSLER = "Casella 2024", "Nessler 2022"

LONGEST_RECORD = 5_000
"""In cards. Longer loops are proved only on request."""

CARDS_IN_A_DUEL_LEG, CARDS_IN_A_LEG = 2_000, 200
"""Lean's memory grows with the play that it checks at once, and faster with more than two players."""

BY_COMPUTING = "(by decide +kernel)"


class EarlyEndError(Exception):
    """The specification ends a game that is on record as longer."""


class Claim(NamedTuple):
    name: str
    """Of the theorem. Its statement has the same name in CamelCase."""

    words: str
    statement: list[str]
    proof: list[str]

    findings: Sequence[str] = ()

    def in_words(self) -> list[str]:
        """As lines, across which no deal is broken."""
        wrapper = TextWrapper(96, break_long_words=False, break_on_hyphens=False)
        return [line for paragraph in (self.words, *self.findings) for line in wrapper.wrap(paragraph)]


def record_claims() -> list[Claim]:
    """Casella's deal, Nessler's, and the other loops, with the figures that were reported for them."""
    records = {record.name: record for record in all_records()}
    loops = {name: _loop_record(record) for name, record in records.items() if _is_stated(record)}
    casella = loops.pop(CASELLA)._replace(name="casella_never_ends")
    return [casella, _longest_game(records[NESSLER]), *loops.values()]


def _is_stated(record: Record) -> bool:
    is_notable = record.rules == CLASSIC.name or not record.credit.startswith("this project")
    return is_notable and record.reported["status"] == "loop" and record.reported["cards"] <= LONGEST_RECORD


def _loop_record(record: Record) -> Claim:
    name, rule_set = re.sub(r"\W+", "_", f"loop {record.name}".lower()), load_rules(record.rules)
    start = read_position(record.deal, rule_set)
    claim = loop_claim(name, rule_set, start, Loop(**record.reported["loop"]))
    return claim._replace(words=f"{record.name}. {claim.words}")


def loop_claim(name: str, rule_set: RuleSet, start: Position, loop: Loop) -> Claim:
    rules, entry, end = rule_set.rules, loop.entry_tricks, loop.entry_tricks + loop.period_tricks
    statement = [
        f"Loops {_pattern(rules, start.state)}",
        f"  (entry_cards := {loop.entry_cards}) (entry_tricks := {entry}) "
        f"(period_cards := {loop.period_cards}) (period_tricks := {loop.period_tricks})",
        *(["  (direction := COUNTERCLOCKWISE)"] if rules.direction != CLOCKWISE else []),
        *(["  (debt_passes := true)"] if rules.debt_passes else []),
    ]
    played = _between_tricks(rules, start.state, end)
    way_in, lap = _walk(rules, played[: max(entry, 1)]), _walk(rules, played[entry:end])
    proof = [f"loops_of_walks {_pattern(rules, played[entry].state)}", *way_in, *lap, f"  {BY_COMPUTING}"]
    words = _words(rule_set, start, Outcome("loop", played[end].cards, end, loop=loop))
    return Claim(name, words, statement, proof)


def _longest_game(record: Record) -> Claim:
    rules, start, outcome = CLASSIC.rules, read_position(record.deal), Outcome(**record.reported)
    seat = record.reported["winner"] - 1
    figures = f"(cards := {outcome.cards}) (tricks := {outcome.tricks}) (winner := {seat})"
    statement = [f"Lasts {_pattern(rules, start.state)}", f"  {figures}"]
    walk = _walk(rules, _between_tricks(rules, start.state, outcome.tricks))
    words = f"{record.name}. {_words(CLASSIC, start, outcome)}"
    proof = ["lasts_of_walks", *walk, f"  {BY_COMPUTING}"]
    return Claim(f"nessler_lasts_{outcome.cards}_cards", words, statement, proof)


def _words(rule_set: RuleSet, start: Position, outcome: Outcome) -> str:
    return f"Take any physical cards that fit {write_position(start, rule_set)}. {describe(outcome)}"


def _pattern(rules: Rules, state: State) -> str:
    hands, leader = position(rules, state)
    return f"([{', '.join(map(cards_literal, hands))}], {leader})"


def _between_tricks(rules: Rules, start: State, tricks: int) -> list[Moment]:
    """The start, and the moment after each of so many tricks."""
    played = list(islice((moment for moment in moments(rules, start) if not moment.state.pile), tricks + 1))
    if len(played) <= tricks:
        raise EarlyEndError(f"the specification ends {_pattern(rules, start)} before trick {tricks:,}.")
    return played


def _walk(rules: Rules, played: Sequence[Moment]) -> list[str]:
    """Names a position now and then, so that Lean can check the play between each two by itself."""
    here, lines = played[0], ["  ("]
    most = CARDS_IN_A_DUEL_LEG if len(here.state.hands) == 2 else CARDS_IN_A_LEG
    for there in played[1:]:
        if there.cards - here.cards >= most or there is played[-1]:
            leg = f"{there.cards - here.cards} {there.tricks - here.tricks} {_pattern(rules, there.state)}"
            lines.append(f"    .leg {leg} {BY_COMPUTING} <|")
            here = there
    return [*lines, "    .stop)"]


def pieces_claim(rule_set: RuleSet, pieces: Sequence[Sequence[Passage]]) -> Claim:
    """Each piece is given by its passages."""
    firsts = [passages[0].phase for passages in pieces]
    runs = ", ".join(cards_literal(demands_of(rule_set.rules, piece)) for piece in firsts)
    return Claim(
        "these_pieces_never_end",
        family_claim(rule_set, firsts),
        [f"FamilyNeverEnds (· ∈ [{runs}])"],
        [f"family_of_pieces (pieces_of_check {max(map(len, pieces))} {BY_COMPUTING})"],
        [describe_piece(rule_set, passages) for passages in pieces],
    )
