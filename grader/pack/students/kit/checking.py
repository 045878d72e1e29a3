"""What check.py does: mark one file as the grader would, and print the result."""

import contextlib
import importlib
import pickle
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from grader.common import decoding
from grader.common.errors import GraderFault, InputError
from grader.common.text import printable
from grader.intake.submission import read_one
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.judging.kinds import WORDING_DOUBTS
from grader.pack.students.kit import contents, handing_in
from grader.pipeline.marking import Marker
from grader.reports.terminal import verdict_text
from grader.runner import packages
from grader.runner.local import Runner
from grader.runner.sandboxes.sandbox import Protections, Sandbox
from grader.runner.sandboxes.spawning import Spawner

_OLDEST_PYTEST = 8
"""The grader needs 9, but that does not run on Python 3.9."""
_OWN_MACHINE = Sandbox(Protections(landlock_abi=0), Spawner)
"""Runs the student's own code with its limits, unconfined, in the way that works everywhere."""


def _usual_file(folder: Path, name: str) -> Path:
    notebook = (folder / name).with_suffix(".ipynb")
    return notebook if notebook.is_file() and not (folder / name).exists() else folder / name


def _has_pytest() -> bool:
    from importlib import metadata  # Slow to import.

    try:
        return int(metadata.version("pytest").partition(".")[0]) >= _OLDEST_PYTEST
    except metadata.PackageNotFoundError:
        return False


def _runnable(held: contents.Contents, unpacked: Path) -> contents.Contents:
    """Set the tests up to run: with pytest, or else with unittest if that will do."""
    if not any(case.test for case in held.cases) or _has_pytest():
        return held
    if not held.only_unittest:
        raise InputError(
            f"These tests need pytest {_OLDEST_PYTEST} or later. "
            f"Run: {Path(sys.executable).stem} -m pip install --upgrade pytest"
        )
    engine = unpacked / "grader" / "worker" / "pytest_host" / "engine.py"
    shutil.copyfile(engine.with_name("unittest_engine.py"), engine)
    others = tuple(name for name in held.job.packages if name != "pytest")
    return replace(held, job=replace(held.job, packages=others))


def _packages_distributions() -> dict[str, list[str]]:
    from importlib import metadata

    owners = defaultdict(list)
    for distribution in metadata.distributions():
        files = (file for file in distribution.files or () if file.suffix == ".py")
        for top in {file.parts[0].removesuffix(".py") for file in files}:
            owners[top].append(distribution.metadata["Name"])
    return dict(owners)


def _find_packages(names: tuple[str, ...]) -> None:
    """Check that the packages are installed, or raise InputError with the pip command."""
    from importlib import metadata

    if sys.version_info < (3, 11):  # noqa: UP036 - these lack what `packages.locate` uses.
        vars(metadata)["packages_distributions"] = _packages_distributions
        metadata.Distribution.name = property(lambda self: self.metadata["Name"])
    for home in ("packaging", "pip._vendor.packaging"):
        with contextlib.suppress(ImportError):
            sys.modules["packaging.requirements"] = importlib.import_module(f"{home}.requirements")
            packages.locate(names)
            return
    raise InputError(f"This exercise needs packages. Run: pip install packaging {' '.join(names)}")


def _mark(key: AnswerKey, path: Path, folder: Path) -> Grade:
    if not path.exists():
        raise InputError(f"There is no {path}. Name your file: python check.py FILE")
    # Every file is taken for UTF-8. A student's own chardet, if any, may be too old to call.
    sys.modules["chardet"] = cast(Any, SimpleNamespace(detect=lambda *_, **__: {"encoding": None}))
    if path.is_file() and path.suffix in handing_in.CODE:
        submission, chosen = handing_in.with_folder(path, folder, key.job.given)
    else:
        submission, chosen = read_one(path, key.job.given), ""
    for name, source in submission.originals.items():
        if not decoding.python_encoding(source):
            warning = f"{name} is not in UTF-8, so this check may misread it. Save it as UTF-8."
            print(printable(warning), file=sys.stderr)
    with contextlib.closing(Runner(_OWN_MACHINE)) as runner:
        return Marker(key, runner.run).mark(submission, chosen)


def _all_pass(grade: Grade) -> bool:
    return grade.status is Status.GRADED and not grade.failed_cases


def _lines(key: AnswerKey, path: Path, grade: Grade) -> Iterator[str]:
    """The result as it is printed. It has no points, since the grade rests on other cases too."""
    yield f"Checking {path.name} on {key.exercise.config.title}"
    if grade.status is Status.GRADED:
        width = max(len(group.name) for group in key.groups)
        for group, span in key.groups.items():
            passed = sum(grade.judgements[index].passed for index in span)
            yield f"  {group.name:<{width}}  {passed} of {len(span)} cases passed"
    yield from verdict_text.left_to_a_person(key)
    # Only the teacher can change how output is compared.
    doubts = tuple(each for each in grade.doubts if each.kind not in WORDING_DOUBTS)
    yield from verdict_text.explanation(key, replace(grade, doubts=doubts))
    yield ""
    if _all_pass(grade):
        yield "Every case passed. Your teacher may grade on other cases too."
    elif grade.status is Status.GRADED:
        yield f"Failed: {len(grade.failed_cases)} of {len(key.cases)} cases."
    else:
        yield "Failed: your code could not be run."


def main(folder: str, unpacked: str, arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    held = pickle.loads(Path(unpacked, contents.FILE).read_bytes())
    path = Path(arguments[0]) if arguments else _usual_file(Path(folder), held.job.file_name)
    try:
        key = _runnable(held, Path(unpacked)).key()
        if key.job.packages:
            _find_packages(key.job.packages)
        grade = _mark(key, path, Path(folder))
    except (InputError, GraderFault) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    with contextlib.suppress(BrokenPipeError):
        print("\n".join(map(printable, _lines(key, path, grade))), flush=True)
    return 0 if _all_pass(grade) else 1
