"""Put new text into a source file, keeping its encoding, its line ends and its other lines."""

import difflib
import re

from grader.common import text

_LINE_END = re.compile(r"\r\n?|\n")


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    codes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(a, b, c, d) for tag, a, b, c, d in codes if tag != "equal"]


def rewritten(data: bytes, new_text: str) -> bytes:
    """`new_text` is an edited `text.decode_source(data)`. Raises ValueError if it will not go."""
    encoding = text.source_encoding(data)[0]
    whole = data.decode(encoding)
    unmarked = whole.lstrip(text.BOM)
    body = unmarked.rstrip("\0\x1a")
    lines = text.lines_of(body)
    old, new = text.lines_of(text.decode(data, encoding)), text.lines_of(new_text)
    for start, end, new_start, new_end in reversed(_differences(old, new)):
        near = _LINE_END.search("".join(lines[start : start + 1])) or _LINE_END.search(body)
        line_end = near[0] if near else "\n"
        lines[start:end] = [line.replace("\n", line_end) for line in new[new_start:new_end]]
    mark, padding = whole[: len(whole) - len(unmarked)], unmarked[len(body) :]
    made = "".join([mark, *lines, padding]).encode(encoding)
    if text.decode_source(made)[0] != new_text:
        raise ValueError("the file would read differently")
    return made


def changed_lines(old_text: str, new_text: str) -> tuple[int, ...]:
    """Counted in the old text. A new line is put down to the last line of code above it."""
    old, found = old_text.split("\n"), set[int]()
    for start, end, _, _ in _differences(old, new_text.split("\n")):
        written = [index + 1 for index in range(start, end) if old[index].strip()]
        above = [index + 1 for index in range(start) if old[index].strip()]
        found.update(written or above[-1:] or [1])
    return tuple(sorted(found))
