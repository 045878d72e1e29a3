"""Put a roster's names to the submissions, and find who is missing and who is a stranger."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from grader.classlist import moodle_status, people
from grader.classlist.kinds import Classlist
from grader.classlist.personal_names import fold
from grader.classlist.sheet import SheetRow
from grader.classlist.table import MOODLE, Table
from grader.common.notes import Note, note
from grader.intake.person import Person
from grader.intake.submission import Handin, Submission


@dataclass(frozen=True)
class Enrolment:
    submissions: list[Submission]
    missing: list[Submission]
    unmatched: list[Note]
    doubts: list[Note] = field(default_factory=list)
    """About the class as a whole."""


def _group(row: SheetRow, table: Table) -> str:
    """A row's group in a Moodle worksheet, spelt as in the download."""
    column = table.column("group", "gruppe") if table.lms == MOODLE else None
    return fold(row[column].replace("_", " "))


def _with_row(handin: Handin, person: Person, table: Table) -> Handin:
    joined = replace(handin, person=handin.person.joined(person))
    if table.lms != MOODLE:
        return joined
    row = table.people[person.student].rows[0]
    # Older Moodles repeat a group's work for each member, with the group's name in front.
    if (group := _group(row, table)) and fold(handin.person.name).startswith(f"{group}-"):
        joined.team = group
    # Moodle's archive shows no lateness. Its worksheet does, and knows of its own extensions.
    status, time = row[table.column("status")], row[table.column("lastmodifiedsubmission")]
    return moodle_status.applied(joined, status, time)


def _for_each_member(submissions: list[Submission], table: Table) -> list[Submission]:
    """Give each member a copy of a group's work, which newer Moodles download only once."""
    members = defaultdict(list)
    for person, rows in table.people.values():
        if group := _group(rows[0], table):
            members[group].append(person)
    shared = []
    for submission in submissions:
        handin = submission.handin
        team = members.get(fold(handin.person.name), [])
        copies = [
            replace(handin, person=p, team=handin.person.name, feedback_paths={}) for p in team
        ]
        shared += [replace(submission, handin=copy) for copy in copies] or [submission]
    return shared


def enrol(submissions: list[Submission], table: Table) -> Enrolment:
    submissions = _for_each_member(submissions, table)
    roster = [person for person, _ in table.people.values()]
    matching = people.match([submission.handin.person for submission in submissions], roster)
    candidates = matching.candidates
    enrolled, unmatched, by_name = [], [], []
    for index, submission in enumerate(submissions):
        listed = roster[matching.pairs[index]] if index in matching.pairs else None
        person = submission.handin.person
        person = replace(
            person,
            group=people.group_name(person, listed),
            matched_by_name=index in matching.by_name,
        )
        handin = replace(submission.handin, person=person, unmatched=listed is None)
        if listed:
            handin = _with_row(handin, listed, table)
        else:
            maybe = [roster[row] for row in sorted(candidates.get(index, ()))]
            unmatched.append(note(Classlist.UNMATCHED, person, *maybe))
        if person.matched_by_name:
            by_name.append(f"{person.student} = {listed}")
        enrolled.append(replace(submission, handin=handin))

    taken = {submission.handin.person.student for submission in enrolled}
    groups = sorted({submission.handin.person.group for submission in enrolled} - {""})
    matched, doubted = set(matching.pairs.values()), set().union(*candidates.values())
    missing = []
    for row, person in enumerate(roster):
        if row not in matched:
            student = f"{person.student} (roster)" if person.student in taken else person.student
            in_doubt = row in doubted or bool(groups)
            missing.append(
                Submission(Handin(replace(person, student=student), in_doubt=in_doubt), {})
            )
    doubts = []
    if by_name:
        doubts.append(note(Classlist.MATCHED_BY_NAME, *by_name))
    if groups and missing:
        doubts.append(note(Classlist.MAY_BE_GROUPS, *groups))
    return Enrolment(enrolled, missing, unmatched, doubts)
