"""Render the HTML pages. Jinja escapes every value; only the exercise's drawings are markup."""

import base64
import hashlib
import re
import unicodedata
from collections import Counter
from functools import partial
from importlib import resources
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from grader import cells, text
from grader.judging import flags
from grader.judging.copies import Match
from grader.judging.grades import Example, Grade, Status
from grader.notes import Note
from grader.points import points_text
from grader.reports import advice, excerpts, feedback, flagged, lesson, overview, working
from grader.reports.report import Report, all_notes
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


def _as_text(value: object) -> object:
    return text.printable(value, keep="\n\t") if type(value) is str else value


def _breakable(value: str) -> Markup:
    """Lets a narrow screen wrap after a slash or an underscore, and not in mid-word."""
    return Markup("<wbr>").join(re.split(r"(?<=[/_])", text.printable(value)))


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _asset(name: str) -> Markup:
    return Markup((resources.files(__package__) / "templates" / name).read_text("utf-8"))


class Pages:
    def __init__(self, report: Report) -> None:
        self._report, self._exercise = report, report.exercise
        self.file_names = file_names([grade.person.student for grade in report.grades])
        self._pictures: dict[object, Markup] = {}
        environment = jinja2.Environment(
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
        )
        environment.globals.update(
            exercise=self._exercise,
            max_score=report.max_score,
            style=_asset("style.css"),
            feedback_style=_asset("feedback.css"),
            screens_style=_asset("screens.css"),
            pieces=partial(feedback.pieces, report.key),
            one_line=partial(feedback.one_line, self._exercise),
            in_short=partial(feedback.in_short, self._exercise),
            heading=feedback.heading,
            picture=self._picture,
            page=lambda grade: quote(self.file_names[grade.person.student]),
        )
        self._template = environment.get_template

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
            working=working.of(key, grade),
            fix=fix,
            on_fix=advice.on_fix(key, fix) if fix else "",
            next_step=advice.next_step(key, grade),
            fault_line=feedback.fault_line(grade),
            examples=feedback.failures(self._report.key, grade),
            unusable=feedback.unusable(grade),
        )

    def source(self, grade: Grade) -> bytes:
        files = grade.submission.files
        listings = {}
        for name in sorted(files, key=lambda name: name != grade.source.file):
            source = text.printable(text.decode_source(files[name])[0].rstrip("\n"), keep="\n\t")
            listings[name] = "\n".join(cells.margin(source)), source
        return self._render("source.html", grade=grade, listings=listings)

    def copies(self, match: Match) -> bytes:
        return self._render("copies.html", match=match, reason=Note(match.reason))

    def class_report(self) -> bytes:
        report, script = self._report, _asset("table.js")
        with_status = {
            status: [g for g in report.grades if g.status is status] for status in Status
        }
        return self._render(
            "report.html",
            report=report,
            with_status=with_status,
            not_graded=[
                g
                for s in (Status.GRADER_ERROR, Status.AMBIGUOUS, Status.UNREADABLE)
                for g in with_status[s]
            ],
            histogram=overview.histogram(report),
            lesson=lesson.plan(report),
            flagged=flagged.students(report),
            matches=flagged.matches(report),
            meanings=flags.MEANINGS,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            report_style=_asset("report.css"),
        )
