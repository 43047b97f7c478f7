"""Checking a referee for a game with choices, on logs of legal and illegal play."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from beggar.choices.logs import Log, read_log
from beggar.choices.referee import COMPARED, describe_verdict, judge
from beggar.choices.samples import sample_logs
from beggar.conformance.cases import Effort
from beggar.conformance.cases.shrinking import runs, with_fewer_cards
from beggar.conformance.results import Case, Draft
from beggar.conformance.suites.suite import Suite
from beggar.errors import InputError
from beggar.json_values import json_values
from beggar.tracing import scenes_of_actions, trace_lines

LOGS_FOR_EACH_RANDOM_DEAL = 4


class LogSuite(Suite):
    compared = COMPARED

    # A referee may tell by its status that a log was illegal, as ours does.
    good_statuses = (0, 1)

    def drafts(self, effort: Effort, seed: int) -> Iterator[Draft]:
        logs = sample_logs(self.rule_set, self.shape.players, seed)
        for number, log in enumerate(islice(logs, LOGS_FOR_EACH_RANDOM_DEAL * effort.random), 1):
            if sum(map(len, log.hands)) <= self.shape.max_size:
                yield Draft(f"log/{number}", log.hands, tuple(log.actions))

    def given(self, written: object) -> Draft:
        values = [value for _, value in json_values([written])] if isinstance(written, str) else [written]
        if len(values) != 1:
            raise InputError(f"expected one log, not {len(values)}")
        log = read_log(values[0], self.rule_set)
        return Draft("given", log.hands, tuple(log.actions))

    def simpler(self, case: Case) -> Iterator[Draft]:
        for start, end in runs(len(case.actions)):
            yield Draft("shrunk", case.hands, case.actions[:start] + case.actions[end:])
        for hands in filter(self.shape.fits, with_fewer_cards(case.hands)):
            yield Draft("shrunk", hands, case.actions)

    def case(self, draft: Draft) -> Case:
        log = Log(self.rule_set, draft.hands, draft.actions)
        return Case(draft.name, json.dumps(log.as_json()), judge(log).as_json(), draft.hands, draft.actions)

    def arguments(self, case: Case, wants_text: Sequence[bool]) -> list[Any]:
        return [Log(self.rule_set, case.hands, case.actions).as_json()]

    def trace(self, case: Case) -> list[str]:
        log = Log(self.rule_set, case.hands, case.actions)
        verdict = judge(log)
        legal = log.actions[: verdict.illegal - 1] if verdict.illegal else log.actions
        scenes = scenes_of_actions(self.rule_set, log.position, legal)
        return [*trace_lines(self.rule_set, scenes, each_card=True), describe_verdict(log, verdict)]
