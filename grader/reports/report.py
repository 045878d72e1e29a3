"""Everything that one run found out."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from grader.classlist.classwork import Classwork
from grader.common.notes import note
from grader.common.points import signed_text
from grader.common.text import listed
from grader.exercise.exercise import Exercise
from grader.judging.doubts import Doubt
from grader.judging.flagging.copies import Match
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.reports.wording import say
from grader.runner.sandboxes.sandbox import Protections


@dataclass(frozen=True)
class Report:
    key: AnswerKey
    protections: Protections
    work: Classwork
    grades: list[Grade]
    doubts: Sequence[Doubt]
    matches: tuple[Match, ...] = ()
    seconds_lost: Mapping[str, float] = field(default_factory=dict)
    """To each student who hangs. It varies from run to run, so no file may hold it."""

    def with_hook_faults(self) -> "Report":
        """A copy whose doubts begin with the hooks that have failed. Drawing a page calls hooks."""
        return replace(self, doubts=(*map(Doubt, self.exercise.hooks.doubts), *self.doubts))

    @property
    def exercise(self) -> Exercise:
        return self.key.exercise

    @property
    def max_score(self) -> Fraction:
        return self.key.max_with_marks

    @property
    def on_tests(self) -> str:
        """What a teacher must know of groups that come from test files, if there are any."""
        if not (groups := [group.name for group in self.key.groups if group.tests]):
            return ""
        return (
            f"The tests in {listed(groups)} run beside the student's code, so code written to "
            "cheat can read them and fake a pass."
        )

    @cached_property
    def scores(self) -> list[Fraction]:
        return sorted(grade.score for grade in self.grades if grade.score is not None)

    @property
    def mean(self) -> Fraction:
        return statistics.mean(self.scores)

    @property
    def median(self) -> Fraction:
        return statistics.median(self.scores)

    @property
    def histogram(self) -> list[tuple[int, int]]:
        """How many scores lie in each ten percent, with full marks apart."""
        counts = Counter(min(int(10 * score / self.max_score), 10) for score in self.scores)
        return [(10 * tens, counts[tens]) for tens in range(11)]

    @property
    def numbered_matches(self) -> list[tuple[int, Match]]:
        """Each match, with the number of its page under copies/."""
        return list(enumerate(self.matches, 1))


def all_notes(grade: Grade) -> str:
    """Join all that the teacher is told of a grade into one line."""
    parts = [say(each) for each in (*grade.notes, *grade.teacher_notes, *grade.all_doubts)]
    parts += [f"{say(each.reason)} ({signed_text(each.points)})" for each in grade.adjustments]
    if grade.submission.handin.unmatched:
        parts.append(say(note(Grading.UNMATCHED)))
    return "; ".join(parts)


def doubt_text(doubt: Doubt) -> str:
    return f"{doubt.grade.person}: {say(doubt.note)}" if doubt.grade else say(doubt.note)
