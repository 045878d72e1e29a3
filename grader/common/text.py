"""Read text as people save it, and show strangers' text without letting it act."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
GUESSED_ENCODINGS = ("cp1252", "latin-1")
BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def encoding_of(data: bytes) -> str:
    """A codec for `data`. Decoding with it keeps a byte-order mark as the first character."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    for encoding in ("utf-8", "cp1252"):
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    return "latin-1"


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with no byte-order mark, no end-of-file padding and `\\n` line ends."""
    text = data.decode(encoding or encoding_of(data), "replace")
    return text.lstrip(BOM).rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def source_encoding(data: bytes) -> tuple[str, bool]:
    """A codec for Python source, and whether it had to be guessed."""
    encoding = encoding_of(data)
    declared = re.match(rb"(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)", data[:400])
    if declared:
        try:
            name = declared[1].decode()
            # A file that says UTF-16 in ASCII letters has been saved again as something else.
            if b"#coding".decode(name) == "#coding" and data.decode(name):
                return name, False
        except (LookupError, ValueError):
            pass
    return encoding, encoding in GUESSED_ENCODINGS


def decode_source(data: bytes) -> tuple[str, bool]:
    """Python source as text, and whether its encoding had to be guessed."""
    encoding, guessed = source_encoding(data)
    return decode(data, encoding), guessed


def lines_of(text: str) -> list[str]:
    """With their ends. Unlike `splitlines`, this ends a line only where Python does."""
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


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def window_start(text: str, index: int, length: int) -> int:
    """How far `around` moves the character at `index` to the left."""
    return max(min(index - length // 2, len(text) - length), 0)


def around(text: str, index: int, length: int) -> str:
    """Shorten at either end, so that the character at `index` stays."""
    start = window_start(text, index, length)
    return shorten("..." + text[start + 3 :] if start else text, length)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[str], most: int = 8) -> str:
    names = list(items)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
