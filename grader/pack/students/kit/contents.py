"""What a kit knows of its exercise, and how that is stored."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from grader.exercise import jobs
from grader.exercise.exercise import Config, Exercise
from grader.exercise.hooks.loading import Hooks
from grader.exercise.model import Case, Group
from grader.exercise.solution.reference import Reference
from grader.judging.key import AnswerKey
from grader.protocol.job import Job, Source, Transcript

FILE = "contents.pickle"
"""Unpickling it is safe, as it comes in one zip with the code that reads it."""
PROTOCOL = 4


class _NoHooks:
    """Stands for the exercise's hooks, which are the teacher's code and are not handed out."""

    doubts = ()

    def __contains__(self, name: str) -> bool:
        return False


@dataclass(frozen=True)
class Contents:
    title: str
    function: str
    signatures: str
    """A stub, which stands in for the reference where feedback names a parameter."""
    job: Job
    """The grader's own, without files or cases."""
    cases: tuple[Case, ...]
    expected: tuple[Transcript, ...]
    only_unittest: bool
    """The job has pytest only for tests that unittest can run too."""
    manual: tuple[Group, ...]

    def key(self) -> AnswerKey:
        job, path = jobs.on_cases(self.job, self.cases), Path(self.job.file_name)
        config = Config(path, self.function, path, path, self.title, job.file_name, None)
        stub = Reference(path, {}, self.signatures, self.function)
        exercise = Exercise(replace(config, limits=job.limits), stub, cast(Hooks, _NoHooks()), {})
        key = AnswerKey(exercise, self.cases, self.expected, Source(), manual=self.manual)
        # In place of the cached property, which would make a job from the stub.
        vars(key)["job"] = job
        return key
