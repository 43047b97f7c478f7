"""What a program with some set of mistakes would answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from beggar.conformance.limits import MISHAPS, Limit
from beggar.conformance.options import Progress
from beggar.conformance.results import VERY_LONG, Answer, Case, Fields, Mishap, Result, differences
from beggar.conformance.suites.deals import DealSuite
from beggar.deviations import Mistake, symptoms
from beggar.deviations.simulation import Simulation
from beggar_spec.state import Hands

Mistakes = tuple[Mistake, ...]

ALLOWANCE = 5_000_000
"""For the whole diagnosis. It is counted in cards laid, so that the result does not depend on the machine."""

COST_OF_A_GAME, COST_OF_RECALLING_ONE = 20, 10

LATEST = 4
"""A loop that is found late is found within so many times the cards to its first repeat."""

WELL_BEYOND = 2 / 3
"""A game is expected to meet a limit only if this share of it would."""


class ExhaustedError(Exception):
    """The allowance is spent."""


@dataclass
class Inquiry:
    """What all the hypotheses about one program share."""

    suite: DealSuite
    progress: Progress | None = None
    limits: Sequence[Limit] = ()
    spent: int = 0
    games: dict[tuple[Mistakes, Hands], Simulation] = field(default_factory=dict)

    def spend(self, work: int) -> None:
        if self.progress and (self.spent + work) // 10_000 > self.spent // 10_000:
            self.progress(min(self.spent + work, ALLOWANCE), ALLOWANCE)
        self.spent += work
        if self.spent > ALLOWANCE:
            raise ExhaustedError


class Hypothesis:
    """That a program makes these mistakes and no others."""

    def __init__(self, inquiry: Inquiry, mistakes: Mistakes) -> None:
        self.inquiry, self.suite, self.mistakes = inquiry, inquiry.suite, mistakes
        self.misreading = self.suite.misreading(mistakes)
        self.settings = dict((*self.suite.accepted, *mistakes))
        self.in_play = tuple(mistake for mistake in mistakes if mistake.deviation.change)

    @property
    def limits(self) -> list[Limit]:
        return [limit for limit in self.inquiry.limits if limit.name in self.settings]

    def play(self, hands: Hands, max_cards: int) -> Simulation:
        game = self.inquiry.games.get((self.in_play, hands))
        self.inquiry.spend(COST_OF_RECALLING_ONE)
        if not game or (_is_cut_short(game) and game.max_cards < max_cards):
            game = self.inquiry.games[self.in_play, hands] = self._play_afresh(hands, max_cards)
        return game

    def _play_afresh(self, hands: Hands, max_cards: int) -> Simulation:
        game = self.suite.played(self.misreading, hands, max_cards)
        self.inquiry.spend(COST_OF_A_GAME + game.cards - game.skipped)
        return game

    def replay(self, case: Case, answer: Answer) -> Simulation:
        """A game is not followed far beyond the length that the answer suggests."""
        count = answer.fields.get("cards") or 0
        length = 2 * max(count, case.expected["cards"]) + (200 if count else 3000)
        game = self.play(case.hands, min(length, VERY_LONG))
        may_be_late = symptoms.LOOP_FOUND_LATE in self.settings and case.loops
        if may_be_late and game.cards < count <= LATEST * game.cards:
            game = self._play_afresh(case.hands, 2 * count)
            self.inquiry.spend(count)
            while game.status == "loop" and game.cards < count:
                game.overlook_repeat()
        return game

    def foretold(self, hands: Hands) -> Mishap | None:
        """What the program would do in place of answering. Near a limit, it is expected to answer."""
        game = self.play(hands, VERY_LONG)
        reached = (MISHAPS.get(limit.name) for limit in self._reached(game, WELL_BEYOND))
        return next(reached, None) or _own_mishap(game)

    def prediction(self, hands: Hands, fields: set[str]) -> object:
        """The same for two hypotheses if an answer with these fields would not tell them apart."""
        if _is_cut_short(game := self.play(hands, VERY_LONG)):
            return None
        reply = {"status": "loop"} if self._reached(game, WELL_BEYOND) else self.reply(game)
        return self.foretold(hands) or list(map(reply.get, fields))

    def _reached(self, game: Simulation, share: float = 1) -> list[Limit]:
        ends = game.status == "finished"
        return [limit for limit in self.limits if limit.reaches(ends, share * getattr(game, limit.measure))]

    def reply(self, game: Simulation) -> Fields:
        """In our words, and without the figures of a loop."""
        ends = game.status == "finished"
        reply: Fields = {name: self.misreading.reported(game, name) for name in ("cards", "tricks")}
        reply["status"] = "finished" if symptoms.LOOP_CALLED_FINISHED in self.settings else game.status
        if ends or self.settings.keys().isdisjoint((symptoms.WINNER_IN_LOOP, symptoms.LOOP_CALLED_FINISHED)):
            reply["winner"] = (ends and self.misreading.reported(game, "winner")) or None
        if symptoms.UVA_LAYOUT not in self.settings:
            reply["layout"] = True
        return reply | {"held": held(game, *self.settings)}

    def settles(self, case: Case, answer: Answer, game: Simulation) -> bool | None:
        """Whether the answer fits, where that does not depend on how the game is reported."""
        ends = game.status == "finished"
        if any(limit.shows_in(answer) for limit in self._reached(game)):
            return True
        if _is_cut_short(game):
            return answer.mishap == "timed-out" or (answer.fields.get("cards") or 0) >= game.cards
        if answer.mishap or _own_mishap(game):
            return answer.mishap == _own_mishap(game)
        fields = said(answer)
        says_it_ends = fields.get("status", fields.get("winner") and "finished") == "finished"
        if says_it_ends and not (ends or case.loops):
            return False  # a false loop that the program does not own to would fit almost any answer
        if not fields or self.suite.names_another_deal(case, answer):
            return False
        if "loop" in fields and ends != (fields["loop"] is None):
            return False
        if "after_tricks" in fields:
            self.inquiry.spend(4 * game.cards)
        return False if self.suite.first_wrong_trick(case, answer, self.misreading) else None

    def explains(self, result: Result) -> bool:
        case, answer, _ = result
        game = self.replay(case, answer)
        if (verdict := self.settles(case, answer, game)) is not None:
            return verdict
        fields = self._in_our_words(said(answer))
        if differences(fields, self.reply(game)):
            return False
        outcome = self.misreading.outcome(game) if fields.get("loop") else None
        return not outcome or bool(outcome.loop and not differences(fields["loop"], vars(outcome.loop)))

    def _in_our_words(self, fields: Fields) -> Fields:
        for name, symptom, ours in (
            ("winner", symptoms.OTHER_WINNER_NAMES, range(1, 7)),
            ("status", symptoms.OTHER_STATUS_NAMES, ("finished", "loop")),
        ):
            if name in fields and symptom in self.settings:
                meanings = dict(zip(self.settings[symptom].split(","), ours, strict=False))
                fields = fields | {name: meanings.get(str(fields[name]))}
        return fields


def _is_cut_short(game: Simulation) -> bool:
    """It may yet end, so no more is known than that it takes long."""
    return game.status == "unfinished" and not game.endless


def _own_mishap(game: Simulation) -> Mishap | None:
    if game.status == "unfinished":
        return "timed-out"
    return "crashed" if game.status == "crashed" else None


def held(game: Simulation, *names: str) -> int:
    """The second number of a UVa answer, from a program with the deviations of these names."""
    with_pile = len(game.hands[game.winner])
    if symptoms.UVA_PILE_COUNTED in names:
        return with_pile
    if game.last_ending == "paid":
        return with_pile - (symptoms.UVA_NO_LAST_LEAD not in names)
    return game.held[game.winner]


def said(answer: Answer) -> Fields:
    """A UVa answer is taken apart, with the players numbered as they are here. Empty if it cannot be."""
    if (output := answer.fields.get("output")) is None:
        return answer.fields
    if not (found := re.fullmatch(r"\s*([0-9])\s*([0-9]{1,3})\s*", output)):
        return {}
    winner, count = map(int, found.groups())
    return {"winner": 3 - winner, "held": count, "layout": output == f"{winner}{count:3}\n"}
