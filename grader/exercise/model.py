"""Cases and groups, as the fixtures describe them."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.exercise.hooks.loading import Hooks
from grader.protocol import steps as step_codec
from grader.protocol.rules import Rules
from grader.protocol.steps import Call, Program, Statement, Step, Test


class Check(StrEnum):
    """What a group compares with the reference. An exception's type is compared in any case."""

    VALUE = "value"
    TRUTH = "truth"
    ARGUMENTS = "arguments"
    OUTPUT = "output"
    MESSAGE = "message"
    FILES = "files"


CONTRACT = frozenset({Check.VALUE, Check.ARGUMENTS})
"""What `contract: true` stands for."""


class Output(StrEnum):
    """How much of what the reference prints a student must print too."""

    EXACT = "exact"
    CONTAINS = "contains"
    LAST_LINE = "last_line"
    NUMBERS = "numbers"


@dataclass(frozen=True)
class Comparison:
    tolerance: float = 0
    """How far a number may be off, as a fraction or as an amount, whichever allows more."""
    ignore_order: bool = False
    relative_tolerance: float = 0
    dict_order: bool = False
    ignore_case: bool = False
    """This and `ignore_spacing` apply only to printed text."""
    ignore_spacing: bool = False
    output: Output = field(default=Output.EXACT, repr=False)
    """It is left out of the `repr`, which stored fingerprints hold. `AnswerKey` adds it apart."""


@dataclass(frozen=True)
class Group:
    name: str
    points: Fraction = Fraction(10)
    checks: frozenset[Check] = frozenset()
    """If the teacher lists none, they are filled in once the reference has run."""
    inferred: bool = False
    """The checks were left out, and follow from what the reference did."""
    hidden: bool = False
    compare: Comparison = Comparison()
    hooks: Hooks | None = None
    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    about: str = ""
    """What it tests, for students."""
    tests: str = ""
    """The path of the unittest or pytest file that its cases come from, if they do."""
    handed_out: tuple[str, ...] = ()
    """The tests in that file which are not graded, as they test only the starter's code."""
    decorators: bool = False
    """Gradescope's decorators weigh and hide its tests."""
    points_are_weights: bool = False
    """It has `decorators`, and no `points` of its own for the tests to share."""
    all_or_nothing: bool = False
    """One failed case costs all of its points."""

    @property
    def is_contract(self) -> bool:
        return self.checks >= CONTRACT

    def accept_hook(self, step: Step) -> str:
        """Name the hook that may take other answers to this step, if there is one."""
        return self.hooks.about("accept", step) if self.hooks else ""

    @property
    def check_names(self) -> list[str]:
        return [check.value for check in Check if check in self.checks]


@dataclass(frozen=True)
class Decorators:
    """What Gradescope's decorators say of one test."""

    weight: Fraction = Fraction(0)
    visible: bool = True
    message: str = ""
    """The text given to `@hide_errors`. It is all that a student is told of a failure."""

    @property
    def hides(self) -> bool:
        return not self.visible or bool(self.message)


@dataclass(frozen=True, eq=False)
class Case:
    """Steps that run, one after another, on a fresh module."""

    group: Group
    name: str
    steps: tuple[Step, ...]
    place: str = ""
    """The file and line it is written on."""
    stdin: str = ""
    why: str = ""
    orientation: str = ""
    generated: bool = False
    stated: tuple[Any, ...] = ()
    """The ways to read the `expected` that the teacher wrote, if any."""
    raises: tuple[str, ...] = ()
    is_probe: bool = False
    """It was run only to test for a mistake, and earns nothing."""
    code: str = ""
    """A test's own lines in its file."""
    reach: Statement | None = None
    """A test with the set-up and helpers that it uses. It is only read, for names and rules."""
    decorators: Decorators = Decorators()
    points: Fraction = Fraction(0)
    """What it is worth, in a group with `decorators`."""
    matches: str = ""
    """A regular expression to search for in what it prints, in place of comparing that."""

    @property
    def is_loose(self) -> bool:
        """Whether other output than the reference's may pass."""
        return bool(self.matches) or self.group.compare.output is not Output.EXACT

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names that it takes from the submission's module."""
        return tuple(dict.fromkeys(name for step in self._reached for name in step.names))

    @property
    def _reached(self) -> tuple[Step, ...]:
        return (self.reach,) if self.reach else self.steps

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        """The steps that are calls. A script, a program and a test have none."""
        return tuple(step for step in self.steps if isinstance(step, Call))

    @property
    def has_accept_hook(self) -> bool:
        return any(map(self.group.accept_hook, self.steps))

    @cached_property
    def rules(self) -> Rules | None:
        forbid, require = self.group.forbid, self.group.require
        return for_steps(forbid, require, self._reached) if forbid or require else None

    @property
    def is_program(self) -> bool:
        return isinstance(self.steps[0], Program)

    @property
    def test(self) -> Test | None:
        """The test that it runs, if it comes from a test file."""
        return self.steps[0] if isinstance(self.steps[0], Test) else None

    @property
    def id(self) -> str:
        return f"{self.name}/{self.orientation}" if self.orientation else self.name

    @property
    def family(self) -> tuple[str, str]:
        """A key that all the orientations of one written case share."""
        return self.group.name, self.name

    @cached_property
    def input(self) -> str:
        """The case as the text that the worker is sent."""
        checks = self.group.checks
        output_counts = Check.OUTPUT in checks if checks else bool(self.stdin)
        return step_codec.encode(
            self.steps,
            watch_arguments=not checks or Check.ARGUMENTS in checks,
            whole_output=output_counts or self.is_program or bool(self.matches),
            stdin=self.stdin,
            watch_files=not checks or Check.FILES in checks,
        )

    @property
    def asked(self) -> str:
        """The steps and the typed input, whatever is checked of them."""
        return step_codec.encode(self.steps, stdin=self.stdin)

    @property
    def question(self) -> tuple[object, ...]:
        """A key that duplicate cases share. A contract or rules make the same call a new one."""
        return self.asked, self.group.is_contract, self.rules, self.matches


def for_steps(forbid: tuple[str, ...], require: tuple[str, ...], steps: Sequence[Step]) -> Rules:
    """A group's rules, with the names and methods by which these steps enter the code."""
    methods: set[str] = set()
    for step in steps:
        for node in ast.walk(ast.parse(step.source)) if isinstance(step, Statement | Test) else ():
            if isinstance(node, ast.Attribute):
                methods.add(node.attr)
    names = dict.fromkeys(name for step in steps for name in step.names)
    program = any(isinstance(step, Program) for step in steps)
    return Rules(forbid, require, tuple(names), tuple(sorted(methods)), program)
