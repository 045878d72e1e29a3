"""What `grader grade` prints when it is done: what the teacher must act on, once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from grader.common.points import points_text
from grader.common.text import counted, listed
from grader.judging.grades import Grade, Status
from grader.reports.files import delivery, marking_sheet
from grader.reports.files.folder import ResultsFolder
from grader.reports.report import Report
from grader.reports.views.teacher import attention
from grader.reports.views.teacher.attention import Concern, Section, Topic
from grader.runner.sandboxes.sandbox import LINUX

MOST_NAMES = 20
MOST_ALIKE = 2
"""More entries of one kind than this share a line, and only the report has each."""
_TROUBLES = (Topic.NOT_GRADED, Topic.LOAD_ERRORS, Topic.ZEROS, Topic.SLIPS)
_STATES = {Topic.ZEROS: "scored 0", Topic.SLIPS: "lost points"}
_ON_ONE_LINE = {
    Topic.MISSING: "Handed in nothing",
    Topic.UNMATCHED: "Match nobody on the roster",
    Topic.LEFT_OUT: "Left out, as nobody's submission",
}


class _Line(NamedTuple):
    start: str
    text: str
    students: frozenset[str] = frozenset()
    """Where it has some, this line can be said together with another about just them."""


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def _people(grades: Iterable[Grade]) -> str:
    return listed((str(grade.person) for grade in grades), MOST_NAMES)


def _students(grades: Iterable[Grade]) -> frozenset[str]:
    return frozenset(grade.person.student for grade in grades)


def _folded(alike: list[Concern]) -> list[Concern]:
    """Make one entry of many of a kind, with the first as its example."""
    if len(alike) <= MOST_ALIKE:
        return alike
    if not alike[0].grades:
        return [Concern(f"{alike[0].text} ({len(alike) - 1:,} more like it are in the report)")]
    grades = {grade.person.student: grade for entry in alike for grade in entry.grades}
    return [Concern(alike[0].text, tuple(grades.values()), is_example=True)]


def _said(entry: Concern) -> str:
    return f"for {entry.grades[0].person}, {entry.text}" if entry.is_example else entry.text


def _cause(topic: Topic, grade: Grade) -> Hashable:
    """What troubles of one kind share, although their names, lines and messages differ."""
    notes = grade.notes
    if topic in _STATES:
        notes = (*grade.slips, *(each.reason for each in grade.adjustments))
    return tuple((first.kind, first.fields.get("exception")) for first in notes[:1])


def _troubles(section: Section) -> Iterator[_Line]:
    """List the students who have no grade, a 0, or less than their code may deserve."""
    kinds = defaultdict(list)
    for entry in section.entries:
        grade = entry.grades[0]
        kinds[_STATES.get(section.topic, grade.status), _cause(section.topic, grade)].append(entry)
    for (state, _), alike in kinds.items():
        for entry in _folded(alike):
            start = f"  {_people(entry.grades)} ({state}): "
            yield _Line(start, _said(entry), _students(entry.grades))


def _others(section: Section) -> Iterator[_Line]:
    topic, entries = section.topic, section.entries
    if topic is Topic.PACKAGES:
        grades = {grade.person.student: grade for entry in entries for grade in entry.grades}
        names = listed((entry.text for entry in entries), MOST_NAMES)
        said = f"to allow {names}, which could not be imported, use `packages:` in the config"
        yield _Line(f"Warning: {_people(grades.values())}: ", said, frozenset(grades))
    elif topic is Topic.UNMARKED:
        yield from (_Line(f"{topic}: {_people(each.grades)}; ", each.text) for each in entries)
    elif topic is Topic.UNSENT:
        yield from (_Line(f"{each.text} for: ", _people(each.grades)) for each in entries)
    elif topic in _ON_ONE_LINE:
        items = (entry.text or _people(entry.grades) for entry in entries)
        yield _Line(f"{_ON_ONE_LINE[topic]}: ", listed(items, MOST_NAMES))
    else:
        for entry in (entry for alike in section.kinds for entry in _folded(alike)):
            who = f"{_people(entry.grades)}: " if entry.grades else ""
            yield _Line(f"Warning: {who}", _said(entry), _students(entry.grades))


def _attention(sections: list[Section]) -> Iterator[str]:
    """List the troubles, each with any warnings about just those students, and then the rest."""
    troubles = [line for each in sections if each.topic in _TROUBLES for line in _troubles(each)]
    others = [line for each in sections if each.topic not in _TROUBLES for line in _others(each)]
    if troubles:
        yield "Needs a look:"
    for trouble in troubles:
        warnings = [line.text for line in others if line.students == trouble.students]
        others = [line for line in others if line.students != trouble.students]
        yield trouble.start + "; ".join((trouble.text, *warnings))
    yield from (line.start + line.text for line in others)


def _mark(status: str, score: Fraction | str | None) -> str:
    return status if score is None else points_text(Fraction(score))


def _changes(report: Report, previous: Mapping[str, Any]) -> Iterator[str]:
    """List the scores that differ from those in the last run's record."""
    before = {row["student"]: _mark(row["status"], row["score"]) for row in previous["students"]}
    changed = defaultdict(list)
    for grade in report.grades:
        new = _mark(grade.status, grade.score)
        if (old := before.get(grade.person.student, new)) != new:
            is_marked = old == Status.UNMARKED and grade.score is not None
            changed["marked" if is_marked else f"{old} -> {new}"].append(str(grade.person))
    yield f"Since the last run: {counted(sum(map(len, changed.values())), 'score')} changed"
    yield from (f"  {', '.join(people)}: {change}" for change, people in changed.items())
    now = dict.fromkeys(grade.person.student for grade in report.grades)
    for label, these, others in (("new", now, before), ("gone", before, now)):
        if names := [student for student in these if student not in others]:
            yield f"  {label}: {listed(names)}"


