"""The two ways to put deals to a command: many to one process, or a process for each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from beggar.conformance.results import Answer, Case
from beggar.conformance.runners.clock import Clock
from beggar.conformance.runners.processes import Run, run
from beggar.conformance.suites.replies import excerpt
from beggar.conformance.suites.suite import Suite

PLACEHOLDER = re.compile(r"\{deal\}|\{([1-6])\}")
MAX_LINES_FOR_ONE_DEAL = 1_000_000


@dataclass
class LineProgram:
    command: Sequence[str]
    suite: Suite

    def shown(self, case: Case) -> str:
        return self.suite.write(case)

    def answers(self, cases: Sequence[Case], clock: Clock) -> Iterator[Answer]:
        """A program need not flush, so a run that goes wrong is split until one deal is to blame."""
        hurried = clock.hurried
        result, replies, mishap = self._run(cases, clock)
        if not mishap:
            yield from (result.answer(self.suite.read(reply), cases) for reply in replies)
        elif len(cases) == 1:
            yield mishap
        else:
            clock.expects_hang |= mishap.mishap == "timed-out"
            suspect = min(len(replies), len(cases) - 1)
            answers = self._in_parts(cases, suspect, clock)
            only_slow = hurried and mishap.mishap == "timed-out"
            yield from answers if only_slow else _blamed(answers, suspect, mishap)

    def _in_parts(self, cases: Sequence[Case], suspect: int, clock: Clock) -> Iterator[Answer]:
        """No part is more than half of the whole, so the culprit is found in few runs."""
        bounds = 0, suspect // 2, suspect, suspect + 1, (suspect + 1 + len(cases)) // 2, len(cases)
        for start, end in pairwise(bounds):
            if start < end:
                yield from self.answers(cases[start:end], clock)

    def _run(self, cases: Sequence[Case], clock: Clock) -> tuple[Run, list[str], Answer | None]:
        stdin = "".join(f"{self.suite.write(case)}\n" for case in cases) + self.suite.closing
        result = run(self.command, stdin.encode(), Run(clock.limit(cases), len(cases), 2 * len(cases) + 100))
        replies = self.suite.replies(result.text)
        mishap = result.mishap(self.suite.good_statuses)
        if not mishap and len(replies) != len(cases):
            detail = f"{len(replies)} lines came back for {len(cases)}: {excerpt(result.text)}"
            mishap = Answer({}, "malformed", detail if replies else "the program wrote nothing")
        if not mishap:
            clock.note(result.seconds)
        return result, replies, mishap and result.answer(mishap, cases)


def _blamed(answers: Iterator[Answer], suspect: int, mishap: Answer) -> list[Answer]:
    """The answers up to the first mishap. If the parts show none, the whole run's mishap still stands."""
    taken = []
    for answer in answers:
        taken.append(answer)
        if answer.mishap:
            return taken
    detail = f"{mishap.detail}, but only when other deals are in the same run"
    return [*taken[:suspect], mishap._replace(detail=detail)]


@dataclass
class ProgramPerDeal:
    command: Sequence[str]
    suite: Suite

    stdin: str
    """Like each word of the command, a template."""

    def shown(self, case: Case) -> str:
        templates = filter(PLACEHOLDER.search, (*self.command, self.stdin))
        return " ".join(self._fill(template, case) for template in templates).strip()

    def answers(self, cases: Sequence[Case], clock: Clock) -> Iterator[Answer]:
        for case in cases:
            command = [self._fill(word, case) for word in self.command]
            stdin = self.stdin and self._fill(self.stdin, case) + self.suite.closing
            result = run(command, stdin.encode(), Run(clock.limit([case]), 0, MAX_LINES_FOR_ONE_DEAL))
            if not (mishap := result.mishap(self.suite.good_statuses)):
                clock.note(result.seconds)
            yield result.answer(mishap or self.suite.read(result.text), [case])

    def _fill(self, template: str, case: Case) -> str:
        def filled(match: re.Match[str]) -> str:
            return self.suite.write_hand(case, int(match[1])) if match[1] else self.suite.write(case)

        return PLACEHOLDER.sub(filled, template)
