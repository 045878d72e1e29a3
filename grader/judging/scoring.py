"""Turn verdicts into points, exactly. docs/scoring.md states the rule."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from grader.execution import values
from grader.execution.unit import Ending
from grader.exercise.model import Check, Group
from grader.judging.checks import only_booleans
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement, Verdict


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


class Scorer:
    def __init__(self, key: AnswerKey) -> None:
        self._groups = key.groups
        self._cap = key.max_score * key.exercise.config.cap_percent / 100
        self._questions: dict[int, bool] = {}
        """The right answer to each yes-or-no case."""
        self._questions_of: dict[str, list[int]] = defaultdict(list)
        """Where each function's yes-or-no cases are."""
        for index, (case, expected) in enumerate(key.answered):
            one_answer = len(case.calls) == 1 and expected.ending is Ending.RETURNED
            if Check.TRUTH in case.group.checks and one_answer:
                self._questions[index] = bool(values.decode(expected.observations[0].value))
                self._questions_of[case.calls[0].function].append(index)
        self._yes_counts = {
            group: sum(self._questions[index] for index in span)
            for group, span in self._groups.items()
            if all(index in self._questions for index in span)
        }
        """For the groups that hold nothing else, how many cases are a yes."""
        self._asked_of = {
            group: {name for index in span for name in key.cases[index].names}
            for group, span in self._groups.items()
            if all(key.cases[index].calls for index in span)
            if Check.TRUTH in group.checks
            or only_booleans(seen for index in span for seen in key.expected[index].observations)
        }
        """For the groups that a constant answer could earn points in, the functions they call."""

    def _constant_functions(self, judgements: tuple[Judgement, ...]) -> set[str]:
        """Those that are right on every case of one kind, and wrong on every case of the other."""
        always_yes = {(True, Verdict.PASSED), (False, Verdict.WRONG_ANSWER)}
        always_no = {(False, Verdict.PASSED), (True, Verdict.WRONG_ANSWER)}
        return {
            function
            for function, indexes in self._questions_of.items()
            if {(self._questions[i], judgements[i].verdict) for i in indexes}
            in (always_yes, always_no)
        }

    def _share_lost(self, group: Group, failed: dict[int, Judgement]) -> Fraction:
        size = len(self._groups[group])
        if group not in self._yes_counts:
            return Fraction(len(failed), size)
        yes = self._yes_counts[group]
        wrong = [self._questions[i] for i in failed if failed[i].verdict is Verdict.WRONG_ANSWER]
        missed = Fraction(wrong.count(True), yes or 1)
        claimed = Fraction(wrong.count(False), size - yes or 1)
        unanswered = Fraction(len(failed) - len(wrong), size)
        return min(missed + claimed + unanswered, Fraction(1))

    def __call__(self, judgements: tuple[Judgement, ...]) -> Score:
        failures = {
            group: {i: judgements[i] for i in span if judgements[i].verdict is not Verdict.PASSED}
            for group, span in self._groups.items()
        }
        any_failed = any(failures.values())
        constant = self._constant_functions(judgements) if any_failed else set()
        groups = []
        for group, failed in failures.items():
            points = group.points
            if group in self._asked_of and self._asked_of[group] <= constant:
                points = Fraction(0)
            elif failed:
                points *= 1 - self._share_lost(group, failed)
            groups.append(GroupScore(points, len(self._groups[group]) - len(failed)))
        total = sum((group.points for group in groups), Fraction(0))
        capped = any_failed and total > self._cap
        return Score(self._cap if capped else total, tuple(groups), capped, bool(constant))
