"""A case as the worker gets it: steps to run on one fresh module, and what to report of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.protocol import values

Arguments = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Call:
    """Call one of the module's functions. If it raises, the case ends there."""

    function: str
    arguments: Arguments = ()
    keywords: dict[str, Any] = field(default_factory=dict)

    @property
    def given(self) -> list[Any]:
        """Everything that is passed, in the order in which an observation reports it."""
        return [*self.arguments, *self.keywords.values()]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.function,)

    def plain(self) -> list[Any]:
        return ["call", self.function, list(self.arguments), self.keywords]


@dataclass(frozen=True, eq=False)
class Statement:
    """Run one statement of a script. If it raises, the script goes on."""

    source: str
    names: tuple[str, ...] = ()
    """What it takes from the submission's module. Nothing else there is in its way."""
    imports: tuple[str, ...] = ()
    """The reference's import statements, for the other names that it uses."""
    is_expression: bool = False
    """Its value is observed. Any other statement's is None."""

    @property
    def given(self) -> list[Any]:
        return []

    def plain(self) -> list[Any]:
        return ["statement", self.source, list(self.names), list(self.imports), self.is_expression]


@dataclass(frozen=True, eq=False)
class Program:
    """Run the file as `__main__`. Its value is None, whether it ends or calls `exit`."""

    argv: tuple[str, ...] = ()
    """Without the file's own name."""
    names: tuple[str, ...] = ()

    @property
    def given(self) -> list[Any]:
        return []

    def plain(self) -> list[Any]:
        return ["program", list(self.argv)]


@dataclass(frozen=True, eq=False)
class Test:
    """Run one test of a teacher's file with pytest. Its value is True, and only if it passes."""

    __test__ = False  # Our own pytest would take this for a class of tests.

    file: str
    id: str
    """What follows `::` in pytest's name for it. If empty, the value lists the file's tests
    instead, each as its id, its line and the first line of its docstring."""
    source: str
    """The file's text. It travels with the case, so it reaches only processes that run it."""
    names: tuple[str, ...] = ()
    """The reference's names that the file mentions. A missing one costs only if it is used."""
    decorators: bool = False
    """Gradescope's decorators count, and a listing has their values too."""
    is_unittest: bool = False
    """It seems that unittest can run it, where pytest is not installed."""

    @property
    def given(self) -> list[Any]:
        return []

    def plain(self) -> list[Any]:
        parts = ["test", self.file, self.id, self.source, list(self.names)]
        return [*parts, True] if self.decorators else parts


Step = Call | Statement | Program | Test
STAND_IN_PACKAGES = ("gradescope_utils", "mock", "timeout_decorator")
"""What a test file may import although it is not installed. The worker stands in for these."""
SKIPPED = "<skipped>"
"""The `error_types` of a test that was skipped. Its `error_text` is the reason."""
UNUSABLE = "<unusable>"
"""The `error_types` of a step that needs a name which the submission lacks."""


def is_program(case_input: str) -> bool:
    """Whether an input that `encode` wrote runs the file as a program."""
    return case_input.startswith('[[["program"')


def encode(
    steps: Sequence[Step],
    watch_arguments: bool = False,
    whole_output: bool = False,
    stdin: str = "",
    watch_files: bool = False,
) -> str:
    """One of a job's inputs.

    `watch_arguments` fills in each observation's `arguments`. With `whole_output`, what is printed
    is kept up to `result_bytes`, and not only up to `output_bytes`. `watch_files` fills in the
    last observation's `files`.
    """
    parts = [[step.plain() for step in steps], watch_arguments, whole_output, stdin]
    # A results folder's fingerprint covers the inputs, so those without the flag stay as they are.
    return values.encode([*parts, True] if watch_files else parts)
