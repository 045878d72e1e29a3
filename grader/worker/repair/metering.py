"""Count the lines that a student's code runs, and stop it after so many.

Unlike a timer, this stops an endless loop at the same place on every machine.
"""

import sys
from collections.abc import Callable, Collection
from types import FrameType
from typing import Any, TypeVar

from grader.worker.runtime.exceptions import TimeUp

Result = TypeVar("Result")
_GENERATED = "<string>"
"""The file of a dataclass's methods, and of what `eval` runs."""


class Meter:
    def __init__(self, files: Collection[str], most_steps: int, record: bool = False) -> None:
        self._files, self._most_steps, self._record = files, most_steps, record
        self.steps = 0
        self.lines: set[tuple[str, int]] = set()
        """With `record`, each file and line that ran."""

    @property
    def ran_out(self) -> bool:
        return self.steps > self._most_steps

    def run(self, action: Callable[[], Result]) -> Result:
        """Run the action, raising `TimeUp` inside the student's code once its steps are used up.

        The code may catch that, but `ran_out` still tells.
        """
        files, most_steps, steps = {*self._files, _GENERATED}, self._most_steps, 0

        def count(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal steps
            steps += 1
            if steps > most_steps:
                raise TimeUp
            return count

        def record(frame: FrameType, event: str, argument: object) -> Any:
            self.lines.add((frame.f_code.co_filename, frame.f_lineno))
            count(frame, event, argument)
            return record

        each_line = record if self._record else count

        def enter(frame: FrameType, event: str, argument: object) -> Any:
            return each_line if frame.f_code.co_filename in files else None

        sys.settrace(enter)
        try:
            return action()
        finally:
            sys.settrace(None)
            self.steps = steps
