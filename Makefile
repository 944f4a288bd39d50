PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint acceptance soak golden

play: $(VENV)/.installed
	$(BIN)/cyoa play $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 -o faulthandler_timeout=240 -o faulthandler_exit_on_timeout=true $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy benchmarks
	$(BIN)/lint-imports

acceptance: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 --dist worksteal -m acceptance $(ARGS)

soak: $(VENV)/.installed-dev
	$(BIN)/pytest -n 2 --dist worksteal -m soak $(ARGS)

golden: $(VENV)/.installed-dev
	$(BIN)/python -m tests.golden.record $(ARGS)

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || { \
		echo "This needs Python 3.11 to 3.14 (PyBoy has no wheel for a later one), and $(PYTHON) is not that." \
			"Name one, as in: make PYTHON=python3.14" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@
