"""A student's files in full, with the lines at fault marked."""

from collections import defaultdict
from dataclasses import dataclass

from grader.common import cells, text
from grader.common.notes import Note
from grader.judging.grades import Grade
from grader.reports.views.student import excerpts, feedback


@dataclass(frozen=True)
class Listing:
    file: str
    numbers: list[str]
    lines: list[str]
    marked: set[int]
    """Counted from 1, in `lines`, where a gap that the fix fills has a line of its own."""


def _faulty_lines(grade: Grade) -> dict[str, set[int]]:
    """Where the fix is, and where loading or a case raised, ran out of time or broke a rule."""
    marked: dict[str, set[int]] = defaultdict(set)
    if grade.fix:
        marked[grade.fix.file].update(grade.fix.lines)
    faults: set[Note | None] = {grade.load_fault, *feedback.unusable(grade)}
    faults.update(example.judgement.reason for example in grade.examples)
    if grade.failed_cases:
        faults.update(judgement.reason for judgement in grade.judgements)
    for fault in faults:
        while fault:
            if fault.line:
                marked[fault.file].add(fault.line)
            fault = fault.cause
    return marked


def of(grade: Grade) -> list[Listing]:
    """List each of the student's files, the graded one first."""
    files, marked, listings = grade.submission.files, _faulty_lines(grade), []
    for name in sorted(files, key=lambda name: name != grade.source.file):
        source = text.printable(text.decode(files[name]).rstrip("\n"), keep="\n\t")
        numbers, lines, at_fault = cells.margin(source), source.split("\n"), marked[name]
        gaps = grade.fix.gaps if grade.fix and grade.fix.file == name else ()
        for gap in sorted(gaps, reverse=True):
            numbers.insert(gap, "")
            lines.insert(gap, excerpts.MISSING)
            at_fault = {line + 1 if line > gap else line for line in at_fault}
            at_fault.add(min(gap + 1, len(lines)))
        listings.append(Listing(name, numbers, lines, at_fault))
    return listings
