"""Decide which results of several exercises are one student's, by the rules of a roster."""

from dataclasses import dataclass, field, replace

from grader.classlist import people, personal_names
from grader.gradebooks.stored import Stored
from grader.intake.person import Person
from grader.judging.grades import Status


def _has_full_name(person: Person) -> bool:
    return len(personal_names.words(person.name)) > 1


@dataclass(eq=False)
class Student:
    """One row of a term. Its results are keyed by the position of their exercise, or week."""

    person: Person
    results: dict[int, Stored] = field(default_factory=dict)
    by_name: set[int] = field(default_factory=set)
    """The weeks that only a name ties to this row."""
    lookalikes: list["Student"] = field(default_factory=list)
    """Other rows that may be the same person's."""

    def sent_for_group(self, week: int) -> bool:
        """Whether the week's work seems to be a group's, whose other members are not known."""
        if week not in self.results:
            return False
        # Without a full name, there is no telling which of two that differ is the group's.
        names = [self.person]
        if not _has_full_name(self.person):
            names = [result.person for result in self.results.values()]
        return any(people.group_name(self.results[week].person, name) for name in names)

    def may_have_work_elsewhere(self, week: int) -> bool:
        return any(
            week in other.results
            and other.results[week].status is not Status.MISSING
            and not self._listed_beside(other)
            for other in self.lookalikes
        )

    def may_hold_anothers_work(self, week: int) -> bool:
        """Whether this row is only a file's name, which the week's roster could not place."""
        if self.person.name or week not in self.results:
            return False
        return any(week in x.results and x.results[week].in_doubt for x in self.lookalikes)

    def _listed_beside(self, other: "Student") -> bool:
        """Whether some week has them as two people, beyond doubt."""
        shared = self.results.keys() & other.results.keys()
        return any(not (self.results[w].in_doubt or other.results[w].in_doubt) for w in shared)


def _without_file_name(person: Person) -> Person:
    """Drop the labels that a roster read as a name, since a namesake may use them next week."""
    if not person.matched_by_name:
        return person
    return replace(person, labels=tuple(x for x in person.labels if not person.student.endswith(x)))


def _moodle_ids(results: list[Stored]) -> set[str]:
    return {result.person.ids["moodle"] for result in results if "moodle" in result.person.ids}


def _rows_for(week: int, weeks: list[list[Stored]], students: list[Student]) -> list[Person]:
    """Give the rows to match a week with, each with only a Moodle id that holds for that week.

    Moodle numbers the participants afresh for each assignment, so its ids compare only between
    weeks that share some.
    """
    ours = _moodle_ids(weeks[week])
    alike = [other for other, results in enumerate(weeks) if ours & _moodle_ids(results)]
    rows = []
    for student in students:
        ids = {kind: value for kind, value in student.person.ids.items() if kind != "moodle"}
        if numbers := _moodle_ids([student.results[w] for w in alike if w in student.results]):
            ids["moodle"] = min(numbers)
        rows.append(replace(student.person, ids=ids))
    return rows


def _merged(known: Person, new: Person) -> Person:
    """Pool their ids. The row's name and `student` stay, unless they were a group's or a file's."""
    shown = new if known.matched_by_name else known
    merged = shown.joined(new).joined(known)
    if new.name and personal_names.suggests_group(known.name) and not _has_full_name(known):
        return replace(merged, name=new.name)
    return merged


def _place(week: int, weeks: list[list[Stored]], students: list[Student], *, final: bool) -> None:
    """Give a week's results their rows. Until `final`, those that need a name to do so wait."""
    results, rows = weeks[week], _rows_for(week, weeks, students)
    persons = [_without_file_name(result.person) for result in results]
    absent = {i for i, result in enumerate(results) if result.status is Status.MISSING}
    matching = people.match(persons, rows, absent)
    candidates = matching.candidates
    placed = {id(student.results.get(week)) for student in students}
    for index, (person, result) in enumerate(zip(persons, results, strict=True)):
        by_name = index in matching.by_name
        if id(result) in placed or (not final and (by_name or not _has_full_name(person))):
            continue
        row = matching.pairs.get(index)
        if row is None and index in absent and _gave_way(index, person, rows, matching):
            continue
        if row is None or week in students[row].results:
            student = Student(person, lookalikes=[students[i] for i in candidates.get(index, ())])
            for other in student.lookalikes:
                other.lookalikes.append(student)
            students.append(student)
        else:
            student = students[row]
            if by_name:
                student.by_name.add(week)
            else:
                student.person = _merged(student.person, person)
        student.results[week] = result


def _gave_way(index: int, person: Person, rows: list[Person], matching: people.Matching) -> bool:
    """Whether a missing student lost their row to their own work, sent under another id."""
    return index not in matching.candidates and bool(people.match([person], rows).pairs)


def _most_identifiers(results: list[Stored]) -> int:
    return max((len(each.person.ids) + len(each.person.labels) for each in results), default=0)


def join(weeks: list[list[Stored]]) -> list[Student]:
    """Give each student of any week one row. A result that could be in two gets its own.

    Names are matched last, when every namesake has a row. The weeks that know the most ids go
    first, as they tie the other weeks' ids together.
    """
    students: list[Student] = []
    order = sorted(range(len(weeks)), key=lambda week: -_most_identifiers(weeks[week]))
    for final in (False, True):
        for week in order:
            _place(week, weeks, students, final=final)
    return sorted(students, key=lambda student: personal_names.fold(student.person.student))
