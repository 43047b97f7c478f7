"""The cases with their answers, for use without Python: what `beggar vectors` writes."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from beggar.conformance.results import Case, Fields, flattened
from beggar.conformance.suites.deals import DealSuite
from beggar.conformance.suites.replies import LOOP_FIELDS
from beggar.conformance.suites.suite import Suite
from beggar.errors import InputError

VERSION = 1


def as_json(suite: Suite, cases: Sequence[Case], most_tricks: int | None) -> str:
    """One case to a line. With `most_tricks`, each has the hands after every trick up to that one."""
    listed = [{"name": case.name, "input": suite.write(case), **case.expected} for case in cases]
    head: Fields = {"version": VERSION, "rules": suite.rule_set.name, "notation": suite.notation}
    if most_tricks:
        if not isinstance(suite, DealSuite):
            raise InputError(f"{suite.rule_set.name} is checked on logs, so takes no `after_tricks=`")
        head["most_tricks"] = most_tricks
        for fields, case in zip(listed, cases, strict=True):
            fields["after_tricks"] = list(islice(suite.after_tricks(case), most_tricks))
    opening = "".join(f'"{name}": {json.dumps(value)}, ' for name, value in head.items() if value)
    return "{" + opening + '"cases": [\n' + ",\n".join(map(json.dumps, listed)) + "\n]}"


def as_table(suite: Suite, cases: Sequence[Case]) -> Iterator[str]:
    """Tab-separated lines. The input comes last because it may hold spaces, and 0 stands for null."""
    columns = [part for name in suite.compared for part in (LOOP_FIELDS if name == "loop" else [name])]
    notation = f", notation {suite.notation}" if suite.notation else ""
    yield f"# beggar vectors, version {VERSION}, rules {suite.rule_set.name}{notation}"
    yield "# " + "\t".join(["name", *columns, "input"])
    for case in cases:
        fields = flattened(case.expected)
        cells = [case.name, *(str(fields.get(column) or 0) for column in columns), suite.write(case)]
        yield "\t".join(cell.strip().replace("\n", " ") for cell in cells)
