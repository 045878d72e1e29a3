"""Put a student's feedback into a file of the kind that its name promises.

Canvas shows what it is sent under the name of one of the student's own files: the carrier.
"""

import io
import json
import posixpath
import zipfile

from grader.common.text import printable
from grader.intake.submission import Submission
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.reports.terminal import score_text

_SUFFIXES = (".py", ".ipynb", ".zip", ".html", ".htm", ".txt", ".md", "")
"""The kinds of file that can carry feedback, best first."""
_RULE = "=" * 78


def split(name: str) -> tuple[str, str]:
    stem, suffix = posixpath.splitext(name)
    return stem, suffix.lower()


def choose(grade: Grade) -> str:
    """Choose the name under which the feedback goes back, if any: best, that of the graded file."""

    def rank(name: str) -> tuple[bool, int]:
        stem, suffix = split(name)
        was_graded = grade.source.file == f"{stem}.py" or grade.source.file.startswith(f"{stem}/")
        return not was_graded, _SUFFIXES.index(suffix)

    names = grade.submission.handin.feedback_paths
    return min((name for name in names if split(name)[1] in _SUFFIXES), key=rank, default="")


def _python(source: bytes, lines: list[str]) -> bytes:
    """Add comments at the end, where they move no line that the feedback names."""
    # The blank lines end the last statement, and keep the comments from being a `coding` line.
    comments = ["", "", *(f"# {line}".rstrip() for line in (_RULE, *lines)), ""]
    return source + ("\r\n" if b"\r\n" in source else "\n").join(comments).encode()


def _notebook(submission: Submission, name: str, lines: list[str]) -> bytes:
    """Write the student's cells, without their outputs, and then a cell of feedback."""
    # Markdown shows indented lines as they are, so nothing in them can become a link or a tag.
    feedback = "## Feedback\n\n" + "\n".join(f"    {line}" for line in lines)
    not_run: dict[str, object] = {"outputs": [], "execution_count": None}
    cells = [
        {"cell_type": kind, "metadata": {}, "source": source, **(not_run if kind == "code" else {})}
        for kind, source in (*submission.notebooks.get(name, ()), ("markdown", feedback))
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1).encode()


def add_to_zip(archive: zipfile.ZipFile, path: str, content: bytes) -> None:
    archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


def content(key: AnswerKey, grade: Grade, name: str, page: bytes) -> bytes:
    """Give the feedback as a file that can be opened under this name."""
    stem, suffix = split(name)
    if suffix in (".html", ".htm"):
        return page
    if suffix == ".zip":
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            add_to_zip(archive, "feedback.html", page)
        return buffer.getvalue()
    lines = list(map(printable, score_text.for_student(key, grade)))
    if suffix == ".py":
        return _python(grade.submission.files.get(f"{stem}.py", b""), lines)
    if suffix == ".ipynb":
        return _notebook(grade.submission, name, lines)
    margin = "    " if suffix == ".md" else ""
    return "".join(f"{margin}{line}\n" for line in lines).encode()
