PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -rfE

.PHONY: run quick test lint

run: .venv/.run
	$(BIN)/python -m nbviz $(FLAGS)

# Where Python is set to keep no compiled modules, each worker would compile every test again.
quick: .venv/.dev
	THIN_SWEEPS_BY=6 OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(PYTEST) -m "not slow" \
		-n auto --dist worksteal --ignore=tests/browser --ignore=tests/install $(FLAGS)

# Whatever cannot be installed is named in the last line of the run. A file's tests share a tab, so
# one worker runs them all. Files go in order, so the browser's long ones are not left for the end.
test: .venv/.dev
	@$(BIN)/python -m tests.browser.chromium
	@npm_config_fetch_retries=0 npm_config_fetch_timeout=20000 $(MAKE) node_modules >/dev/null 2>&1 || true
	OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(PYTEST) \
		-n auto --dist loadfile --no-loadscope-reorder $(FLAGS)

lint: .venv/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nbviz needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
