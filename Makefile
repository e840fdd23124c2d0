# `make run` starts the bot, or without a token the practice table. `make test` runs the tests.
# Each installs what it needs into .venv, and again only when the pins or pyproject.toml change.

PYTHON ?= $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e
SYSTEMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin windows
NO_TOKEN := from bot.runtime.settings import load_settings; assert not load_settings().token

.PHONY: run demo test lint pins wheels

run: .venv/has-bot
	@$(BIN)/python -c '$(NO_TOKEN)' 2>/dev/null && $(MAKE) --no-print-directory --silent .venv/has-demo; $(BIN)/homestretch

demo: .venv/has-demo
	@$(BIN)/homestretch demo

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

# Needs uv. It fails if the pins would need a compiler on any system that the README promises.
wheels:
	@for python in 3.11 3.12 3.13 3.14 3.15; do for system in $(SYSTEMS); do \
		echo "Python $$python on $$system"; \
		uv pip compile pyproject.toml --extra demo --extra postgres -c constraints.txt --only-binary :all: --quiet \
			--python-version $$python --python-platform $$system >/dev/null || exit 1; done; done

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Homestretch into .venv. The first time takes a minute or so."
	@$(INSTALL) .
	@touch $@

.venv/has-demo: .venv/has-bot
	@echo "Installing the practice table."
	@$(INSTALL) ".[demo]"
	@touch $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Homestretch and its test tools into .venv. The first time takes a minute or so."
	@$(INSTALL) ".[dev]"
	@touch .venv/has-bot .venv/has-demo $@

$(BIN)/pip:
	@$(or $(PYTHON),$(error Homestretch needs Python 3.11 or later: https://www.python.org/downloads/)) -m venv .venv
