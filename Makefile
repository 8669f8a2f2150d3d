PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
PORT ?= 8050
SEED ?= 1

BIN := .venv/bin
# The package as a plain install makes it: with the core compiled, where there is a C compiler.
INSTALLED := build/installed
FROM_INSTALLED := PYTHONPATH=$(CURDIR)/$(INSTALLED):$(CURDIR) PYTHONSAFEPATH=1 $(BIN)/python
SOURCES := pyproject.toml .ci/compile_core.py $(shell find dashboard assets -type f -not -name '*.pyc')

.PHONY: run test test-compiled lint conformance versus benchmarks lock chromium

run: $(INSTALLED)/.stamp
	PYTHONPATH=$(CURDIR)/$(INSTALLED) PYTHONSAFEPATH=1 $(INSTALLED)/bin/queuescope serve --port $(PORT)

test: .venv/.stamp chromium
	$(BIN)/pytest -n 2 --dist loadfile

test-compiled: $(INSTALLED)/.stamp
	$(FROM_INSTALLED) -m pytest -o pythonpath= tests/core tests/hadoop
	$(FROM_INSTALLED) -m tests.core.builds

lint: .venv/.stamp
	$(BIN)/ruff check . .ci/compile_core.py
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

conformance: $(INSTALLED)/.stamp
	@$(FROM_INSTALLED) -m tests.hadoop.conformance --seed $(SEED) $(if $(CASES),--cases $(CASES)) \
		$(if $(HADOOP),--hadoop $(HADOOP)) $(if $(SUITES),--suites $(SUITES))

versus: $(INSTALLED)/.stamp
	@$(FROM_INSTALLED) -m tests.hadoop.versus $(if $(SCENARIO),"$(SCENARIO)")

benchmarks: $(INSTALLED)/.stamp chromium
	@$(FROM_INSTALLED) -m tests.benchmarks $(ONLY)

lock: .venv/.stamp
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --group dev --universal --upgrade \
		--python-version $(PYTHON_VERSION) --no-header --no-annotate --output-file requirements.lock

chromium: .venv/.stamp
	@.ci/install-chromium

.venv/.stamp: .python-version requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(PYTHON_VERSION)".split("."))))' \
		|| { echo "Queuescope needs Python $(PYTHON_VERSION) or later: make PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

$(INSTALLED)/.stamp: .venv/.stamp $(SOURCES)
	@echo "Installing. If the core has changed, compiling it takes a minute or two." >&2
	@rm -rf $(INSTALLED)
	@$(BIN)/pip install --quiet --no-deps --no-build-isolation --target $(INSTALLED) . >&2
	@touch $@
