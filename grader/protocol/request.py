"""What one student's process is asked to do: its part of a job, without any answer."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from grader.common.notes import Note
from grader.protocol.job import Limits, Tracing
from grader.protocol.kinds import Running
from grader.protocol.rules import Rules

Place = tuple[str, int, int]
"""Where a top-level statement starts: its file, line and column."""


@dataclass(frozen=True)
class Request:
    """All that one process is told. A field that has the name of one of `Job`'s means the same."""

    file_name: str
    mending: bool = False
    tracing: Tracing = Tracing.NONE
    inputs: Sequence[str] = ()
    limits: Limits = field(default_factory=Limits)
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The student's own code."""
    given: Sequence[str] = ()
    """The names of the teacher's files, which lie in the working folder."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """The student's copies of the teacher's modules, each with its original."""
    handed_in: Sequence[str] | None = None
    functions: Sequence[str] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    program: bool = False
    chosen_file: str = ""
    starter: str = ""
    traits: bool = False
    rules: Sequence[Rules] = ()
    is_first: bool = True
    """No earlier process of the job has got through the top level."""
    skipped: Sequence[Place] = ()
    """The statements that earlier processes did not get past."""
    unusable: Mapping[str, Note] = field(default_factory=dict)
    """The names that the first process found it could not use, and why."""
    slice_seconds: float = 0
    """The time for each case."""
    reload_seconds: float = 0
    """The time for running the top level again."""

    @property
    def module_name(self) -> str:
        """What the exercise calls the student's module."""
        return self.file_name.rpartition("/")[2].rpartition(".")[0]

    @property
    def students_names(self) -> list[str]:
        """The names that the cases use, as this student spelt them."""
        return [self.renamed.get(name, name) for name in self.functions]

    def encode(self) -> bytes:
        """A line of JSON, and then a line for each input."""
        header = vars(self) | {
            "inputs": None,
            "limits": vars(self.limits),
            "files": {name: base64.b64encode(data).decode() for name, data in self.files.items()},
            "rules": [vars(each) for each in self.rules],
            "unusable": {name: asdict(fault) for name, fault in self.unusable.items()},
        }
        return "\n".join([json.dumps(header), *self.inputs]).encode()

    @staticmethod
    def decode(data: bytes) -> "Request":
        first_line, *inputs = data.decode().split("\n")
        header = json.loads(first_line)
        header.update(
            tracing=Tracing(header["tracing"]),
            inputs=inputs,
            limits=Limits(**header["limits"]),
            files={name: base64.b64decode(text) for name, text in header["files"].items()},
            rules=[Rules(**fields) for fields in header["rules"]],
            skipped=list(map(tuple, header["skipped"])),
            unusable={name: _note(fields) for name, fields in header["unusable"].items()},
        )
        return Request(**header)


def _note(fields: dict[str, Any]) -> Note:
    cause = _note(fields["cause"]) if fields["cause"] else None
    details = tuple(fields["details"])
    return Note(Running(fields["kind"]), details, fields["file"], fields["line"], cause)
