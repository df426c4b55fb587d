# Needs only Python 3.11 or newer. `make start PYTHON=python3.13` picks another interpreter.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed

.PHONY: start demo test lint install requirements

start: $(READY)
	@$(BIN)/python manage.py start $(ARGS)

demo: $(READY)
	@$(BIN)/python manage.py demo $(ARGS)

test: $(READY)
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run

install: $(READY)

$(READY): requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@echo "Building the environment in $(VENV). This happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile -r requirements.txt
	@touch $@

requirements:
	uv pip compile --universal --python-version 3.11 --extra dev --no-annotate pyproject.toml -o requirements.txt \
		--custom-compile-command "make requirements"
