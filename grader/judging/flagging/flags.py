"""Point out submissions worth a look. A flag never changes a score."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.common.notes import Note, note
from grader.judging.flagging import copies, overlap
from grader.judging.flagging.copies import Match, Solution, author_of
from grader.judging.grades import Grade
from grader.judging.kinds import Grading

MEANINGS = {
    "starter": "The function has no body yet. The wrong file may have been handed in.",
    "known-solution": "The same code as the reference or a known solution, apart from names "
    "and comments, where that is unlikely by chance.",
    "identical": "The same code as a classmate's, apart from names and comments, "
    "where that is unlikely by chance.",
    "similar": "Much of the code is also in a classmate's, the reference or a known solution, "
    "where that is unlikely by chance.",
    "no-recursion": "No recursive call was seen, and this exercise teaches recursion.",
}
_MOST_NAMED = 5


@dataclass(frozen=True)
class KnownCode:
    """The starter and the solutions, described by the worker just as a submission is."""

    starter: str
    """Its fingerprint."""
    solutions: tuple[Solution, ...]
    """The reference is first."""
    given: frozenset[str]
    """The runs of tokens in the starter and in the modules under `files:`."""


def _is_starter(grade: Grade, known: KnownCode) -> bool:
    source = grade.source
    # Where the answer is to print fixed text, a real attempt looks like a "to do" message.
    own = (run for form in source.forms for run in overlap.runs(form) if run not in known.given)
    is_attempt = known.solutions[0].source.stub and any(own)
    is_right = bool(grade.judgements) and not grade.failed_cases
    return source.fingerprint == known.starter or (source.stub and not (is_attempt or is_right))


def _notes(match: Match, grade: Grade, is_between_students: bool) -> Iterator[Note]:
    part = ", ".join(match.names)
    if not match.is_exact:
        others = (str(each.person) for each in match.grades if author_of(each) != author_of(grade))
        name = match.solution.name if match.solution else next(others)
        yield note(Grading.SIMILAR_CODE, match.overlap.percent, name)
        return
    if match.solution:
        yield note(Grading.SAME_AS_SOLUTION, part, 0, match.solution.name)
    if is_between_students:
        first = [str(each.person) for each in match.grades[: _MOST_NAMED + 1] if each is not grade]
        named = first[:_MOST_NAMED]
        more = len(match.grades) - 1 - len(named)
        yield note(Grading.SAME_AS_CLASSMATES, part, more, *named)


def apply(
    grades: list[Grade], known: KnownCode, recursion: bool
) -> tuple[list[Grade], list[Match]]:
    described = [grade for grade in grades if grade.source.fingerprint]
    attempts = [grade for grade in described if not _is_starter(grade, known)]
    matches = copies.find(attempts, known.solutions, known.given)
    notes: dict[str, list[Note]] = defaultdict(list)
    for match in matches:
        is_between_students = match.is_between_students
        for grade in match.grades:
            notes[grade.person.student] += _notes(match, grade, is_between_students)

    def flagged(grade: Grade) -> Grade:
        if not grade.source.fingerprint:
            return grade
        if _is_starter(grade, known):
            return replace(grade, flags=("starter",))
        theirs = notes[grade.person.student]
        raised = {
            "known-solution": any(each.kind is Grading.SAME_AS_SOLUTION for each in theirs),
            "identical": any(each.kind is Grading.SAME_AS_CLASSMATES for each in theirs),
            "similar": any(each.kind is Grading.SIMILAR_CODE for each in theirs),
            "no-recursion": recursion and not grade.source.recursive,
        }
        flags = tuple(flag for flag in raised if raised[flag])
        closest = theirs[:_MOST_NAMED]
        return replace(grade, flags=flags, teacher_notes=(*grade.teacher_notes, *closest))

    return list(map(flagged, grades)), matches
