# Needs only Python 3.11 or newer. `make start PYTHON=python3.13` picks another interpreter.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile
READY := $(VENV)/.installed
DEV_READY := $(VENV)/.installed-dev
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make requirements"

.PHONY: start demo test lint install install-dev requirements

start: $(READY)
	@$(BIN)/correctionloop start $(ARGS)

demo: $(READY)
	@$(BIN)/correctionloop demo $(ARGS)

test: $(DEV_READY)
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(DEV_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run

install: $(READY)

install-dev: $(DEV_READY)

$(READY): requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@echo "Building the environment in $(VENV). This happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) -r requirements.txt
	@$(PIP) --editable .
	@touch $@

$(DEV_READY): $(READY) tests/requirements.txt
	@$(PIP) -r tests/requirements.txt
	@touch $@

requirements:
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) pyproject.toml --extra dev --constraint requirements.txt -o tests/requirements.txt
