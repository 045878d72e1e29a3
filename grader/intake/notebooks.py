"""Take the code cells out of a Jupyter notebook, without IPython's magics."""

import json
import re

from grader import text
from grader.intake.kinds import Refusal
from grader.intake.refusals import refused

_PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun|writefile|file|python3?)\b")
_LINE_MAGIC = re.compile(r"(\s*)(%%?[A-Za-z]|![^=]|\?\??\w|\w+\s*=\s*[!%][A-Za-z]|[\w.]+\?\??\s*$)")


def _cell_code(source: str) -> list[str]:
    start = source.lstrip()
    if start.startswith("%%") and not _PYTHON_CELL_MAGIC.match(start):
        return []
    lines = source.split("\n")
    return [f"{m[1]}pass" if (m := _LINE_MAGIC.match(line)) else line for line in lines]


def code_of(data: bytes) -> bytes:
    try:
        cells = json.loads(text.decode(data))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise refused(Refusal.BROKEN_NOTEBOOK) from None
    lines = [line for source in sources for line in _cell_code(source)]
    return "\n".join([*lines, ""]).encode(errors="replace")
