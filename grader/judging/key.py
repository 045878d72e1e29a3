"""The answer key: an exercise's cases, each with what the reference did."""

import hashlib
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from grader.execution.unit import Job, Source, Transcript
from grader.exercise import jobs
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case, Group
from grader.notes import Note

Answered = tuple[Case, Transcript]
"""A case, and what the reference did in it."""


@dataclass(frozen=True, eq=False)
class AnswerKey:
    exercise: Exercise
    cases: tuple[Case, ...]
    """Every group has its checks. Hidden cases come last, and run in processes of their own."""
    expected: tuple[Transcript, ...]
    reference_source: Source
    doubts: tuple[Note, ...] = ()
    """About the checks that were inferred, files that the reference lacked, and tests left out."""

    @cached_property
    def answered(self) -> list[Answered]:
        return list(zip(self.cases, self.expected, strict=True))

    @cached_property
    def groups(self) -> dict[Group, range]:
        """Each group, with where its cases are."""
        spans: dict[Group, range] = {}
        for index, case in enumerate(self.cases):
            spans[case.group] = range(spans.get(case.group, [index])[0], index + 1)
        return spans

    @cached_property
    def has_parts(self) -> bool:
        """There is more to it than calls of one function."""
        names = {name for case in self.cases for name in case.names}
        return len(names) > 1 or not all(case.calls for case in self.cases)

    @cached_property
    def max_score(self) -> Fraction:
        return sum((group.points for group in self.groups), Fraction(0))

    @cached_property
    def job(self) -> Job:
        """The reference on every case. A submission's job differs only in its files."""
        return jobs.of_reference(self.exercise, self.cases)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with whatever in the exercise could change a raw score."""
        job = self.job
        groups = [(g.name, g.points, g.check_names, g.hidden, g.compare) for g in self.groups]
        answers: list[object] = [
            (seen.value, seen.arguments, seen.error_types, seen.error_text, seen.printed)
            for transcript in self.expected
            for seen in transcript.observations
        ]
        rules = (
            job.limits,
            job.packages,
            self.exercise.config.cap_percent,
            sorted(job.given.items()),
        )
        if any(self.exercise.accepter.hook_for(case.steps[0]) for case in self.cases):
            answers.append(self.exercise.hooks.code)
        answers += job.rules
        return hashlib.sha256(ascii((groups, job.inputs, answers, rules)).encode()).hexdigest()
