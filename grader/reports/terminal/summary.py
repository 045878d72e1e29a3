"""What `grader grade` prints when it is done."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from grader.common.points import points_text
from grader.common.text import counted, listed, shorten
from grader.reports.files import marking_sheet
from grader.reports.files.delivery import MAIL_MERGE, FeedbackZip, MailMerge
from grader.reports.files.folder import ResultsFolder
from grader.reports.report import Report
from grader.reports.views.teacher import attention
from grader.reports.views.teacher.attention import Entry, Section, Topic
from grader.runner.sandboxes.protections import LINUX

MOST_ROWS = 10
FEW_NAMES, MOST_NAMES = 8, 20
MOST_CHARACTERS = 120
_TROUBLES = (Topic.NOT_GRADED, Topic.LOAD_ERRORS, Topic.ZEROS)
_ON_ONE_LINE = {
    Topic.MISSING: "Handed in nothing",
    Topic.UNMATCHED: "Match nobody on the roster",
    Topic.LEFT_OUT: "Left out, as nobody's submission",
}


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def _people(entry: Entry, most: int = MOST_NAMES) -> str:
    return listed((str(grade.person) for grade in entry.grades), most)


def _troubles(sections: list[Section]) -> Iterator[str]:
    """List the students who have no grade, or a 0."""
    for section in sections:
        entries = section.entries
        for entry in entries[:MOST_ROWS]:
            state = "scored 0" if section.topic is Topic.ZEROS else entry.grades[0].status
            said = f"such as {entry.text}" if entry.is_example else entry.text
            yield f"  {_people(entry, FEW_NAMES)} ({state}): {shorten(said, MOST_CHARACTERS)}"
        if rest := sum(len(entry.grades) for entry in entries[MOST_ROWS:]):
            yield f"  and {rest:,} more, in the report"


def _packages(section: Section) -> Iterator[str]:
    yield (
        "Packages that were not available (to allow one, list it under `packages:` in the config):"
    )
    yield from (
        f"  {entry.text}: {_people(entry, FEW_NAMES)}" for entry in section.entries[:MOST_ROWS]
    )
    if rest := section.entries[MOST_ROWS:]:
        yield f"  and {len(rest):,} more, in the report"


def _warnings(section: Section) -> Iterator[str]:
    for alike in section.kinds:
        for entry in alike[:MOST_ROWS]:
            who = f"{_people(entry)}: " if entry.grades else ""
            yield f"Warning: {who}{entry.text}"
        if len(alike) > MOST_ROWS:
            yield f"  and {len(alike) - MOST_ROWS:,} more like that, in the report"


def _attention(sections: list[Section]) -> Iterator[str]:
    if troubles := [section for section in sections if section.topic in _TROUBLES]:
        yield "Needs a look:"
        yield from _troubles(troubles)
    for section in sections:
        if section.topic is Topic.PACKAGES:
            yield from _packages(section)
        elif section.topic is Topic.UNMARKED:
            for entry in section.entries:
                yield f"{section.topic}: {_people(entry, FEW_NAMES)}; {entry.text}"
        elif section.topic is Topic.UNSENT:
            yield from (f"{entry.text} for: {_people(entry)}" for entry in section.entries)
        elif section.topic in _ON_ONE_LINE:
            items = (entry.text or _people(entry) for entry in section.entries)
            yield f"{_ON_ONE_LINE[section.topic]}: {listed(items, MOST_NAMES)}"
        elif section.topic not in _TROUBLES:
            yield from _warnings(section)


def _mark(status: str, score: Fraction | str | None) -> str:
    return status if score is None else points_text(Fraction(score))


def _changes(report: Report, previous: Mapping[str, Any]) -> Iterator[str]:
    """List the scores that differ from those in the last run's record."""
    before = {row["student"]: _mark(row["status"], row["score"]) for row in previous["students"]}
    now = {grade.person.student: _mark(grade.status, grade.score) for grade in report.grades}
    changed = [student for student in now if before.get(student, now[student]) != now[student]]
    yield f"Since the last run: {counted(len(changed), 'score')} changed"
    people = {grade.person.student: grade.person for grade in report.grades}
    yield from (f"  {people[student]}: {before[student]} -> {now[student]}" for student in changed)
    for label, these, others in (("new", now, before), ("gone", before, now)):
        if names := [student for student in these if student not in others]:
            yield f"  {label}: {listed(names)}"


def _mail_merge(report: Report) -> Iterator[str]:
    """Say how many students the mail merge will not reach, if there are any."""
    merge = MailMerge(report)
    unconfirmed = sum(bool(letter.unconfirmed_email) for letter in merge.letters)
    without = sum(not letter.email for letter in merge.letters) - unconfirmed
    parts = []
    if without:
        parts.append(f"{without:,} without an email (a --roster can give them)")
    if unconfirmed:
        parts.append(f"{unconfirmed:,} with an unconfirmed_email to check")
    if merge.left_out:
        parts.append(f"{len(merge.left_out):,} left out until their grade is settled")
    if parts:
        ready = len(merge.letters) - without - unconfirmed
        yield f"Mail merge: {ready:,} ready, {', '.join(parts)}"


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
    if report.on_tests:
        yield f"Note:     {report.on_tests}"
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
    yield from _mail_merge(report)
    written = [str(folder.path / "report.html"), "scores.csv", "cases.csv", MAIL_MERGE]
    if zip_name := FeedbackZip(report).name:
        written.append(zip_name)
    if marking_sheet.is_needed(report):
        written.append(marking_sheet.NAME)
    written.append("feedback/")
    if any(grade.fix for grade in report.grades):
        written.append("fixes/")
    yield f"Wrote {', '.join(written[:-1])} and {written[-1]}"
