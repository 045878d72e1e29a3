"""Cases and groups, as the fixtures describe them."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.execution import steps as step_codec
from grader.execution.steps import Call

Arguments = tuple[Any, ...]


class Check(StrEnum):
    """What a group compares with the reference. An exception's type is compared in any case."""

    VALUE = "value"
    TRUTH = "truth"
    ARGUMENTS = "arguments"
    OUTPUT = "output"
    MESSAGE = "message"


CONTRACT = frozenset({Check.VALUE, Check.ARGUMENTS})
"""What `contract: true` stands for."""


@dataclass(frozen=True)
class Comparison:
    tolerance: float = 0
    """Relative or absolute, whichever allows more."""
    ignore_order: bool = False
    relative_tolerance: float = 0
    dict_order: bool = False


@dataclass(frozen=True)
class Group:
    name: str
    points: Fraction = Fraction(10)
    checks: frozenset[Check] = frozenset()
    """Empty where the teacher left them out, until the reference has been seen at work."""
    hidden: bool = False
    compare: Comparison = Comparison()

    @property
    def is_contract(self) -> bool:
        return self.checks >= CONTRACT

    @property
    def check_names(self) -> list[str]:
        return [check.value for check in Check if check in self.checks]


@dataclass(frozen=True, eq=False)
class Case:
    """Steps that run, one after another, on a fresh module."""

    group: Group
    name: str
    steps: tuple[Call, ...]
    place: str = ""
    """The file and line it is written on."""
    why: str = ""
    orientation: str = ""
    generated: bool = False
    stated: tuple[Any, ...] = ()
    """The ways to read the `expected` that the teacher wrote, if any."""
    raises: str = ""

    @property
    def id(self) -> str:
        return f"{self.name}/{self.orientation}" if self.orientation else self.name

    @property
    def family(self) -> tuple[str, str]:
        """The same for all the orientations of one written case."""
        return self.group.name, self.name

    @cached_property
    def input(self) -> str:
        """What the worker is sent."""
        checks = self.group.checks
        return step_codec.encode(
            self.steps,
            watch_arguments=not checks or Check.ARGUMENTS in checks,
            whole_output=Check.OUTPUT in checks,
        )

    @property
    def question(self) -> tuple[str, bool]:
        """Equal for duplicates. The same call in a contract group asks something more."""
        return step_codec.encode(self.steps), self.group.is_contract
