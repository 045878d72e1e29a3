"""Count the time that a run loses to submissions that hang."""

import threading
import time
from collections.abc import Callable

from grader.judging.grades import Grade
from grader.judging.verdicts import Verdict
from grader.protocol.job import Job, Outcome, Run
from grader.protocol.kinds import Running


def _hangs(grade: Grade) -> bool:
    """Whether the code ran out of time, in a case or at the top level of its file."""
    for each in grade.notes:
        if each.kind in (Running.SOURCE_TOO_SLOW, Running.TOP_LEVEL_TOO_SLOW):
            return True
        if each.cause and each.cause.kind is Running.UNFINISHED:
            return True
    return bool(grade.failed_cases) and any(e.verdict is Verdict.TIMEOUT for e in grade.judgements)


class _Spent(threading.local):
    """The time spent on the one submission that a thread is marking."""

    seconds = 0.0


class Stopwatch:
    """Times the jobs that it runs. It goes beneath the cache, so a remembered job costs nothing."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._spent = _Spent()
        self.lost: dict[str, float] = {}
        """The seconds that each hanging student's jobs took, those that explain included."""

    def run(self, job: Job) -> Outcome:
        started = time.monotonic()
        outcome = self._run(job)
        self._spent.seconds += time.monotonic() - started
        return outcome

    def timed(self, mark: Callable[[], Grade]) -> Grade:
        self._spent.seconds = 0
        grade = mark()
        if self._spent.seconds and _hangs(grade):
            self.lost[grade.person.student] = self._spent.seconds
        return grade
