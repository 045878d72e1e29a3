"""Watch a case run, to confirm what reading the source could only suspect."""

import sys
from collections import defaultdict
from enum import Enum, auto
from types import FrameType, FunctionType, GeneratorType
from typing import Any

from grader.common.notes import Note

# Watching slows code down, so it ends after this many of a case's calls and returns.
MOST_EVENTS = 50_000


class Event(Enum):
    ENTERED = auto()
    """The function that starts at the line ran."""
    REENTERED = auto()
    """It was called while it was running."""
    CALLED_OUT = auto()
    """The line called something of that name which the student did not write."""


Sign = tuple[Event, str, int, str]
"""An event, with its file, its line and the function's name."""


def _works_on(frame: FrameType) -> list[object]:
    """The functions and generators that a call was handed.

    One wrapper around two functions is on the stack twice with no recursion, and so is the
    generator in `evens(evens(numbers))`. What they were handed tells them apart.
    """
    code, variables = frame.f_code, frame.f_locals
    handed = [
        variables.get(name) for name in code.co_varnames[: code.co_argcount] + code.co_freevars
    ]
    functions = [each.__code__ for each in handed if type(each) is FunctionType]
    return [*functions, *(each for each in handed if type(each) is GeneratorType)]


def _is_running_already(frame: FrameType) -> bool:
    outer = frame.f_back
    while outer and not (outer.f_code is frame.f_code and _works_on(outer) == _works_on(frame)):
        outer = outer.f_back
    return outer is not None


class RuleWatch:
    """Watches a case inside a `with` block. With nothing suspected, it does nothing."""

    def __init__(self, files: dict[str, str]) -> None:
        self._files = files
        self.suspected: dict[Sign, dict[Note, None]] = defaultdict(dict)
        """The breaches that each sign would confirm."""
        self._seen: set[Sign] = set()
        self._events = 0

    def __enter__(self) -> None:
        if self.suspected:
            self._events = 0
            sys.setprofile(self._notice)

    def __exit__(self, *_: object) -> None:
        if self.suspected:
            sys.setprofile(None)

    def take(self) -> list[Note]:
        """The suspicions that were confirmed since this was last asked."""
        seen, self._seen = self._seen, set()
        return [each for sign, notes in self.suspected.items() if sign in seen for each in notes]

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if code.co_filename not in self._files:
            if event == "call" and frame.f_back:
                self._called_out(frame.f_back, code.co_name)
            return
        if event == "c_call":
            self._called_out(frame, argument.__name__)
        elif event == "call":
            function = code.co_filename, code.co_firstlineno, code.co_name
            self._seen.add((Event.ENTERED, *function))
            again = (Event.REENTERED, *function)
            if again in self.suspected and again not in self._seen and _is_running_already(frame):
                self._seen.add(again)
        self._events += 1
        if self._events > MOST_EVENTS:
            sys.setprofile(None)

    def _called_out(self, caller: FrameType, name: str) -> None:
        if (file := caller.f_code.co_filename) in self._files:
            self._seen.add((Event.CALLED_OUT, file, caller.f_lineno, name))
