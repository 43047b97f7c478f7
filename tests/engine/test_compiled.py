"""The engine as compiled for other CPUs, and its cache."""

import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import beggar
from beggar.dealing.sources import Source
from beggar.engine import play_columns
from beggar.engine.compiling import COMPILING
from beggar_spec.game import DEFAULT_MAX_CARDS, play
from beggar_spec.rule_sets import CLASSIC

ROOT = Path(__file__).parents[2]
TARGETS = {"AVX2": ("haswell", "+avx2"), "no AVX2": ("x86-64", "")}
each_target = pytest.mark.parametrize("target", TARGETS)
x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 CPU")


def compare(start, stop):
    """Play these deals of one seed on both, and give their total of cards."""
    source, total = Source(CLASSIC, 2, seed=1), 0
    for _, deals, columns in source.blocks(start, stop):
        results = play_columns(columns, source.sizes, deals, CLASSIC.rules, DEFAULT_MAX_CARDS)
        for number in range(deals):
            assert results.outcome(number) == play(CLASSIC.rules, source.hands(columns, number))
        total += int(results.cards.sum())
    return total


def python(code, **environment):
    finished = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr
    return finished


def compare_on(target, deals):
    name, features = TARGETS[target]
    code = f"from tests.engine.test_compiled import compare; print(compare(0, {deals}))"
    return int(python(code, NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features).stdout)


@pytest.mark.thorough
@x86_only
@each_target
def test_other_vector_widths_deal_and_play_alike(target):
    assert compare_on(target, 2000) == compare(0, 2000)


@pytest.mark.thorough
@x86_only
@each_target
def test_vector_operations_and_shuffles_at_other_widths(target):
    name, features = TARGETS[target]
    files = [f"tests/verify/test_{name}.py" for name in ("vector_operations", "dealing")]
    tests = ["-q", *files, "-k", "(operations and not within) or (strips and uint8) or plain_python"]
    python(f"import pytest; exit(pytest.main({tests}))", NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features)


@pytest.mark.slow
def test_ten_million_random_deals():
    starts = range(0, 10**7, 10**5)
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(compare, starts, [start + starts.step for start in starts]))
    assert total / 10**7 == pytest.approx(254.7, abs=0.3)


@pytest.mark.slow
@x86_only
@each_target
def test_many_deals_at_other_vector_widths(target):
    assert compare_on(target, 200_000) / 200_000 == pytest.approx(254.7, abs=2)


@pytest.mark.thorough
def test_the_cache_is_outside_the_install_and_follows_all_the_source(tmp_path):
    copy = shutil.copytree(
        Path(beggar.__file__).parent, tmp_path / "beggar", ignore=shutil.ignore_patterns("__py*")
    )
    code = "import beggar; print(beggar.play_many(['J/-']).cards[0])"
    places = {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}

    first, second = python(code, **places), python(code, **places)
    assert (first.stdout, first.stderr) == ("2\n", f"{COMPILING}\n")
    assert (second.stdout, second.stderr) == ("2\n", "")
    assert not list(copy.rglob("*.nb?"))

    # turn.py is compiled into a kernel of another file, which Numba's own cache would not notice.
    # This change counts the one plain card twice.
    turn = copy / "engine" / "turn.py"
    turn.write_text(turn.read_text().replace("return Counts(plain +", "return Counts(plain + plain +"))
    assert python(code, **places).stdout == "3\n"


@pytest.mark.thorough
def test_the_engine_runs_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    code = "import beggar; print(beggar.play_many(['J/-']).cards[0])"
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path / "file")).stdout == "2\n"
