"""Each theorem must catch the bugs that are seeded into a copy of the source, and show how."""

import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.proofs.seeding import prove_with_bug, run_with_bug

FILES = sorted(set(Path(__file__).parent.glob("*_bugs.toml")) - {Path(__file__).with_name("rare_bugs.toml")})
BUGS = {name: bug for file in FILES for name, bug in tomllib.loads(file.read_text(encoding="utf-8")).items()}


def cost_of(bug):
    return () if bug.get("quick") else pytest.mark.slow if bug.get("slow") else pytest.mark.thorough


@pytest.mark.parametrize(
    "bug", [pytest.param(bug, id=name, marks=cost_of(bug)) for name, bug in BUGS.items()]
)
def test_a_bug_is_caught(bug):
    change, *others = bug["changes"]
    verdict = prove_with_bug(bug["theorem"], *change, bug["part"], others)
    assert (verdict.status, verdict.rests_on) == (bug.get("status", "refuted"), bug.get("rests_on")), (
        verdict.failure
    )
    assert bug.get("shown", "") in verdict.failure
    if bug.get("replays"):
        assert verdict.failure.endswith("Plain Python confirms it.")
        call, result = verdict.failure.partition(">>> ")[2].splitlines()[:2]
        script = f"from {change[0]} import *\ntry: print(repr({call}))\nexcept Exception as e: print(repr(e))"
        assert run_with_bug(*change, ["-c", script]).stdout.decode().strip() == result


def test_each_bug_still_fits_the_source():
    for name, bug in BUGS.items():
        sources = {}
        for module, old, new in bug["changes"]:
            source = sources.get(module) or Path(find_spec(module).origin).read_text(encoding="utf-8")
            assert source.count(old) == 1, name
            sources[module] = source.replace(old, new)
