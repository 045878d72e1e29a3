"""Write an outline as a `Form`, in which near copies can be found."""

import zlib
from collections import defaultdict
from functools import lru_cache

from grader.protocol.job import LINES_IN_FILE
from grader.worker.source.fingerprints import Outline

_MOST_LINES = 1000  # The parent takes no longer list.
_MOST_TOKENS = 10_000
_FIRST_LETTER, _LETTERS = 0x100, 0xD000  # Neither a line break nor a surrogate.


@lru_cache(4096)
def _letter(word: str) -> str:
    """One character for a token. All strings get the same, as do all numbers but 0 and 1.

    So a table of constants or a ladder of `elif`s, which the task dictates, only repeats itself.
    """
    if word.endswith(("'", '"')):
        word = "text"
    elif word[:1].isdigit() and word not in ("0", "1"):
        word = "number"
    return chr(_FIRST_LETTER + zlib.crc32(word.encode()) % _LETTERS)


def of(name: str, outline: Outline) -> dict[str, object]:
    """The fields of a `Form`."""
    files: dict[str, int] = {}
    lines: dict[int, str] = defaultdict(str)
    for (file, line), words in outline.lines():
        place = files.setdefault(file, len(files)) * LINES_IN_FILE + line
        lines[place] += "".join(map(_letter, words))
    return {
        "name": name,
        "fingerprint": outline.fingerprint,
        "tokens": "\n".join(lines.values())[:_MOST_TOKENS],
        "places": list(lines)[:_MOST_LINES],
        "files": list(files),
    }
