"""What `grader grade` prints when it is done."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from grader.judging.grades import Status
from grader.notes import Note
from grader.points import points_text
from grader.reports.delivery import MAIL_MERGE, FeedbackZip, MailMerge
from grader.reports.folder import ResultsFolder
from grader.reports.report import Report
from grader.reports.wording import say
from grader.text import counted, listed, shorten

MOST_ROWS = 10


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def _doubts(report: Report) -> Iterator[str]:
    """Every kind of doubt. Students who share one are named together."""
    kinds: dict[object, dict[Note, list[str]]] = defaultdict(lambda: defaultdict(list))
    for doubt in report.doubts:
        who = [str(doubt.grade.person)] if doubt.grade else []
        kinds[doubt.note.kind][doubt.note] += who
    for alike in kinds.values():
        for note, names in list(alike.items())[:MOST_ROWS]:
            yield f"Warning: {listed(names, 20)}: {say(note)}" if names else f"Warning: {say(note)}"
        if len(alike) > MOST_ROWS:
            yield f"  and {len(alike) - MOST_ROWS:,} more like that, in the report"


def _changes(report: Report, folder: ResultsFolder) -> Iterator[str]:
    if folder.previous is None:
        return
    before = {
        row["student"]: row["status"]
        if row["score"] is None
        else points_text(Fraction(row["score"]))
        for row in folder.previous["students"]
    }
    now = {
        g.person.student: g.status.value if g.score is None else points_text(g.score)
        for g in report.grades
    }
    changed = [student for student in now if before.get(student, now[student]) != now[student]]
    yield f"Since the last run: {counted(len(changed), 'score')} changed"
    yield from (f"  {student}: {before[student]} -> {now[student]}" for student in changed)
    for label, these, others in (("new", now, before), ("gone", before, now)):
        if names := [student for student in these if student not in others]:
            yield f"  {label}: {listed(names)}"
    if dropped := folder.dropped:
        yield (
            f"Warning: this run lacks the work of {dropped.students:,} of the last run's "
            f"{counted(dropped.out_of, 'student')}, so its tables were kept in {dropped.kept_in}"
        )


def _unsent(report: Report, for_lms: FeedbackZip) -> Iterator[str]:
    """Whom the zip and the mail merge will not reach."""
    if for_lms.left_out:
        names = listed([str(person) for person in for_lms.left_out])
        yield f"No page can go back through {report.work.layout} for: {names}"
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


def lines(report: Report, folder: ResultsFolder) -> Iterator[str]:
    exercise, grades, scores = report.exercise, report.grades, report.scores
    cases = (
        f"{counted(len(report.key.cases), 'case')} in {counted(len(report.key.groups), 'group')}"
    )
    yield f"Exercise: {exercise.config.title} ({exercise.config.origin}), {cases}"
    yield f"Layout:   {report.work.layout}"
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
    troubled = [
        g for g in grades if g.status not in (Status.GRADED, Status.EXCUSED, Status.MISSING)
    ]
    if troubled:
        yield "Needs a look:"
        for grade in sorted(troubled, key=lambda grade: grade.score is not None)[:MOST_ROWS]:
            yield shorten(f"  {grade.person.student} ({grade.status}): {say(grade.notes[0])}", 140)
        if len(troubled) > MOST_ROWS:
            yield f"  and {len(troubled) - MOST_ROWS:,} more, in the report"
    if report.missing_packages:
        yield (
            "Packages that were not available (to allow one, "
            "list it under `packages:` in the config):"
        )
        for package, students in list(report.missing_packages.items())[:MOST_ROWS]:
            yield f"  {package}: {listed(students)}"
    for label, names in (
        ("Handed in nothing", [str(g.person) for g in grades if g.status is Status.MISSING]),
        ("Match nobody on the roster", list(map(say, report.work.unmatched))),
        ("Left out, as nobody's submission", list(map(say, report.work.left_out))),
        ("Files edited since the last run were kept as", folder.kept),
    ):
        if names:
            yield f"{label}: {listed(names, 20)}"
    yield from _doubts(report)
    yield from _changes(report, folder)
    for_lms = FeedbackZip(report)
    yield from _unsent(report, for_lms)
    written = [str(folder.path / "report.html"), "scores.csv", "cases.csv", MAIL_MERGE]
    if for_lms.name:
        written.append(for_lms.name)
    written.append("feedback/")
    if any(grade.fix for grade in report.grades):
        written.append("fixes/")
    yield f"Wrote {', '.join(written[:-1])} and {written[-1]}"
