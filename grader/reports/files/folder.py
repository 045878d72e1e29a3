"""Replace the files of a results folder so that nothing is lost, whenever the run is stopped.

New files are written under `.grader-staging`, with run.json last. From then on they are complete,
and moving them into place can be finished by whoever next opens the folder. If the system refuses
one of the moves, the others are undone.
"""

import contextlib
import hashlib
import itertools
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grader.common.errors import InputError
from grader.reports.files import in_use

FORMAT = 1
RECORD = "run.json"
CACHE = "grader-cache.sqlite"
_STAGING = ".grader-staging"
_TABLES = ("scores.csv", "cases.csv")
_OUR_NAMES = re.compile(
    r"(scores|cases|mail-merge|to-mark)\.csv|report\.html|(canvas|moodle)-feedback\.zip"
    r"|(feedback|sources)/[^/\\:\0]+\.html|fixes/[^/\\:\0]+\.patch|copies/\d+\.html"
)
_STUDENT_FIELDS = {"student", "name", "status", "score", "ids", "labels"}
Content = bytes | Iterable[bytes]


def _staged_name(name: str) -> str:
    return name.replace("/", "+", 1)


def _hash_of(path: Path) -> str | None:
    if not os.path.isfile(path):
        return None
    with open(path, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _record_in(folder: Path) -> dict[str, Any] | None:
    """Read a folder's run.json, or return None if it has none that the grader wrote."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        version, files, students = record["format_version"], record["files"], record["students"]
        if version > FORMAT:
            raise InputError(
                f"{folder} was written by a newer grader. Upgrade, or use another folder."
            )
        record["files"] = {name: files[name] for name in files if _OUR_NAMES.fullmatch(name)}
        if all(row.keys() >= _STUDENT_FIELDS for row in students):
            return dict(record)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    return None


def _files_in(folder: Path) -> dict[str, str]:
    """The hash of each file that the last run wrote, by its name."""
    record = _record_in(folder)
    return record["files"] if record else {}


def _first_unused(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


def is_ours(path: Path) -> bool:
    return _record_in(path) is not None or (path / CACHE).is_file() or (path / _STAGING).is_dir()


def check_writable(path: Path, submissions: Path) -> None:
    """Raise now, with nothing written, for what would go wrong after the grading."""
    if os.path.lexists(path) and not path.is_dir():
        raise InputError(f"{path} is not a folder. Give --out a folder.")
    in_use.refuse(path / name for name in sorted({RECORD, CACHE, *_TABLES, *_files_in(path)}))
    ours = is_ours(path)
    for name in (RECORD, *_TABLES, "report.html"):
        if not ours and os.path.lexists(path / name):
            raise InputError(
                f"{path / name} was not written by the grader. Move it, or give another --out."
            )
    here, theirs = path.resolve(), submissions.resolve()
    beside_them = here.parent == theirs and (ours or not path.exists() or not any(path.iterdir()))
    if here.is_relative_to(theirs) and not beside_them:
        raise InputError(
            f"{path} is among the submissions, which are never changed. Give another --out."
        )


def read_record(folder: Path) -> dict[str, Any]:
    """The run.json of a folder whose tables are as that run wrote them."""
    if (folder / _STAGING / RECORD).exists():
        raise InputError(
            f"{folder} does not match {RECORD}: a run has not finished moving its results "
            "into place. Grade again."
        )
    record = _record_in(folder)
    if record is None:
        raise InputError(
            f"{folder} holds no readable {RECORD}. Give the folder that `grader grade` wrote."
        )
    for name, digest in record["files"].items():
        try:
            differs = name in _TABLES and _hash_of(folder / name) != digest
        except OSError as error:
            raise InputError(
                f"Cannot read {folder / name}: {error.strerror}. Close it, then try again."
            ) from None
        if differs:
            raise InputError(
                f"{folder / name} does not match {RECORD}: it was edited, or is from another run. "
                "Grade again; to change a score, use overrides.yaml."
            )
    return record


def _handed_in(record: dict[str, Any]) -> set[str]:
    return {row["student"] for row in record["students"] if row["status"] != "missing"}


class _NotMoved(InputError):
    """A file could not be replaced, and the folder is as it was."""


def _move_all(moves: list[tuple[Path, Path]], folder: Path) -> None:
    """Make every move or none. Each is to or from a file of `folder`'s, outside the staging."""
    for done, (source, target) in enumerate(moves):
        try:
            os.replace(source, target)
        except OSError as error:
            for earlier, later in reversed(moves[:done]):
                os.replace(later, earlier)
            file = target if source.parent == folder / _STAGING else source
            raise _NotMoved(
                f"Cannot replace {file}: {error.strerror}. No result was changed. "
                "Close it or give another --out, then grade again."
            ) from None


class Dropped(NamedTuple):
    """A run lacks most of the students of the one before, whose tables were kept."""

    students: int
    out_of: int
    kept_in: Path


class ResultsFolder:
    """The folder that `--out` names. `publish` replaces its files while it is `opened`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.previous: dict[str, Any] | None = None
        self.kept: list[str] = []
        """Copies of files that someone had edited, and that this run replaced."""
        self.dropped: Dropped | None = None
        self._staging = path / _STAGING

    @contextlib.contextmanager
    def opened(self) -> Iterator["ResultsFolder"]:
        with contextlib.ExitStack() as stack:
            with self._as_input_errors():
                self.path.mkdir(parents=True, exist_ok=True)
                self._lock(stack)
                self._move_into_place()
            self.previous = _record_in(self.path)
            yield self

    def _lock(self, stack: contextlib.ExitStack) -> None:
        try:
            import fcntl

            descriptor = os.open(self.path, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"Another run is writing to {self.path}. Wait, or give another --out."
            ) from None
        except (ImportError, OSError):  # Windows and some network disks have no such locks.
            pass

    @contextlib.contextmanager
    def _as_input_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, PermissionError) and error.filename:
                in_use.refuse([Path(error.filename)])
            raise InputError(
                f"Cannot write to {self.path}: {error.strerror}. Make room, "
                "close its files or give another --out, then grade again."
            ) from None

    def publish(self, files: Iterable[tuple[str, Content]], record: dict[str, Any]) -> None:
        with self._as_input_errors():
            try:
                self._staging.mkdir()
                self.dropped = self._dropping(record)  # Before the report, which tells of it.
                hashes = {name: self._stage(name, content) for name, content in files}
                whole = {"format_version": FORMAT, **record, "files": hashes}
                (self._staging / "record").write_text(json.dumps(whole, indent=1) + "\n", "ascii")
                touched = {RECORD, *hashes, *(self.previous["files"] if self.previous else ())}
                in_use.refuse(self.path / name for name in sorted(touched))
                if self.dropped:
                    self._keep_tables(self.dropped.kept_in)
                os.replace(self._staging / "record", self._staging / RECORD)
                self._move_into_place()
            except _NotMoved:
                (self._staging / RECORD).unlink()
                shutil.rmtree(self._staging)
                if self.dropped:
                    shutil.rmtree(self.dropped.kept_in)
                raise
            except BaseException:  # Finish if everything is staged, and otherwise clear up.
                self._move_into_place()
                raise

    def _dropping(self, record: dict[str, Any]) -> Dropped | None:
        """Notice that most students are gone, as when another class is graded into the folder."""
        before = _handed_in(self.previous) if self.previous else set()
        gone = before - _handed_in(record)
        if len(gone) <= len(before) / 2:
            return None
        place = _first_unused(self.path / f"kept-{number}" for number in itertools.count(1))
        return Dropped(len(gone), len(before), place)

    def _keep_tables(self, place: Path) -> None:
        copies = self._staging / "kept"
        copies.mkdir()
        for name in (RECORD, *_TABLES):
            if (self.path / name).is_file():
                shutil.copyfile(self.path / name, copies / name)
        copies.rename(place)

    def _stage(self, name: str, content: Content) -> str:
        """Write a file to the staging, unless it is in place already, and return its hash."""
        if isinstance(content, bytes):
            digest = hashlib.sha256(content).hexdigest()
            before = self.previous["files"].get(name) if self.previous else None
            if digest == before == _hash_of(self.path / name):
                return digest
            content = [content]
        running = hashlib.sha256()
        with open(self._staging / _staged_name(name), "wb") as file:
            for chunk in content:
                running.update(chunk)
                file.write(chunk)
        return running.hexdigest()

    def _move_into_place(self) -> None:
        if new := _record_in(self._staging):
            for folder in {os.path.dirname(name) for name in new["files"]}:
                (self.path / folder).mkdir(exist_ok=True)
            # All the reading comes first, so that the set is mixed for as short a time as can be.
            _move_all(self._moves(new["files"]), self.path)
        if self._staging.is_dir():
            shutil.rmtree(self._staging)

    def _moves(self, new: dict[str, str]) -> list[tuple[Path, Path]]:
        """Plan the moves. Old files are set aside, not overwritten, so that all can be undone."""
        old = _files_in(self.path)
        staged = set(os.listdir(self._staging))
        stale = [
            self.path / name
            for name in sorted(old.keys() - new.keys())
            if _hash_of(self.path / name) == old[name]
        ]
        aside = (self._staging / f"old-{number}" for number in itertools.count())
        moves = [(path, next(aside)) for path in stale]
        # Where the disk ignores case, a stale Ada.html also answers to the new name ada.html.
        leaving = {str(path).casefold(): path for path in stale}
        for name in new:
            if _staged_name(name) not in staged:
                continue
            path = self.path / name
            twin = leaving.get(str(path).casefold())
            if os.path.lexists(path) and not (twin and path.exists() and twin.samefile(path)):
                edited = _hash_of(path) not in (old.get(name, ""), new[name])
                moves.append((path, self._place_to_keep(path) if edited else next(aside)))
            moves.append((self._staging / _staged_name(name), path))
        return [*moves, (self._staging / RECORD, self.path / RECORD)]

    def _place_to_keep(self, path: Path) -> Path:
        copy = _first_unused(path.with_stem(f"{path.stem}.kept-{n}") for n in itertools.count(1))
        if str(copy) not in self.kept:  # An interrupted move is planned a second time.
            self.kept.append(str(copy))
        return copy
