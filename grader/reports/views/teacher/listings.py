"""A student's files in full, with the lines at fault marked."""

from collections import defaultdict

from grader.common import cells, text
from grader.common.notes import Note
from grader.judging.grades import Grade
from grader.reports.views.student import excerpts, feedback


def _faulty_lines(grade: Grade) -> dict[str, set[int]]:
    """Where the fix is, and where loading or a case raised, ran out of time or broke a rule."""
    marked: dict[str, set[int]] = defaultdict(set)
    if grade.fix:
        marked[grade.fix.file].update(grade.fix.lines)
    faults: set[Note | None] = {grade.load_fault, *feedback.unusable(grade)}
    faults.update(example.judgement.reason for example in grade.examples)
    faults.update(grade.judgements[index].reason for index in grade.failed_cases)
    for fault in faults:
        while fault:
            if fault.line:
                marked[fault.file].add(fault.line)
            fault = fault.cause
    return marked


def of(grade: Grade) -> dict[str, list[excerpts.Line]]:
    """The lines of each of the student's files, the graded one first."""
    files, marked, listings = grade.submission.files, _faulty_lines(grade), {}
    for name in sorted(files, key=lambda name: name != grade.source.file):
        source = text.decode(files[name]).rstrip("\n")
        numbered = enumerate(zip(cells.margin(source), source.split("\n"), strict=True), 1)
        listings[name] = [excerpts.Line(*line, at in marked[name]) for at, line in numbered]
    if grade.fix:
        for gap in sorted(grade.fix.gaps, reverse=True):
            listings[grade.fix.file].insert(gap, excerpts.GAP)
    return listings
