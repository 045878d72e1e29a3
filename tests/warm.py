"""Share idle workers and compiled templates between the runs that `support.cli` makes.

Making them anew is most of what a small run costs. No outcome is shared: each job still gets a new
process and an emptied folder, as each student of a class does. A test that uses `monkeypatch`
gets new workers, because it may change how they start. `support.process` shares nothing.
"""

import contextlib
from collections import defaultdict

import jinja2
import pytest

from grader.runner.local import Runner

_start, _close, _compile = Runner.__init__, Runner.close, jinja2.Environment.compile


class Spares:
    def __init__(self):
        self.shares_workers = True
        self._runners = defaultdict(list)
        """For each kind of sandbox, runners that only hold the workers of a finished run."""
        self._templates = {}

    @contextlib.contextmanager
    def shared(self):
        def start(runner, sandbox):
            _start(runner, sandbox)
            if holders := self._runners[sandbox.protections]:
                _swap_workers(runner, holders.pop())

        def close(runner):
            holder = object.__new__(Runner)
            _start(holder, runner._sandbox)
            _swap_workers(runner, holder)
            self._runners[runner.protections].append(holder)
            _close(runner)

        def compile_once(environment, *source_and_names):
            if source_and_names not in self._templates:
                self._templates[source_and_names] = _compile(environment, *source_and_names)
            return self._templates[source_and_names]

        with pytest.MonkeyPatch.context() as patch:
            if self.shares_workers:
                patch.setattr(Runner, "__init__", start)
                patch.setattr(Runner, "close", close)
            patch.setattr(jinja2.Environment, "compile", compile_once)
            yield

    def close(self):
        for holders in self._runners.values():
            for holder in holders:
                holder.close()


def _swap_workers(runner, holder):
    with runner._lock:
        runner._idle, holder._idle = holder._idle, runner._idle


SPARES = Spares()
