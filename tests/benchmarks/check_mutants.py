"""How many mutants of a plain implementation the default cases catch, beside Exercism's cases.

    pip install cosmic-ray universalmutator
    python tests/benchmarks/check_mutants.py canonical-data.json

The file is exercises/camicia/canonical-data.json of github.com/exercism/problem-specifications.
Each survivor is printed, to be read: no test can show that it changes no outcome.
"""

import ast
import difflib
import json
import subprocess
import sys
import warnings
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from beggar.conformance.options import Options
from beggar.conformance.results import flattened
from beggar.conformance.runners.clock import Clock
from beggar.conformance.runners.functions import FunctionProgram

PLAIN = Path(__file__).parents[1] / "conformance" / "plain.py"
EXERCISM_FIELDS = {"status", "cards", "tricks"}
SUITE = Options().suite()


def from_cosmic_ray():
    for operator in map(get_operator, operator_names()):
        for occurrence in () if operator.arguments() else count():
            if (mutant := mutate_code(PLAIN.read_text(), operator(), occurrence)) is None:
                break
            yield mutant


def from_universalmutator():
    with TemporaryDirectory() as folder:
        command = ["mutate", PLAIN, "--noCheck", "--mutantDir", folder]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        yield from (path.read_text() for path in sorted(Path(folder).glob("plain.mutant.*")))


def normal_form(source):
    return ast.unparse(ast.parse(source).body[1:])


def mutants():
    """Those that load, each once."""
    found = {}
    for source in (*from_cosmic_ray(), *from_universalmutator()):
        try:
            exec(source, names := {})
            found[normal_form(source)] = names["play"]
        except Exception:
            continue
    found.pop(normal_form(PLAIN.read_text()), None)
    return found


def verdict(play, cases, fields):
    """`check` fails a wrong value, and reports a field that is left out."""
    program, omitted = FunctionProgram.of(play, SUITE), False
    for start in range(0, len(cases), 100):
        batch = cases[start : start + 100]
        for case, answer in zip(batch, program.answers(batch, Clock(0.5)), strict=False):
            if answer.mishap or fields.intersection(SUITE.differences(case, answer)):
                return "fail"
            expected = flattened({name: case.expected[name] for name in fields})
            omitted |= not expected.keys() <= flattened(answer.fields).keys()
    return "only leave out a field" if omitted else "survive"


def exercism_cases(path):
    for published in json.loads(Path(path).read_bytes())["cases"]:
        case = SUITE.case(SUITE.given(published["input"]))
        assert published["expected"].items() <= case.expected.items()
        yield case


def main(path):
    warnings.simplefilter("ignore", SyntaxWarning)
    ours, theirs = sorted(Options().cases(SUITE), key=lambda case: case.size), list(exercism_cases(path))
    trials = {
        "default cases": (ours, set(SUITE.compared)),
        "default cases, on Exercism's three fields": (ours, EXERCISM_FIELDS),
        f"Exercism's {len(theirs)} cases": (theirs, EXERCISM_FIELDS),
    }
    totals, original = {label: Counter() for label in trials}, normal_form(PLAIN.read_text()).splitlines()
    for source, play in mutants().items():
        verdicts = {label: verdict(play, *trial) for label, trial in trials.items()}
        for label in trials:
            totals[label][verdicts[label]] += 1
        if verdicts["default cases"] == "survive":
            print(
                *difflib.unified_diff(original, source.splitlines(), "plain", "survivor", n=1, lineterm=""),
                sep="\n",
            )
    for label, total in totals.items():
        print(
            f"{label}: of {total.total()} mutants,",
            ", ".join(f"{total[name]} {name}" for name in sorted(total)),
        )


if __name__ == "__main__":
    main(sys.argv[1])
