"""An exercise as the teacher wrote it, apart from its cases."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import TypeGuard

from grader.common.files import shown
from grader.exercise import mistakes
from grader.exercise.document import Faults
from grader.exercise.hooks.loading import Hooks
from grader.exercise.mistakes import Mistake
from grader.exercise.model import Comparison
from grader.exercise.policy import LateRule
from grader.exercise.solution import reference
from grader.exercise.solution.reference import Reference
from grader.protocol.job import Limits
from grader.protocol.steps import Arguments, Call, Step

OVERRIDES, MARKS = "overrides.yaml", "marks.csv"


@dataclass(frozen=True)
class Config:
    """The settings of an exercise. `config.py` reads them from config.yaml."""

    path: Path
    function: str
    """The function that is graded. It is empty when the whole module is."""
    reference: Path
    fixtures: Path
    title: str
    file_name: str
    hooks: Path | None
    mistakes: Path | None = None
    starter: Path | None = None
    known_solutions: tuple[Path, ...] = ()
    recursion: bool = False
    show_fixes: bool = False
    cap_percent: Fraction = Fraction(95)
    packages: tuple[str, ...] = ()
    limits: Limits = Limits()  # noqa: RUF009 - frozen.
    compare: Comparison = Comparison()  # noqa: RUF009 - frozen.
    late: LateRule | None = None
    overrides: Path | None = None
    marks: tuple[Path, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    built_in: bool = False

    @property
    def origin(self) -> str:
        return "built in" if self.built_in else shown(self.path)

    @property
    def folder(self) -> Path:
        """Where the teacher keeps overrides.yaml and marks.csv."""
        return Path() if self.built_in else self.path.parent


@dataclass(frozen=True, eq=False)
class Exercise:
    config: Config
    reference: Reference
    hooks: Hooks
    mistakes: dict[str, Mistake]

    def hooks_for(self, step: Step) -> TypeGuard[Call]:
        """Whether the step calls the config's `function`, for which the hooks are written."""
        return isinstance(step, Call) and step.function == self.config.function

    def by_position(self, call: Call) -> Arguments:
        """List a call's arguments for a hook, with defaults in the gaps between keywords."""
        function, arguments = self.reference.function(call.function), list(call.arguments)
        later = function.positional[len(arguments) :]
        while call.keywords.keys() & later:
            name = later.pop(0)
            is_given = name in call.keywords
            arguments.append(call.keywords[name] if is_given else function.default(name))
        return tuple(arguments)

    def with_arguments(self, call: Call, arguments: Arguments) -> Call:
        """Make a call of a hook's arguments, using keywords where `call` does."""
        if not call.keywords:
            return replace(call, arguments=tuple(arguments))
        names = self.reference.function(call.function).positional
        named = dict(zip(names, arguments, strict=False))
        keywords = {name: named.get(name, value) for name, value in call.keywords.items()}
        return Call(call.function, tuple(arguments[: len(call.arguments)]), keywords)


def read(config: Config, faults: Faults) -> Exercise:
    solution = reference.read(config.reference, config.function)
    catalogue = mistakes.read(config.mistakes, solution, faults)
    return Exercise(config, solution, Hooks(config.hooks, config.function), catalogue)
