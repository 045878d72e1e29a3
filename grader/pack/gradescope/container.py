"""What runs in Gradescope's container: `prepare` for setup.sh, and `grade` for run_autograder.

Students see results.json. Only the teacher sees what is printed.
"""

import json
import os
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from grader.common import files
from grader.common.errors import GraderFault, InputError
from grader.common.text import printable
from grader.exercise import config as configs
from grader.exercise.exercise import Config
from grader.explaining.investigator import Investigator
from grader.explaining.repair.mender import Mender
from grader.intake.submission import read_one
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.pack.gradescope import results
from grader.pipeline import answering
from grader.pipeline.marking import Marker
from grader.reports.terminal import score_text
from grader.reports.wording import say
from grader.runner import packages, sandboxes
from grader.runner.local import Runner, Stopped
from grader.runner.sandboxes import wasm
from grader.runner.sandboxes.wasm import building, keeping

SEARCH_ENDS_AFTER_SECONDS = 8 * 60
"""Gradescope gives 0 to a run that takes ten minutes."""
CONFIG_POINTER = "config-path"
"""The file in the zip that says where in it the config is."""


def open_exercise(source: Path) -> Config:
    """Load the packed config, and move to its folder, where the teacher would be."""
    path = source / (source / CONFIG_POINTER).read_text("utf-8")
    os.chdir(path.parent)
    return configs.load(path)


def prepare(root: Path) -> None:
    """Build the WebAssembly guest, and try the exercise in this image."""
    config = open_exercise(root / "source")
    with closing(Runner(sandboxes.for_own_code())) as runner:
        key = answering.load(config, runner.run)
    # Even if this kernel has Landlock, a run's may not, and a run is too small to build in.
    print("Building the WebAssembly sandbox.", flush=True)
    building.ready(packages.locate(key.job.packages))
    try:
        with closing(Runner(wasm.SANDBOX)) as runner:
            answering.load(config, runner.run)
    except (InputError, GraderFault) as error:
        print(f"Warning: where there is no Landlock, nobody will get a score. {error}")
    print("The autograder is ready.")


def _save(root: Path, key: AnswerKey, graded: Grade) -> None:
    content = json.dumps(results.of(key, graded), indent=1)
    files.replace(root / "results" / "results.json", content.encode())


def grade(root: Path) -> None:
    """Grade the submission. The score is saved first, as the search for a fix may be killed."""
    deadline = time.monotonic() + SEARCH_ENDS_AFTER_SECONDS
    config = open_exercise(root / "source")
    submission = read_one(root / "submission", config.files)
    with closing(Runner(sandboxes.choose(unconfined=False))) as runner:
        print(f"Sandbox: {runner.protections.sandbox}", flush=True)
        key = answering.load(config, runner.run)
        graded = Marker(key, runner.run, Investigator).mark(submission)
        _save(root, key, graded)
        if graded.judgements and not graded.submission.handin.held:
            timer = threading.Timer(deadline - time.monotonic(), runner.close)
            timer.start()
            try:
                job = replace(key.job_of(submission), traits=False)
                graded = Mender(key, runner.run)(graded, job)
                _save(root, key, graded)
            except Stopped:
                print("The search for a fix ran out of time.")
            finally:
                timer.cancel()
    for line in (*score_text.lines(key, graded), *map(say, graded.teacher_notes)):
        print(printable(line))
    sys.exit(graded.status is Status.GRADER_ERROR)


if __name__ == "__main__":
    command, top = sys.argv[1], Path(sys.argv[2])
    # The build and the runs may differ in their home folder and in their processor.
    os.environ.update({keeping.VARIABLE: str(top / "guest"), building.ANY_PROCESSOR: "1"})
    try:
        {"prepare": prepare, "grade": grade}[command](top)
    except (InputError, GraderFault) as error:
        sys.exit(f"The autograder could not {command}, so it gives no score. {error}")
