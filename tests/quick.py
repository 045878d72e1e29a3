"""`pytest --quick` runs the tests of pure logic, and skips each other test as it shows itself.

There is no list to keep. A test is skipped when it, or a fixture of it, is about to run the
command or to start any process, such as a student's or a browser.
"""

import sys

import pytest

_DECLARED = "tests.not_pure"
_NOT_PURE = {_DECLARED, "subprocess.Popen", "os.fork", "os.posix_spawn", "os.system"}
"""Audit events."""


def not_pure():
    """Skip the test under `--quick`, where no process starts or its start cannot be stopped."""
    sys.audit(_DECLARED)


class OnlyPureLogic:
    """The pytest plugin."""

    def __init__(self):
        self.in_a_test = False
        sys.addaudithook(self.skip_unless_pure)

    def skip_unless_pure(self, event, arguments):
        if event in _NOT_PURE and self.in_a_test:
            pytest.skip("it runs the command or starts a process")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        self.in_a_test = True
        try:
            return (yield)
        finally:
            self.in_a_test = False
