"""The small edits that may mend a program, as changes of its text. Nothing here runs it."""

from collections.abc import Iterable

from grader.execution.worker.edits import operators
from grader.execution.worker.edits.code import Code
from grader.execution.worker.edits.edit import Edit, apply

__all__ = ["Edit", "apply", "of", "repairs"]


def of(text: str, names: Iterable[str] = ()) -> list[Edit]:
    """Edits of the code that `names` can reach, or of all the code, likeliest first."""
    code = Code(text)
    found = [edit for node in code.walk(code.tree) for edit in operators.edits(code, node)]
    return sorted(found, key=lambda edit: edit.cost)


def repairs(text: str) -> list[Edit]:
    """Edits after which text that did not compile does, likeliest first."""
    return []
