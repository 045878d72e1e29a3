"""Make the autograder's zip."""

import contextlib
import json
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from grader.common import files
from grader.common.errors import InputError
from grader.common.points import points_text
from grader.judging.key import AnswerKey
from grader.pack import zipped
from grader.pack.gradescope import container, exercise_files, requirements, results
from grader.pipeline import answering
from grader.protocol.job import Run
from grader.reports.terminal.verdict_text import left_to_a_person
from grader.runner import packages
from grader.runner.sandboxes.wasm import mounting

_HOME = Path(__file__).parent
_SCRIPTS = ("setup.sh", "run_autograder", "fetch_python.py")
_ROOMY_MEGABYTES = 512
"""What a submission can have of the container's 768, beside the grader."""


def write(key: AnswerKey, run: Run, output: Path) -> Iterator[str]:
    """Write the zip, and yield what to tell the teacher."""
    if output.suffix.lower() != ".zip":
        raise InputError(f"{output}: Gradescope takes a zip. Give a name such as autograder.zip.")
    if output.is_file() and not _is_ours(output):
        raise InputError(f"{output} exists, and `pack` did not write it. Choose another name.")
    exercise, config_name = exercise_files.gather(key)
    exercise[container.CONFIG_POINTER] = config_name.encode()
    _check_is_whole(exercise, key, run)
    texts = {name: (_HOME / "scripts" / name).read_text("utf-8") for name in _SCRIPTS}
    texts |= {
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirements.txt": "\n".join(requirements.wanted(key.job.packages)),
        "constraints.txt": "\n".join(requirements.pinned(key.job.packages)),
        "no-score.json": json.dumps(results.no_score()),
    }
    contents = {name: text.encode() for name, text in texts.items()}
    files.replace(output, zipped(contents | exercise | dict(_grader_files()), _SCRIPTS))
    config = key.exercise.config
    yield f"Wrote {output} for {config.title} ({config.origin})."
    yield (
        f"Upload it to a programming assignment worth {points_text(key.max_score)} points. "
        "It holds the answers, so keep it from students."
    )
    yield from left_to_a_person(key)
    if config.late or config.overrides:
        yield "It has no late rule and no overrides. Set those in Gradescope."


def warnings(key: AnswerKey) -> Iterator[str]:
    try:
        mounting.mounts(packages.locate(key.job.packages))
    except InputError:
        yield (
            "`packages:` brings in C code, which runs only where the kernel has Landlock. If "
            "Gradescope's does not, nobody gets a score. Test the autograder there first."
        )
    if key.job.limits.memory_megabytes > _ROOMY_MEGABYTES:
        yield (
            f"`memory_megabytes` is {key.job.limits.memory_megabytes}, and Gradescope's default "
            "container has 768 MB in all. Choose a larger one in the assignment's settings."
        )


def _is_ours(path: Path) -> bool:
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return container.CONFIG_POINTER in archive.namelist()
    return False


def _grader_files() -> Iterator[tuple[str, bytes]]:
    package = _HOME.parents[1]
    for path in package.rglob("*"):
        parts = path.relative_to(package).parts
        is_clutter = any(part == "__pycache__" or part.startswith(".") for part in parts)
        if path.is_file() and parts[0] != "built_in" and not is_clutter:
            yield "/".join(("grader", *parts)), path.read_bytes()


def _check_is_whole(exercise: dict[str, bytes], key: AnswerKey, run: Run) -> None:
    """Load the packed copy by itself, as the container will."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, data in exercise.items():
            files.replace(Path(name), data)
        try:
            packed = answering.load(container.open_exercise(Path(folder)), run).job
        except InputError as error:
            faults = error.args
        else:
            same = (packed.inputs, packed.given) == (key.job.inputs, key.job.given)
            faults = () if same else ("Its cases or its files are not the same.",)
    if faults:
        raise InputError(
            "The exercise does not work once it is packed:",
            *faults,
            "If a hook reads a file, write that file's name out in full in the hooks. "
            "If it makes random cases, have it use the `rng` that it is given.",
        )
