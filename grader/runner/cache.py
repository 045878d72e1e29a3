"""Remember each job's outcome, so that a regrade runs only what has changed."""

import contextlib
import hashlib
import json
import sqlite3
import sys
import threading
import zlib
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from grader.protocol import given_files
from grader.protocol.job import Job, Loading, Outcome, Run, Source, Transcript
from grader.runner import packages, records
from grader.runner.replies import SHORT_REPLY_BYTES
from grader.version import VERSION

T = TypeVar("T")
_DAMAGE = (zlib.error, ValueError, TypeError, LookupError, AttributeError)
_PACKAGES = ("common", "protocol", "runner", "worker")


def code_files() -> list[Path]:
    """Our code that could change an outcome."""
    top = Path(__file__).parents[1]
    inner = (file for name in _PACKAGES for file in sorted((top / name).rglob("*.py")))
    return [top / "__init__.py", top / "version.py", *inner]


@cache
def build() -> str:
    """Name this build of the grader. It changes with Python, and with any of `code_files`."""
    code = b"".join(path.read_bytes() for path in code_files())
    return f"{VERSION} {hashlib.sha256(code).hexdigest()[:12]} {sys.version.split()[0]}"


@lru_cache(maxsize=16)
def _inputs_digest(inputs: tuple[str, ...]) -> str:
    """Hash a job's inputs once.

    Every submission's job has the same inputs, which are most of its size.
    """
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()


def _key(job: Job, setting: str) -> str:
    """Hash every field of a job, and what it runs on."""
    about: list[object] = [build(), setting, packages.locate(job.packages)["versions"]]
    digests = {"given": given_files.digest(job.given), "inputs": _inputs_digest(job.inputs)}
    for field in fields(job):
        value = digests.get(field.name, getattr(job, field.name))
        about.append(sorted(value.items()) if isinstance(value, Mapping) else value)
    return hashlib.sha256(ascii(about).encode()).hexdigest()


def _unusual_fields(record: object) -> dict[str, object]:
    """A record's fields, less those that have their default."""
    kind = type(record)
    return {
        name: held for name, held in vars(record).items() if held != getattr(kind, name, MISSING)
    }


_as_json = json.JSONEncoder(default=_unusual_fields).encode


def _pack(outcome: Outcome) -> str:
    # Most cases share a few objects, so going by identity first saves hashing each case.
    objects = {id(seen): seen for seen in outcome.transcripts}
    distinct: dict[Transcript, int] = {}
    position = {
        identity: distinct.setdefault(seen, len(distinct)) for identity, seen in objects.items()
    }
    order = [position[id(seen)] for seen in outcome.transcripts]
    parts = (outcome.source, outcome.loading, order)
    return "\n".join(map(_as_json, (parts, *distinct)))


def _transcript(line: str) -> Transcript:
    return records.build(Transcript, json.loads(line))


# Students who answer alike then share one object, as in a first run, and it is judged only once.
_common_transcript = lru_cache(maxsize=2048)(_transcript)


def _unpack(packed: str) -> Outcome:
    parts, *lines = packed.split("\n")
    source, loading, order = json.loads(parts)
    transcripts = [
        _common_transcript(line) if len(line) < SHORT_REPLY_BYTES else _transcript(line)
        for line in lines
    ]
    return Outcome(
        records.build(Source, source),
        records.build(Loading, loading),
        tuple(transcripts[index] for index in order),
    )


class Cache:
    """Wraps a way to run jobs. Trouble with the database costs time and nothing else."""

    def __init__(self, path: Path, run: Run, setting: str, fresh: bool) -> None:
        self._path, self._run, self._setting = path, run, setting
        self._lock = threading.Lock()
        self._used: set[str] = set()
        self._damaged = False
        self._database: sqlite3.Connection | None = None
        if fresh or not self._open():
            self._remove()
            self._open()

    def _open(self) -> bool:
        try:
            self._database = sqlite3.connect(
                self._path, isolation_level=None, check_same_thread=False
            )
            self._database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; "
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS outcomes (key TEXT PRIMARY KEY, outcome BLOB);"
                "SELECT key, outcome FROM outcomes LIMIT 1;"
            )
            return self._ask("PRAGMA quick_check") == [("ok",)]
        except sqlite3.Error:
            return False

    def _remove(self) -> None:
        if self._database:
            self._database.close()
        self._database, self._damaged = None, False
        for suffix in ("", "-wal", "-journal"):
            with contextlib.suppress(OSError):
                Path(f"{self._path}{suffix}").unlink()

    def _ask(self, query: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                return (
                    self._database.execute(query, parameters).fetchall() if self._database else []
                )
            except sqlite3.Error as error:
                self._damaged |= not isinstance(error, sqlite3.OperationalError)
                return []

    def _stored(
        self, key: str, make: Callable[[], T], pack: Callable[[T], str], unpack: Callable[[str], T]
    ) -> T:
        """Read what is kept under a key, or else make it and keep it.

        zlib's checksum and a copy of the key catch the damage that SQLite does not notice.
        """
        self._used.add(key)
        for (packed,) in self._ask("SELECT outcome FROM outcomes WHERE key = ?", key):
            with contextlib.suppress(*_DAMAGE):
                if (text := zlib.decompress(packed).decode()).startswith(key):
                    return unpack(text.removeprefix(key))
        result = make()
        packed = zlib.compress((key + pack(result)).encode(), 1)
        self._ask("INSERT OR REPLACE INTO outcomes VALUES (?, ?)", key, packed)
        return result

    def run(self, job: Job) -> Outcome:
        return self._stored(_key(job, self._setting), lambda: self._run(job), _pack, _unpack)

    def remember(self, job: Job, subject: str, work_out: Callable[[], str]) -> str:
        """Keep the conclusion of many jobs about this one's files, in place of their outcomes."""
        return self._stored(_key(job, f"{self._setting} {subject}"), work_out, str, str)

    def forget_unused(self) -> None:
        """Drop what a finished run did not use, so that the file does not keep growing."""
        unused = [key for (key,) in self._ask("SELECT key FROM outcomes") if key not in self._used]
        self._ask("BEGIN")
        for key in unused:
            self._ask("DELETE FROM outcomes WHERE key = ?", key)
        self._ask("COMMIT")

    def close(self) -> None:
        with self._lock:
            if self._damaged:
                self._remove()
            elif self._database:
                self._database.close()
            self._database = None
