"""Turn bytes into text, whichever way they were saved. The worker gets UTF-8 and needs none of it.

chardet does the detecting. It is given candidates, because without them it misreads short files.
"""

import codecs
import io
import re
import tokenize
from collections.abc import Iterable

from grader.common import text

GUESSED_ENCODINGS = ("cp1252", "iso8859-1")
"""Unlike the others, these fit almost any bytes."""
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp850", "cp852", "cp866", "cp932", "cp1252")
"""Those in which Windows writes the names in a zip. 850 has the accented letters of 437."""
_WORD = re.compile(rb"(?:[\x80-\xff].?|[A-Za-z])+")
"""In code page 932, the second byte of a letter may be ASCII punctuation."""
_CODING_LINE = re.compile(
    r"\A(\ufeff?(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*)"
    r"(?!(?i:utf-8)(?![-\w.]))[-\w.]+"
)
"""PEP 263's comment on one of the first two lines, if it names anything but UTF-8."""


def _detect(data: bytes, candidates: Iterable[str]) -> str:
    import chardet  # Slow to import, and the students' kit does not have it.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=candidates
    )
    return found["encoding"] or "utf-8"


def encoding_of(data: bytes) -> str:
    """Name a file's codec in the form that keeps a byte-order mark as the first character.

    Text that is decoded and encoded again with it keeps its mark and its byte order.
    """
    encoding = _detect(data, (*_ENCODINGS, *GUESSED_ENCODINGS))
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(codecs.BOM_LE) else f"{encoding}-be"
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def decode(data: bytes) -> str:
    """Read a file that a person saved, as plain text."""
    return text.plain(data.decode(encoding_of(data), "replace"))


def encoding_of_names(names: Iterable[bytes]) -> str:
    """Name the one codec in which all these file names were written.

    chardet knows prose, so it gets each word once, between spaces. What an LMS repeats in every
    name would otherwise outweigh the students' own names.
    """
    words = b" ".join(sorted({word for name in names for word in _WORD.findall(name)}))
    return _detect(b" %b " % words, ("utf-8", *_CODE_PAGES)) if words else "utf-8"


def python_encoding(source: bytes) -> str | None:
    """Name the codec in which Python itself reads this source, or None if it cannot."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0].removesuffix("-sig")
        read = source.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return None
    # A file that says UTF-16 in ASCII letters decodes, but not to anything with a `coding` line.
    is_garbled = encoding != "utf-8" and not _CODING_LINE.match(read)
    return None if is_garbled or "\0" in text.plain(read) else encoding


def source_encoding(source: bytes) -> str:
    """Name the codec of Python source. A file that Python reads means what Python takes it to."""
    return python_encoding(source) or encoding_of(source)


def utf8_source(source: bytes, encoding: str = "") -> bytes:
    """Recode Python source as UTF-8 that Python reads rightly, with every line in its place."""
    read = source.decode(encoding or source_encoding(source), "replace").rstrip(text.PADDING)
    return _CODING_LINE.sub(r"\1utf-8", read).encode(errors="replace")
