"""Run a test in each sandbox."""

import pytest

from grader.runner.sandboxes import wasm

needs_wasm = pytest.mark.skipif(bool(wasm.obstacle()), reason=wasm.obstacle())


def in_wasm(*values, marks=()):
    return pytest.param(*values, marks=[needs_wasm, pytest.mark.slow, *marks])


def also_in_wasm(*values):
    """For what the sandboxes do in much the same way."""
    return in_wasm(*values, marks=[pytest.mark.thorough])


BOTH = ["linux", in_wasm("wasm")]
in_both = pytest.mark.parametrize("sandbox", BOTH)
in_linux_and_also_wasm = pytest.mark.parametrize("sandbox", ["linux", also_in_wasm("wasm")])
