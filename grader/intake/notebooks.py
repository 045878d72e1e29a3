"""Take the code cells out of a Jupyter notebook, as they were typed."""

import json
import re

from grader.common import cells, decoding, text
from grader.intake.refusals import Refused

_WRITES_MODULE = re.compile(
    r"(?P<blank>\s*)%%(?:write)?file +(?P<append>(?:-a|--append) +)?"
    r"""["']?(?:[^\n]{0,200}/)?(?P<stem>[\w -]{1,100})\.py["']? *(?=\n)"""
)

Numbered = list[tuple[int, str]]
Notebook = list[tuple[str, str]]
"""Each cell's kind, which is "code" or "markdown", and its text."""


def read(data: bytes) -> Notebook:
    try:
        notebook = json.loads(text.decode(decoding.utf8_source(data)))
        # Before format 4, cells were in worksheets and their code was called `input`.
        sheets = [notebook] if "cells" in notebook else notebook["worksheets"]
        return [
            (
                "code" if cell["cell_type"] == "code" else "markdown",
                re.sub(r"\r\n?", "\n", "".join(cell.get("source") or cell.get("input") or "")),
            )
            for sheet in sheets
            for cell in sheet["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refused("is not a readable notebook") from None


def code_of(name: str, notebook: Notebook) -> tuple[bytes, dict[str, bytes]]:
    """The notebook's code, and by stem that of each module it makes with `%%writefile`."""
    code = [(number, source) for number, (kind, source) in enumerate(notebook, 1) if kind == "code"]
    written: dict[str, Numbered] = {}
    for number, source in code:
        if magic := _WRITES_MODULE.match(source):
            earlier = written.get(magic["stem"], []) if magic["append"] else []
            earlier.append((number, magic["blank"] + source[magic.end() :]))
            written[magic["stem"]] = earlier

    def joined(numbered: Numbered) -> bytes:
        return cells.join(name, numbered).encode(errors="replace")

    return joined(code), {stem: joined(numbered) for stem, numbered in written.items()}
