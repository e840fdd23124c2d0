# `make run` starts the bot, or without a token the practice table. `make test` runs the tests.
# Each installs what it needs into .venv, and again only when the pins or pyproject.toml change.

PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run test lint pins

run: .venv/has-demo
	@$(BIN)/homestretch

test: .venv/has-dev
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m pytest -n 2 $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. It keeps the pins that still fit, and `make pins ARGS=--upgrade` takes the newest.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make pins" --output-file constraints.txt $(ARGS)

.venv/has-demo: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Homestretch into .venv. The first time takes a minute or so."
	@$(INSTALL) ".[demo]"
	@touch $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Homestretch and its test tools into .venv. The first time takes a minute or so."
	@$(INSTALL) ".[dev]"
	@touch $@ .venv/has-demo

$(BIN)/pip:
	@$(or $(PYTHON),$(error Homestretch needs Python 3.11 or later: https://www.python.org/downloads/)) -m venv .venv
