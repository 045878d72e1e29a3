"""Put new text into a source file, keeping its encoding, its line ends and its other lines."""

import difflib
import re
from typing import NamedTuple

from grader.common import decoding, text

_LINE_END = re.compile(r"\r\n?|\n")


class LineChange(NamedTuple):
    """New lines in place of the old ones from `start` up to `end`, which count from 0."""

    start: int
    end: int
    lines: list[str]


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
    saved = "".join([mark, *lines, padding]).encode(encoding, "replace")
    return saved if text.decode(decoding.utf8_source(saved)) == new_text else new_text.encode()


def changes(old_text: str, new_text: str) -> list[LineChange]:
    """Split a change of text into the smallest parts that could be made alone, in order."""
    old, new, found = old_text.split("\n"), new_text.split("\n"), []
    # A line that is only indented afresh is still the same line.
    bare_old, bare_new = ([line.strip() for line in lines] for lines in (old, new))
    blocks = difflib.SequenceMatcher(None, bare_old, bare_new, autojunk=False).get_opcodes()
    for _, start, end, new_start, new_end in blocks:
        lines = new[new_start:new_end]
        if len(lines) in (0, end - start):
            found += [
                LineChange(start + i, start + i + 1, lines[i : i + 1]) for i in range(end - start)
            ]
        else:
            found.append(LineChange(start, end, lines))
    return [each for each in found if each.lines != old[each.start : each.end]]


def made(old_text: str, kept: list[LineChange]) -> str:
    """Make some of the `changes`."""
    lines = old_text.split("\n")
    for change in reversed(kept):
        lines[change.start : change.end] = change.lines
    return "\n".join(lines)


def marks(old_text: str, new_text: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Number the old lines that change, and the old lines after which code is missing."""
    old, lines, gaps = old_text.split("\n"), list[int](), list[int]()
    for start, end, new in changes(old_text, new_text):
        if written := [index + 1 for index in range(start, end) if old[index].strip()]:
            lines += written
        elif "".join(new).strip():
            gaps.append(start)
    return tuple(lines), tuple(gaps)
