"""A fix as a unified diff, which `patch` applies to the file as it was handed in."""

import difflib
import io

from grader.common import cells, rewriting
from grader.common.text import decode, listed, plain, printable
from grader.judging.grades import Fix


def _preamble(fix: Fix) -> str:
    """Say what the fix achieves, in lines that `patch` skips."""
    if fix.full_marks:
        said = "With this change, every case passes."
    elif fix.only:
        said = f"With this change, the visible cases of {listed(fix.only)} pass. Others still fail."
    else:
        said = "With this change, every visible case passes. Some hidden cases still fail."
    if cells.notebook_name(fix.fixed):
        said += "\nIt is a change to the notebook's code cells, so make it by hand."
    return f"{said}\n\n"


def _quoted(file: str) -> str:
    name = printable(file)
    if not any(character in name for character in ' "\\'):
        return name
    return '"{}"'.format(name.replace("\\", "\\\\").replace('"', '\\"'))


def of(fix: Fix, original: bytes) -> bytes:
    old, new = (
        io.BytesIO(data).readlines()
        for data in (original, rewriting.rewritten(original, fix.fixed))
    )
    before, after = (_quoted(f"{side}/{fix.file}").encode() for side in "ab")
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, before, after)
    ended = (
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
    return _preamble(fix).encode() + b"".join(ended)


def readable(fix: Fix, source: bytes) -> list[str]:
    """The same patch as lines of text for a page, whatever the file's encoding and line ends."""
    old, new = (text.rstrip("\n").split("\n") for text in (decode(source), plain(fix.fixed)))
    lines = difflib.unified_diff(old, new, f"a/{fix.file}", f"b/{fix.file}", lineterm="")
    return [*_preamble(fix).splitlines(), *lines]
