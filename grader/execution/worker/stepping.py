"""Run the steps of one case on a loaded module, and observe each one.

An observation here is a dict of the fields of `unit.Observation` that are not empty.
"""

import json
from types import ModuleType
from typing import Any

from grader.execution import values
from grader.execution.steps import UNUSABLE
from grader.execution.worker import exceptions
from grader.execution.worker.capture import Capture
from grader.execution.worker.refusals import Refusals
from grader.execution.worker.sources import Sources
from grader.notes import Note

Fields = dict[str, Any]


class Stepper:
    def __init__(
        self, sources: Sources, capture: Capture, refusals: Refusals, result_bytes: int
    ) -> None:
        self._sources, self._capture, self._refusals = sources, capture, refusals
        self._result_bytes = result_bytes
        self.unusable: dict[str, Note] = {}
        """Why each of the exercise's names that is missing or broken cannot be used."""
        self.renamed: dict[str, str] = {}
        """The student's spelling of a name. An alias could overwrite a helper that has ours."""

    def run(
        self, module: ModuleType, steps: list[Any], watch_arguments: bool, whole_output: bool
    ) -> list[Fields]:
        """The arguments after `module` are what `steps.encode` wrote."""
        self._capture.begin_case(self._result_bytes if whole_output else 0)
        room = self._result_bytes // len(steps)
        observations = []
        for step in steps:
            match step:
                case ["call", name, arguments, keywords]:
                    seen = self._call(module, name, arguments, keywords, watch_arguments, room)
                    ends_case = "error" in seen
                case _:
                    raise ValueError(f"unknown step {step[0]}")
            observations.append(seen | self._capture.take())
            if ends_case:
                break
        return observations

    def failure(self, error: BaseException) -> Fields:
        if syntax_error := self._sources.left_out.behind(error):
            return _unusable(syntax_error)
        self._refusals.explain(error)
        return {
            "error": exceptions.describe(error, self._sources),
            "error_types": exceptions.type_names(error),
            "error_text": exceptions.comparable_text(error),
        }

    def _call(
        self,
        module: ModuleType,
        name: str,
        arguments: list[Any],
        keywords: dict[str, Any],
        watch: bool,
        room: int,
    ) -> Fields:
        if name in self.unusable:
            return _unusable(self.unusable[name])
        given = [*arguments, *keywords.values()]
        before = _encoded(given) if watch else ""
        try:
            value = getattr(module, self.renamed.get(name, name))(*arguments, **keywords)
            seen: Fields = {"value": _within(room, _encoded(value), value)}
        except MemoryError:
            raise
        except BaseException as error:
            seen = self.failure(error)
        if watch and (after := _encoded(given)) != before:
            seen["arguments"] = _within(room, after, given)
        return seen


def _unusable(fault: Note) -> Fields:
    return {"error": fault, "error_types": [UNUSABLE]}


def _encoded(value: object) -> str:
    """Nothing, if the value is too deep, or like an array it has no truth value."""
    try:
        return values.encode(value)
    except (ValueError, TypeError):
        return ""


def _within(room: int, encoded: str, value: object) -> str:
    """The encoded value if there is room for it, or else an opaque object in its place."""
    if 0 < len(encoded) <= room:
        return encoded
    return json.dumps({"object": [f"oversized or unreadable {type(value).__name__}", True]})
