"""Draw a run's HTML pages, by giving each template the views that it shows."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache, partial
from urllib.parse import quote

from markupsafe import Markup

from grader.common.files import shown
from grader.common.notes import note
from grader.common.text import separator
from grader.exercise.exercise import OVERRIDES
from grader.judging.flagging import flags
from grader.judging.flagging.copies import Match
from grader.judging.grades import Example, Grade
from grader.judging.kinds import Grading
from grader.judging.verdicts import Judgement
from grader.reports.files import marking_sheet, patches
from grader.reports.files.folder import Dropped
from grader.reports.html import templating
from grader.reports.report import Report
from grader.reports.views.student import advice, answers, excerpts, feedback, working
from grader.reports.views.teacher import (
    attention,
    failed_cases,
    listings,
    remedies,
    roll,
    side_by_side,
)
from grader.reports.views.teacher.lesson import Lesson

_RANKS_SHOWN = 10
_REMEMBERED_ROWS = 20_000
_REMEMBERED_TABLES = 2000


class Pages:
    """Draws the pages of one report. Students fail alike, so what pages share is drawn once."""

    def __init__(self, report: Report) -> None:
        self._report, self._key = report, report.key
        self.file_names = roll.page_names([grade.person.student for grade in report.grades])
        self._sheet = marking_sheet.order(report)
        self._on_sheet = {grade.person.student: row for row, grade in enumerate(self._sheet)}
        told_apart = roll.told_apart(report.grades)
        self._pictures: dict[Hashable, Markup] = {}
        self._score_tables: dict[Hashable, Markup] = {}
        self._matches_of, self._matches_with = defaultdict(list), defaultdict(list)
        for number, match in report.numbered_matches:
            for flag in match.flags:
                self._matches_with[flag].append((number, match))
            for grade in match.grades:
                self._matches_of[grade.person.student].append((number, match))
        self._templates = templating.environment(
            key=report.key,
            exercise=report.exercise,
            max_score=report.max_score,
            meanings=flags.MEANINGS,
            one_line=partial(answers.one_line, report.exercise),
            differing=answers.differing,
            is_act=answers.is_act,
            heading=feedback.heading,
            call_and_result=feedback.call_and_result,
            told_apart=told_apart,
            between_names=separator(told_apart.values()),
            page=lambda grade: quote(self.file_names[grade.person.student]),
            picture=self._picture,
            score_table=self._score_table,
            failed_row=lru_cache(_REMEMBERED_ROWS)(self._failed_row),
        )

    def _draw(self, template: str, **context: object) -> Markup:
        return Markup(self._templates.get_template(template).render(context))

    def _failed_row(self, indexes: tuple[int, ...], judgement: Judgement) -> Markup:
        failure = failed_cases.Failure(self._key, indexes, judgement)
        return self._draw("failed_row.html", each=failure)

    def _picture(self, example: Example) -> Markup:
        key = example.case.input, example.judgement, example.mistake
        if key not in self._pictures:
            drawn = feedback.picture(self._key.exercise, "draw_html", example)
            self._pictures[key] = Markup(f'<div class="picture">{drawn}</div>' if drawn else "")
        return self._pictures[key]

    def _score_table(self, grade: Grade, for_teacher: bool = False) -> Markup:
        basis = working.basis(self._key, grade), for_teacher
        if (table := self._score_tables.get(basis)) is None:
            rows = working.of(self._key, grade, for_teacher)
            table = self._draw("working.html", working=rows, total=grade.score)
            if len(self._score_tables) < _REMEMBERED_TABLES:
                self._score_tables[basis] = table
        return table

    def feedback(self, grade: Grade) -> bytes:
        """The student's own page."""
        fix = excerpts.of_fix(grade, self._key.exercise.config.show_fixes)
        return self._draw(
            "feedback.html",
            grade=grade,
            fix=fix,
            on_fix=advice.on_fix(self._key, fix) if fix else "",
            next_step=advice.next_step(self._key, grade),
            without_grade=advice.without_grade(grade),
            fault_line=feedback.fault_line(grade),
            examples=feedback.failures(self._key, grade),
            unusable=feedback.unusable(grade),
        ).encode()

    def teacher(self, grade: Grade) -> bytes:
        """The teacher's page for one student, with all that is needed to settle a dispute."""
        key, files, fix = self._key, grade.submission.files, grade.fix
        notes = [*grade.notes, *grade.teacher_notes]
        if grade.submission.handin.unmatched:
            notes.append(note(Grading.UNMATCHED))
        config, in_order = key.exercise.config, feedback.in_order(key, grade)
        return self._draw(
            "teacher.html",
            grade=grade,
            matches=self._matches_of[grade.person.student],
            notes=notes,
            diff=patches.readable(fix, files[fix.file]) if fix else [],
            listings=listings.of(grade),
            shown=feedback.ShownCase(key, grade, in_order[0]) if in_order else None,
            failed=failed_cases.of(key, grade),
            override=self._report.work.overrides.get(grade.person.student),
            overrides_file=shown(config.overrides or config.folder / OVERRIDES),
            sheet=self._sheet,
            on_sheet=self._on_sheet.get(grade.person.student),
            remedies=remedies.of(key, grade),
        ).encode()

    def copies(self, number: int, match: Match) -> bytes:
        """The page that shows matching code side by side, under the matches ranked next to it."""
        matches, first = self._report.matches, max(0, number - _RANKS_SHOWN // 2)
        return self._draw(
            "copies.html",
            match=match,
            number=number,
            total=len(matches),
            ranking=enumerate(matches[first : first + _RANKS_SHOWN], first + 1),
            tables=side_by_side.tables,
        ).encode()

    def class_report(self, dropped: Dropped | None) -> bytes:
        # The lesson calls hooks, so it is drawn before the doubts that tell of their faults.
        drawn_lesson = self._draw("lesson.html", lesson=Lesson(self._key, self._report.grades))
        report = self._report.with_hook_faults()
        return self._draw(
            "report.html",
            report=report,
            attention=attention.of(report, dropped),
            lesson=drawn_lesson,
            flagged=attention.flagged(report),
            matches=self._matches_with,
            doubted={doubt.grade.person.student for doubt in report.doubts if doubt.grade},
            plain_letters=roll.PLAIN_LETTERS,
        ).encode()
