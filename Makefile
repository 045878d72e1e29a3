PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
TIMED_RELEASE = 84c463b

NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
HAS_LANDLOCK = import sys, grader.runner.sandboxes.linux as linux; sys.exit(bool(linux.obstacle()))
# Names the target `environment` if there is none yet, or it is half made, or its Python is too old.
IF_UNUSABLE := $(shell test -x $(BIN)/pip && $(BIN)/python -c '$(NEW_ENOUGH)' 2>/dev/null || echo environment)

.PHONY: environment demo quick test lint golden bench wine

# Without Landlock, the demo needs the WebAssembly sandbox.
demo: $(VENV)/.installed
	@$(BIN)/python -c '$(HAS_LANDLOCK)' || $(MAKE) -s $(VENV)/.installed-wasm
	@$(BIN)/grader grade examples/class

# Only the tests that run no command and start no process. tests/quick.py tells them apart.
quick: $(VENV)/.installed-test
	$(BIN)/pytest -q -n auto --dist loadfile --quick -m 'not slow'

test: $(VENV)/.installed-test
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

lint: $(VENV)/.installed-test $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

golden: $(VENV)/.installed
	$(BIN)/grader grade examples/class
	cp results/scores.csv results/cases.csv results/report.html tests/golden/demo/
	cp results/feedback/farah.html tests/golden/demo/feedback/

# Needs wine and micromamba, so CI leaves it out.
wine: $(IF_UNUSABLE)
	PYTHON=$(BIN)/python tests/wine.sh

# Pedal is no dependency of the grader. It shares an environment with the release that we time.
bench: $(VENV)/.installed .venv-bench/bin/grader
	$(BIN)/python -u -m benchmarks --rivals .venv-bench/bin $(BENCH)

.venv-bench/bin/grader: | $(VENV)/.installed
	$(BIN)/python -m venv .venv-bench
	.venv-bench/bin/pip install -q 'pedal==3.0.*' pytest 'git+file://$(CURDIR)@$(TIMED_RELEASE)'

# Only a folder that is a virtual environment is ever cleared.
environment:
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "grader needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep '^Python' || echo missing)." >&2; \
		echo "Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; exit 1; }
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV)

$(VENV)/.installed: pyproject.toml $(IF_UNUSABLE)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.installed-%: pyproject.toml $(IF_UNUSABLE)
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
