"""Seeds a bug into a copy of the shipped source, and tries a proof against the copy."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from beggar_proofs.bookkeeping import Settings
from beggar_proofs.running import catalogue
from beggar_proofs.running.prover import prove_here, work_of

Z3_ALONE = Settings(solvers=("z3",))


def run_with_bug(module, old, new, arguments, also=()):
    """Run Python with these arguments, after replacing the one occurrence of `old` in the module.

    `also` has further changes, each a module, the old text and the new.
    """
    with tempfile.TemporaryDirectory() as folder:
        for change in [(module, old, new), *also]:
            seed(Path(folder), *change)
        search_path = os.pathsep.join([folder, str(Path(__file__).parents[2])])
        environment = os.environ | {"PYTHONPATH": search_path}
        return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)


def seed(folder, module, old, new):
    package = module.partition(".")[0]
    home, copy = Path(find_spec(package).origin).parent, folder / package
    if not copy.exists():
        shutil.copytree(home, copy, ignore=shutil.ignore_patterns("__pycache__"))
    file = copy / Path(find_spec(module).origin).relative_to(home)
    source = file.read_text(encoding="utf-8")
    assert source.count(old) == 1, f"{old!r} occurs {source.count(old)} times in {module}"
    file.write_text(source.replace(old, new), encoding="utf-8")


def prove_with_bug(theorem, module, old, new, part="", also=()):
    """Z3's verdict on the theorem of this name, keeping only the cases whose names contain `part`.

    If that is a name of the theorem's groundwork, just that lemma is tried.
    A timeout catches no bug, so it fails.
    """
    child = run_with_bug(module, old, new, ["-m", __name__, theorem, part], also)
    assert child.returncode == 0, child.stderr.decode()
    verdict = pickle.loads(child.stdout)
    assert not verdict.is_out_of_time, verdict.failure
    return verdict


def prove_part(name, part):
    theorem = catalogue.load(name)
    cases = {label: case for label, case in theorem.cases.items() if part in label}
    if cases:
        return prove_here(replace(theorem, cases=cases), Z3_ALONE)
    groundwork = [label for label in work_of(theorem) if part in label]
    assert groundwork, f"{name} has no part {part!r}"
    return prove_here(theorem, Z3_ALONE, groundwork)


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(prove_part(*sys.argv[1:])))
