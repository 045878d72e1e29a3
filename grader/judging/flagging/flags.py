"""Point out submissions worth a look. A flag never changes a score."""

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


def _note(flag: str, match: Match, grade: Grade) -> Note:
    if flag == "similar":
        others = (str(each.person) for each in match.grades if author_of(each) != author_of(grade))
        name = match.solution.name if match.solution else next(others)
        return note(Grading.SIMILAR_CODE, match.overlap.percent, name)
    part = ", ".join(match.names)
    if flag == "known-solution" and match.solution:
        return note(Grading.SAME_AS_SOLUTION, part, 0, match.solution.name)
    first = [str(each.person) for each in match.grades[: _MOST_NAMED + 1] if each is not grade]
    named = first[:_MOST_NAMED]
    return note(Grading.SAME_AS_CLASSMATES, part, len(match.grades) - 1 - len(named), *named)


def apply(
    grades: list[Grade], known: KnownCode, recursion: bool
) -> tuple[list[Grade], list[Match]]:
    attempts = [g for g in grades if g.source.fingerprint and not _is_starter(g, known)]
    matches = copies.find(attempts, known.solutions, known.given)
    raised: dict[str, list[tuple[str, Match]]] = {grade.person.student: [] for grade in attempts}
    for match in matches:
        for grade in match.grades:
            raised[grade.person.student] += [(flag, match) for flag in match.flags]

    def flagged(grade: Grade) -> Grade:
        if (theirs := raised.get(grade.person.student)) is None:
            return replace(grade, flags=("starter",)) if grade.source.fingerprint else grade
        flags = [flag for flag in MEANINGS if flag in dict(theirs)]
        if recursion and not grade.source.recursive:
            flags.append("no-recursion")
        notes = (_note(flag, match, grade) for flag, match in theirs[:_MOST_NAMED])
        return replace(grade, flags=tuple(flags), teacher_notes=(*grade.teacher_notes, *notes))

    return list(map(flagged, grades)), matches
