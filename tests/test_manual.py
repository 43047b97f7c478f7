"""Every example in the README and the manual is run.

A `console` block holds commands after `$ `, each followed by its output; `...` stands for any text.
A command must exit with 0, unless the output that the page shows is a refusal or a failure.
A `pycon` block is a doctest. A block with `title="name"` is saved under that name first.
An `sh` block is advice, and is not run.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from beggar.engine.compiling import COMPILING

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

EXIT_STATUSES = {r"^Error:": 2, r'^FAILED|: REFUTED|breaks rule|"status": "illegal"': 1, "": 0}
"""The first of these patterns that is in a command's shown output gives its exit status."""

COSTLY_PAGES = {"checking.md", "infinite-game.md", "loops.md", "proofs.md"}


def each_page(costly=()):
    marks = dict.fromkeys(costly, pytest.mark.thorough)
    pages = [pytest.param(page, id=page.name, marks=marks.get(page.name, ())) for page in PAGES]
    return pytest.mark.parametrize("page", pages)


def run_commands(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, expected = example.split("\n", 1)
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f"exec 2>&1; {command}"],
            env=environment,
            encoding="utf-8",
            stdout=subprocess.PIPE,
        )
        actual = result.stdout.replace(f"{COMPILING}\n", "")
        assert doctest.OutputChecker().check_output(expected, actual, LENIENCE), f"$ {command}\n{actual}"
        statuses = [status for sign, status in EXIT_STATUSES.items() if re.search(sign, expected, re.M)]
        assert result.returncode == statuses[0], f"$ {command}\n{actual}"


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a Unix shell")
@each_page(COSTLY_PAGES)
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_commands(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=LENIENCE).run(example, clear_globs=False).failed
            names = example.globs


@each_page()
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, heading in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if heading and target.suffix == ".md":
            titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
