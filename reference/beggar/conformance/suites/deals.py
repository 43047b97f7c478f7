"""Checking a game that the deal alone decides."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, ClassVar

from beggar.conformance.cases import Effort, deals
from beggar.conformance.cases.shrinking import simpler_deals
from beggar.conformance.results import Answer, Case, Draft, Fields, UnusableError
from beggar.conformance.suites.replies import excerpt
from beggar.conformance.suites.suite import Suite
from beggar.deviations import Misreading, Mistake
from beggar.deviations.endings import CRASH_ON_SHORT_PAYMENT
from beggar.deviations.repeats import CAP, COMPARES_RANKS
from beggar.deviations.simulation import Simulation
from beggar.errors import InputError
from beggar.notation import DealLike, read_position, uva, with_ranks, write_deal, write_hands, write_position
from beggar.oracle import Oracle
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.tracing import scenes_of_rules, trace_lines
from beggar_spec import game
from beggar_spec import outcome as spec
from beggar_spec.cards import SYMBOLS
from beggar_spec.state import Hands

TOLD_CARD_BY_CARD = 30

LARGEST_TRACE = 5_000_000
"""In characters."""

CARDS_LAID_FOR_EACH_DEALT = 4000
"""The budget of a game with deviations, some of which make it go on without ever repeating."""


@dataclass
class DealSuite(Suite):
    loops: bool = True
    accepted: Sequence[Mistake] = ()

    compared: ClassVar[tuple[str, ...]] = ("status", "cards", "tricks", "winner", "loop")
    optional: ClassVar[tuple[str, ...]] = ("after_tricks",)

    @cached_property
    def house_rules(self) -> Misreading:
        return self.misreading(())

    def misreading(self, mistakes: Sequence[Mistake]) -> Misreading:
        """With the accepted deviations too. A cap has no one limit, so it is allowed for afterwards."""
        playable = (one for one in (*self.accepted, *mistakes) if one.deviation.playable and one.name != CAP)
        return Misreading(playable, self.rule_set)

    def played(self, misreading: Misreading, hands: Hands, max_cards: int | None = None) -> Simulation:
        budget = _budget(hands)
        return misreading.play(self._start(misreading, hands), min(budget, max_cards or budget))

    def _start(self, misreading: Misreading, hands: Hands) -> Position:
        ranked = Mistake(COMPARES_RANKS) in misreading.mistakes
        return Position(with_ranks(hands, self.rule_set) if ranked else hands)

    def drafts(self, effort: Effort, seed: int) -> Iterator[Draft]:
        return deals(self.shape, effort, seed)

    def given(self, written: DealLike) -> Draft:
        """A program takes only deals, so in a position the seats are numbered afresh from its leader."""
        position = read_position(written, self.rule_set)
        text = write_position(position, self.rule_set)
        if position.is_over:
            raise InputError(f"{text} leaves nothing to check: the game is already over")
        return Draft(f"given/{text}", position.as_deal())

    def simpler(self, case: Case) -> Iterator[Draft]:
        for hands in simpler_deals(self.shape, case.hands, case.expected["tricks"]):
            yield Draft("shrunk", hands)

    def case(self, draft: Draft) -> Case | None:
        outcome = self._outcome(draft.hands)
        if not outcome or outcome.status == "unfinished" or (outcome.loop and not self.loops):
            return None
        text = write_deal(draft.hands, self.rule_set)
        return Case(draft.name, text, Outcome.of(text, outcome).as_json(), draft.hands)

    def _outcome(self, hands: Hands) -> spec.Outcome | None:
        if not self.house_rules.mistakes:
            return Oracle(self.rule_set).outcome(Position(hands))
        played = self.played(self.house_rules, hands)
        # Some such programs notice a debtor who has no card at all, and some crash then too.
        if played.tally["unanswered"] and CRASH_ON_SHORT_PAYMENT in dict(self.accepted):
            return None
        return self.house_rules.outcome(played)

    def trace(self, case: Case) -> list[str]:
        if case.dealt * case.expected["tricks"] > LARGEST_TRACE:
            return ["It is too long to show here; `beggar play --trace` shows it."]
        if not self.house_rules.mistakes:
            outcome = game.play(self.rule_set.rules, case.hands)
            scenes = scenes_of_rules(self.rule_set, Position(case.hands), outcome)
            return list(trace_lines(self.rule_set, scenes, outcome.cards <= TOLD_CARD_BY_CARD, outcome.loop))
        lines = [f"deal      {case.text}"]
        for trick, position in enumerate(self._positions(self.house_rules, case), 1):
            lines.append(f"trick {trick:<3} {write_position(position, self.rule_set)}")
        return lines

    def _positions(self, misreading: Misreading, case: Case) -> Iterator[Position]:
        steps = misreading.steps(self._start(misreading, case.hands), _budget(case.hands))
        return (Position(step.state.hands, step.state.turn) for step in steps if step.ending)

    def after_tricks(self, case: Case, misreading: Misreading | None = None) -> Iterator[str]:
        positions = self._positions(misreading or self.house_rules, case)
        return (write_deal(position.hands, self.rule_set) for position in positions)

    def write(self, case: Case) -> str:
        return write_deal(case.hands, self.rule_set, self.notation) if self.notation else case.text

    def write_hand(self, case: Case, player: int) -> str:
        if not (hands := write_hands(case.hands, self.rule_set, self.notation or "dashes")):
            return super().write_hand(case, player)
        if player > len(hands):
            raise InputError(f"there is no hand {{{player}}} among {len(hands)} players")
        return hands[player - 1]

    def gives_lists(self, wants_text: Sequence[bool]) -> bool:
        """Whether a function gets each hand as a list of ranks."""
        return len(wants_text) > 1 and (self.notation == "exercism" if self.notation else not wants_text[0])

    def arguments(self, case: Case, wants_text: Sequence[bool]) -> list[Any]:
        if len(wants_text) < 2:
            return [self.write(case)]
        if len(wants_text) != len(case.hands):
            raise UnusableError(
                f"the function needs {len(wants_text)} arguments; it may take a deal, or each hand"
            )
        if not self.gives_lists(wants_text):
            return [self.write_hand(case, seat + 1) for seat in range(len(case.hands))]
        ranked = with_ranks(case.hands, self.rule_set)
        return [[SYMBOLS[card].replace("T", "10") for card in hand] for hand in ranked]

    def differences(self, case: Case, answer: Answer) -> list[str]:
        return [
            *(["deal"] if self.names_another_deal(case, answer) else []),
            *super().differences(case, answer),
            *(["after_tricks"] if self.first_wrong_trick(case, answer) else []),
        ]

    def names_another_deal(self, case: Case, answer: Answer) -> bool:
        """A reply that names its deal must name this one, in dashes or as it was put."""
        echo = answer.fields.get("deal", case.text)
        return bool(echo != case.text and echo != self.write(case))

    def first_wrong_trick(
        self, case: Case, answer: Answer, misreading: Misreading | None = None
    ) -> Fields | None:
        """A program may leave out the hands after the last trick."""
        if (given := answer.fields.get("after_tricks")) is None:
            return None
        right = self.after_tricks(case, misreading)
        for trick, (expected, actual) in enumerate(zip_longest(right, given), 1):
            if expected != actual and (trick <= len(given) or next(right, None)):
                return {"trick": trick, "expected": expected, "actual": actual}
        return None


def _budget(hands: Hands) -> int:
    return CARDS_LAID_FOR_EACH_DEALT * max(sum(map(len, hands)), 30)


class UvaSuite(DealSuite):
    """Problem 162 of the UVa Online Judge, whose answers are compared byte for byte."""

    compared = ("output",)
    optional = ()
    closing = f"{uva.END_OF_INPUT}\n"

    def drafts(self, effort: Effort, seed: int) -> Iterator[Draft]:
        for name, hands, _ in super().drafts(effort, seed):
            yield Draft(name.replace("player-1", "non-dealer").replace("player-2", "dealer"), hands)

    def case(self, draft: Draft) -> Case | None:
        if case := super().case(draft):
            case.expected["output"] = f"{uva.answer(case.hands, self.rule_set)}\n"
        return case

    def reworded(self, text: str) -> str:
        """The judge's 1 is our player 2, so the players go by their roles."""
        for player, role in (("1", "non-dealer"), ("2", "dealer")):
            text = text.replace(f"player {player}", f"the {role}").replace(f"Player {player}", f"The {role}")
        return re.sub("@[12]", "", text)

    def replies(self, output: str) -> list[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", output)

    def read(self, reply: str | Fields) -> Answer:
        if not isinstance(reply, str):
            return Answer({}, "malformed", f"a UVa answer is one line of text, not {excerpt(reply)}")
        return Answer({"output": reply.replace(os.linesep, "\n")})
