PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.installed

.PHONY: run test quick reference bench crash-test windows-test

run: $(READY)
	$(BIN)/hazard-tracker --example

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -rfEs -n auto

# The engine and the games, without the screen, the players' page or long random play.
quick: $(READY)
	$(BIN)/pytest -q -rfEs -n auto -m "not slow" tests/test_scenarios.py \
		tests/commands tests/play tests/rulesets tests/fifth_edition tests/storage

reference: $(READY)
	$(BIN)/python -m tests.reference

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.speed

crash-test: $(READY)
	$(BIN)/python -m tests.benchmarks.crashes 200
	$(BIN)/python -m tests.benchmarks.journal_crashes 100

# Needs Wine, micromamba and MinGW's linker: see docs/architecture.md.
windows-test: $(READY)
	$(BIN)/python -m tests.windows.wine

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
