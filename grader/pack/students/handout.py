"""Choose what a students' kit holds, and write its folder."""

import pickle
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.common import decoding, files, text
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise import jobs
from grader.exercise.model import Case
from grader.exercise.solution import reference, stubs
from grader.exercise.solution.parsing import parsed, top_modules
from grader.intake.submission import KIT_DATA
from grader.judging.key import Answered, AnswerKey
from grader.pack import zipped
from grader.pack.students import shipping
from grader.pack.students.kit import contents
from grader.reports.terminal.verdict_text import left_to_a_person

_SCRIPT = Path(contents.__file__).with_name("check.py")


def _check_names(key: AnswerKey, names: Sequence[str]) -> None:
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
        elif any(case.has_accept_hook for case in key.cases if case.group.name == name):
            faults.append(
                f"The group `{name}` is judged by an `accept` hook, and a kit holds no hooks. "
                "Take it out of --groups."
            )
    if faults:
        raise InputError(*faults)


def _stub(key: AnswerKey) -> str:
    """Write a stub of the names that the cases use, and of the exceptions that they expect."""
    raised = {name for each in key.expected for s in each.observations for name in s.error_types}
    names = {*key.job.functions, key.exercise.config.function, *raised}
    return stubs.stub(key.exercise.reference, names)


def _only_unittest(key: AnswerKey, cases: Sequence[Case]) -> bool:
    """Guess whether unittest can run these tests. If not, students are told to get pytest."""
    config = key.exercise.config
    if "pytest" in config.packages or any(name.endswith("conftest.py") for name in config.files):
        return False
    modules = (parsed(data) for name, data in config.files.items() if name.endswith(".py"))
    if "pytest" in top_modules(*modules):
        return False
    return all(case.test.is_unittest for case in cases if case.test)


def _data(key: AnswerKey, chosen: Sequence[Answered]) -> bytes:
    """Zip the chosen cases with the modules that check them."""

    def bare(case: Case) -> Case:
        group = replace(case.group, hooks=None, tests=Path(case.group.tests).name)
        # Shrinking a generated case needs the reference, so each is treated as a written one.
        return replace(case, group=group, place="", generated=False)

    cases, expected = tuple(bare(case) for case, _ in chosen), tuple(seen for _, seen in chosen)
    own = jobs.of_reference(key.exercise, cases)  # It lists pytest only if these cases need it.
    job = replace(jobs.on_cases(key.job, ()), files={}, packages=own.packages, flagging=False)
    config, only_unittest = key.exercise.config, _only_unittest(key, cases)
    held = contents.Contents(
        config.title, config.function, _stub(key), job, cases, expected, only_unittest, key.manual
    )
    modules = shipping.modules(any(case.test for case in cases), has_rules=bool(own.rules))
    return zipped(modules | {contents.FILE: pickle.dumps(held, contents.PROTOCOL)})


def _starter(key: AnswerKey) -> dict[str, bytes]:
    """The starter and the modules that it imports. One that gives the answers away is refused."""
    config = key.exercise.config
    if not config.starter:
        return {config.file_name: _stub(key).encode()}
    found = reference.program_files(config.starter)
    mistakes = (mistake.path for mistake in key.exercise.mistakes.values())
    secret = filter(None, (config.reference, config.hooks, *config.known_solutions, *mistakes))
    for path in secret:
        if decoding.utf8_source(read_bytes(path)) in found.values():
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


class Kit:
    """A kit of the groups that are named, or else of the written, visible cases."""

    def __init__(self, key: AnswerKey, names: Sequence[str] | None) -> None:
        if names is None:
            offered = [p for p in key.answered if not (p[0].group.hidden or p[0].generated)]
        else:
            _check_names(key, names)
            offered = [pair for pair in key.answered if pair[0].group.name in names]
        hooked = {case.group for case in key.cases if case.has_accept_hook}
        self._key = key
        self._left_out = dict.fromkeys(case.group for case, _ in offered if case.group in hooked)
        self._chosen = [pair for pair in offered if pair[0].group not in hooked]
        self._cases = [case for case, _ in self._chosen]
        if not self._cases:
            raise InputError(
                "There is nothing to hand out: every case is hidden, generated, or judged by an "
                "`accept` hook. Add a visible case, or name a generated group with --groups."
            )

    def write(self, folder: Path) -> Iterator[str]:
        """Write the kit's folder, and yield what to tell the teacher."""
        key, cases = self._key, self._cases
        tests = {case.test.file: case.test.source.encode() for case in cases if case.test}
        handed = {**tests, **_starter(key), **key.exercise.config.files}
        handed = dict.fromkeys(_package_marks(cases, handed), b"") | handed
        for name in handed:
            if name.lower() in (_SCRIPT.name, KIT_DATA):
                raise InputError(f"The kit has a {name} of its own. Rename the exercise's {name}.")
        handed |= {_SCRIPT.name: _SCRIPT.read_bytes(), KIT_DATA: _data(key, self._chosen)}
        for name, data in handed.items():
            files.replace(folder / name, data)
        groups = dict.fromkeys(case.group.name for case in cases)
        yield f"Wrote {folder}: {text.listed(sorted(handed))}."
        yield f"It checks {text.counted(len(cases), 'case')}, from {', '.join(groups)}."
        yield f"Students run: python {_SCRIPT.name}"
        yield from left_to_a_person(key)

    def warnings(self) -> Iterator[str]:
        for group in self._left_out:
            yield (
                f"the group `{group.name}` is left out, because an `accept` hook judges it "
                "and a kit holds no hooks."
            )
        # Even a group worth nothing counts where failing it would cap the score.
        capped = self._key.exercise.config.cap_percent < 100
        counting = (case for case in self._key.cases if capped or case.group.points)
        if {case.asked for case in counting} <= {case.asked for case in self._cases}:
            yield (
                "the kit holds every graded case, so a table of its answers would earn full marks. "
                "Add other cases in a group with `hidden: true`, or choose fewer with --groups."
            )


def check_folder(folder: Path) -> None:
    """Refuse a folder that is not empty: its files would be overwritten, or handed out."""
    try:
        taken = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}. Choose another place.") from None
    if taken:
        raise InputError(f"{folder} exists already. Give a new or empty folder.")
