"""What an edit is: a few changes of a file's text, which leave the rest as it was."""

from dataclasses import dataclass, field

from grader.execution.edited import Change


@dataclass(frozen=True)
class Edit:
    changes: tuple[Change, ...]
    line: int
    """Where the slip is, in the text before the edit."""
    kind: str
    cost: float = field(default=1, compare=False)
    """From 0, for code that is wrong on its face, to about 9, for a long shot."""


def apply(text: str, *edits: Edit) -> str:
    """Make edits that were all found in `text`. Raises ValueError if they overlap."""
    pieces, done = [], 0
    for start, end, new in sorted((c for e in edits for c in e.changes), key=lambda c: c[:2]):
        if start < done:
            raise ValueError("the edits overlap")
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]
