"""Tidy text, and show strangers' text without letting it act."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable

BOM = "\ufeff"
PADDING = "\0\x1a"
"""What some editors and old tools leave at the end of a file."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def plain(text: str) -> str:
    """Drop a byte-order mark and end-of-file padding, and end every line with `\\n`."""
    return text.lstrip(BOM).rstrip(PADDING).replace("\r\n", "\n").replace("\r", "\n")


def decode(utf8: bytes) -> str:
    """Read UTF-8 as plain text. For a file in an unknown encoding, see `decoding`."""
    return plain(utf8.decode(errors="replace"))


def lines_of(text: str) -> list[str]:
    """Split text into lines, with their ends, only where Python itself ends a line."""
    return _LINE.findall(text)


def printable(text: str, keep: str = "") -> str:
    """Spell out control characters, so that text cannot steer a terminal or reverse a line."""
    if text.isprintable():
        return text
    rest = text
    for char in keep:
        rest = rest.replace(char, "")
    if rest.isprintable():
        return text
    return "".join(
        char
        if char.isprintable() or char in keep + "\u200c\u200d" or unicodedata.category(char) == "Zs"
        else char.encode("unicode_escape").decode()
        for char in text
    )


def for_shell(word: str) -> str:
    """Quote a word of a command. Double quotes are preferred, as Windows knows no others."""
    quoted = shlex.quote(word)
    return f'"{word}"' if quoted != word and set(word).isdisjoint('"$`\\!') else quoted


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def shared_start(texts: Collection[str]) -> str:
    """The longest text with which all of these start."""
    first, last = min(texts, default=""), max(texts, default="")  # The rest sort between them.
    differences = (index for index, char in enumerate(first) if char != last[index])
    return first[: next(differences, len(first))]


def window_start(text: str, index: int, length: int) -> int:
    """Say how far `around` moves the character at `index` to the left."""
    return max(min(index - length // 2, len(text) - length), 0)


def around(text: str, index: int, length: int) -> str:
    """Shorten at either end, so that the character at `index` stays."""
    start = window_start(text, index, length)
    return shorten("..." + text[start + 3 :] if start else text, length)


def contrasted(one: str, other: str, length: int) -> tuple[str, str]:
    """Shorten two texts alike, so that their first difference stays."""
    index = 0 if one == other else len(shared_start((one, other)))
    if start := window_start(max(one, other, key=len), index, length):
        one, other = "..." + one[start + 3 :], "..." + other[start + 3 :]
    return shorten(one, length), shorten(other, length)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def separator(names: Iterable[str]) -> str:
    """What goes between these names: a semicolon if any is written like "Last, First"."""
    return "; " if any(", " in name for name in names) else ", "


def listed(items: Iterable[str], most: int = 8) -> str:
    names = list(items)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return separator(names).join(names[:most]) + more
