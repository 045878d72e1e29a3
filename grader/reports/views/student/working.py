"""Work out the rows that show how a score adds up. To two decimals, they add up exactly."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from grader.common import text
from grader.common.points import hundredths, points_text, signed_text
from grader.exercise.model import Case, Check, Group, Output
from grader.judging.grades import Grade, Mark
from grader.judging.key import AnswerKey
from grader.judging.scoring import GroupScore, YesOrNo
from grader.judging.verdicts import Judgement
from grader.reports.wording import say

TIMES, MINUS = "\u00d7", "\u2212"
_COMPARED = {
    Check.VALUE: "the values returned",
    Check.TRUTH: "whether each answer is yes or no",
    Check.ARGUMENTS: "the arguments afterwards",
    Check.OUTPUT: "what is printed",
    Check.MESSAGE: "the messages of exceptions",
    Check.FILES: "the files written",
}
_LOOKED_FOR = {
    Output.CONTAINS: "Other text may come before and after each expected line.",
    Output.LAST_LINE: "Only the last line counts.",
    Output.NUMBERS: "Only the printed numbers count.",
}


@dataclass(frozen=True)
class GroupRow:
    group: Group
    about: str
    passed: int
    cases: int
    points: Fraction
    reasons: tuple[str, ...] = ()
    """Sentences on what cost points."""
    calculation: str = ""

    @property
    def explains_yes_or_no(self) -> bool:
        return bool(self.reasons) and not (self.group.tests or self.group.all_or_nothing)


@dataclass(frozen=True)
class Change:
    """What is added to the groups' points, or taken from them."""

    reason: str
    points: Fraction

    @property
    def signed(self) -> str:
        return signed_text(self.points)


@dataclass(frozen=True)
class Working:
    groups: tuple[GroupRow, ...]
    changes: tuple[Change, ...]
    marks: tuple[Mark, ...] = ()

    @property
    def subtotal(self) -> Fraction:
        by_hand = sum(_rounded(mark.points) for mark in self.marks if mark.points)
        return sum((row.points for row in self.groups), Fraction(by_hand))


def _rounded(points: Fraction) -> Fraction:
    return Fraction(hundredths(points), 100)


def _about(key: AnswerKey, group: Group, for_teacher: bool) -> str:
    """Describe a group in the teacher's words, or else by what it runs and compares."""
    if group.about:
        return group.about
    if group.hidden and not for_teacher:
        return "These cases are not shown."
    span = key.groups[group]
    return _what_it_runs(group, key.cases[span.start : span.stop])


@lru_cache(maxsize=256)
def _what_it_runs(group: Group, cases: tuple[Case, ...]) -> str:
    names = list(dict.fromkeys(name for case in cases for name in case.names))
    if any(case.is_program for case in cases):
        names.insert(0, "your program")
    checks = group.checks
    if all(case.is_program for case in cases):
        checks &= {Check.OUTPUT, Check.FILES}
    compared = [words for check, words in _COMPARED.items() if check in checks]
    sentence = f"{'Tests' if group.tests else 'Runs'} {text.listed(names) or 'your code'}"
    if compared and not group.tests:
        *others, last = compared
        checked = f"{', '.join(others)} and {last}" if others else last
        sentence += f" and checks {checked}"
    sentence += "."
    is_compared = Check.OUTPUT in checks and not all(case.matches for case in cases)
    if is_compared and group.compare.output in _LOOKED_FOR:
        sentence += f" {_LOOKED_FOR[group.compare.output]}"
    if group.forbid:
        sentence += f" Not allowed: {text.listed(group.forbid)}."
    if group.require:
        sentence += f" Required: {text.listed(group.require)}."
    return sentence


def _shares(group: Group, tally: YesOrNo) -> Iterator[tuple[str, str]]:
    """Each share that was lost, in words and as a fraction."""
    # Where more is checked, a case can fail although its yes or no was right.
    only_truth = group.checks == {Check.TRUTH}
    missed, accepted = ("Missed", "Wrongly accepted") if only_truth else ("Failed", "Failed")
    for verb, count, among, noun in (
        (missed, tally.missed, tally.yes, "“yes” case"),
        (accepted, tally.accepted, tally.no, "“no” case"),
        ("Gave no usable answer in", tally.unanswered, tally.yes + tally.no, "case"),
    ):
        if count:
            yield f"{verb} {count} of {text.counted(among, noun)}.", f"{count}/{among}"


