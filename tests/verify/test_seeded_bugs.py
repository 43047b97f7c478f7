"""The tests in this folder catch bugs that show only rarely."""

import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.proofs.seeding import run_with_bug

HERE = Path(__file__).parent
BUGS = tomllib.loads((HERE / "seeded_bugs.toml").read_text(encoding="utf-8"))
each_bug = pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)


@each_bug
def test_it_still_fits_the_source(bug):
    assert Path(find_spec(bug["module"]).origin).read_text(encoding="utf-8").count(bug["old"]) == 1
    file, _, test = bug["test"].partition("::")
    assert f"def {test}" in (HERE / file).read_text(encoding="utf-8")


@pytest.mark.slow
@each_bug
def test_it_is_caught(bug, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    arguments = ["-m", "pytest", "-xq", "-pno:cacheprovider", str(HERE / bug["test"])]
    child = run_with_bug(bug["module"], bug["old"], bug["new"], arguments)
    assert child.returncode == pytest.ExitCode.TESTS_FAILED, child.stdout.decode()
    # A wrong result, or a guard that stopped one. Any other error is a slip in the bug itself.
    assert re.search(r": (Assertion|Index|Value)Error", child.stdout.decode()), child.stdout.decode()
