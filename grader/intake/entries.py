"""List the files of a folder or a zip, within limits. Nothing is unpacked to disk."""

import io
import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from grader.common import decoding
from grader.common.notes import Note, note
from grader.intake.kinds import Refusal
from grader.intake.refusals import Refused, megabytes, refused

MOST_ARCHIVE_ENTRIES = 200_000
MOST_ARCHIVE_BYTES = 4_000_000_000
MOST_STUDENT_ENTRIES = 10_000
MOST_FOLDER_DEPTH = 20

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_ENVIRONMENT = {"bin", "include", "lib", "lib64", "scripts", "share", "etc", "pyvenv.cfg"}
"""What belongs to a virtual environment, in a folder that has a pyvenv.cfg."""

_UNDECODED = re.compile("[\ud800-\udfff]")
"""How Python holds the bytes of a name that the system could not decode."""

# From the zip format.
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_UNICODE_PATH_FIELD = 0x7075
_FIELD_HEAD = struct.Struct("<HH")
_DIRECTORY_ENTRY_MARK = b"PK\1\2"
_UNIX_MODE_SHIFT = 16
_DIRECTORY_BYTES_PER_ENTRY = 400
"""A generous average for one file's record in a zip's directory."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    read: Callable[[int], bytes]
    """Takes the most bytes to accept. Raises Refused."""
    refusal: Note | None = None
    is_folder: bool = False
    """Folders are listed too, so that a student whose folder is empty is not lost."""
    code_page: str = ""
    """The guess by which its name was read, if that was not UTF-8."""
    size_bytes: int = 0

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def climbs_out(self) -> bool:
        """Whether its path in a zip leads outside that zip."""
        return self.refusal is not None and self.refusal.kind is Refusal.CLIMBS_OUT

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


def _refuse(reason: Note, most_bytes: int = 0) -> bytes:
    raise Refused(reason)


def _refused_entry(parts: tuple[str, ...], kind: Refusal, *details: object) -> Entry:
    reason = note(kind, *details)
    return Entry(parts, partial(_refuse, reason), reason)


def _folder(parts: tuple[str, ...]) -> Entry:
    return Entry(parts, partial(_refuse, note(Refusal.FOLDER)), is_folder=True)


def is_clutter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


Name = str | bytes
"""A file's name. It is bytes where neither the zip nor the system says how to read it."""


def _encoding_of(names: Iterable[Name]) -> str:
    return decoding.encoding_of_names(name for name in names if isinstance(name, bytes))


def _decoded(name: Name, encoding: str) -> str:
    """Give a name as text, in one spelling: macOS decomposes accents."""
    text = name.decode(encoding, "replace") if isinstance(name, bytes) else name
    return unicodedata.normalize("NFC", text)


def _code_page(names: Iterable[Name], encoding: str) -> str:
    is_guess = encoding != "utf-8" and any(isinstance(name, bytes) for name in names)
    return encoding if is_guess else ""


def _named(entries: list[Entry]) -> list[Entry]:
    """Decode names from a disk, where unpacking a zip may have left them in its code page."""
    paths: list[list[Name]] = [
        [os.fsencode(part) if _UNDECODED.search(part) else part for part in entry.parts]
        for entry in entries
    ]
    encoding = _encoding_of(part for path in paths for part in path)
    return [
        replace(
            entry,
            parts=tuple(_decoded(part, encoding) for part in path),
            code_page=_code_page(path, encoding),
        )
        for entry, path in zip(entries, paths, strict=True)
    ]


def _read_file(path: str, most_bytes: int) -> bytes:
    # The flags matter if the file was swapped for a link or a pipe since it was listed.
    flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    try:
        with open(os.open(path, os.O_RDONLY | flags), "rb") as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise refused(Refusal.NOT_ORDINARY)
            if status.st_size > most_bytes:
                raise refused(Refusal.TOO_LARGE, megabytes(most_bytes))
            return file.read(status.st_size)
    except OSError as error:
        raise refused(Refusal.UNREADABLE, error.strerror) from None


def of_file(path: Path) -> Entry:
    return _named([Entry((path.name,), partial(_read_file, os.path.realpath(path)))])[0]


def _size(item: "os.DirEntry[str]") -> int:
    try:
        return item.stat().st_size
    except OSError:  # Reading it will give the reason.
        return 0


def _walk(
    item: "os.DirEntry[str]", above: tuple[str, ...], leave: Collection[str]
) -> Iterator[Entry]:
    parts = (*above, item.name)
    if item.path in leave:
        return
    if item.is_symlink():
        yield _refused_entry(parts, Refusal.SYMBOLIC_LINK)
    elif item.is_file():
        yield Entry(parts, partial(_read_file, item.path), size_bytes=_size(item))
    elif not item.is_dir():
        yield _refused_entry(parts, Refusal.NOT_ORDINARY)
    elif len(parts) > MOST_FOLDER_DEPTH:
        yield _refused_entry(parts, Refusal.TOO_DEEP, MOST_FOLDER_DEPTH)
    else:
        yield _folder(parts)
        if is_clutter(item.name):
            return
        try:
            children = sorted(os.scandir(item.path), key=lambda child: child.name)
        except OSError as error:
            yield _refused_entry(parts, Refusal.UNREADABLE, error.strerror)
            return
        is_environment = any(child.name == "pyvenv.cfg" for child in children)
        for child in children:
            if not (is_environment and child.is_dir() and child.name.lower() in _ENVIRONMENT):
                yield from _walk(child, parts, leave)


