# Needs Python 3.11 or later. Pass options on with ARGS, as in: make run ARGS="--port 8080"

IS_RECENT = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(IS_RECENT)' 2>/dev/null && echo $$python && break; done)
BIN = .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
TEMPLATES = $(shell find templates -name '*.html')

.PHONY: run test test-postgres check format bench

run: .venv/has-app
	@$(BIN)/scorepad serve $(ARGS)

test: .venv/has-tools
	$(BIN)/pytest $(ARGS)

test-postgres: .venv/has-tools
	$(BIN)/python -m tests.postgres $(BIN)/pytest $(ARGS)

check: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/djade --check $(TEMPLATES)
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings=tests.settings

format: .venv/has-tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/djade $(TEMPLATES) || true

bench: .venv/has-tools
	@$(BIN)/python -m benchmarks $(ARGS)

.venv/has-app: pyproject.toml requirements.txt
	$(if $(PYTHON),,$(error Scorepad needs Python 3.11 or later, and none was found))
	@echo "Installing Scorepad into .venv. This happens once."
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@$(INSTALL) --constraint requirements.txt --editable .
	@touch $@

.venv/has-tools: .venv/has-app
	@echo "Installing the test tools into .venv."
	@$(INSTALL) --requirement requirements.txt
	@touch $@
