"""Turn verdicts into points, exactly. docs/scoring.md states the rule."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from grader.exercise.model import Check, Group
from grader.judging.checks import only_booleans
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement, Verdict


@dataclass(frozen=True)
class YesOrNo:
    """How a group of yes-or-no cases went."""

    yes: int
    no: int
    missed: int
    accepted: int
    unanswered: int

    @property
    def share_lost(self) -> Fraction:
        """The share of the group's points that the failures cost. It can be more than 1."""
        return (
            Fraction(self.missed, self.yes or 1)
            + Fraction(self.accepted, self.no or 1)
            + Fraction(self.unanswered, self.yes + self.no)
        )


@dataclass(frozen=True)
class GroupScore:
    points: Fraction
    passed: int
    yes_or_no: YesOrNo | None = None
    """Where the points come from this, and not from the share passed."""
    constant: bool = False
    """It earns nothing, because the answers were all alike."""


@dataclass(frozen=True)
class Score:
    total: Fraction
    groups: tuple[GroupScore, ...]
    capped: bool = False
    constant: bool = False


class Scorer:
    def __init__(self, key: AnswerKey) -> None:
        self._groups, self._cases = key.groups, key.cases
        self._cap = key.max_score * key.exercise.config.cap_percent / 100
        self._questions = key.yes_or_no
        self._questions_of: dict[str, list[int]] = defaultdict(list)
        """Where each function's yes-or-no cases are."""
        for index in self._questions:
            self._questions_of[key.cases[index].calls[0].function].append(index)
        self._yes_counts = {
            group: sum(self._questions[index] for index in span)
            for group, span in self._groups.items()
            if all(index in self._questions for index in span)
        }
        """For the groups that hold nothing else, how many cases are a yes."""
        self._functions_of = {
            group: {name for index in span for name in key.cases[index].names}
            for group, span in self._groups.items()
            if all(key.cases[index].calls for index in span)
            if Check.TRUTH in group.checks
            or only_booleans(seen for index in span for seen in key.expected[index].observations)
        }
        """For the groups that a constant answer could earn points in, the functions they call."""

    def _constant_functions(self, judgements: tuple[Judgement, ...]) -> set[str]:
        """The functions that said yes to every yes-or-no case, or no to every one."""
        always_yes = {(True, Verdict.PASSED), (False, Verdict.WRONG_ANSWER)}
        always_no = {(False, Verdict.PASSED), (True, Verdict.WRONG_ANSWER)}
        return {
            function
            for function, indexes in self._questions_of.items()
            if {(self._questions[i], judgements[i].verdict) for i in indexes}
            in (always_yes, always_no)
        }

    def _group_score(
        self, group: Group, failed: dict[int, Judgement], constant: set[str]
    ) -> GroupScore:
        size = len(self._groups[group])
        passed = size - len(failed)
        if group in self._functions_of and self._functions_of[group] <= constant:
            return GroupScore(Fraction(0), passed, constant=True)
        if not failed:
            return GroupScore(group.points, passed)
        if group.all_or_nothing:
            return GroupScore(Fraction(0), passed)
        if group.decorators:
            lost = sum(self._cases[index].points - failed[index].credit for index in failed)
            return GroupScore(group.points - lost, passed)
        if group not in self._yes_counts:
            return GroupScore(group.points * passed / size, passed)
        yes = self._yes_counts[group]
        wrong = [self._questions[i] for i in failed if failed[i].verdict is Verdict.WRONG_ANSWER]
        unanswered = len(failed) - len(wrong)
        tally = YesOrNo(yes, size - yes, wrong.count(True), wrong.count(False), unanswered)
        return GroupScore(group.points * max(1 - tally.share_lost, Fraction(0)), passed, tally)

    def __call__(self, judgements: tuple[Judgement, ...], failed: tuple[int, ...]) -> Score:
        constant = self._constant_functions(judgements) if failed else set()
        groups = [
            self._group_score(group, {i: judgements[i] for i in failed if i in span}, constant)
            for group, span in self._groups.items()
        ]
        total = sum((group.points for group in groups), Fraction(0))
        capped = bool(failed) and total > self._cap
        return Score(self._cap if capped else total, tuple(groups), capped, bool(constant))
