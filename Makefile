PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: kit test lint setup

kit: $(READY)
	$(BIN)/pnp build toileticus

test: $(READY)
	$(BIN)/pytest -q -rs -n auto --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(READY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
