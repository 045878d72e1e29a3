"""A Gradescope export: `submission_ID` folders, and a YAML file that says whose they are."""

import contextlib
import re
from datetime import UTC, datetime
from typing import Any

import yaml

from grader.common import decoding
from grader.common.errors import InputError
from grader.common.notes import note
from grader.intake.entries import Entry, by_top
from grader.intake.kinds import Intake
from grader.intake.layouts.common import Found, renamed
from grader.intake.person import Person
from grader.intake.refusals import Refused
from grader.intake.submission import Handin

NAME = "Gradescope"
_METADATA = "submission_metadata.yml"
_MOST_METADATA_BYTES = 100_000_000


def _metadata(entry: Entry) -> dict[str, Any]:
    """Read the export's records. Every scalar stays text, so that an id keeps its zeros."""
    line = 1
    try:
        source = decoding.decode(entry.read(_MOST_METADATA_BYTES))
        # Exports have been seen with stray document markers between their entries.
        source = re.sub(r"(?m)^(\.\.\.|---) *$", "", source)
        records = yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        if isinstance(records, dict) and all(isinstance(each, dict) for each in records.values()):
            return records
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
    except (Refused, yaml.YAMLError, RecursionError):
        pass
    raise InputError(f"{_METADATA}:{line}: this cannot be read. Export the submissions again.")


def _text(record: dict[str, Any], key: str) -> str:
    value = record.get(key)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _records(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = record.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _time(record: dict[str, Any]) -> datetime | None:
    with contextlib.suppress(ValueError):
        stamp = re.sub(
            r" (?=Z|[-+]\d\d:?\d\d$)", "", _text(record, ":created_at").replace("UTC", "Z")
        )
        time = datetime.fromisoformat(stamp)
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _person(submitter: dict[str, Any], folder: str) -> Person:
    name, sid, email = (_text(submitter, key) for key in (":name", ":sid", ":email"))
    ids = {kind: value for kind, value in (("school", sid), ("email", email)) if value}
    return Person(sid or email or name or folder, name, ids)


def read(entries: list[Entry], file_name: str) -> Found | None:
    tops = by_top(entries)
    if _METADATA not in tops:
        return None
    handins: dict[str, Handin] = {}
    for folder, record in _metadata(tops.pop(_METADATA)[0]).items():
        files = renamed(tops.pop(folder, []), "") or tops.pop(f"{folder}.pdf", [])
        people = [_person(each, folder) for each in _records(record, ":submitters") or [{}]]
        history = tuple(filter(None, map(_time, _records(record, ":history"))))
        notes = []
        if len(people) > 1:
            notes.append(note(Intake.GROUP, len(people)))
        if history:
            notes.append(note(Intake.ACTIVE_ATTEMPT, len(history) + 1))
        for person in people:
            if person.student in handins:  # Two people with one id, or one in two submissions.
                person = Person(f"{person.student} ({folder})", person.name, person.ids)
            handins[person.student] = Handin(
                person,
                list(files),
                _time(record),
                other_attempts=history,
                notes=list(notes),
                team=folder,
            )
    return Found(list(handins.values()), [entry for under in tops.values() for entry in under])
