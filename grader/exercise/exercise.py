"""An exercise as the teacher wrote it, apart from its cases."""

from dataclasses import dataclass

from grader.exercise import mistakes, reference
from grader.exercise.config import Config
from grader.exercise.document import Faults
from grader.exercise.hooks import Hooks
from grader.exercise.mistakes import Mistake
from grader.exercise.reference import Reference


@dataclass(frozen=True, eq=False)
class Exercise:
    config: Config
    reference: Reference
    hooks: Hooks
    mistakes: dict[str, Mistake]


def read(config: Config, faults: Faults) -> Exercise:
    solution = reference.read(config.reference, config.function)
    catalogue = mistakes.read(config.mistakes, solution, faults)
    return Exercise(config, solution, Hooks(config.hooks), catalogue)
