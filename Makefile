PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# These take an hour to build from source, so a platform that has no wheels is told so instead.
PIP_INSTALL := pip install --quiet --only-binary llvmlite,numba,z3-solver
NO_INSTALL := beggar could not be installed; it needs Python 3.11 or later on a platform that README.md lists.

# What no solver sees: the compilers, chunking and dispatch, the named rule sets and the records.
COMPILED := tests/spec tests/verify tests/engine/test_general.py tests/loops/test_ancestors.py

.PHONY: verify test test-thorough test-slow test-floors prove-all benchmark site

verify: $(VENV)/installed
	$(BIN)/beggar prove
	$(BIN)/pytest -q $(COMPILED)

test: $(VENV)/installed
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) -m "not slow and not thorough"

test-thorough: $(VENV)/installed
	$(PYTEST) -m "thorough and not slow"

test-slow: $(VENV)/installed
	$(BIN)/pytest -q -m slow

# Installs the oldest version that pyproject.toml allows of each dependency.
test-floors:
	$(PYTHON) -m venv --clear .venv-floors
	$(PYTHON) -m tests.floors > .venv-floors/floors.txt
	.venv-floors/bin/$(PIP_INSTALL) --constraint .venv-floors/floors.txt . psutil pytest
	.venv-floors/bin/beggar prove
	.venv-floors/bin/pytest -q tests/verify tests/cli tests/batch/test_files.py tests/search/test_processes.py

prove-all: $(VENV)/installed
	$(BIN)/beggar prove --all --solver both

benchmark: $(VENV)/installed
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.hunt

site: $(VENV)/installed
	$(BIN)/python -m beggar.pictures.site

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	@$(BIN)/$(PIP_INSTALL) --editable '.[dev]' || { echo "$(NO_INSTALL)" >&2; exit 2; }
	touch $@
