"""Which files a run writes, and what run.json says."""

import platform
from collections.abc import Iterator
from typing import Any

from grader.reports.files import delivery, marking_sheet, patches, tables
from grader.reports.files.folder import Content, ResultsFolder
from grader.reports.html.pages import Pages
from grader.reports.report import Report
from grader.reports.wording import say
from grader.version import VERSION


def _files(report: Report, folder: ResultsFolder) -> Iterator[tuple[str, Content]]:
    pages = Pages(report)
    for_lms = delivery.FeedbackZip(report)
    for grade in report.grades:
        name, page = pages.file_names[grade.person.student], pages.feedback(grade)
        yield f"feedback/{name}", page
        yield f"sources/{name}", pages.teacher(grade)
        if grade.fix:
            patch = patches.of(grade.fix, grade.submission.originals[grade.fix.file])
            yield f"fixes/{name.removesuffix('.html')}.patch", patch
        for_lms.add(grade, page)
    if for_lms.name:
        yield for_lms.name, for_lms.finished()
    yield delivery.MAIL_MERGE, delivery.mail_merge(report, pages.file_names)
    if marking_sheet.is_needed(report):
        yield marking_sheet.NAME, marking_sheet.csv(report)
    for number, match in report.numbered_matches:
        yield f"copies/{number}.html", pages.copies(number, match)
    yield "report.html", pages.class_report(folder.dropped)
    yield "cases.csv", tables.cases_csv(report)
    yield "scores.csv", tables.scores_csv(report)


def _record(report: Report) -> dict[str, Any]:
    exercise = report.exercise
    return {
        "grader_version": VERSION,
        "python_version": platform.python_version(),
        "exercise": {"title": exercise.config.title, "fingerprint": report.key.fingerprint},
        "sandbox": report.protections.sandbox,
        "unconfined": not report.protections.confined,
        "protections": report.protections.record(),
        "limits": vars(exercise.config.limits),
        "layout": report.work.layout,
        "left_out": list(map(say, report.work.left_out)),
        "unmatched": list(map(say, report.work.unmatched)),
        "max_score": str(report.max_score),
        # Scores are exact fractions, so that scaling one for a gradebook rounds only once.
        "students": [
            {
                **vars(grade.person),
                "status": grade.status,
                "score": None if grade.score is None else str(grade.score),
                "in_doubt": grade.submission.handin.in_doubt or bool(grade.submission.handin.held),
                "mistakes": grade.mistakes,
            }
            for grade in report.grades
        ],
    }


def write(report: Report, folder: ResultsFolder) -> None:
    folder.publish(_files(report, folder), _record(report))
