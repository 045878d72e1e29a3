"""Choose what a students' kit holds, and write its folder."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.common import files, text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise import jobs
from grader.exercise.model import Case, Group
from grader.exercise.solution import reference, stubs
from grader.exercise.solution.imports import parsed, top_modules
from grader.intake.submission import KIT_DATA
from grader.judging.key import Answered, AnswerKey
from grader.pack.students import shipping
from grader.pack.students.kit import contents
from grader.protocol import steps
from grader.protocol.job import Transcript

SCRIPT = "check.py"


@dataclass(frozen=True)
class Kit:
    files: dict[str, bytes]
    cases: list[Case]
    left_out: list[Group]
    """The groups that would be in it, but that an `accept` hook judges."""
    gives_full_marks: bool
    """A table of its answers would pass every case that counts."""


def _needs_hook(key: AnswerKey, group: Group) -> bool:
    cases = (key.cases[index] for index in key.groups[group])
    return any(key.exercise.accepter.hook_for(step) for case in cases for step in case.steps)


def _named(key: AnswerKey, names: Sequence[str]) -> list[Group]:
    groups = {group.name: group for group in key.groups}
    visible = text.listed([name for name, group in groups.items() if not group.hidden]) or "none"
    faults = [] if names else [f"--groups names no group. The visible ones are: {visible}."]
    for name in names:
        if any(group.name == name for group in key.manual):
            faults.append(f"The group `{name}` is marked by hand. Take it out of --groups.")
        elif name not in groups:
            faults.append(f"There is no group `{name}`. The visible ones are: {visible}.")
        elif groups[name].hidden:
            faults.append(f"The group `{name}` is hidden. Take it out of --groups.")
        elif _needs_hook(key, groups[name]):
            faults.append(
                f"The group `{name}` is judged by an `accept` hook, and a kit holds no hooks. "
                "Take it out of --groups."
            )
    if faults:
        raise InputError(*faults)
    return [groups[name] for name in names]


def _choose(key: AnswerKey, names: Sequence[str] | None) -> tuple[list[Answered], list[Group]]:
    if names is not None:
        groups = _named(key, names)
        return [pair for pair in key.answered if pair[0].group in groups], []
    written = [pair for pair in key.answered if not (pair[0].group.hidden or pair[0].generated)]
    hooked = [g for g in dict.fromkeys(case.group for case, _ in written) if _needs_hook(key, g)]
    chosen = [pair for pair in written if pair[0].group not in hooked]
    if not chosen:
        raise InputError(
            "There is nothing to hand out: every case is hidden, generated, or judged by an "
            "`accept` hook. Add a visible case, or name a generated group with --groups."
        )
    return chosen, hooked


def _question(case: Case) -> str:
    return steps.encode(case.steps, stdin=case.stdin)


def _gives_full_marks(key: AnswerKey, cases: Sequence[Case]) -> bool:
    """Whether these cases include every one that counts.

    Even a group worth nothing counts where failing it would cap the score.
    """
    known = set(map(_question, cases))
    capped = key.exercise.config.cap_percent < 100
    return all(_question(case) in known for case in key.cases if capped or case.group.points)


def _students_names(key: AnswerKey) -> set[str]:
    """The names to put in the stub: those that the cases use, and the exceptions they expect."""
    raised = {name for each in key.expected for s in each.observations for name in s.error_types}
    return {*key.job.functions, key.exercise.config.function, *raised}


def _only_unittest(key: AnswerKey, cases: Sequence[Case]) -> bool:
    """Guess whether unittest can run these tests. If not, students are told to get pytest."""
    config = key.exercise.config
    if "pytest" in config.packages or any(name.endswith("conftest.py") for name in config.files):
        return False
    modules = (parsed(data) for name, data in config.files.items() if name.endswith(".py"))
    if "pytest" in top_modules(*modules):
        return False
    return all(case.test.is_unittest for case in cases if case.test)


def _data(key: AnswerKey, chosen: Sequence[Answered], signatures: str) -> bytes:
    """Zip the chosen cases with the modules that check them."""
    # Shrinking a generated case needs the reference, so each is treated as a written one.
    cases = tuple(
        replace(
            case,
            group=replace(case.group, accept=None, tests=Path(case.group.tests).name),
            place="",
            generated=False,
        )
        for case, _ in chosen
    )
    expected: tuple[Transcript, ...] = tuple(transcript for _, transcript in chosen)
    packages = jobs.of_reference(key.exercise, cases).packages  # Only tests need pytest.
    has_rules = bool(jobs.on_cases(key.job, cases).rules)
    job = replace(jobs.on_cases(key.job, ()), files={}, packages=packages, flagging=False)
    config = key.exercise.config
    only_unittest = _only_unittest(key, cases)
    held = contents.Contents(
        config.title, config.function, signatures, job, cases, expected, only_unittest, key.manual
    )
    has_tests = any(case.test for case in cases)
    modules = shipping.modules(has_tests, has_rules)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in sorted((modules | {contents.FILE: contents.dump(held)}).items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _starter(key: AnswerKey, signatures: str) -> dict[str, bytes]:
    """The starter and the modules that it imports. One that gives the answers away is refused."""
    config = key.exercise.config
    if not config.starter:
        return {config.file_name: signatures.encode()}
    found = reference.program_files(config.starter)
    mistakes = (mistake.path for mistake in key.exercise.mistakes.values())
    secret = filter(None, (config.reference, config.hooks, *config.known_solutions, *mistakes))
    for path in secret:
        if path.read_bytes() in found.values():
            raise InputError(
                f"{shown(config.starter)}: handing out this starter would give away "
                f"{shown(path)}. Write a starter that neither is that file nor imports it."
            )
    starter = found.pop(config.starter.name)
    return found | {config.file_name: starter}


def _package_marks(cases: Sequence[Case], handed: Mapping[str, bytes]) -> Iterator[str]:
    """The `__init__.py` files without which a student could not run a test by itself.

    Other folders get none, as pytest would then not find a helper by its bare name.
    """
    for test in (case.test for case in cases if case.test):
        top = test.file.partition("/")[0]
        code = (data for name, data in handed.items() if name.startswith(f"{top}/"))
        as_package = re.compile(rb"^\s*(from|import) +(\.|%b\b)" % re.escape(top.encode()), re.M)
        is_shadowed = test.is_unittest and top == "test"  # Python has a package of that name.
        if is_shadowed or any(map(as_package.search, code)):
            yield from (f"{folder}/__init__.py" for folder in PurePosixPath(test.file).parents[:-1])


def make(key: AnswerKey, groups: Sequence[str] | None) -> Kit:
    chosen, left_out = _choose(key, groups)
    cases = [case for case, _ in chosen]
    signatures = stubs.stub(key.exercise.reference, _students_names(key))
    tests = {case.test.file: case.test.source.encode() for case in cases if case.test}
    handed = {**tests, **_starter(key, signatures), **key.exercise.config.files}
    handed = dict.fromkeys(_package_marks(cases, handed), b"") | handed
    for name in handed:
        if name.lower() in (SCRIPT, KIT_DATA):
            raise InputError(f"The kit has a {name} of its own. Rename the exercise's {name}.")
    handed |= {SCRIPT: shipping.script(), KIT_DATA: _data(key, chosen, signatures)}
    return Kit(handed, cases, left_out, _gives_full_marks(key, cases))


def check_folder(folder: Path) -> None:
    """Refuse a folder that is not empty: its files would be overwritten, or handed out."""
    try:
        taken = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}. Choose another place.") from None
    if taken:
        raise InputError(f"{folder} exists already. Give a new or empty folder.")


def write(kit: Mapping[str, bytes], folder: Path) -> None:
    for name, data in kit.items():
        files.replace(folder / name, data)
