"""Putting the cases to a program, coping with its mishaps, and shrinking its smallest failure."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from beggar.conformance.limits import excused_by_cap
from beggar.conformance.options import Progress
from beggar.conformance.results import Case, Result
from beggar.conformance.runners import Program
from beggar.conformance.runners.clock import Clock
from beggar.conformance.suites.deals import DealSuite
from beggar.conformance.suites.suite import Suite, distinct
from beggar.deviations.repeats import CAP

FIRST_BATCH, LARGEST_BATCH = 100, 7000
MISHAPS_BORNE = 10
COST_OF_A_HANG = 5
SHRINKING_SECONDS = 2.0
SHRINKING_BATCH = 64


class Examination:
    def __init__(
        self, suite: Suite, program: Program, clock: Clock, cases: Sequence[Case], progress: Progress | None
    ) -> None:
        self.suite, self.program, self.clock, self.cases = suite, program, clock, cases
        self.progress = progress
        self.results: dict[str, Result] = {}
        self.mishaps_left, self.hangs_on_loops = MISHAPS_BORNE, False
        self.accepts_cap = isinstance(suite, DealSuite) and CAP in dict(suite.accepted)

    def conduct(self) -> None:
        """Small cases go first, so the first mishap is the smallest. Loops, which may hang, go last."""
        start = time.monotonic()
        ending = sorted((case for case in self.cases if not case.loops), key=lambda case: case.size)
        looping = sorted((case for case in self.cases if case.loops), key=lambda case: case.expected["cards"])
        self._ask_all(ending)
        # Many programs never return from a loop. That should not take long to find out.
        short = [case for case in looping if ending and not case.is_very_long]
        self.clock.expects_hang = bool(short)
        self._ask_all(short[:1])
        self._ask_all(short)
        self.clock.expects_hang = bool(self.failures())
        self._ask_all(looping)
        seconds = max(SHRINKING_SECONDS, min(time.monotonic() - start, 10 * self.clock.slowest))
        deadline = time.monotonic() + seconds
        while (failure := self.smallest_failure()) and self._find_smaller(failure.case, deadline):
            pass

    def conduct_in_order(self) -> None:
        """In one run as far as may be, since an answer can depend on the deals before it."""
        for _ in range(MISHAPS_BORNE):
            self.ask([case for case in self.cases if case.text not in self.results])

    def run(self, cases: Sequence[Case], clock: Clock | None = None) -> Iterator[Result]:
        """In a run of their own, up to the first mishap. The results are not kept."""
        answers = self.program.answers(cases, clock or self.clock) if cases else ()
        for case, answer in zip(cases, answers, strict=False):
            yield (result := self.suite.graded(case, answer))
            if result.answer.mishap:
                return

    def fails(self, cases: Sequence[Case]) -> bool:
        return any(result.grade != "passed" for result in self.run(cases))

    def ask(self, cases: Sequence[Case], until_wrong: bool = False) -> Result | None:
        """Keeps the results, and gives the last."""
        result = None
        for result in self.run(cases):
            self.results[result.case.text] = result
            if self.progress:
                self.progress(min(len(self.results), len(self.cases)), len(self.cases))
            may_be_excused = result.grade == "wrong" and self.accepts_cap
            self.clock.expects_hang |= result.grade != "passed" and not may_be_excused
            self.hangs_on_loops |= result.grade == "timed-out" and result.case.loops
            if result.grade == "wrong" and until_wrong:
                break
        return result

    def unasked(self, cases: Iterable[Case]) -> list[Case]:
        """One hang on a loop is enough."""
        return [
            one for one in cases if one.text not in self.results and not (one.loops and self.hangs_on_loops)
        ]

    def excused(self) -> set[str]:
        """The deals with wrong answers that an accepted cap turns out to cover."""
        return excused_by_cap(list(self.results.values())) if self.accepts_cap else set()

    def counted(self) -> list[Result]:
        excused = self.excused()
        return [result for result in self.results.values() if result.case.text not in excused]

    def failures(self) -> list[Result]:
        return [result for result in self.counted() if result.grade != "passed"]

    def smallest_failure(self) -> Result | None:
        return min(self.failures(), key=lambda result: result.case.size, default=None)

    def _find_smaller(self, case: Case, deadline: float) -> bool:
        if case.is_very_long:
            return False
        simpler = map(self.suite.case, distinct(self.suite.simpler(case)))
        candidates = (other for other in simpler if other and other.size < case.size)
        while time.monotonic() < deadline and (batch := list(islice(candidates, SHRINKING_BATCH))):
            self.ask(sorted(self.unasked(batch), key=lambda case: case.size), until_wrong=True)
            if (failure := self.smallest_failure()) and failure.case.size < case.size:
                return True
        return False

    def _ask_all(self, cases: Sequence[Case]) -> None:
        """Each mishap costs a new process or a wait, so only a few are borne."""
        while self.mishaps_left > 0 and (last := self.ask(self.unasked(cases)[: self._batch_size()])):
            if last.answer.mishap:
                self.mishaps_left -= COST_OF_A_HANG if last.grade == "timed-out" else 1

    def _batch_size(self) -> int:
        """Wrong answers to a few small deals are a warning that larger ones may hang."""
        answered = sum(not result.answer.mishap for result in self.results.values())
        if not answered:
            return 1
        return FIRST_BATCH if answered < FIRST_BATCH else LARGEST_BATCH
