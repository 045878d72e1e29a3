"""Run a test in each sandbox."""

import pytest

from grader.runner.sandboxes import wasm

needs_wasm = pytest.mark.skipif(bool(wasm.obstacle()), reason=wasm.obstacle())


def in_wasm(*values):
    return pytest.param(*values, marks=[needs_wasm, pytest.mark.slow])


BOTH = ["linux", in_wasm("wasm")]
in_both = pytest.mark.parametrize("sandbox", BOTH)
