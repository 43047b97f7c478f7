VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := $(VENV)/$(SCRIPTS)
FLOORS := .venv-floors/$(SCRIPTS)
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# These take an hour to build from source, so a platform that has no wheels is told so instead.
PIP_INSTALL := pip install --quiet --only-binary llvmlite,numba,z3-solver
NO_INSTALL := beggar could not be installed in $(VENV). It needs Python 3.11 or later on a platform that README.md \
	lists. To use another Python, delete $(VENV) if it is there, and add PYTHON=python3.13, say, to the command.

# What no solver sees: the compilers, chunking and dispatch, the named rule sets and the records.
COMPILED := tests/spec tests/verify tests/engine/test_general.py tests/loops/test_ancestors.py

.PHONY: verify prove prove-all test lint test-quick test-thorough test-slow test-floors benchmark site

verify: prove
	$(BIN)/pytest -q $(COMPILED)

prove: $(VENV)/installed
	$(BIN)/beggar prove

prove-all: $(VENV)/installed
	$(BIN)/beggar prove --all --solver both

test: lint test-quick

lint: $(VENV)/installed
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-quick: $(VENV)/installed
	$(PYTEST) -m "not slow and not thorough"

test-thorough: $(VENV)/installed
	$(PYTEST) -m "thorough and not slow"

test-slow: $(VENV)/installed
	$(BIN)/pytest -q -m slow

# Installs the oldest version that pyproject.toml allows of each dependency.
test-floors:
	$(PYTHON) -m venv --clear .venv-floors
	$(PYTHON) -m tests.floors > .venv-floors/floors.txt
	$(FLOORS)/$(PIP_INSTALL) --constraint .venv-floors/floors.txt . psutil pytest
	$(FLOORS)/beggar prove
	$(FLOORS)/pytest -q $(COMPILED) tests/platforms tests/cli tests/batch/test_files.py tests/search/test_processes.py

benchmark: $(VENV)/installed
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.hunt

site: $(VENV)/installed
	$(BIN)/python -m beggar.pictures.site

# A first try that fails takes its folder away, or the next would be tied to the same Python.
$(VENV)/installed: pyproject.toml
	@echo "Installing beggar and its tools in $(VENV)"
	@test -e $(VENV) && first= || first=yes; \
	{ test -e $(BIN)/pip || $(PYTHON) -m venv $(VENV); } && $(BIN)/$(PIP_INSTALL) --editable '.[dev]' || \
	{ test -z "$$first" || rm -rf $(VENV); echo "$(NO_INSTALL)" >&2; exit 2; }
	@touch $@
