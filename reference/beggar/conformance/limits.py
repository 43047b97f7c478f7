"""Reading from a program's answers the length of game at which it gives up or crashes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from beggar.conformance.results import Answer, Mishap, Result
from beggar.deviations.repeats import CAP
from beggar.deviations.symptoms import CRASH_ON_LONG_GAME, EXITS_ON_LONG_GAME

# A program may look at its limit only between tricks, and so overshoot it a little.
OVERSHOOT = {"cards": 64, "tricks": 1}
LOWEST_LIMIT = {"cards": 100, "tricks": 10}

MISHAPS: dict[str, Mishap] = {CRASH_ON_LONG_GAME: "crashed", EXITS_ON_LONG_GAME: "malformed"}

SLACK = 0.75
"""A limit on something else, such as turns or calls, is only roughly a limit on cards or tricks."""


class Limit(NamedTuple):
    name: str
    """Of the deviation."""

    measure: str

    longest: int
    """The longest game that the program saw through."""

    signs: frozenset[str]
    """The answers that it gives beyond the limit."""

    def reaches(self, ends: bool, length: float) -> bool:
        return length >= SLACK * self.longest or not (ends or self.name == CRASH_ON_LONG_GAME)

    def shows_in(self, answer: Answer) -> bool:
        return _sign(answer) in self.signs


def possible_limits(results: Sequence[Result], accepts_cap: bool) -> list[Limit]:
    answered = [result for result in results if not result.answer.mishap]
    limits = []
    for measure, lowest in LOWEST_LIMIT.items():
        mishaps: list[tuple[str, set[str]]] = [(name, {mishap}) for name, mishap in MISHAPS.items()]
        given_up = _given_up(answered, measure, accepts_cap)
        for name, signs in [(CAP, {_sign(one.answer) for one in some}) for some in given_up] + mishaps:
            through = [one for one in answered if _sign(one.answer) not in signs and _ended(one)]
            lengths = (one.answer.fields.get(measure) or one.case.expected[measure] for one in through)
            if (longest := max(lengths, default=0)) >= lowest / 2:
                limits.append(Limit(name, measure, longest, frozenset(signs)))
    return limits


def excused_by_cap(results: Sequence[Result]) -> set[str]:
    caps = [limit for limit in possible_limits(results, True) if limit.name == CAP]
    return {
        case.text
        for case, answer, grade in results
        if grade == "wrong"
        and any(
            cap.shows_in(answer) and cap.reaches(not case.loops, case.expected[cap.measure]) for cap in caps
        )
    }


def _given_up(results: Sequence[Result], measure: str, accepts_cap: bool) -> Iterator[list[Result]]:
    """The results in which a program may have given up, by each sign of it."""

    def count(result: Result) -> int:
        return result.answer.fields.get(measure) or 0

    wrong = [result for result in results if result.grade == "wrong"]

    # The same highest count comes up several times, or is a round number.
    top = max(map(count, results), default=0)
    stuck = [result for result in results if count(result) >= top - OVERSHOOT[measure]]
    unit = 10 ** (len(str(top + 1)) - 1)
    is_round = top >= 1000 and (top + 1) % unit <= OVERSHOOT[measure] + 1
    if top >= LOWEST_LIMIT[measure] and (len(stuck) > 2 or is_round):
        yield stuck

    # Games are wrongly answered as not finishing, always in the same way. True loops may be miscounted.
    endless = [result for result in wrong if not _ended(result)]
    is_shown = accepts_cap or not all(result.case.loops for result in endless)
    if is_shown and len(endless) > 2 and len({_sign(one.answer) for one in endless}) == 1:
        yield endless

    # Even the shortest loops get counts as high as any.
    lapped = [count(one) for one in wrong if count(one) > 10 * one.case.expected[measure]]
    if len(lapped) > 2 and 3 * min(lapped) >= top >= LOWEST_LIMIT[measure]:
        yield [one for one in wrong if count(one) >= SLACK * min(lapped)]


def _sign(answer: Answer) -> str:
    return answer.mishap or str([answer.fields.get(name) for name in ("status", "cards", "tricks")])


def _ended(result: Result) -> bool:
    return bool(result.answer.fields.get("status", "finished") == "finished")
