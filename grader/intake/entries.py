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
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from grader.common import decoding
from grader.intake.refusals import Refused, megabytes, unreadable

MOST_ARCHIVE_ENTRIES = 200_000
MOST_ARCHIVE_BYTES = 4_000_000_000
MOST_STUDENT_ENTRIES = 10_000
MOST_FOLDER_DEPTH = 20

NOT_ORDINARY = "is not an ordinary file"
_SYMBOLIC_LINK = "is a symbolic link"
_TOO_DEEP = f"is more than {MOST_FOLDER_DEPTH} folders deep"
_CLIMBS_OUT = "points outside the archive"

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
    """A file, something refused, or a folder: a student whose folder is empty must not be lost."""

    parts: tuple[str, ...]
    load: Callable[[], bytes] | None = None
    size_bytes: int = 0
    refusal: str = ""
    code_page: str = ""
    """The guess by which its name was read, if that was not UTF-8."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_folder(self) -> bool:
        return not (self.load or self.refusal)

    @property
    def climbs_out(self) -> bool:
        """Whether its path in a zip leads outside that zip."""
        return self.refusal == _CLIMBS_OUT

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    def read(self, most_bytes: int) -> bytes:
        if not self.load:
            raise Refused(self.refusal or "is a folder")
        if self.size_bytes > most_bytes:
            raise Refused(f"is larger than {megabytes(most_bytes)} MB")
        return self.load()


def is_clutter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


Name = str | bytes
"""A file's name. It is bytes where neither the zip nor the system says how to read it."""


def _decoded(paths: list[list[Name]]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Give each path as text, in one spelling (macOS decomposes accents), and its `code_page`."""
    undecoded = {part for path in paths for part in path if isinstance(part, bytes)}
    encoding = decoding.encoding_of_names(undecoded)
    for path in paths:
        texts = (x.decode(encoding, "replace") if isinstance(x, bytes) else x for x in path)
        parts = tuple(unicodedata.normalize("NFC", text) for text in texts)
        yield parts, "" if encoding == "utf-8" or undecoded.isdisjoint(path) else encoding


def _named(entries: list[Entry]) -> list[Entry]:
    """Decode names from a disk, where unpacking a zip may have left them in its code page."""
    paths: list[list[Name]] = [
        [os.fsencode(part) if _UNDECODED.search(part) else part for part in entry.parts]
        for entry in entries
    ]
    named = zip(entries, _decoded(paths), strict=True)
    return [replace(entry, parts=parts, code_page=page) for entry, (parts, page) in named]


def _read_file(path: str, size_bytes: int) -> bytes:
    # The flags matter if the file was swapped for a link or a pipe since it was listed.
    flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    try:
        with open(os.open(path, os.O_RDONLY | flags), "rb") as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode) or status.st_size != size_bytes:
                raise Refused("changed while the submissions were being read")
            return file.read(size_bytes)
    except OSError as error:
        raise unreadable(error) from None


def _file(parts: tuple[str, ...], path: str) -> Entry:
    try:
        size_bytes = os.stat(path).st_size
    except OSError as error:
        return Entry(parts, refusal=str(unreadable(error)))
    return Entry(parts, partial(_read_file, path, size_bytes), size_bytes)


def of_file(path: Path) -> Entry:
    return _named([_file((path.name,), os.path.realpath(path))])[0]


def _walk(
    item: "os.DirEntry[str]", above: tuple[str, ...], leave: Collection[str]
) -> Iterator[Entry]:
    parts = (*above, item.name)
    if item.path in leave:
        return
    if item.is_symlink():
        yield Entry(parts, refusal=_SYMBOLIC_LINK)
    elif item.is_file():
        yield _file(parts, item.path)
    elif not item.is_dir():
        yield Entry(parts, refusal=NOT_ORDINARY)
    elif len(parts) > MOST_FOLDER_DEPTH:
        yield Entry(parts, refusal=_TOO_DEEP)
    else:
        yield Entry(parts)
        if is_clutter(item.name):
            return
        try:
            children = sorted(os.scandir(item.path), key=lambda child: child.name)
        except OSError as error:
            yield Entry(parts, refusal=str(unreadable(error)))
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
        raise unreadable(error) from None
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
            raise Refused(f"holds more than {self.most_entries:,} files")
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


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise Refused("is locked with a password")
    # zipfile inflates the other methods without a bound, whatever size it is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is compressed in an unusual way; zip it again")
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _BROKEN:
        raise Refused("is damaged in the zip") from None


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


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> Entry:
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if parts and (".." in parts or re.match(r"/|[A-Za-z]:/", name)):
        return Entry((name,), refusal=_CLIMBS_OUT)
    if len(parts) > MOST_FOLDER_DEPTH + 1:
        return Entry(parts[: MOST_FOLDER_DEPTH + 1], refusal=_TOO_DEEP)
    if name.endswith("/"):
        return Entry(parts)
    if stat.S_ISLNK(info.external_attr >> _UNIX_MODE_SHIFT):
        return Entry(parts, refusal=_SYMBOLIC_LINK)
    return Entry(parts, partial(_read_member, archive, info), info.file_size)


def of_zip(stream: IO[bytes], most_entries: int, most_bytes: int) -> list[Entry]:
    raw: Any = stream
    reader = _Counting(raw)
    reader.most_entries = most_entries
    try:
        archive = zipfile.ZipFile(reader)
    except _BROKEN:
        raise Refused("is a broken zip") from None
    reader.most_entries = 0
    members = archive.infolist()
    if sum(info.file_size for info in members) > most_bytes:
        raise Refused(f"unpacks to more than {megabytes(most_bytes)} MB")
    names = _decoded([[_member_name(info)] for info in members])
    entries = (
        replace(_member(archive, info, name.replace("\\", "/")), code_page=page)
        for info, ((name,), page) in zip(members, names, strict=True)
    )
    return sorted((entry for entry in entries if entry.parts), key=lambda entry: entry.parts)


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
