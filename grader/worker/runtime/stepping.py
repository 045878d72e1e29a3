"""Run the steps of one case, and observe each one.

An observation here is a dict of the fields of `Observation` that are not empty.
"""

import contextlib
import json
import marshal
import random
import sys
from collections.abc import Callable
from dataclasses import replace
from types import ModuleType
from typing import Any

from grader.common.notes import Note
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.protocol.steps import UNUSABLE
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


class Stepper:
    def __init__(
        self,
        request: Request,
        modules: Modules,
        capture: Capture,
        keyboard: Keyboard,
        refusals: Refusals,
    ) -> None:
        self._modules, self._sources = modules, modules.sources
        self._capture, self._keyboard, self._refusals = capture, keyboard, refusals
        self._result_bytes = request.limits.result_bytes
        self._renamed = request.renamed
        self._module_name = request.module_name
        self._observations: list[Fields] = []
        self.unusable: dict[str, Note] = {}
        """Why each of the exercise's names that is missing or broken cannot be used."""
        self._room = 0
        """How many bytes the value of each step of this case may take."""
        self.tracer: Calls | Lines | None = None
        self._last_step = False
        self._request = request
        self.has_run_tests = False

    def run(
        self,
        module: ModuleType,
        steps: list[Any],
        watch_arguments: bool,
        whole_output: bool,
        stdin: str,
        watch_files: bool = False,
    ) -> list[Fields]:
        """Run a case's steps, and return an observation of each.

        The arguments after `module` are what `steps.encode` wrote. A program ignores it.
        """
        self._capture.begin_case(self._result_bytes if whole_output else 0)
        self._keyboard.begin_case(stdin)
        self._room = self._result_bytes // len(steps)
        observations = self._observations = []
        script = None
        for step in steps:
            self._keyboard.begin_step()
            self._last_step = len(observations) == len(steps) - 1
            match step:
                case ["call", name, arguments, keywords]:
                    seen = self._call(module, name, arguments, keywords, watch_arguments)
                case ["statement", source, names, imports, is_expression]:
                    script = script or self._new_script(module)
                    seen = self._lacking(names) or self._observe(
                        self._run_statement, script, source, names, imports, is_expression
                    )
                case ["program", argv]:
                    seen = self._observe(self._run_program, argv)
                case ["test", file, test, source, names, *decorators]:
                    seen = self._test(module, file, test, source, names, bool(decorators))
                case _:
                    raise ValueError(f"unknown step {step[0]}")
            observations.append(seen | self._capture.take())
            if "error" in seen and step[0] != "statement":
                break
        if watch_files and (
            files := written_files.report(self._modules.folder, self._result_bytes)
        ):
            observations[-1]["files"] = files
        return observations

    def cut_short(self) -> list[Fields]:
        """The observations of a case whose present step will never stop asking for input."""
        return [*self._observations, self._starved() | self._capture.take()]

    def failure(self, error: BaseException) -> Fields:
        if syntax_error := self._sources.left_out.behind(error):
            return _unusable(syntax_error)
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

    def _lacking(self, names: list[str]) -> Fields:
        """What a step observes if it needs a name that cannot be used."""
        for name in names:
            if name in self.unusable:
                return _unusable(self.unusable[name])
        return {}

    def _call(
        self,
        module: ModuleType,
        name: str,
        arguments: list[Any],
        keywords: dict[str, Any],
        watch: bool,
    ) -> Fields:
        if name in self.unusable:
            return _unusable(self.unusable[name])
        given = [*arguments, *keywords.values()]
        before = _fingerprint(given) if watch else None
        # The student's own name for it. An alias could overwrite a helper that has ours.
        function = getattr(module, self._renamed.get(name, name))
        seen = self._observe(function, *arguments, **keywords)
        if watch and _fingerprint(given) != before:
            after = _encoded(given)
            if after != (_encoded(marshal.loads(before)) if type(before) is bytes else before):
                seen["arguments"] = _within(self._room, after, given)
        return seen

    def _test(
        self,
        module: ModuleType,
        file: str,
        test: str,
        source: str,
        names: list[str],
        decorators: bool,
    ) -> Fields:
        self.has_run_tests = True
        if not names:  # The test runs the file itself, and must not find what our own run left.
            self._modules.folder.restore()
        lay_test(self._modules, self._request.file_name, file, source)
        test_run = TestRun(
            self._request,
            self._modules,
            self.unusable,
            self.failure,
            run_afresh=not names,
            decorators=decorators,
        )
        if self.tracer:
            sys.settrace(self.tracer.enter)
        try:
            seen = test_run.run(module, file, test, source)
        finally:
            if self.tracer:
                sys.settrace(None)
        return self._starved() if self._keyboard.starved else seen

    def _new_script(self, module: ModuleType) -> Script:
        random.seed(0)  # The script must draw the same numbers whatever the top level drew.
        return Script(module, self._module_name, self._renamed)

    def _run_statement(
        self, script: Script, source: str, names: list[str], imports: list[str], is_expression: bool
    ) -> object:
        if imports:
            before = self._capture.mark()
            script.run_imports(imports)
            self._capture.rewind(before)
        return script.run(source, names, is_expression)

    def _run_program(self, argv: list[str]) -> None:
        self._capture.follow_descriptor(self._modules.folder.top)
        programs.run(self._modules, argv)


def _unusable(fault: Note) -> Fields:
    return {"error": fault, "error_types": [UNUSABLE]}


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
