"""Put new text into a source file, keeping its encoding, its line ends and its other lines."""

import difflib
import re

from grader.common import decoding, text

_LINE_END = re.compile(r"\r\n?|\n")


def _differences(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    codes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(a, b, c, d) for tag, a, b, c, d in codes if tag != "equal"]


def rewritten(data: bytes, new_text: str) -> bytes:
    """Make a source file, as it was handed in, read as `new_text`.

    If its encoding lacks a letter of the new text, the whole file becomes UTF-8.
    """
    encoding = decoding.source_encoding(data)
    whole = data.decode(encoding, "replace")
    unmarked = whole.lstrip(text.BOM)
    body = unmarked.rstrip(text.PADDING)
    lines = text.lines_of(body)
    old = text.lines_of(text.decode(decoding.utf8_source(data, encoding)))
    new = text.lines_of(new_text)
    for start, end, new_start, new_end in reversed(_differences(old, new)):
        near = _LINE_END.search("".join(lines[start : start + 1])) or _LINE_END.search(body)
        line_end = near[0] if near else "\n"
        lines[start:end] = [line.replace("\n", line_end) for line in new[new_start:new_end]]
    mark, padding = whole[: len(whole) - len(unmarked)], unmarked[len(body) :]
    made = "".join([mark, *lines, padding]).encode(encoding, "replace")
    return made if text.decode(decoding.utf8_source(made)) == new_text else new_text.encode()


def changed_lines(old_text: str, new_text: str) -> tuple[int, ...]:
    """Number the old lines that change. A new line is put down to the line of code above it."""
    old, found = old_text.split("\n"), set[int]()
    for start, end, _, _ in _differences(old, new_text.split("\n")):
        written = [index + 1 for index in range(start, end) if old[index].strip()]
        above = [index + 1 for index in range(start) if old[index].strip()]
        found.update(written or above[-1:] or [1])
    return tuple(sorted(found))
