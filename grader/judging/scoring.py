"""Turn verdicts into points, exactly. docs/scoring.md states the rule."""

from dataclasses import dataclass
from fractions import Fraction

from grader.exercise.exercise import Exercise
from grader.judging.verdicts import Result, Verdict, by_truth


@dataclass(frozen=True)
class GroupScore:
    points: Fraction
    passed: int


@dataclass(frozen=True)
class Score:
    total: Fraction
    groups: tuple[GroupScore, ...]
    capped: bool = False
    constant: bool = False


def hundredths(number: Fraction) -> int:
    """Rounded, with halves away from zero."""
    top, bottom = number.as_integer_ratio()
    size = (200 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def show(number: Fraction) -> str:
    return f"{hundredths(number) / 100:.2f}".rstrip("0").rstrip(".")


def max_score(exercise: Exercise) -> Fraction:
    return sum((group.points for group in exercise.groups), Fraction(0))


class Scorer:
    def __init__(self, exercise: Exercise) -> None:
        self._groups = exercise.groups
        self._cap = max_score(exercise) * exercise.config.cap_percent / 100
        self._questions = {
            index: expected.values[0] == "true"
            for index, (case, expected) in enumerate(
                zip(exercise.cases, exercise.expected, strict=True)
            )
            if by_truth(exercise, case, expected) and len(case.calls) == 1
        }
        """The right answer to each yes-or-no case."""
        self._yes_counts = {
            group: sum(self._questions[index] for index in span)
            for group, span in self._groups.items()
            if all(index in self._questions for index in span)
        }
        """For the groups that hold nothing else, how many cases are a yes."""

    def _is_constant(self, results: tuple[Result, ...]) -> bool:
        """Right on every case of one kind and wrong on every case of the other."""
        seen = {(right, results[index].verdict) for index, right in self._questions.items()}
        return any(
            seen == {(a, Verdict.PASSED), (not a, Verdict.WRONG_ANSWER)} for a in (True, False)
        )

    def __call__(self, results: tuple[Result, ...]) -> Score:
        groups = []
        for group, span in self._groups.items():
            failed = [index for index in span if results[index].verdict is not Verdict.PASSED]
            lost = Fraction(len(failed), len(span))
            if failed and group in self._yes_counts:
                yes = self._yes_counts[group]
                wrong = [
                    self._questions[i] for i in failed if results[i].verdict is Verdict.WRONG_ANSWER
                ]
                lost = (
                    Fraction(wrong.count(True), yes or 1)
                    + Fraction(wrong.count(False), len(span) - yes or 1)
                    + Fraction(len(failed) - len(wrong), len(span))
                )
            points = group.points * max(1 - lost, Fraction(0)) if failed else group.points
            groups.append(GroupScore(points, len(span) - len(failed)))
        total = sum((group.points for group in groups), Fraction(0))
        if sum(group.passed for group in groups) == len(results):
            return Score(total, tuple(groups))
        if self._is_constant(results):
            nothing = tuple(GroupScore(Fraction(0), group.passed) for group in groups)
            return Score(Fraction(0), nothing, constant=True)
        return Score(min(total, self._cap), tuple(groups), capped=total > self._cap)
