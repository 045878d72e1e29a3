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
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install as a teacher does, with no extras
        run: python -m pip install -e .
      - name: Grade the example class in WebAssembly, to the same scores as on Linux
        run: |
          python -m grader grade examples/class
          grep -q '"sandbox": "wasm"' results/run.json
          diff <(cut -d, -f1-4 tests/golden/demo/scores.csv) <(cut -d, -f1-4 results/scores.csv)
      - run: python -m pip install -e '.[test]'
      - run: python -m pytest -q -m portable
