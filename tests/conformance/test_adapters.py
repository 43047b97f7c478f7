"""The manual's C and JavaScript adapters. tests/test_manual.py runs the Python one."""

import shutil
import subprocess
from pathlib import Path

import pytest

import beggar
from tests.test_manual import BLOCK, ROOT

HERE = Path(__file__).parent


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


@pytest.fixture(autouse=True)
def _adapters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _, title, block in BLOCK.findall((ROOT / "docs" / "checking.md").read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")


@needs("cc")
def test_the_c_adapter():
    subprocess.run(["cc", "adapter.c", HERE / "miscounting.c", "-o", "mine"], check=True)
    assert beggar.check(["./mine"], effort="quick").diagnosis == ["counts-failed-draw", "no-loop-check"]


@needs("node")
@pytest.mark.parametrize("mended", [False, True])
def test_the_vectors_serve_a_javascript_test_suite(mended):
    source = (HERE / "miscounting.js").read_text(encoding="utf-8")
    right = source.replace("++cards && hands[player].length", "hands[player].length && ++cards")
    Path("mine.js").write_text(right if mended else source, encoding="utf-8")
    shutil.copy(ROOT / "docs" / "vectors.json", ".")
    result = subprocess.run(["node", "test.js"], capture_output=True, encoding="utf-8")
    assert (result.returncode == 0, "The game should go" in result.stdout) == (mended, not mended)


@needs("node")
def test_the_javascript_adapter():
    shutil.copy(HERE / "miscounting.js", "mine.js")
    assert beggar.check(["node", "adapter.js"], effort="quick", loops=False).diagnosis == [
        "counts-failed-draw"
    ]
