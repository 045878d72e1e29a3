"""A case as the worker gets it: steps to run on one fresh module, and what to report of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.execution import values


@dataclass(frozen=True, eq=False)
class Call:
    """Call one of the module's functions. If it raises, the case ends there."""

    function: str
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)

    @property
    def given(self) -> list[Any]:
        """Everything that is passed, in the order in which an observation reports it."""
        return [*self.arguments, *self.keywords.values()]

    def plain(self) -> list[Any]:
        return ["call", self.function, list(self.arguments), self.keywords]


Step = Call


def encode(steps: Sequence[Step], watch_arguments: bool = False, whole_output: bool = False) -> str:
    """One of a job's inputs.

    `watch_arguments` fills in each observation's `arguments`. With `whole_output`, what is printed
    is kept up to `result_bytes`, and not only up to `output_bytes`.
    """
    return values.encode([[step.plain() for step in steps], watch_arguments, whole_output])
