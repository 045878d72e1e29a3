"""Gather every guess of a run into one list, so that none is made in silence."""

from dataclasses import dataclass

from grader.classlist.classwork import Classwork
from grader.common.notes import Note, note
from grader.judging import weaknesses
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict
from grader.runner.sandboxes.sandbox import Protections


@dataclass(frozen=True)
class Doubt:
    note: Note
    grade: Grade | None = None
    """Whose it is. None for a doubt about the exercise or the whole class."""


def _verdicts(grade: Grade) -> set[Verdict]:
    return {judgement.verdict for judgement in grade.judgements}


def gather(
    key: AnswerKey,
    of_exercise: list[Note],
    work: Classwork,
    grades: list[Grade],
    protections: Protections,
) -> list[Doubt]:
    """List the run's doubts, starting with those that touch everyone."""
    general = [*of_exercise, *weaknesses.of_class(key, grades), *work.doubts]
    general += weaknesses.of_helpers(key, grades)
    if above := [g.person.student for g in grades if g.score and g.score > key.max_with_marks]:
        general.append(note(Grading.ABOVE_MAXIMUM, *above))
    personal = [Doubt(each, grade) for grade in grades for each in grade.all_doubts]
    if protections.wall_clock:
        timed_out = (grade for grade in grades if Verdict.TIMEOUT in _verdicts(grade))
        personal += [Doubt(note(Grading.WALL_CLOCK), grade) for grade in timed_out]
    if protections.wasm:
        slow = (grade for grade in grades if _verdicts(grade) == {Verdict.PASSED, Verdict.TIMEOUT})
        personal += [Doubt(note(Grading.SLOW_IN_WASM), grade) for grade in slow]
    return [*map(Doubt, general), *personal]
