PYTHON ?= python3
BIN := .venv/bin
# One thread to a process, or the two would fight over the cores. Files go out in order, and not those
# with the most tests first, which would leave the long simulations to the very end.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

.PHONY: demo test quick lint pytest compiled bench

demo: .venv/.installed
	$(BIN)/twinchart demo

test: .venv/.installed
	$(MAKE) --no-print-directory --jobs 2 --keep-going lint pytest

quick: compiled
	$(PYTEST) --quick

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

pytest: compiled
	$(PYTEST)

# Where PYTHONDONTWRITEBYTECODE is set, each process that a test starts would compile the package again.
compiled: .venv/.installed
	$(BIN)/python -m compileall -q src

bench: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	for benchmark in benchmarks/[!_]*.py; do $(BIN)/python $$benchmark || exit; done

# torch comes first and pinned, so that development runs on one known build.
.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[local,tune,ray,dev]'
	touch $@
