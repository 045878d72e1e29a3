"""Find where a case that does not finish is busy, by counting the lines that it runs.

No clock or signal decides the answer. The parent is told of each finding as it is made, because
code that blocks, or that is inside one long operation, gets no chance to say so later.
"""

import ast
from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.common.notes import Note
from grader.protocol.kinds import Running
from grader.worker.source.sources import Sources

MOST_STEPS = 2**19
_FIRST_REVIEW = 8
# The parent hears of each line this many times, in case the code never gets past it.
_ANNOUNCED_VISITS = 3
# A function that runs less than this share of the lines itself is busy in what it calls.
_OWN_SHARE = 1 / 20


def _at(kind: Running, frame: FrameType) -> Note:
    return Note(kind, (), frame.f_code.co_filename, frame.f_lineno or 0)


class Lines:
    every_step = True

    def __init__(
        self,
        sources: Sources,
        most_sleep: float,
        tell: Callable[[Note | None], None],
        stop: Callable[[], None],
    ) -> None:
        self._sources, self._sleep_left = sources, most_sleep
        self._tell, self._stop = tell, stop
        self._steps, self._next_review = 0, _FIRST_REVIEW
        self._visits: Counter[tuple[str, int]] = Counter()
        self._watched: dict[FrameType, Counter[int]] = {}
        """The frames that were running at the last review, and the lines they have run since."""
        self._busy: Note | None = None
        self._told: Note | None = None

    def enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._step if frame.f_code.co_filename in self._sources.texts else None

    def sleep(self, seconds: float, caller: FrameType) -> None:
        """Count a pause that is being skipped."""
        self._sleep_left -= seconds
        if self._sleep_left < 0 and (stack := self._stack(caller)):
            self._say(_at(Running.BUSY_AT_LINE, stack[0]))
            self._stop()

    def _say(self, finding: Note | None) -> None:
        if finding is not self._told:
            self._told = finding
            self._tell(finding)

    def _step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return" and self._told is not self._busy:
            callers = self._stack(frame.f_back)
            self._say(_at(Running.BUSY_AT_LINE, callers[0]) if callers else self._busy)
        if event != "line":
            return self._step
        self._steps += 1
        if frame in self._watched:
            self._watched[frame][frame.f_lineno] += 1
        if self._steps == self._next_review:
            self._review(frame)
        place = frame.f_code.co_filename, frame.f_lineno
        if self._visits[place] < _ANNOUNCED_VISITS:
            self._visits[place] += 1
            self._say(_at(Running.BUSY_AT_LINE, frame))
        elif self._told is not self._busy:
            self._say(self._busy)
        return self._step

    def _stack(self, frame: FrameType | None) -> list[FrameType]:
        """The student's frames, innermost first."""
        stack = []
        while frame:
            if frame.f_code.co_filename in self._sources.texts:
                stack.append(frame)
            frame = frame.f_back
        return stack

    def _review(self, frame: FrameType) -> None:
        """Work out where the case is busy, and stop it after `MOST_STEPS`.

        Each review looks back over the latter half of the run so far.
        """
        stack = self._stack(frame)
        self._busy = self._cause(stack)
        self._watched = {each: Counter([each.f_lineno]) for each in stack}
        self._next_review *= 2
        if self._steps >= MOST_STEPS:
            self._say(self._busy)
            self._stop()

    def _cause(self, stack: list[FrameType]) -> Note | None:
        """Find the loop, recursion or line that keeps the case busy.

        It lies in the innermost call that has been running all that time.
        """
        frame = next((each for each in stack if each in self._watched), None)
        if frame is None:
            return None
        lines = self._watched[frame]
        if sum(lines.values()) < _OWN_SHARE * self._steps / 2:
            # A comprehension's caller waits on the same line, and may be the one that recurs.
            named = [each for each in stack if not each.f_code.co_name.startswith("<")]
            owner = next((each for each in stack[stack.index(frame) :] if each in named), frame)
            again = [each for each in named if each.f_code is owner.f_code]
            if len(again) > 1:
                calls = Counter(_at(Running.BUSY_IN_RECURSION, each) for each in again[1:])
                return calls.most_common(1)[0][0]
        file = frame.f_code.co_filename
        loops = [
            node.lineno
            for statement in self._sources.statements(file)
            for node in ast.walk(statement.node)
            if isinstance(node, ast.While | ast.For)
            and frame.f_code.co_firstlineno <= node.lineno <= min(lines)
            and max(lines) <= (node.end_lineno or 0)
        ]
        if loops:
            return Note(Running.BUSY_IN_LOOP, (), file, max(loops))
        return _at(Running.BUSY_AT_LINE, frame)
