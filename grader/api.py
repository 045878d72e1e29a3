"""The Python API."""

import os
import warnings
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader.pipeline import grading
from grader.reports.files import tables
from grader.reports.report import Report, doubt_text
from grader.runner.sandboxes import UNCONFINED_WARNING, check_choice

if TYPE_CHECKING:
    import pandas

_Path = str | os.PathLike[str]


class Result:
    """What `grade` returns. It is not meant to be made any other way."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @cached_property
    def scores(self) -> "pandas.DataFrame":
        """A row per student, with the columns of scores.csv. An empty score is NaN."""
        return tables.scores_frame(self._report)

    @cached_property
    def cases(self) -> "pandas.DataFrame":
        """A row per student and case, with the columns of cases.csv."""
        return tables.cases_frame(self._report)


def grade(
    path: _Path,
    config: _Path | None = None,
    *,
    out: _Path | None = None,
    roster: _Path | None = None,
    jobs: int | None = None,
    sandbox: str | None = None,
    unconfined: bool = False,
    fixes: bool = True,
) -> Result:
    """Grade the submissions at `path`, as `grader grade` does.

    Nothing is written unless `out` is given. Bad input raises `grader.InputError`.
    """
    if jobs is not None and jobs < 1:
        raise ValueError("jobs must be at least 1")
    check_choice(unconfined, sandbox)
    if unconfined:
        warnings.warn(UNCONFINED_WARNING, stacklevel=2)
    config_path, out_path, roster_path = (
        None if p is None else Path(p) for p in (config, out, roster)
    )
    report, _ = grading.grade(
        grading.GradeOptions(
            Path(path),
            config_path,
            out_path,
            roster_path,
            jobs,
            unconfined,
            fixes=fixes,
            sandbox=sandbox,
        )
    )
    for doubt in report.doubts:
        warnings.warn(doubt_text(doubt), stacklevel=2)
    return Result(report)
