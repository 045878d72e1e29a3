"""What run_autograder runs. Students see results.json; only the teacher sees what is printed."""

import json
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from grader.common import files
from grader.common.errors import GraderFault, InputError
from grader.common.text import printable
from grader.explaining.investigator import Investigator
from grader.explaining.repair.mender import Mender
from grader.intake.submission import read_one
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.pack.gradescope import layout, results
from grader.pipeline import answering
from grader.pipeline.marking import Marker
from grader.protocol.job import Job
from grader.reports.terminal import score_text
from grader.reports.wording import say
from grader.runner import sandboxes
from grader.runner.local import Runner, Stopped

SEARCH_ENDS_AFTER_SECONDS = 8 * 60
"""Gradescope gives 0 to a run that takes ten minutes."""


class _DeadlineMender(Mender):
    """Saves the grade first, and stops at a deadline.

    The search for a fix must not cost the score, by its time or by its memory.
    """

    def __init__(
        self, key: AnswerKey, runner: Runner, save: Callable[[Grade], None], deadline: float
    ) -> None:
        super().__init__(key, runner.run)
        self._stop, self._save, self._deadline = runner.close, save, deadline

    def __call__(self, grade: Grade, job: Job) -> Grade:
        self._save(grade)
        timer = threading.Timer(self._deadline - time.monotonic(), self._stop)
        timer.start()
        try:
            return super().__call__(grade, job)
        except Stopped:
            print("The search for a fix ran out of time.")
            return grade
        finally:
            timer.cancel()


def grade_submission(root: Path) -> Grade:
    deadline = time.monotonic() + SEARCH_ENDS_AFTER_SECONDS
    config = layout.enter(root)
    submission = read_one(root / "submission", config.files)
    with closing(Runner(sandboxes.choose(unconfined=False))) as runner:
        print(f"Sandbox: {runner.protections.sandbox}", flush=True)
        key = answering.load(config, runner.run)

        def save(grade: Grade) -> None:
            content = json.dumps(results.of(key, grade), indent=1)
            files.replace(root / "results" / "results.json", content.encode())

        mender = _DeadlineMender(key, runner, save, deadline)
        grade = Marker(key, runner.run, Investigator, mender).mark(submission)
    save(grade)
    for line in (*score_text.lines(key, grade), *map(say, grade.teacher_notes)):
        print(printable(line))
    return grade


if __name__ == "__main__":
    try:
        sys.exit(grade_submission(Path(sys.argv[1])).status is Status.GRADER_ERROR)
    except (InputError, GraderFault) as error:
        sys.exit(f"No score was given. {error}")
