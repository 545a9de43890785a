PYTHON ?= python3
VENV ?= .venv
JOBS ?= 2
INSTALL_ARGS ?=
BIN := $(VENV)/bin
READY := $(VENV)/.ready
# The grafana extra would replace urllib3 for every test, so it has a folder of its own.
EXTRA := $(VENV)/grafana-extra
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

# The tests start hundreds of processes, and each would compile evalgap again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-fast setup lint format lock dashboards bench

demo: $(READY)  ## Tour the product on a simulated endpoint, and offer the console on its data
	@rm -rf .demo
	@$(BIN)/evalgap demo --keep .demo --console

test: setup  ## Run the tests; pass pytest's arguments in ARGS
	$(BIN)/pytest --numprocesses=$(JOBS) --dist=loadfile --no-loadscope-reorder $(ARGS)

test-fast: setup  ## Run all but the tests that are marked slow; needs no other program
	$(BIN)/pytest --numprocesses=$(JOBS) --dist=loadfile -q -m "not slow" $(ARGS)

setup: $(READY) $(EXTRA)/.ready  ## Install everything into .venv

lint: $(READY)  ## Check style, types and import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

dashboards: $(READY)  ## Build dashboards/provisioning again
	$(BIN)/python -m evalgap.dashboards.design

bench: $(READY)  ## Measure the proxy beside its peers; ARGS=--help lists the choices
	$(BIN)/python -m benchmarks.proxy $(ARGS)

lock:  ## Resolve the locks again; needs uv
	$(LOCK) --group dev pyproject.toml --output-file requirements.lock
	$(PYTHON) -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["grafana"], sep="\n")' \
		| $(LOCK) - --output-file requirements-grafana.lock
	$(LOCK) requirements-sidecar.in --constraint requirements.lock --output-file requirements-sidecar.lock
	$(LOCK) deploy/requirements-build.in --constraint requirements.lock --output-file deploy/requirements-build.lock

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("evalgap needs Python 3.11 or newer: run make PYTHON=python3.11")'
	@echo "Installing into $(VENV). The first time, this takes a few minutes." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/pip install --quiet --disable-pip-version-check $(INSTALL_ARGS) --require-hashes --no-deps -r requirements.lock
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

$(EXTRA)/.ready: requirements-grafana.lock | $(READY)
	@rm -rf $(EXTRA)
	@$(BIN)/pip install --quiet --disable-pip-version-check $(INSTALL_ARGS) --require-hashes --no-deps --target $(EXTRA) -r requirements-grafana.lock
	@touch $@
