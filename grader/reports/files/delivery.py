"""Get each page to its student and to nobody else: an LMS's zip, and a mail-merge table."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from grader.common.points import points_text
from grader.intake.kinds import Intake
from grader.intake.layouts import canvas, moodle
from grader.judging.grades import Grade, Status
from grader.reports.files import carriers
from grader.reports.files.tables import for_excel
from grader.reports.report import Report

MAIL_MERGE = "mail-merge.csv"
_ZIP_NAMES = {canvas.NAME: "canvas-feedback.zip", moodle.NAME: "moodle-feedback.zip"}
_COLUMNS = ("name", "email", "score", "page", "max_score", "unconfirmed_email")
_ONE_ADDRESS = re.compile(r"\w[\w.+'=%&-]*@[\w-]+(\.[\w-]+)+")
_MAY_MIX_STUDENTS = (Intake.TAKEN_AS_ONE, Intake.MIXED_ATTEMPTS)


def _is_settled(grade: Grade) -> bool:
    """Whether the teacher has nothing left to decide. What is sent cannot be taken back."""
    handin = grade.submission.handin
    if handin.held or grade.status in (Status.AMBIGUOUS, Status.GRADER_ERROR, Status.UNMARKED):
        return False
    return not any(doubt.kind in _MAY_MIX_STUDENTS for doubt in handin.doubts)


def _handed_in(report: Report) -> list[Grade]:
    return [grade for grade in report.grades if grade.status is not Status.MISSING]


class FeedbackZip:
    """The feedback as the download's LMS takes it back. It has no name if it would be empty."""

    def __init__(self, report: Report) -> None:
        self._key, layout = report.key, report.work.layout
        handed_in = _handed_in(report) if layout in _ZIP_NAMES else []
        # Moodle replaces a page that is uploaded again, whereas Canvas keeps every one.
        self._carriers = {
            grade.person.student: name
            for grade in handed_in
            if (name := carriers.choose(grade)) and (layout == moodle.NAME or _is_settled(grade))
        }
        self.name = _ZIP_NAMES[layout] if self._carriers else ""
        self.left_out = [g.person for g in handed_in if g.person.student not in self._carriers]
        self._buffer = io.BytesIO()
        self._archive = zipfile.ZipFile(self._buffer, "w")

    def add(self, grade: Grade, page: bytes) -> None:
        if name := self._carriers.get(grade.person.student):
            path = grade.submission.handin.feedback_paths[name] + carriers.split(name)[1]
            carriers.add_to_zip(self._archive, path, carriers.content(self._key, grade, name, page))

    def finished(self) -> bytes:
        self._archive.close()
        return self._buffer.getvalue()


class Letter(NamedTuple):
    grade: Grade
    email: str = ""
    unconfirmed_email: str = ""
    """An address that may be someone else's, or no address at all. A merge sends it nothing."""


def _letter(grade: Grade, holders: Counter[str]) -> Letter:
    person = grade.person
    email = person.ids.get("email", "")
    if not email:  # A login is often an address, but need not have a mailbox.
        others = (*person.ids.values(), *person.labels)
        return Letter(grade, unconfirmed_email=next(filter(_ONE_ADDRESS.fullmatch, others), ""))
    if person.matched_by_name or holders[email.casefold()] > 1 or not _ONE_ADDRESS.fullmatch(email):
        return Letter(grade, unconfirmed_email=email)
    return Letter(grade, email)


def letters(report: Report) -> list[Letter]:
    """A letter for each student who handed in and has a settled score."""
    holders = Counter(grade.person.ids.get("email", "").casefold() for grade in report.grades)
    scored = (grade for grade in _handed_in(report) if grade.score is not None)
    return [_letter(grade, holders) for grade in scored if _is_settled(grade)]


def mail_merge(report: Report, page_names: Mapping[str, str]) -> bytes:
    rows, out_of = [_COLUMNS], points_text(report.max_score)
    for grade, email, unconfirmed_email in letters(report):
        assert grade.score is not None
        person = grade.person
        name, page = person.name or person.student, f"feedback/{page_names[person.student]}"
        rows.append((name, email, points_text(grade.score), page, out_of, unconfirmed_email))
    return for_excel(rows)
