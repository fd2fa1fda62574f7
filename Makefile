PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Many tests start the command afresh, and would compile it each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve test lint

demo: .venv/core
	$(BIN)/lastro demo --overwrite --judge none

serve: .venv/serve
	$(BIN)/lastro serve

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/serve: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[serve]'
	touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@
