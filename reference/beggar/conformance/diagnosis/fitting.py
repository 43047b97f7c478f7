"""Given the play, guessing from the answers how a program reports it: its counts, its winner, its status.

Each field starts with every way of misreporting it, and drops those that an answer contradicts.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, product
from typing import Any, NamedTuple

from beggar.conformance.diagnosis.hypothesis import Hypothesis, Mistakes, held, said
from beggar.conformance.results import Result
from beggar.deviations import DEVIATIONS, Mistake, symptoms
from beggar.deviations.misreading import in_order
from beggar.deviations.reporting import NOBODY, OFFSETS, write_offsets
from beggar.deviations.simulation import Simulation

FIELDS = ("status", "cards", "tricks", "winner", "held")

LARGEST_SECOND_OFFSET = 2
"""On top of another miscount, or beside another offset, a larger one would be a coincidence."""

GUESSES_KEPT = 3
"""For each field."""


class Way(NamedTuple):
    """One way to report a field."""

    mistake: Mistake | None

    learned: dict[Any, Any]
    """The program's word for each status or player, or by how much a count is off for each status."""


@cache
def _mistakes_in(field: str) -> list[Mistake | None]:
    if field == "held":
        return [None, Mistake(symptoms.UVA_NO_LAST_LEAD), Mistake(symptoms.UVA_PILE_COUNTED)]
    return [None] + [
        Mistake(name, setting)
        for name, deviation in DEVIATIONS.items()
        if field in deviation.misreports and not deviation.change
        for setting in deviation.settings
    ]


class Fit:
    """That a program makes the mistakes of a hypothesis, and any others in reporting alone."""

    def __init__(self, hypothesis: Hypothesis) -> None:
        self.hypothesis = hypothesis
        self.ways: dict[str, list[Way]] = {}

    @property
    def freedom(self) -> int:
        return sum(map(len, self.ways.values()))

    def add(self, result: Result, game: Simulation) -> bool:
        """Takes in one more answer, and says whether all so far can still be explained."""
        if (verdict := self.hypothesis.settles(result.case, result.answer, game)) is not None:
            return verdict
        fields = said(result.answer)
        for field in filter(fields.__contains__, FIELDS):
            ways = self.ways.get(field) or [Way(mistake, {}) for mistake in _mistakes_in(field)]
            self.hypothesis.inquiry.spend(len(ways) // 2)
            self.ways[field] = [way for way in ways if self._learns(way, field, game, fields[field])]
            if not self.ways[field]:
                return False
        return True

    def _learns(self, way: Way, field: str, game: Simulation, given: Any) -> bool:
        (mistake, learned), ends = way, game.status == "finished"
        if field == "status":
            return _as_before(learned, game.status, given) and not (ends and given in ("loop", "unfinished"))
        if field == "held":
            return bool(given == held(game, mistake.name if mistake else ""))
        value = self.hypothesis.misreading.reported(game, field)
        if mistake:
            value = mistake.deviation.misreports[field](game, value, mistake.setting)
        if field == "winner":
            return not ends or (
                _as_before(learned, value, given) and len({*learned.values()}) == len(learned)
            )
        if given is None or not _as_before(learned, game.status, given - value):
            return False
        if mistake and mistake.setting in ("zero", "none", "all"):  # with an offset, 0 would fit any constant
            return not any(learned.values())
        is_plain = not mistake and len({0, *learned.values()}) < 3
        return is_plain or max(map(abs, learned.values())) <= LARGEST_SECOND_OFFSET

    def guesses(self) -> Iterator[Mistakes]:
        """The mistakes of the hypothesis, with those in reporting that the answers so far call for."""
        choices = [
            sorted(chain.from_iterable(_named(field, way) for way in ways), key=len)[:GUESSES_KEPT]
            for field, ways in self.ways.items()
        ]
        if "winner" in self.ways:
            symptom = symptoms.UVA_LAYOUT if "held" in self.ways else symptoms.WINNER_IN_LOOP
            choices.append([[], [Mistake(symptom)]])
        for chosen in product(*choices):
            mistakes = {*self.hypothesis.mistakes, *chain(*chosen)}
            together = [*self.hypothesis.suite.accepted, *mistakes]
            if len(dict(together)) == len(together):
                yield in_order(mistakes)


def _as_before(learned: dict[Any, Any], key: object, value: object) -> bool:
    """The first value for a key is learned, and later ones must match it."""
    return bool(learned.setdefault(key, value) == value)


def _named(field: str, way: Way) -> Iterator[list[Mistake]]:
    """Nothing if what was learned is no known mistake."""
    mistakes, learned = [way.mistake] if way.mistake else [], way.learned
    if field in OFFSETS and any(learned.values()):
        finished, looping = (learned.get(key, *list(learned.values())[:1]) for key in ("finished", "loop"))
        yield [*mistakes, Mistake(OFFSETS[field], write_offsets(finished, looping))]
        return
    words = [str(learned[key]) for key in sorted(learned) if key != NOBODY]
    stems = {word[:-1] for word in words}
    if field in OFFSETS or all((key or None) == word for key, word in learned.items()):
        yield mistakes
    elif field == "status":
        is_renamed = set(words) != {"finished"}
        renamed = Mistake(symptoms.OTHER_STATUS_NAMES, ",".join(words))
        yield [renamed if is_renamed else Mistake(symptoms.LOOP_CALLED_FINISHED)]
    # Names such as 1,0 or B,A are the usual names, given to the wrong players.
    elif words[1:] and "None" not in words and (words == sorted(words) or len(stems) > 1):
        yield [*mistakes, Mistake(symptoms.OTHER_WINNER_NAMES, ",".join(words))]
