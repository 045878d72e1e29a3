name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: make lint
        if: matrix.python == '3.11'
      - run: make demo
      - run: make test

  portable:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a teacher does, with no extras
        run: python -m pip install -e .
      - run: python -m grader check examples/class/ada.py --sandbox wasm
      - run: python -m pip install -e '.[test]'
      - name: Grade the demo and a term's exercises, to the same scores as on Linux
        run: python -m pytest -q -m portable
