"""What must be true of every theorem, whoever adds it."""

import ast
import pickle
from pathlib import Path

import pytest

from beggar_proofs.contracts import all_contracts
from beggar_proofs.running import catalogue
from beggar_proofs.running.prover import work_of
from tests.benchmarks.trusted_lines import FOLDERS, lines_in

ROOT = Path(__file__).parents[2]
each_theorem = pytest.mark.parametrize("name", catalogue.names())


@each_theorem
def test_a_theorem_is_stated_in_the_file_of_its_name_and_can_be_sent_to_a_worker(name):
    theorem = catalogue.load(name)
    assert (theorem.name, catalogue.statement_file(theorem)) == (
        name,
        f"statements/{name.replace('-', '_')}.py",
    )
    assert all(
        case.func.__module__.startswith("beggar_proofs.statements.") for case in theorem.cases.values()
    )
    assert pickle.loads(pickle.dumps(work_of(theorem)))


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_manual_gives_the_size_of_the_trusted_code(folder):
    assert f"/{folder}) | {lines_in(folder):,} |" in (ROOT / "docs" / "proofs.md").read_text(encoding="utf-8")


@each_theorem
def test_a_theorem_has_seeded_bugs(name):
    assert any(
        f'theorem = "{name}"' in file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("*.toml")
    )


@pytest.mark.parametrize("name", [*catalogue.names(), *(contract.name for contract in all_contracts())])
def test_the_manual_lists_each_claim(name):
    assert f"| `{name}`" in (ROOT / "docs" / "proofs.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["admit", "suppose", "CutShortError"])
def test_only_the_trusted_code_names_what_needs_no_proof(name):
    package = ROOT / "proofs" / "beggar_proofs"
    users = [
        file
        for file in package.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if name in (getattr(node, "name", None), getattr(node, "attr", None))
    ]
    assert {file.relative_to(package).parts[0] for file in users} == {"trusted"}
