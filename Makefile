# `make run` and `make test` need only Python 3.11 or later: they install the rest into .venv.

ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# Many tests wait on a timer or a socket, so this can be more than the number of cores.
WORKERS ?= 4

.PHONY: run test test-rules lint bench soak screenshots

run: .venv/runtime-installed
	$(BIN)/sixseconds $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses=$(WORKERS) --dist=worksteal $(ARGS)

test-rules: .venv/dev-installed
	$(BIN)/pytest tests/rules $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python -m bench $(ARGS)

# The tests that have a long version run it when SOAK is set.
soak: export SOAK = 1
soak: .venv/dev-installed
	$(BIN)/pytest -m soak -s

screenshots: .venv/dev-installed
	$(BIN)/python -m bench.screenshots

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/runtime-installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@echo done > $@

.venv/dev-installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@echo done > $@
