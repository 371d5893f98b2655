PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := PYTHONWARNINGS=ignore $(BIN)/pip install -q --disable-pip-version-check
LOCALES := thirteen_tui/locales
CATALOGUE := $(LOCALES)/ru/LC_MESSAGES/thirteen
TEMPLATE := build/thirteen.pot
UPDATE := $(BIN)/pybabel -q update -i $(TEMPLATE) -d $(LOCALES) -D thirteen \
	--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --width 100

.PHONY: play test test-quick test-windows lint template catalogues snapshots picture bytecode
.PHONY: bench bench-scale bench-skill bench-least-bank bench-load

play: $(VENV)/.play
	$(BIN)/thirteen

test: bytecode
	$(BIN)/pytest -n 2

test-quick: bytecode
	$(BIN)/pytest -n 2 --quick -rfE

test-windows: $(VENV)/.dev
	.ci/windows

lint: $(VENV)/.dev template
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	$(BIN)/python .ci/circles.py
	$(UPDATE) --check
	$(BIN)/pybabel -q compile -l ru -i $(CATALOGUE).po -o build/thirteen.mo
	cmp build/thirteen.mo $(CATALOGUE).mo

template: $(VENV)/.dev
	mkdir -p build
	$(BIN)/pybabel -q extract -k plural:1,2 --no-location --sort-output \
		--project Thirteen --version 1 -o $(TEMPLATE) thirteen_tui

catalogues: template
	$(UPDATE)
	$(BIN)/pybabel -q compile -d $(LOCALES) -D thirteen

snapshots: $(VENV)/.dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

picture: $(VENV)/.dev
	xvfb-run -a -s '-screen 0 1600x1200x24' $(BIN)/python -m docs.picture docs/table.gif

bench: bytecode $(VENV)-peers/.peers
	$(BIN)/python -m benchmarks.terminal $(VENV)-peers/bin

bench-scale: bytecode
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.history

bench-skill: bytecode
	$(BIN)/python -m benchmarks.skill

bench-least-bank: bytecode
	$(BIN)/python -m benchmarks.least_bank

bench-load: bytecode
	$(BIN)/python -m benchmarks.load $(PARTS)

# As an ordinary install has it, even where Python is told not to write any.
bytecode: $(VENV)/.dev
	$(BIN)/python -m compileall -q thirteen_tui styles

$(VENV)/.play: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) $(if $(CONSTRAINTS),-c $(CONSTRAINTS)) -e '.[dev]'
	touch $@ $(VENV)/.play

$(VENV)-peers/.peers:
	$(PYTHON) -m venv $(VENV)-peers
	$(VENV)-peers/bin/pip install -q usolitaire soliterm
	touch $@
