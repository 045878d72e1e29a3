"""The teacher's page for one student, which has all that is needed to settle a dispute."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from html import escape

import jinja2
from markupsafe import Markup

from grader.common.notes import note
from grader.judging.flagging import flags
from grader.judging.grades import Grade
from grader.judging.kinds import Grading
from grader.reports.files import patches
from grader.reports.report import Report
from grader.reports.views.student import feedback
from grader.reports.views.teacher import flagged, listings, remedies
from grader.reports.views.teacher.failed_cases import FailedCases, Failure
from grader.reports.views.teacher.listings import Listing

_REMEMBERED_ROWS = 20_000


def _code(listing: Listing) -> Markup:
    """Built here because a template's loop is slow over all the lines of a large class."""
    rows = []
    for at, (number, line) in enumerate(zip(listing.numbers, listing.lines, strict=True), 1):
        tag = "mark" if at in listing.marked else "span"
        rows.append(f'<{tag} data-line="{number}">{escape(line)}\n</{tag}>')
    return Markup("".join(rows))


class TeacherPages:
    def __init__(
        self, report: Report, template: Callable[[str], jinja2.Template], style: Markup
    ) -> None:
        self._report, self._template, self._style = report, template, style
        self._failed = FailedCases(report.key)
        self._matches = defaultdict(list)
        for number, match in flagged.numbered(report):
            for grade in match.grades:
                self._matches[grade.person.student].append((number, match))
        self._row = lru_cache(_REMEMBERED_ROWS)(self._render_row)

    def _render_row(self, failure: Failure) -> Markup:
        return Markup(self._template("failed_row.html").render(each=failure))

    def render(self, grade: Grade) -> bytes:
        key, files, fix = self._report.key, grade.submission.files, grade.fix
        notes = [*grade.notes, *grade.teacher_notes]
        if grade.submission.handin.unmatched:
            notes.append(note(Grading.UNMATCHED))
        overrides = key.exercise.config.overrides
        page = self._template("teacher.html").render(
            grade=grade,
            teacher_style=self._style,
            doubts=grade.all_doubts,
            meanings=flags.MEANINGS,
            matches=self._matches[grade.person.student],
            notes=notes,
            diff=patches.readable(fix, files[fix.file]) if fix else [],
            listings=listings.of(grade),
            code=_code,
            shown=feedback.pieces(key, grade, grade.example) if grade.example else None,
            failed=self._failed.of(grade),
            failed_row=self._row,
            override=self._report.work.overrides.get(grade.person.student),
            overrides_file=overrides.name if overrides else "overrides.yaml",
            remedies=remedies.of(key, grade),
        )
        return page.encode()
