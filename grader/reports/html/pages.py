"""Render the HTML pages. Jinja escapes every value; only the exercise's drawings are markup."""

import base64
import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import MutableMapping
from functools import partial
from importlib import resources
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from grader.common import text
from grader.common.notes import Note
from grader.common.points import points_text
from grader.judging.flagging import flags
from grader.judging.flagging.copies import Match
from grader.judging.grades import Example, Grade
from grader.reports.files.folder import Dropped
from grader.reports.html.score_tables import ScoreTables
from grader.reports.report import Report, all_notes
from grader.reports.views.student import advice, answers, excerpts, feedback
from grader.reports.views.teacher import attention, flagged, lesson, overview, roll
from grader.reports.views.teacher.teacher_page import TeacherPages
from grader.reports.wording import say

_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def file_names(students: list[str]) -> dict[str, str]:
    """A page name for each student that is safe, and distinct even where case is ignored."""
    plain = {
        s: re.sub(r"[^\w .,@+()'-]|^[ .+@-]", "_", s).encode()[:150].decode(errors="ignore")
        for s in students
    }
    key = {s: unicodedata.normalize("NFKC", name).casefold() for s, name in plain.items()}
    uses = Counter(key.values())
    names = {}
    for student, name in plain.items():
        if name != student or uses[key[student]] > 1 or _RESERVED_ON_WINDOWS.fullmatch(name):
            digest = hashlib.sha256(student.encode(errors="replace")).hexdigest()
            name = f"{name.replace('.', '_')}~{digest[:8]}"
        names[student] = f"{name}.html"
    return names


def _told_apart(grades: list[Grade]) -> dict[str, str]:
    """What to call each student: their name, with their id if a classmate's looks the same."""
    names = {g.person.student: g.person.name or g.person.student for g in grades}
    looks = {student: _look(name) for student, name in names.items()}
    uses = Counter(looks.values())
    return {
        student: f"{name} ({student})" if uses[looks[student]] > 1 and name != student else name
        for student, name in names.items()
    }


def _look(name: str) -> str:
    """Without case, accents or spacing, which are easily missed."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not (unicodedata.combining(c) or c.isspace()))


def _as_text(value: object) -> object:
    return text.printable(value, keep="\n\t") if type(value) is str else value


def _breakable(value: str) -> Markup:
    """Lets a narrow screen wrap after a slash or an underscore, and not in mid-word."""
    return Markup("<wbr>").join(re.split(r"(?<=[/_])", text.printable(value)))


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _asset(name: str) -> Markup:
    return Markup((resources.files(__package__) / "templates" / name).read_text("utf-8"))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each page copies these, which is slow from Jinja's own ChainMap."""
        return {**self.globals, **(d or {})}


class Pages:
    def __init__(self, report: Report) -> None:
        self._report, self._exercise = report, report.exercise
        self.file_names = file_names([grade.person.student for grade in report.grades])
        self._pictures: dict[object, Markup] = {}
        environment = _Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            finalize=_as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters.update(
            points=points_text,
            say=say,
            code=lambda data: text.decode_source(data)[0].rstrip(),
            breakable=_breakable,
            indentation=_indentation,
            counted=text.counted,
            notes=all_notes,
            by_name=roll.by_name,
            other_ids=roll.other_ids,
        )
        environment.globals.update(
            exercise=self._exercise,
            max_score=report.max_score,
            style=_asset("style.css"),
            feedback_style=_asset("feedback.css"),
            screens_style=_asset("screens.css"),
            one_line=partial(answers.one_line, self._exercise),
            heading=feedback.heading,
            told_apart=_told_apart(report.grades),
            picture=self._picture,
            page=lambda grade: quote(self.file_names[grade.person.student]),
        )
        self._template = environment.get_template
        environment.globals["score_table"] = ScoreTables(report.key, self._template("working.html"))
        self._teacher_pages = TeacherPages(report, self._template, _asset("teacher.css"))

    def _picture(self, example: Example, mistakes: tuple[str, ...]) -> Markup:
        key = example.case.input, example.judgement, mistakes
        if key not in self._pictures:
            drawn = feedback.picture(self._exercise, "draw_html", example, mistakes)
            self._pictures[key] = Markup(f'<div class="picture">{drawn}</div>' if drawn else "")
        return self._pictures[key]

    def _render(self, template: str, **context: Any) -> bytes:
        return self._template(template).render(context).encode()

    def feedback(self, grade: Grade) -> bytes:
        key = self._report.key
        fix = excerpts.of_fix(grade, key.exercise.config.show_fixes)
        return self._render(
            "feedback.html",
            grade=grade,
            fix=fix,
            on_fix=advice.on_fix(key, fix) if fix else "",
            next_step=advice.next_step(key, grade),
            fault_line=feedback.fault_line(grade),
            examples=feedback.failures(self._report.key, grade),
            unusable=feedback.unusable(grade),
        )

    def teacher(self, grade: Grade) -> bytes:
        return self._teacher_pages.render(grade)

    def copies(self, match: Match) -> bytes:
        return self._render("copies.html", match=match, reason=Note(match.reason))

    def class_report(self, dropped: Dropped | None) -> bytes:
        # The lesson calls hooks, so it is drawn before the doubts that tell of their faults.
        drawn_lesson = self._template("lesson.html").render(lesson=lesson.plan(self._report))
        report, script = self._report.with_hook_faults(), _asset("table.js")
        return self._render(
            "report.html",
            report=report,
            attention=attention.of(report, dropped),
            histogram=overview.histogram(report),
            lesson=Markup(drawn_lesson),
            flagged=flagged.students(report),
            matches=flagged.matches(report),
            meanings=flags.MEANINGS,
            plain_letters=roll.PLAIN_LETTERS,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            report_style=_asset("report.css"),
        )
