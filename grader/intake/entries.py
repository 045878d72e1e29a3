"""List the files of a folder or a zip, within limits. Nothing is unpacked to disk."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

MOST_ARCHIVE_ENTRIES = 200_000
MOST_ARCHIVE_BYTES = 4_000_000_000
MOST_STUDENT_ENTRIES = 10_000
MOST_FOLDER_DEPTH = 20

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}


class Refused(Exception):
    """A file will not be read. The message completes "NAME ..."."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    read: Callable[[int], bytes]
    """Takes the most bytes to accept. Raises Refused."""
    refusal: str = ""
    is_folder: bool = False
    """Folders are listed too, so that a student whose folder is empty is not lost."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


def _refuse(reason: str, most_bytes: int = 0) -> bytes:
    raise Refused(reason)


def _refused(parts: tuple[str, ...], reason: str) -> Entry:
    return Entry(parts, partial(_refuse, reason), reason)


def _folder(parts: tuple[str, ...]) -> Entry:
    return Entry(parts, partial(_refuse, "is a folder"), is_folder=True)


def _too_large(most_bytes: int) -> str:
    return f"is larger than {most_bytes // 1_000_000:,} MB"


def is_clutter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


def _tidy(name: str) -> str:
    """One spelling for each name: macOS decomposes accents, and old disks hold Latin-1."""
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name)


def _read_file(path: str, most_bytes: int) -> bytes:
    # The flags matter if the file was swapped for a link or a pipe since it was listed.
    flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    try:
        with open(os.open(path, os.O_RDONLY | flags), "rb") as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise Refused("is not an ordinary file")
            if status.st_size > most_bytes:
                raise Refused(_too_large(most_bytes))
            return file.read(status.st_size)
    except OSError as error:
        raise Refused(f"cannot be read ({error.strerror})") from None


def of_file(path: Path) -> Entry:
    return Entry((_tidy(path.name),), partial(_read_file, os.path.realpath(path)))


def _walk(
    item: "os.DirEntry[str]", above: tuple[str, ...], leave: Collection[str]
) -> Iterator[Entry]:
    parts = (*above, _tidy(item.name))
    if item.path in leave:
        return
    if item.is_symlink():
        yield _refused(parts, "is a symbolic link")
    elif item.is_file():
        yield Entry(parts, partial(_read_file, item.path))
    elif not item.is_dir():
        yield _refused(parts, "is not an ordinary file")
    elif len(parts) > MOST_FOLDER_DEPTH:
        yield _refused(parts, f"is more than {MOST_FOLDER_DEPTH} folders deep")
    else:
        yield _folder(parts)
        if is_clutter(item.name):
            return
        try:
            children = sorted(os.scandir(item.path), key=lambda child: child.name)
        except OSError as error:
            yield _refused(parts, f"cannot be read ({error.strerror})")
            return
        marker = [child for child in children if child.name == "pyvenv.cfg"]
        for child in children:
            if not marker or not child.is_dir() or child.name.lower() not in _ENVIRONMENT:
                yield from _walk(child, parts, leave)


_ENVIRONMENT = {"bin", "include", "lib", "lib64", "scripts", "share", "etc", "pyvenv.cfg"}


def of_folder(path: Path, leave: Collection[Path] = ()) -> list[Entry]:
    left = {os.path.realpath(other) for other in leave}
    try:
        items = sorted(os.scandir(os.path.realpath(path)), key=lambda item: item.name)
    except OSError as error:
        raise Refused(f"cannot be read ({error.strerror})") from None
    return [entry for item in items for entry in _walk(item, (), left)]


class _Counting(io.BufferedReader):
    """Stops zipfile before it loads a directory of too many entries, which it reads in one go."""

    most_entries = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.most_entries:
            return super().read(size)
        most_bytes = 400 * self.most_entries
        data = super().read(most_bytes if size is None or size < 0 else min(size, most_bytes))
        if len(data) == most_bytes or data.count(b"PK\1\2") > self.most_entries:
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


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, most_bytes: int) -> bytes:
    if info.file_size > most_bytes:
        raise Refused(_too_large(most_bytes))
    if info.flag_bits & 1:
        raise Refused("is locked with a password")
    # zipfile inflates the other methods without a bound, whatever size it is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is compressed in an unusual way; zip it again")
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _BROKEN:
        raise Refused("is damaged in the zip") from None


def _member_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # Many programs write UTF-8 without saying so.
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = info.filename
    return _tidy(name).replace("\\", "/")


CLIMBS_OUT = "points outside the archive"


def of_zip(stream: IO[bytes], most_entries: int, most_bytes: int) -> list[Entry]:
    raw: Any = stream
    reader = _Counting(raw)
    reader.most_entries = most_entries
    try:
        archive = zipfile.ZipFile(reader)
    except _BROKEN:
        raise Refused("is a broken zip") from None
    reader.most_entries = 0
    if sum(info.file_size for info in archive.infolist()) > most_bytes:
        raise Refused(f"unpacks to more than {most_bytes // 1_000_000:,} MB")
    entries = []
    for info in archive.infolist():
        name = _member_name(info)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if not parts:
            continue
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            entries.append(_refused((name,), CLIMBS_OUT))
        elif len(parts) > MOST_FOLDER_DEPTH + 1:
            reason = f"is more than {MOST_FOLDER_DEPTH} folders deep"
            entries.append(_refused(parts[: MOST_FOLDER_DEPTH + 1], reason))
        elif name.endswith("/"):
            entries.append(_folder(parts))
        elif stat.S_ISLNK(info.external_attr >> 16):
            entries.append(_refused(parts, "is a symbolic link"))
        else:
            entries.append(Entry(parts, partial(_read_member, archive, info)))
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
        return entry.refusal == CLIMBS_OUT or not (in_environment or any(map(is_clutter, parts)))

    return list(filter(kept, entries))
