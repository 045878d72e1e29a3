"""Run doctests on the solution, and decide whether it does what they show."""

import contextlib
import doctest
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.init.from_doctests import probe
from grader.authoring.init.from_doctests.finding import Doctest
from grader.authoring.init.from_doctests.splitting import Piece
from grader.authoring.init.supplies import Supplies
from grader.common import text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise.model import Comparison
from grader.exercise.solution.reference import read_literal
from grader.judging.comparing.comparison import same
from grader.protocol import steps, values
from grader.protocol.job import Ending, Job, Limits, Run
from grader.protocol.steps import Call

_LIMITS = Limits(submission_cpu_seconds=120)
_PROBE_FILE = "_doctest_probe.py"
_MOST_ROUNDS = 20
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")
_LOOSER = (0, doctest.NORMALIZE_WHITESPACE, doctest.ELLIPSIS)


@dataclass(frozen=True)
class Seen:
    """What the solution did in one example."""

    screen: str = ""
    shown: list[tuple[int, str, str]] = field(default_factory=list)
    """Each value that the prompt echoed: its line in the example, its kind and its `repr`."""
    error: str = ""
    message: str = ""
    missing: list[str] = field(default_factory=list)
    """Files that it could not find."""
    changed_arguments: bool = False
    wrote_files: bool = False
    """The piece as a whole left a file changed."""
    unloaded: list[tuple[int, str, str]] = field(default_factory=list)
    """The solution's top-level lines that failed, each with the exception's type and message."""
    stopped: str = ""
    """The ending, if the piece did not finish."""

    @property
    def prints(self) -> bool:
        return self.screen != "".join(f"{shown}\n" for _, _, shown in self.shown)


Tried = list[tuple[Doctest, Seen]]


def _once(supplies: Supplies, run: Run, pieces: Sequence[Piece]) -> list[Tried]:
    solution = supplies.solution
    calls = [
        Call("probe", (solution.source, solution.path.name, [each.source for each in piece]))
        for piece in pieces
    ]
    job = Job(
        {**supplies.private, _PROBE_FILE: Path(probe.__file__).read_bytes()},
        ("probe",),
        "",
        tuple(steps.encode([call], watch_files=True) for call in calls),
        _LIMITS,
        supplies.packages,
        _PROBE_FILE,
        given=dict(supplies.given),
    )
    tried = []
    for piece, transcript in zip(pieces, run(job).transcripts, strict=True):
        seen = [Seen(stopped=transcript.ending.replace("_", " "))] * len(piece)
        if transcript.ending is Ending.RETURNED:
            report = values.decode(transcript.observations[0].value)
            seen = [Seen(stopped="too much output")] * len(piece)
            if isinstance(report, list):
                wrote = bool(transcript.observations[0].files)
                seen = [Seen(**fields, wrote_files=wrote) for fields in report]
        tried.append(list(zip(piece, seen, strict=True)))
    return tried


def attempt(supplies: Supplies, run: Run, pieces: Sequence[Piece]) -> list[Tried]:
    """Run each piece on a fresh module. Data files that turn out to be needed join `supplies`."""
    tried: list[Tried] = []
    for _ in range(_MOST_ROUNDS if pieces else 0):
        tried = _once(supplies, run, pieces)
        missing = {name for piece in tried for _, seen in piece for name in seen.missing}
        found = [name for name in sorted(missing) if supplies.add_missing(name)]
        if not found:
            break
    for line, kind, message in tried[0][0][1].unloaded if tried else []:
        if kind in ("ImportError", "ModuleNotFoundError"):
            raise InputError(
                f"{shown(supplies.solution.path)}:{line}: {message}. Install that package, "
                "or put the module beside this file and import it by its bare name."
            )
    return tried


def leniency(want: str, got: str) -> int | None:
    """The doctest flags that `got` needs in order to match, or None if it cannot.

    Flags may also come from `testmod` or pytest's settings, so they need not be on the example.
    """
    got = re.sub(r"(?m)[ \t]+$", "", got.expandtabs())
    got += "\n" if got and not got.endswith("\n") else ""
    want = re.sub(r"(?m)[ \t]+$", "", want)
    want = re.sub(r"<class '[\w.]+\.", "<class '", want)
    got = re.sub(r"<class '[\w.]+\.", "<class '", got)
    for flags in (*_LOOSER, sum(_LOOSER)):
        if doctest.OutputChecker().check_output(want, got, flags):
            return flags
    return None


def wanted_exception(example: Doctest) -> tuple[str, str]:
    """The type without its module, and the message."""
    name, _, message = example.exception.partition(":")
    return name.strip().rpartition(".")[2], message.strip()


def has_whole_message(example: Doctest, seen: Seen) -> bool:
    """Whether the doctest insists on this very message."""
    if example.flags & doctest.IGNORE_EXCEPTION_DETAIL or _ADDRESS.search(seen.message):
        return False
    return wanted_exception(example)[1].split() == seen.message.split()


def _brief(output: str) -> str:
    return f"`{text.shorten(' '.join(output.split()), 70)}`" if output.strip() else "nothing"


def _about_exception(example: Doctest, seen: Seen) -> str:
    name, message = wanted_exception(example)
    raised = _brief(f"{seen.error}: {seen.message}".removesuffix(": "))
    if name == seen.error:
        if example.flags & doctest.IGNORE_EXCEPTION_DETAIL or not message:
            return ""
        if leniency(f"{message}\n", seen.message) is not None:
            return ""
    elif seen.error == "EOFError":
        return "it reads input, which a doctest does not give; write it as a case with `stdin:`"
    elif seen.error == "FileNotFoundError" and seen.missing:
        file = Path(seen.missing[0]).name
        return f"it opens `{file}`, which is not in the reference's folder; put it there"
    elif seen.error == "PermissionError":
        return f"a case may not write files or reach outside its folder, and this raises {raised}"
    elif seen.error == "NameError" and seen.unloaded:
        line, kind, detail = seen.unloaded[0]
        return f"it raises {raised}, after line {line} failed with {_brief(f'{kind}: {detail}')}"
    shows = _brief(example.exception or example.want)
    return f"the doctest shows {shows}, but the reference raises {raised}"


def objection(example: Doctest, seen: Seen) -> str:
    """Why this example cannot be a check, or nothing if it can."""
    if seen.stopped:
        return f"the reference does not finish it within a case's limits ({seen.stopped})"
    if seen.error:
        return _about_exception(example, seen)
    if _ADDRESS.search(seen.screen):
        advice = "show something that stays the same, such as `list(...)` of a generator"
        return f"it shows an object's address, which differs in every run; {advice}"
    if not example.exception and leniency(example.want, seen.screen) is not None:
        is_class = [kind for _, kind, _ in seen.shown] == ["class"]
        if probe.MODULE in seen.screen and not is_class:
            return "it shows the module's name, which differs from student to student"
        return ""
    with contextlib.suppress(SyntaxError, ValueError):  # A set in another order, or other quotes.
        if same(read_literal(example.want), read_literal(seen.screen), Comparison()):
            return ""
    shows, gives = _brief(example.exception or example.want), _brief(seen.screen)
    return f"the doctest shows {shows}, but the reference gives {gives}"
