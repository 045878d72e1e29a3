"""The one unit of work, a Job, and its Outcome. Both are plain data and hold no machine's paths."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from grader.common.notes import Note
from grader.protocol.kinds import Running
from grader.protocol.rules import Reading, Rules


@dataclass(frozen=True)
class Limits:
    case_cpu_seconds: float = 2
    submission_cpu_seconds: float = 8
    free_cpu_seconds: float = 0.05
    """This much of each case that returns is not counted against the submission."""
    submission_wait_seconds: float = 20
    memory_megabytes: int = 256
    output_bytes: int = 2000
    result_bytes: int = 1_000_000


class Tracing(StrEnum):
    """What the worker follows in each case, to fill in its `Trace`."""

    NONE = ""
    CALLS = "calls"
    """The calls that its last step makes."""
    LINES = "lines"
    """The lines that it runs, until it has run so many that it is stopped."""


@dataclass(frozen=True)
class Job:
    files: Mapping[str, bytes]
    functions: tuple[str, ...]
    """The functions, classes and other names that the exercise's cases use."""
    file_name: str
    """The file to prefer when several could hold them."""
    inputs: tuple[str, ...]
    """One for each case, made by `steps.encode`."""
    limits: Limits
    packages: tuple[str, ...] = ()
    chosen_file: str = ""
    """The file to run, when that is not left to the worker."""
    starter: str = ""
    """The source that students were given, so that an untouched copy is not chosen."""
    hidden: int = 0
    """How many of the inputs, at the end, are kept from any process that runs the others."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The student's name for each of the exercise's functions that they misnamed."""
    program: bool = False
    """Some of the exercise's cases run the file as a program."""
    given: Mapping[str, bytes] = field(default_factory=dict)
    """The teacher's data and modules, by their paths from the submission's folder."""
    data: Mapping[str, bytes] = field(default_factory=dict)
    """The other files that were handed in. They lie in the working folder beside `files`."""
    handed_in: tuple[str, ...] | None = None
    """The names of all of a student's files, where a test may ask. The teacher's code has None."""
    rules: tuple[Rules | None, ...] = ()
    """One for each input, or none at all when no case has any."""
    tracing: Tracing = Tracing.NONE
    mending: bool = False
    """The inputs are not cases but tries of edits, which `edited.py` writes."""
    traits: bool = True
    """It is a first run, with every case. Only that needs the `Source`'s fingerprint and forms."""
    flagging: bool = True
    """Flags will be raised. Without them, even a first run needs no fingerprint or forms."""

    @property
    def distinct_rules(self) -> list[Rules]:
        return [each for each in dict.fromkeys(self.rules) if each]


