"""Builds the playground in `site/`. Run it in the root of a clone, with npm installed: make site"""

import html
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from beggar.notation import NOTATIONS
from beggar.pictures.playground import SPLITS, replies
from beggar.pictures.replay import asset
from beggar.records import all_records
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RULE_SETS

PYODIDE = "pyodide@314.0.8"
IMPORTED = ("pyodide.mjs", "pyodide.asm.mjs")
FETCHED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
WHEEL = "beggar.whl"


def build(clone: Path, site: Path) -> None:
    if not (npm := shutil.which("npm")):
        sys.exit("The site is built from npm's pyodide package, so it needs npm.")
    site.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        subprocess.run([npm, "pack", "--loglevel=error", PYODIDE], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in (*IMPORTED, *FETCHED):
                member = package.extractfile(f"package/{name}")
                assert member
                (site / name).write_bytes(member.read())
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch], cwd=clone, check=True
        )
        shutil.copyfile(next(Path(scratch).glob("*.whl")), site / WHEEL)
    index = Template(asset("playground.html")).substitute(
        style=asset("page.css") + asset("playground.css"),
        script=asset("playground.js"),
        download=sum((site / name).stat().st_size for name in (*FETCHED, WHEEL)),
        rules=_options((name, f"{name} · {rule_set.summary}") for name, rule_set in RULE_SETS.items()),
        players=_options((str(count), f"{count} players") for count in PLAYERS),
        splits=_options(SPLITS.items()),
        notations=_options((name, name) for name in NOTATIONS),
        records="".join(_records(name, endless) for name in RULE_SETS for endless in (True, False)),
    )
    *_, casella = replies("Casella 2024")
    (site / "casella.html").write_text(casella["page"], encoding="utf-8")
    (site / "index.html").write_text(index, encoding="utf-8")
    (site / "worker.js").write_text(asset("worker.js"), encoding="utf-8")


def _records(rules: str, endless: bool) -> str:
    options = _options(
        (f"{rules} {record.deal}", record.name)
        for record in all_records()
        if (record.rules, bool(record.reported["loop"])) == (rules, endless)
    )
    return (
        options
        and f'<optgroup label="{"Endless" if endless else "Long"} games of {rules}">{options}</optgroup>'
    )


def _options(choices: Iterable[tuple[str, str]]) -> str:
    return "".join(
        f'<option value="{html.escape(value)}">{html.escape(text)}</option>' for value, text in choices
    )


if __name__ == "__main__":
    build(Path(), Path("site"))
    print("The playground is in site/. To try it: python3 -m http.server -b 127.0.0.1 -d site")
