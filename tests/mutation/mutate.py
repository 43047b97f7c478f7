"""Makes every mutant that Cosmic Ray offers of the specification and the engine, and lists the survivors.

    pip install cosmic-ray
    python tests/mutation/mutate.py [PART OF A FILE NAME ...]

It works on a temporary copy of the tree. Each mutant is tried in a fork of one warm process, which is
many times quicker than Cosmic Ray's own runner. It needs Linux or macOS.
"""

import difflib
import gc
import os
import resource
import shutil
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

PACKAGES = "spec", "reference", "proofs"
MEMORY = 4 << 30


def run_tests(*files):
    return pytest.main(["-xq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *files]) == 0


def is_proved(names):
    from beggar_proofs.bookkeeping import Settings
    from beggar_proofs.running import catalogue
    from beggar_proofs.running.prover import prove_here

    settings = Settings(solvers=("z3",))
    return all(prove_here(catalogue.load(name), settings).status == "proved" for name in names)


class Killer(NamedTuple):
    name: str
    passes: partial

    seconds: int
    """Of CPU time. A mutant that takes longer is killed."""


def killed_by(*files, seconds=5):
    return Killer(
        " and ".join(file for file in files if file.startswith("tests")), partial(run_tests, *files), seconds
    )


class Target(NamedTuple):
    files: list[str]
    killers: list[Killer]

    reloaded: tuple[str, ...] = ("beggar", "tests")
    """The modules that depend on these files, by how their names start."""


def refuted_by(*names):
    return Killer(f"the proof of {' and '.join(names)}", partial(is_proved, names), 120)


def engine(file, *killers):
    return Target([f"reference/beggar/engine/{file}.py"], list(killers), ("beggar.engine", "beggar_proofs"))


ON_ARRAYS = killed_by("tests/proofs/test_lanes_in_python.py", "--noconftest")
CLASSIC = [
    killed_by("tests/spec/test_step.py", "tests/spec/test_rule_sets.py", "--noconftest"),
    killed_by("tests/spec", "--noconftest", seconds=15),
    refuted_by("step-follows-the-rules", "play-is-correct"),
]
CHOICES = [
    killed_by("tests/choices/test_rules_with_choices.py", "--noconftest"),
    killed_by("tests/choices/test_every_pile.py", "tests/spec/test_promises.py", "--noconftest"),
    killed_by("tests/choices", seconds=90),
]
TARGETS = [
    Target(
        [
            f"spec/beggar_spec/{name}.py"
            for name in ("state", "step", "game", "outcome", "physical", "cards", "rule_sets")
        ],
        CLASSIC,
    ),
    engine("turn", ON_ARRAYS, refuted_by("engine-refines-spec")),
    engine("packing", ON_ARRAYS, refuted_by("engine-refines-spec")),
    engine("lanes", refuted_by("engine-refines-spec")),
    Target(
        [
            f"spec/beggar_spec/choices/{name}.py"
            for name in ("table", "patterns", "legality", "results", "game")
        ],
        CHOICES,
    ),
]


def mutants(source):
    operators = OperatorProvider()
    for name in operators:
        # The others need to be told what to insert. Without its decorator a kernel does not compile.
        if not operators[name].arguments() and not (name == "RemoveDecorator" and "@inlined" in source):
            for occurrence in count():
                if (mutant := mutate_code(source, operators[name](), occurrence)) is None:
                    break
                yield mutant


def survives(file, source, killer, target):
    file.write_text(source, encoding="utf-8")
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (killer.seconds, killer.seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        for name in [name for name in sys.modules if name.startswith(target.reloaded)]:
            del sys.modules[name]
        os._exit(0 if killer.passes() else 1)
    finally:
        os._exit(1)


def describe(file, source, mutant):
    _, _, place, *_, line = difflib.unified_diff(source.split("\n"), mutant.split("\n"), n=0)
    return f"{file}:{place.split()[1][1:]}: {line[1:].strip()}"


def mutate(file, target):
    source = file.read_text(encoding="utf-8")
    for compiled in file.parent.glob(f"__pycache__/{file.stem}.*"):
        compiled.unlink()
    alive = list(dict.fromkeys(mutants(source)))
    print(f"{file}: {len(alive)} mutants", flush=True)
    for killer in target.killers:
        if not survives(file, source, killer, target):
            sys.exit(f"{file} fails {killer.name} before it is mutated")
        tried, alive = alive, []
        for mutant in tried:
            if survives(file, mutant, killer, target):
                alive.append(mutant)
                if killer is target.killers[-1]:
                    print("   ", describe(file, source, mutant), flush=True)
        print(f"{file}: {len(alive)} survive {killer.name}", flush=True)
    file.write_text(source, encoding="utf-8")


def main(wanted):
    root = Path(__file__).parents[2]
    with tempfile.TemporaryDirectory() as copy:
        for folder in (*PACKAGES, "tests"):
            shutil.copytree(root / folder, Path(copy, folder), ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(root / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path[:0] = [copy, *(str(Path(copy, package)) for package in PACKAGES)]
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        for target in TARGETS:
            for file in (file for file in target.files if any(each in file for each in wanted)):
                # Loads the libraries. From then on a mutant leaves no bytecode for the next to find.
                sys.dont_write_bytecode = False
                for killer in target.killers:
                    killer.passes()
                gc.freeze()
                sys.dont_write_bytecode = True
                mutate(Path(file), target)


if __name__ == "__main__":
    main(sys.argv[1:] or [""])