def of_folder(path: Path, leave: Collection[Path] = (), most: int | None = None) -> list[Entry]:
    """What a folder holds. With `most`, only so many entries of each item in it are listed."""
    left = {os.path.realpath(other) for other in leave}
    try:
        items = sorted(os.scandir(os.path.realpath(path)), key=lambda item: item.name)
    except OSError as error:
        raise refused(Refusal.UNREADABLE, error.strerror) from None
    return _named([entry for item in items for entry in islice(_walk(item, (), left), most)])


class _Counting(io.BufferedReader):
    """Stops zipfile before it loads a directory of too many entries, which it reads in one go."""

    most_entries = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.most_entries:
            return super().read(size)
        most_bytes = _DIRECTORY_BYTES_PER_ENTRY * self.most_entries
        data = super().read(most_bytes if size is None or size < 0 else min(size, most_bytes))
        if len(data) == most_bytes or data.count(_DIRECTORY_ENTRY_MARK) > self.most_entries:
            raise refused(Refusal.ZIP_TOO_FULL, f"{self.most_entries:,}")
        return data


_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    OverflowError,
)


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, most_bytes: int) -> bytes:
    if info.file_size > most_bytes:
        raise refused(Refusal.TOO_LARGE, megabytes(most_bytes))
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise refused(Refusal.PASSWORD)
    # zipfile inflates the other methods without a bound, whatever size it is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise refused(Refusal.UNUSUAL_COMPRESSION)
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _BROKEN:
        raise refused(Refusal.DAMAGED) from None


def _member_name(info: zipfile.ZipInfo) -> Name:
    """Give a member's name, as bytes if the zip does not mark it as UTF-8."""
    if info.flag_bits & _UTF8_FLAG:
        return info.filename
    written = info.orig_filename.encode("cp437")
    # Info-ZIP's field: version 1, a checksum of the name that it stands for, and the UTF-8.
    head = struct.pack("<BI", 1, zlib.crc32(written))
    start = 0
    while start + _FIELD_HEAD.size <= len(info.extra):
        kind, size = _FIELD_HEAD.unpack_from(info.extra, start)
        start += _FIELD_HEAD.size + size
        field = info.extra[start - size : start]
        if kind == _UNICODE_PATH_FIELD and field.startswith(head) and field != head:
            return field.removeprefix(head).decode(errors="replace").partition("\0")[0]
    return info.filename if written.isascii() else written.partition(b"\0")[0]


def of_zip(stream: IO[bytes], most_entries: int, most_bytes: int) -> list[Entry]:
    raw: Any = stream
    reader = _Counting(raw)
    reader.most_entries = most_entries
    try:
        archive = zipfile.ZipFile(reader)
    except _BROKEN:
        raise refused(Refusal.BROKEN_ZIP) from None
    reader.most_entries = 0
    if sum(info.file_size for info in archive.infolist()) > most_bytes:
        raise refused(Refusal.ZIP_TOO_LARGE, megabytes(most_bytes))
    entries = []
    names = [_member_name(info) for info in archive.infolist()]
    encoding = _encoding_of(names)
    for info, written in zip(archive.infolist(), names, strict=True):
        name = _decoded(written, encoding).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if not parts:
            continue
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            entries.append(_refused_entry((name,), Refusal.CLIMBS_OUT))
        elif len(parts) > MOST_FOLDER_DEPTH + 1:
            shortened = parts[: MOST_FOLDER_DEPTH + 1]
            entries.append(_refused_entry(shortened, Refusal.TOO_DEEP, MOST_FOLDER_DEPTH))
        elif name.endswith("/"):
            entries.append(_folder(parts))
        elif stat.S_ISLNK(info.external_attr >> _UNIX_MODE_SHIFT):
            entries.append(_refused_entry(parts, Refusal.SYMBOLIC_LINK))
        else:
            read = partial(_read_member, archive, info)
            entries.append(Entry(parts, read, size_bytes=info.file_size))
        if code_page := _code_page([written], encoding):
            entries[-1] = replace(entries[-1], code_page=code_page)
    return sorted(entries, key=lambda entry: entry.parts)


def without_clutter(entries: list[Entry]) -> list[Entry]:
    """Leaves out what tools add: hidden files, caches and virtual environments."""
    environments = {entry.parts[:-1] for entry in entries if entry.parts[-1] == "pyvenv.cfg"}

    def kept(entry: Entry) -> bool:
        parts = entry.parts
        in_environment = bool(environments) and any(
            parts[:depth] in environments and parts[depth].lower() in _ENVIRONMENT
            for depth in range(len(parts))
        )
        return entry.climbs_out or not (in_environment or any(map(is_clutter, parts)))

    return list(filter(kept, entries))


def by_top(entries: list[Entry]) -> dict[str, list[Entry]]:
    tops = defaultdict(list)
    for entry in entries:
        tops[entry.parts[0]].append(entry)
    return tops