def _mail_merge(report: Report) -> Iterator[str]:
    """Name those whom a mail merge would miss, if the class has addresses for one."""
    letters = delivery.letters(report)
    unconfirmed = [each.grade for each in letters if each.unconfirmed_email]
    without = [each.grade for each in letters if not (each.email or each.unconfirmed_email)]
    parts = [f"check the unconfirmed_email of {_people(unconfirmed)}"] if unconfirmed else []
    if 0 < len(without) < len(letters):
        parts.append(f"no address for {_people(without)}")
    if parts:
        yield f"Mail merge: {'; '.join(parts)}"


def time_lost(seconds: Mapping[str, float]) -> str:
    """Say how long students hung. They run side by side, so it can exceed the run's own time."""
    if not seconds:
        return ""
    total = max(1, round(sum(seconds.values())))
    return f"{total:,} s lost to {counted(len(seconds), 'hanging student')}"


def lines(report: Report, folder: ResultsFolder) -> Iterator[str]:
    exercise, grades, scores = report.exercise, report.grades, report.scores
    cases, groups = counted(len(report.key.cases), "case"), counted(len(report.key.groups), "group")
    yield f"Exercise: {exercise.config.title} ({exercise.config.origin}), {cases} in {groups}"
    yield f"Layout:   {report.work.layout}"
    if report.protections.sandbox != LINUX:
        yield f"Sandbox:  {report.protections.sandbox}"
    yield f"Students: {len(grades):,} ({_tally(Counter(grade.status for grade in grades))})"
    if scores:
        full = sum(score >= report.max_score for score in scores)
        averages = f"mean {points_text(report.mean)}, median {points_text(report.median)}"
        most = points_text(report.max_score)
        yield f"Scores:   {averages} out of {most}; {full:,} with full marks"
    if mistakes := Counter(mistake for grade in grades for mistake in grade.mistakes):
        yield f"Mistakes: {_tally(mistakes)}"
    if flags := Counter(flag for grade in grades for flag in grade.flags):
        yield f"Flags:    {_tally(flags)}"
    if lost := report.seconds_lost:
        yield (
            f"Time:     {time_lost(lost)} ({listed(sorted(lost))}); "
            "to lose less, lower `limits:` in the config"
        )
    yield from _attention(attention.of(report, folder.dropped))
    if folder.kept:
        yield f"Files edited since the last run were kept as: {listed(folder.kept, MOST_NAMES)}"
    if folder.previous:
        yield from _changes(report, folder.previous)
    if not (zip_name := delivery.FeedbackZip(report).name):
        yield from _mail_merge(report)
    written = [str(folder.path / "report.html"), "scores.csv", "cases.csv", delivery.MAIL_MERGE]
    if zip_name:
        written.append(zip_name)
    if marking_sheet.is_needed(report):
        written.append(marking_sheet.NAME)
    written.append("feedback/")
    if any(grade.fix for grade in report.grades):
        written.append("fixes/")
    yield f"Wrote {', '.join(written[:-1])} and {written[-1]}"