class Ending(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    """At least one step raised an exception."""
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    CRASHED = "crashed"


@dataclass(frozen=True)
class WrittenFile:
    """A file that differs, at the end of a case, from what the working folder held at first."""

    name: str
    """Its path from the graded file's folder, with `/` between the parts."""
    removed: bool = False
    size_bytes: int = 0
    digest: str = ""
    """The SHA-256 of its bytes."""
    content: str = ""
    """Its bytes in Base64. The smallest files have theirs, up to `result_bytes` in all."""


@dataclass(frozen=True)
class Observation:
    """What one step did. It has either a value or an error."""

    value: str = ""
    """Encoded."""
    error: Note | None = None
    """The exception as the student is told of it, with their own file and line."""
    error_types: tuple[str, ...] = ()
    """The exception's class, then its bases."""
    error_text: str = ""
    """The exception's own message, which the `message` check compares."""
    printed: str = ""
    """Standard output without the prompts of `input()`. Only where the whole was asked for."""
    screen: str = ""
    """The start of what a terminal would have shown, standard error included."""
    roles: str = ""
    """A letter of `screen.py` for each character of `screen`. Missing ones are `UNCOMPARED`."""
    cut: bool = False
    """There was more than `screen` holds."""
    arguments: str = ""
    """The list of a call's arguments afterwards, encoded, if they were watched and had changed."""
    files: tuple[WrittenFile, ...] = ()
    """What the whole case wrote, if that was watched. Only its last observation has any."""
    subtest: str = ""
    """The message and parameters of a test's first subtest that failed."""
    parameters: tuple[str, ...] = ()
    """What a failed test was given, each as `name = value`. So are `fixtures`."""
    fixtures: tuple[str, ...] = ()
    score: str = ""
    """The number that a test with `@partial_credit` gave itself."""

    @property
    def raised(self) -> str:
        """The name of the exception's class, or nothing."""
        return self.error_types[0] if self.error_types else ""


@dataclass(frozen=True)
class Called:
    """One call of a student's function, as text."""

    depth: int
    call: str
    returned: str = ""
    raised: str = ""
    unrecorded: int = 0
    """How many more calls were made inside it, after those that are recorded."""


@dataclass(frozen=True)
class Trace:
    calls: tuple[Called, ...] = ()
    """In the order in which they began."""
    unrecorded: int = 0
    busy: Note | None = None
    """Where a case that was stopped had been running. What it had printed follows."""
    screen: str = ""
    roles: str = ""
    printed: str = ""
    cut: bool = False


@dataclass(frozen=True)
class Transcript:
    """What happened in one case."""

    ending: Ending
    observations: tuple[Observation, ...] = ()
    """One for each step that ran. A case that was stopped has none."""
    cause: Note | None = None
    """Why it crashed, or which limit its time ran into."""
    refused: tuple[Note, ...] = ()
    """What it tried that confinement does not allow."""
    stale: bool = False
    """Its module was too slow to load again, and kept something that an earlier case did."""
    confirmed: tuple[Note, ...] = ()
    """What it was seen to do, of all that the `Source`'s readings suspected."""
    breach: Note | None = None
    """The rule that the code which it reaches breaks. The parent takes this from the `Source`."""
    trace: Trace | None = None


LINES_IN_FILE = 10**6


@dataclass(frozen=True)
class Form:
    """The code that one graded name reaches, as evidence of copying."""

    name: str
    fingerprint: str
    tokens: str
    """A character for each token, with names and constants blanked, in lines."""
    places: tuple[int, ...]
    """For each of those lines, its number plus `LINES_IN_FILE` times its file's position."""
    files: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """What the worker read from the source, before any of it ran."""

    file: str = ""
    ambiguous: bool = False
    fault: Note | None = None
    notes: tuple[Note, ...] = ()
    fingerprint: str = ""
    forms: tuple[Form, ...] = ()
    handed_out: tuple[Form, ...] = ()
    """All of the file's code, if it is the job's `starter`."""
    stub: bool = False
    recursive: bool = False
    readings: tuple[Reading, ...] = ()
    """One for each of the job's `distinct_rules`."""


@dataclass(frozen=True)
class Loading:
    """What happened when the top level ran."""

    fault: Note | None = None
    notes: tuple[Note, ...] = ()
    """A skipped statement's note has the exception as its cause, and that may be the fault too."""
    failed_import: Note | None = None
    paste_at: Note | None = None
    """Where code that is added to the file would run."""
    missing_packages: tuple[str, ...] = ()
    refused: tuple[Note, ...] = ()
    lacking: tuple[str, ...] = ()
    """What the code asked for, then or in any case, that only this sandbox lacks."""

    @property
    def unusable(self) -> dict[str, Note]:
        """Why each of the exercise's names that is missing or broken cannot be used."""
        found = (each for each in self.notes if each.kind is Running.UNUSABLE_NAME)
        return {each.fields["name"]: each.cause for each in found if each.details and each.cause}


@dataclass(frozen=True)
class Outcome:
    source: Source
    loading: Loading = field(default_factory=Loading)
    transcripts: tuple[Transcript, ...] = ()
    """One for each input, or none when there is a fault."""

    @property
    def fault(self) -> Note | None:
        return self.source.fault or self.loading.fault


Run = Callable[[Job], Outcome]
"""Runs a job somewhere. Safe to call from many threads; raises GraderFault."""
