"""Run the steps of one case, and observe each one.

An observation here is a dict of the fields of `Observation` that are not empty.
"""

import contextlib
import json
import marshal
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import ModuleType
from typing import Any, NamedTuple

from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.steps import Statement, Test
from grader.worker.pytest_host.running import TestRun, lay_test
from grader.worker.refusals import Refusals
from grader.worker.runtime import exceptions, graded_names, programs, written_files
from grader.worker.runtime.capture import Capture
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.runtime.keyboard import Keyboard
from grader.worker.runtime.modules import Modules
from grader.worker.runtime.scripts import Script
from grader.worker.trace.calls import Calls
from grader.worker.trace.lines import Lines

Fields = dict[str, Any]
_WITHOUT_IDENTITY = 2
"""The last version of `marshal` whose bytes do not depend on who else holds an object."""


class Case(NamedTuple):
    """One of a job's inputs, as `steps.encode` wrote it."""

    steps: list[list[Any]]
    watch_arguments: bool
    whole_output: bool
    stdin: str
    watch_files: bool = False


class Stepper:
    def __init__(
        self, modules: Modules, capture: Capture, keyboard: Keyboard, refusals: Refusals
    ) -> None:
        self._modules, self._request, self._sources = modules, modules.request, modules.sources
        self._capture, self._keyboard, self._refusals = capture, keyboard, refusals
        self._observations: list[Fields] = []
        self._room = 0
        """How many bytes the value of each step of this case may take."""
        self.tracer: Calls | Lines | None = None
        self._last_step = self.has_run_tests = False

    def run(self, module: ModuleType, case: Case) -> list[Fields]:
        """Run a case's steps, and return an observation of each. A program ignores the module."""
        most_bytes = self._request.limits.result_bytes
        self._capture.begin_case(most_bytes if case.whole_output else 0)
        self._keyboard.begin_case(case.stdin)
        self._room = most_bytes // len(case.steps)
        observations = self._observations = []
        script = None
        for kind, *fields in case.steps:
            self._keyboard.begin_step()
            self._last_step = len(observations) == len(case.steps) - 1
            if kind == "call":
                seen = self._call(module, case.watch_arguments, *fields)
            elif kind == "statement":
                script, step = script or Script(module, self._request), Statement(*fields)
                seen = self._lacking(step.names) or self._observe(self._run_statement, script, step)
            elif kind == "program":
                seen = self._observe(self._run_program, *fields)
            else:
                seen = self._test(module, Test(*fields))
            observations.append(seen | self._capture.take())
            if "error" in seen and kind != "statement":
                break
        if case.watch_files and (files := written_files.report(self._modules.folder, most_bytes)):
            observations[-1]["files"] = files
        return observations

    def cut_short(self) -> list[Fields]:
        """The observations of a case whose present step will never stop asking for input."""
        return [*self._observations, self._starved() | self._capture.take()]

    def failure(self, error: BaseException) -> Fields:
        if syntax_error := self._sources.left_out.behind(error):
            return exceptions.unusable(syntax_error)
        self._refusals.explain(error)
        described = exceptions.describe(error, self._sources)
        if described.kind is Running.NO_INPUT and self._keyboard.lines:
            described = replace(described, details=(*described.details, str(self._keyboard.lines)))
        if cause := graded_names.import_behind(described, self._modules):
            described = replace(described, cause=cause)
        return {
            "error": described,
            "error_types": exceptions.type_names(error),
            "error_text": exceptions.comparable_text(error),
        }

    def _starved(self) -> Fields:
        """Observe a step that kept asking for input as if its first such question had ended it."""
        self._keyboard.forget_repeats()
        trace = self._keyboard.starved and self._keyboard.starved.__traceback__
        return self.failure(EOFError("EOF when reading a line").with_traceback(trace or None))

    def _observe(
        self, action: Callable[..., object], /, *arguments: Any, **keywords: Any
    ) -> Fields:
        tracer = self.tracer
        try:
            if tracer and (tracer.every_step or self._last_step):
                sys.settrace(tracer.enter)
            try:
                value = action(*arguments, **keywords)
            finally:
                if tracer:
                    sys.settrace(None)
            encoded = exceptions.without_object_addresses(_encoded(value))
            seen: Fields = {"value": _within(self._room, encoded, value)}
        except (MemoryError, TimeUp):
            raise
        except BaseException as error:
            seen = self.failure(error)
        return self._starved() if self._keyboard.starved else seen

    def _lacking(self, names: Iterable[str]) -> Fields:
        """What a step observes if it needs a name that cannot be used."""
        for name in names:
            if name in self._modules.unusable:
                return exceptions.unusable(self._modules.unusable[name])
        return {}

    def _call(
        self, module: ModuleType, watch: bool, name: str, arguments: list[Any], keywords: Fields
    ) -> Fields:
        if name in self._modules.unusable:
            return self._lacking([name])
        given = [*arguments, *keywords.values()]
        before = _fingerprint(given) if watch else None
        # The student's own name for it. An alias could overwrite a helper that has ours.
        function = getattr(module, self._request.renamed.get(name, name))
        seen = self._observe(function, *arguments, **keywords)
        if watch and _fingerprint(given) != before:
            after = _encoded(given)
            if after != (_encoded(marshal.loads(before)) if type(before) is bytes else before):
                seen["arguments"] = _within(self._room, after, given)
        return seen

    def _test(self, module: ModuleType, test: Test) -> Fields:
        self.has_run_tests = True
        lay_test(self._modules, test)
        if self.tracer:
            sys.settrace(self.tracer.enter)
        try:
            seen = TestRun(self._modules, test, self.failure).run(module)
        finally:
            if self.tracer:
                sys.settrace(None)
        return self._starved() if self._keyboard.starved else seen

    def _run_statement(self, script: Script, step: Statement) -> object:
        if step.imports:
            before = self._capture.mark()
            script.run_imports(step.imports)
            self._capture.rewind(before)
        return script.run(step)

    def _run_program(self, argv: list[str]) -> None:
        self._capture.follow_descriptor(self._modules.folder.top)
        programs.run(self._modules, argv)


def _encoded(value: object) -> str:
    """Encode a value. The text is empty if it is too deep, or has no truth value."""
    try:
        return values.encode(value)
    except (ValueError, TypeError):
        return ""


def _fingerprint(arguments: list[Any]) -> bytes | str:
    """Something that changes when the arguments do. `marshal` is far quicker than our encoding."""
    if "numpy" not in sys.modules:  # It would take an array for plain bytes.
        with contextlib.suppress(ValueError):
            return marshal.dumps(arguments, _WITHOUT_IDENTITY)
    return _encoded(arguments)


def _within(room: int, encoded: str, value: object) -> str:
    """The encoded value if there is room for it, or else an opaque object in its place."""
    if 0 < len(encoded) <= room:
        return encoded
    return json.dumps({"object": [f"oversized or unreadable {type(value).__name__}", True]})
