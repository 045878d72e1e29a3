"""What an edit is: a few changes of a file's text, which leave the rest as it was."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from grader.protocol.tries import Change, changed


@dataclass(frozen=True)
class Edit:
    changes: tuple[Change, ...]
    line: int
    """Where the slip is, in the text before the edit."""
    kind: str
    cost: float = field(default=1, compare=False)
    """From 0, for code that is wrong on its face, to about 9, for a long shot."""


def overlap(changes: Iterable[Change]) -> bool:
    spans = sorted(change[:2] for change in changes)
    return any(start < end for (_, end), (start, _) in pairwise(spans))


def apply(text: str, *edits: Edit) -> str:
    """Make edits that were all found in `text`. Raises ValueError if they overlap."""
    changes = [change for edit in edits for change in edit.changes]
    if overlap(changes):
        raise ValueError("the edits overlap")
    return changed(text, changes)