def _how(
    group: Group, cases: int, earned: GroupScore, for_teacher: bool
) -> tuple[tuple[str, ...], str]:
    """The reasons and the calculation, for a group whose cases ran."""
    worth, result = points_text(group.points), points_text(earned.points)
    lost = points_text(group.points - _rounded(earned.points))
    is_secret = group.hidden and not for_teacher
    if not group.points:
        return (), ""
    if earned.constant:
        return ("Earns 0, because your yes-or-no answers all counted as the same answer.",), ""
    if earned.passed == cases:
        return (), ""
    if group.all_or_nothing:
        failed = text.counted(cases - earned.passed, "case")
        return (f"Earns 0, because this group is all or nothing, and {failed} failed.",), ""
    if group.decorators:
        cost = (f"The tests that failed cost {lost} in all.",) if is_secret else ()
        return cost, f"{worth} {MINUS} {lost} = {result}"
    if not (tally := earned.yes_or_no):
        return (), f"{worth} {TIMES} {earned.passed}/{cases} = {result}"
    if is_secret:
        # How many of its cases are a yes would tell of their answers.
        return (f"The shares missed, wrongly accepted or unanswered cost {lost} in all.",), ""
    reasons, fractions = zip(*_shares(group, tally), strict=True)
    product = f"{worth} {TIMES} ({f' {MINUS} '.join(('1', *fractions))})"
    if tally.share_lost > 1:
        return reasons, f"{product} is below 0, so it counts as 0"
    return reasons, f"{product} = {result}"


def _failed_tests(
    group: Group, judged: list[tuple[Case, Judgement]], for_teacher: bool
) -> Iterator[str]:
    """Name the tests that failed, or for hidden ones give the teacher's messages."""
    failed = [(case, each.credit) for case, each in judged if not each.passed]
    if group.hidden and not (for_teacher and group.decorators):
        messages = dict.fromkeys(case.decorators.message for case, _ in failed)
        yield from (f"A test says: “{text.printable(each)}”" for each in messages if each)
        return
    names = [case.name for case, _ in failed]
    if group.decorators and not group.all_or_nothing:
        names = [f"{c.name} ({points_text(got)} of {points_text(c.points)})" for c, got in failed]
    yield f"Failed: {text.listed(names)}."


def _group_rows(key: AnswerKey, grade: Grade, for_teacher: bool) -> Iterator[GroupRow]:
    if not grade.raw:
        return
    for (group, span), earned in zip(key.groups.items(), grade.raw.groups, strict=True):
        reasons: tuple[str, ...] = ()
        calculation = ""
        if not grade.load_fault:
            reasons, calculation = _how(group, len(span), earned, for_teacher)
            if group.tests and earned.passed < len(span):
                pairs = [(key.cases[i], grade.judgements[i]) for i in span]
                reasons += tuple(_failed_tests(group, pairs, for_teacher))
        about, points = _about(key, group, for_teacher), _rounded(earned.points)
        yield GroupRow(group, about, earned.passed, len(span), points, reasons, calculation)


def basis(key: AnswerKey, grade: Grade) -> Hashable:
    """All that `of` reads from a grade, so grades with equal bases can share one drawn table."""
    tests = (index for group, span in key.groups.items() if group.tests for index in span)
    judged = [grade.judgements[index] for index in tests] if grade.raw else []
    passed = tuple((each.passed, each.credit) for each in judged)
    return grade.raw, grade.marks, grade.score, grade.adjustments, bool(grade.load_fault), passed


def of(key: AnswerKey, grade: Grade, for_teacher: bool = False) -> Working:
    groups = tuple(_group_rows(key, grade, for_teacher))
    subtotal, changes = Working(groups, ()).subtotal, []
    if grade.raw and grade.raw.capped:
        cap, percent = _rounded(grade.raw.total), points_text(key.exercise.config.cap_percent)
        capped = "the cases' points" if grade.marks else "the total"
        reason = f"A failed case caps {capped} at {percent}%, or {points_text(cap)} points"
        changes.append(Change(reason, min(cap - subtotal, Fraction(0))))
    changes += [Change(say(each.reason), _rounded(each.points)) for each in grade.adjustments]
    marks = grade.marks if grade.raw else ()
    shown = Working(groups, (), marks).subtotal + sum(change.points for change in changes)
    if grade.score is not None and (rest := _rounded(grade.score) - shown):
        changes.append(Change("Rounding: the score comes from the exact points", rest))
    return Working(groups, tuple(changes), marks)
