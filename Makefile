PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint golden bench

# The example class is our own code, so it may run unconfined where there is no confinement.
demo: $(VENV)/.installed
	@$(BIN)/grader grade examples/class $$($(BIN)/python -c \
		'from grader.execution.sandboxes.linux import obstacle; print("--unconfined" if obstacle() else "")')

test: $(VENV)/.installed-test
	$(BIN)/pytest -q -n auto --dist loadfile

lint: $(VENV)/.installed-test $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

golden: $(VENV)/.installed
	$(BIN)/grader grade examples/class
	cp results/scores.csv results/cases.csv results/report.html tests/golden/demo/
	cp results/feedback/farah.html tests/golden/demo/feedback/

# Pedal gets an environment of its own, and is no dependency of the grader.
bench: $(VENV)/.installed .venv-bench/bin/pedal
	$(BIN)/python -u -m benchmarks --rivals .venv-bench/bin $(BENCH)

.venv-bench/bin/pedal:
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install -q 'pedal==3.0.*' pytest

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
