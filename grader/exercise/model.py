"""Cases and groups, as the fixtures describe them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.execution import values

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Comparison:
    tolerance: float = 0
    ignore_order: bool = False


@dataclass(frozen=True)
class Group:
    name: str
    points: Fraction = Fraction(10)
    contract: bool = False
    """Answers must have the reference's type, and arguments be left as it leaves them."""
    hidden: bool = False
    compare: Comparison = Comparison()


@dataclass(frozen=True, eq=False)
class Case:
    group: Group
    name: str
    calls: tuple[Arguments, ...]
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

    @cached_property
    def input(self) -> str:
        return values.encode([[list(call) for call in self.calls], self.group.contract])
