"""Everything that one run found out."""

import statistics
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from grader.execution.protections import Protections
from grader.exercise.exercise import Exercise
from grader.judging import scoring
from grader.judging.grades import Adjustment, Grade


@dataclass(frozen=True)
class Report:
    exercise: Exercise
    protections: Protections
    layout: str
    grades: list[Grade]
    left_out: list[str]
    unmatched: list[str]
    warnings: list[str]

    @cached_property
    def max_score(self) -> Fraction:
        return scoring.max_score(self.exercise)

    @cached_property
    def scores(self) -> list[Fraction]:
        return sorted(grade.score for grade in self.grades if grade.score is not None)

    @cached_property
    def mean(self) -> Fraction:
        return statistics.mean(self.scores)

    @cached_property
    def median(self) -> Fraction:
        return statistics.median(self.scores)

    @cached_property
    def missing_packages(self) -> dict[str, list[str]]:
        """Who asked for each."""
        asking: dict[str, list[str]] = {}
        for grade in self.grades:
            for package in grade.missing_packages:
                asking.setdefault(package, []).append(grade.person.student)
        return dict(sorted(asking.items()))


def signed(adjustment: Adjustment) -> str:
    return f"{'+' if adjustment.points > 0 else ''}{scoring.show(adjustment.points)}"


def all_notes(grade: Grade) -> str:
    """For the teacher."""
    adjustments = (f"{each.reason} ({signed(each)})" for each in grade.adjustments)
    stranger = ["matches nobody on the roster"] * grade.submission.handin.unmatched
    return "; ".join((*grade.notes, *grade.teacher_notes, *adjustments, *stranger))
