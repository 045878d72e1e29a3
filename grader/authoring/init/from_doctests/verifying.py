"""Run doctests on the solution, and decide whether it does what they show."""

import contextlib
import doctest
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.authoring.init.from_doctests import probe
from grader.authoring.init.from_doctests.finding import Doctest
from grader.authoring.init.from_doctests.splitting import Piece
from grader.authoring.init.supplies import Supplies
from grader.common import text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise.model import Comparison
from grader.exercise.solution.reference import Reference, read_literal
from grader.judging.comparing.comparison import same
from grader.protocol import steps, values
from grader.protocol.job import Job, Limits, Observation, Run, Transcript
from grader.protocol.steps import UNUSABLE, Statement, Step
from grader.reports.wording import say

_LIMITS = Limits(submission_cpu_seconds=120)
_PROBE = "_doctest_probe"
_LOOSER = (0, doctest.NORMALIZE_WHITESPACE, doctest.ELLIPSIS)


class Echo(NamedTuple):
    """A value that the prompt showed."""

    line: int
    kind: str
    """It is `plain` data, a `class`, an object that shows its `address`, or another `object`."""
    text: str


@dataclass(frozen=True)
class Trial:
    """What the solution did in one doctest."""

    example: Doctest
    seen: Observation
    echoes: list[Echo]
    objection: str
    """Why the doctest cannot be a check, if it cannot."""
    ending: Observation
    """The last of its piece. It has the files written, and a lone call's changed arguments."""


def _steps(solution: Reference, piece: Piece) -> list[Step]:
    """A step for each doctest. A lone call is then made again, to watch its arguments."""
    imports, made = tuple(line for _, line in solution.imports), list[Step]()
    for example in piece:
        source = f"__import__({_PROBE!r}).run({example.source!r}, globals())"
        names = tuple(sorted(example.used & set(solution.names)))
        made.append(Statement(source, names, imports, is_expression=True))
    if len(piece) == 1:
        with contextlib.suppress(ValueError):
            made.append(solution.read_call(piece[0].source))
    return made


def _trials(piece: Piece, transcript: Transcript, module: str) -> list[Trial]:
    observations = transcript.observations or [Observation()] * len(piece)
    trials = []
    for example, seen in zip(piece, observations, strict=False):
        reported = values.decode(seen.value or "[]")
        echoes = [Echo(*each) for each in reported] if isinstance(reported, list) else []
        if transcript.observations and isinstance(reported, list):
            objection = _objection(example, seen, echoes, module)
        else:
            why = "too much output" if seen.value else transcript.ending.replace("_", " ")
            objection = f"the reference does not finish it within a case's limits ({why})"
        trials.append(Trial(example, seen, echoes, objection, observations[-1]))
    return trials


def attempt(supplies: Supplies, run: Run, pieces: Sequence[Piece]) -> list[list[Trial]]:
    """Run each piece as a script, on a fresh module. Data files that it opens join `supplies`."""
    if not pieces:
        return []
    solution, path = supplies.solution, supplies.solution.path
    cases = [_steps(solution, piece) for piece in pieces]
    files = {**supplies.private, path.name: solution.files[path.name]}
    job = Job(
        files | {f"{_PROBE}.py": Path(probe.__file__).read_bytes()},
        tuple(solution.names),
        path.name,
        tuple(steps.encode(case, True, whole_output=True, watch_files=True) for case in cases),
        _LIMITS,
        tuple(sorted(supplies.packages)),
        path.name,
    )
    outcome = supplies.run(run, job)
    if fault := outcome.loading.failed_import or outcome.fault:
        if package := fault.fields.get("package"):
            raise InputError(
                f"{shown(path)}:{fault.line}: No module named {package!r}. Install that package, "
                "or put the module beside this file and import it by its bare name."
            )
        raise InputError(f"{shown(path)}: the reference does not load: {say(fault)}. Mend it.")
    return [_trials(*pair, path.stem) for pair in zip(pieces, outcome.transcripts, strict=True)]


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


def _wanted_exception(example: Doctest) -> tuple[str, str]:
    """The type without its module, and the message."""
    name, _, message = example.exception.partition(":")
    return name.strip().rpartition(".")[2], message.strip()


def has_whole_message(example: Doctest, seen: Observation) -> bool:
    """Whether the doctest insists on this very message."""
    is_same = _wanted_exception(example)[1].split() == seen.error_text.split()
    return is_same and not example.flags & doctest.IGNORE_EXCEPTION_DETAIL


def _brief(output: str) -> str:
    return f"`{text.shorten(' '.join(output.split()), 70)}`" if output.strip() else "nothing"


def _about_exception(example: Doctest, seen: Observation) -> str:
    name, message = _wanted_exception(example)
    raised = _brief(f"{seen.raised}: {seen.error_text}".removesuffix(": "))
    if name == seen.raised:
        if example.flags & doctest.IGNORE_EXCEPTION_DETAIL or not message:
            return ""
        if leniency(f"{message}\n", seen.error_text) is not None:
            return ""
    elif seen.raised == "EOFError":
        return "it reads input, which a doctest does not give; write it as a case with `stdin:`"
    elif missing := re.search(r"No such file or directory: '(.+)'", seen.error_text):
        file = Path(missing[1]).name
        return f"it opens `{file}`, which is not in the reference's folder; put it there"
    elif seen.raised == "PermissionError":
        return f"a case may not reach outside its folder, and this raises {raised}"
    elif seen.raised == UNUSABLE and seen.error:
        return f"it uses a name that did not load: {say(seen.error)}"
    shows = _brief(example.exception or example.want)
    return f"the doctest shows {shows}, but the reference raises {raised}"


def _objection(example: Doctest, seen: Observation, echoes: list[Echo], module: str) -> str:
    """Why this example cannot be a check, or nothing if it can."""
    if seen.raised:
        return _about_exception(example, seen)
    kinds = [echo.kind for echo in echoes]
    if "address" in kinds or re.search(r" at 0x\S*>", example.want):
        advice = "show something that stays the same, such as `list(...)` of a generator"
        return f"it shows an object's address, which differs in every run; {advice}"
    if not example.exception and leniency(example.want, seen.printed) is not None:
        has_name = re.search(rf"<(class ')?({re.escape(module)}|submission)\.", seen.printed)
        if has_name and kinds != ["class"]:
            return "it shows the module's name, which differs from student to student"
        return ""
    with contextlib.suppress(SyntaxError, ValueError):  # A set in another order, or other quotes.
        if same(read_literal(example.want), read_literal(seen.printed), Comparison()):
            return ""
    shows, gives = _brief(example.exception or example.want), _brief(seen.printed)
    return f"the doctest shows {shows}, but the reference gives {gives}"
