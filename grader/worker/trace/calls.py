"""Record the calls of the student's own functions, with their arguments and results."""

import dis
import inspect
import sys
from collections.abc import Container
from dataclasses import dataclass
from types import FrameType
from typing import Any

from grader.common.text import shorten
from grader.worker.trace.showing import CUT, show

MOST_RECORDED = 600
DEEPEST = 12
MOST_FOLLOWED = 50_000
"""After this many calls there is no trace, so that following them cannot use up a case's time."""
_LONGEST_CALL = 300
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
LONGEST_VALUE = 140
# A value up to the first length is easier to read than its name. One up to the second is easier
# to read than another name, or than a list of its changes.
_TINY, _SHORT = 4, 40
_MOST_CHANGES = 3


@dataclass(frozen=True)
class Argument:
    """A value as it was when the call began."""

    text: str
    items: dict[str, str]
    """For a long list, or list of lists: each item by its subscript, such as `[1][0]`."""


def _argument(value: object) -> Argument:
    text = show(value)
    items: dict[str, str] = {}
    if type(value) is list and len(text) > _SHORT and CUT not in text:
        for index, item in enumerate(value):
            if type(item) is list and item:
                items |= {f"[{index}][{inner}]": show(each) for inner, each in enumerate(item)}
            else:
                items[f"[{index}]"] = show(item)
    return Argument(text, items)


def _read(frame: FrameType) -> dict[str, Argument]:
    """Take down the arguments of a call that has just begun."""
    named, extra, keywords, variables = inspect.getargvalues(frame)
    return {name: _argument(variables[name]) for name in (*named, extra, keywords) if name}


def _written(name: str, value: Argument, callers: dict[str, Argument]) -> str:
    """Write an argument in terms of the caller's, so that the lines of a trace stay short.

    Such as `rows`, `grid=rows`, `rows=<rows with [1][0]=7>` or `rows=[[1], [7]]`.
    """
    whole = CUT not in value.text  # Two values that are cut may differ in what was left out.
    if whole and len(value.text) > _TINY and callers.get(name) == value:
        return name
    if whole and len(value.text) > _SHORT:
        for other, before in callers.items():
            if before == value:
                return f"{name}={other}"
        for other, before in callers.items():
            if value.items and value.items.keys() == before.items.keys():
                changes = [
                    f"{at}={new}" for at, new in value.items.items() if new != before.items[at]
                ]
                if len(changes) <= _MOST_CHANGES:
                    return f"{name}=<{other} with {', '.join(changes)}>"
    return f"{name}={shorten(value.text, LONGEST_VALUE)}"


@dataclass
class _Record:
    frame: FrameType
    arguments: dict[str, Argument]
    fields: dict[str, Any]
    """Those of a `unit.Called`."""
    exception: str = ""
    """The last that passed through the frame, which may have caught it."""


def _has_returned(frame: FrameType) -> bool:
    """Whether a frame ended by returning.

    Python reports a frame that an exception ends as if it had returned None.
    """
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN_")


class Calls:
    every_step = False

    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self._records: list[_Record] = []
        self._open: list[_Record] = []
        self._followed = 0

    def enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files or code.co_name.startswith("<"):
            return None
        if code.co_flags & _RESUMABLE or not code.co_flags & inspect.CO_OPTIMIZED:
            return None  # A generator, or the body of a class.
        self._followed += 1
        if self._followed > MOST_FOLLOWED:
            sys.settrace(None)
            return None
        if len(self._open) >= DEEPEST or len(self._records) >= MOST_RECORDED:
            if self._open:
                self._open[-1].fields["unrecorded"] += 1
            return None
        arguments = _read(frame)
        callers = self._open[-1].arguments if self._open else {}
        inside = ", ".join(_written(name, value, callers) for name, value in arguments.items())
        name = getattr(code, "co_qualname", code.co_name).rpartition("<locals>.")[2]
        call = shorten(f"{name}({inside})", _LONGEST_CALL)
        fields = {"depth": len(self._open), "call": call, "unrecorded": 0}
        self._records.append(_Record(frame, arguments, fields))
        self._open.append(self._records[-1])
        frame.f_trace_lines = False
        return self._inside

    def _inside(self, frame: FrameType, event: str, argument: Any) -> Any:
        record = self._open[-1]
        if event == "exception":
            record.exception = shorten(argument[0].__name__, LONGEST_VALUE)
        elif event == "return":
            if _has_returned(frame):
                record.fields["returned"] = shorten(show(argument), LONGEST_VALUE)
            else:
                record.fields["raised"] = record.exception
            self._open.pop()
        return self._inside

    def trace(self, error: str) -> dict[str, Any]:
        """The fields of a `Trace`. `error` is the class of the step's exception, if any."""
        if self._followed > MOST_FOLLOWED:
            return {}
        # Python stops tracing when the stack runs out, which leaves these without a result.
        for record in self._open:
            if error != "RecursionError" or _has_returned(record.frame):
                return {}
            record.fields["raised"] = error
        recorded = sum(1 + record.fields["unrecorded"] for record in self._records)
        calls = [record.fields for record in self._records]
        return {"calls": calls, "unrecorded": self._followed - recorded}
