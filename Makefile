PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench

demo: .venv/.installed
	$(BIN)/twinchart demo

test: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadfile

bench: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	for benchmark in benchmarks/[!_]*.py; do $(BIN)/python $$benchmark || exit; done

# torch comes first and pinned, so that development runs on one known build.
.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[local,tune,ray,dev]'
	touch $@
