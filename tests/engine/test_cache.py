"""Whatever has happened to the cache of compiled code, the next run is right."""

import os
import subprocess
import sys

import pytest

from beggar.engine.compiling import COMPILING

KERNEL = """
from beggar.engine.compiling import inlined, kernel
from beggar.engine.memory import aligned, rows

@inlined
def doubled(vector):
    return vector + vector

def double(numbers):
    rows(numbers)[0] = doubled(rows(numbers)[0])

numbers = aligned((1,))
numbers[:] = 21
kernel(double)(numbers)
print(numbers.max())
"""


@pytest.fixture
def compiles(tmp_path):
    """Runs a small kernel in a new process, and says whether it had to be compiled."""
    (tmp_path / "program.py").write_text(KERNEL)

    def run(**settings):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | settings
        ended = subprocess.run(
            [sys.executable, "program.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (ended.returncode, ended.stdout) == (0, "42\n"), ended.stderr
        assert ended.stderr in ("", f"{COMPILING}\n")
        return bool(ended.stderr)

    return run


def test_a_damaged_file_is_compiled_again_and_replaced(compiles, tmp_path):
    assert compiles()
    (file,) = (tmp_path / "cache").glob("*/*")
    whole = file.read_bytes()
    for damaged in (b"", whole[:200], whole[:1000] + bytes(500) + whole[1500:]):
        file.write_bytes(damaged)
        assert compiles()
    assert not compiles()


def test_a_file_that_can_be_neither_read_nor_replaced(compiles, tmp_path):
    assert compiles()
    (file,) = (tmp_path / "cache").glob("*/*")
    file.unlink()
    file.mkdir()
    assert compiles()
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.thorough
def test_the_engine_is_compiled_even_with_numba_disabled(tmp_path):
    code = "import beggar, numba; print(beggar.play_many(['J--/-J-']).cards[0], numba.config.DISABLE_JIT)"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "8 1\n"
