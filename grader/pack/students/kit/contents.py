"""What a kit knows of its exercise, and how that is stored."""

import ast
import io
import pickle
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, cast

from grader.exercise import jobs
from grader.exercise.exercise import Config, Exercise
from grader.exercise.hooks.loading import Hooks
from grader.exercise.model import Case, Group
from grader.exercise.solution import reference
from grader.judging.key import AnswerKey
from grader.protocol.job import Job, Source, Transcript

FILE = "contents.pickle"
_PROTOCOL = 4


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
        tree = ast.parse(self.signatures)
        stub = reference.from_source(path, {}, self.signatures, tree, self.function)
        exercise = Exercise(replace(config, limits=job.limits), stub, cast(Hooks, _NoHooks()), {})
        key = AnswerKey(exercise, self.cases, self.expected, Source(), manual=self.manual)
        # In place of the cached property, which would make a job from the stub.
        vars(key)["job"] = job
        return key


class _Pickler(pickle.Pickler):
    def reducer_override(self, item: object) -> Any:
        if isinstance(item, Fraction):  # Versions of Python store these differently.
            return Fraction, (item.numerator, item.denominator)
        return NotImplemented


def dump(contents: Contents) -> bytes:
    """Pickle the contents. That is safe, as they come in one file with the code that reads them."""
    stream = io.BytesIO()
    _Pickler(stream, _PROTOCOL).dump(contents)
    return stream.getvalue()


def load(folder: Path) -> Contents:
    contents: Contents = pickle.loads((folder / FILE).read_bytes())
    return contents
