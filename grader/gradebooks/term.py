"""Add several exercises' results up into a term's gradebook, and say what needs a look."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from grader.classlist.kinds import Export
from grader.classlist.personal_names import fold, unrelated
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.gradebooks.joining import Student, join
from grader.gradebooks.stored import Results, Stored
from grader.judging.grades import Status

_WHO = ("student", "name")
_SUMS = ("total", "max_score", "percent")


class _Entry(NamedTuple):
    """What one week adds to one row. Points are exact, and rounded only when written."""

    row: int
    week: int
    cell: str
    points: Fraction
    maximum: Fraction
    settled: bool


def _headings(weeks: list[Results]) -> list[str]:
    """Give each exercise's title, with its folder where the title alone would head two columns."""
    taken = [*_WHO, *_SUMS, *(fold(week.title) for week in weeks)]
    return [
        week.title if taken.count(fold(week.title)) == 1 else f"{week.title} ({week.home})"
        for week in weeks
    ]


def _result(student: Student, week: int, has_groups: bool) -> Stored:
    """Give a student's result. One who is not in the week's results is missing."""
    in_doubt = has_groups or student.may_have_work_elsewhere(week)
    return student.results.get(week, Stored(student.person, Status.MISSING, None, in_doubt))


def _is_settled(result: Stored, zeros: bool) -> bool:
    if result.exported_share(zeros) is not None or result.status is Status.EXCUSED:
        return True
    return result.status is Status.MISSING and not result.in_doubt


def _remarks(student: Student, week: int, result: Stored, zeros: bool) -> dict[Export, str]:
    """Give the headings to list this result under, each with what to say of it."""
    remarks, person = {}, result.person
    if week in student.by_name or person.matched_by_name:
        remarks[Export.BY_NAME_ALONE] = str(person)
    elif unrelated(person.name, student.person.name) and not student.sent_for_group(week):
        remarks[Export.NAMES_DIFFER] = str(person)
    if student.may_hold_anothers_work(week):
        remarks[Export.MAY_BE_ANOTHERS] = " or ".join(str(x.person) for x in student.lookalikes)
    elif result.status is Status.MISSING and not _is_settled(result, zeros):
        remarks[Export.MAY_HAVE_HANDED_IN] = result.status
    elif not _is_settled(result, zeros):
        remarks[Export.UNSETTLED] = result.status
    elif week not in student.results:
        remarks[Export.NOT_IN_EVERY_FOLDER] = result.status
    elif result.status is Status.EXCUSED:
        remarks[Export.LEFT_OUT_OF_MAXIMUM] = result.status
    elif zeros and result.share is None:
        remarks[Export.GIVEN_ZERO] = result.status
    return remarks


def _rows(students: list[Student], entries: list[_Entry]) -> list[list[str]]:
    import pandas

    frame = pandas.DataFrame(entries, columns=list(_Entry._fields))
    who = [(student.person.student, student.person.name) for student in students]
    table = pandas.DataFrame(who, columns=list(_WHO), dtype=object)
    table = table.join(frame.pivot(index="row", columns="week", values="cell"))
    by_row = frame.groupby("row")
    total, maximum = by_row["points"].sum(), by_row["maximum"].sum()
    settled = by_row["settled"].all()
    has_percent = settled & (maximum > 0)
    table["total"] = total[settled].map(points_text)
    table["max_score"] = maximum.map(points_text)
    table["percent"] = (100 * total[has_percent] / maximum[has_percent]).map(points_text)
    return [list(row) for row in table.to_numpy(dtype=object, na_value="")]


def gradebook(
    weeks: list[Results], points: Fraction | None, zeros: bool
) -> tuple[list[list[str]], list[Note]]:
    """Give the rows, headings first, and an account. With `points`, each week is out of that."""
    students, headings = join([week.students for week in weeks]), _headings(weeks)
    entries, listed = [], defaultdict(list)
    for week, results in enumerate(weeks):
        out_of = points or results.max_score
        has_groups = any(student.sent_for_group(week) for student in students)
        for row, student in enumerate(students):
            result = _result(student, week, has_groups)
            share = result.exported_share(zeros)
            score = (share or 0) * out_of
            cell = "" if share is None else points_text(score)
            maximum = Fraction(0) if result.status is Status.EXCUSED and share is None else out_of
            settled = _is_settled(result, zeros) and not student.may_hold_anothers_work(week)
            entries.append(_Entry(row, week, cell, score, maximum, settled))
            for kind, detail in _remarks(student, week, result, zeros).items():
                who = note(Export.PERSON_IN_EXERCISE, student.person, headings[week], detail)
                listed[kind].append(who)
    account = [line for kind in Export if kind in listed for line in (note(kind), *listed[kind])]
    return [[*_WHO, *headings, *_SUMS], *_rows(students, entries)], account
