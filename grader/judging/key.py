"""The answer key: an exercise's cases, each with what the reference did."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from grader.common.notes import Note
from grader.exercise import jobs
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case, Check, Group
from grader.intake.submission import Submission
from grader.judging.comparing import written_files
from grader.protocol import values
from grader.protocol.job import Ending, Job, Source, Transcript
from grader.protocol.placing import teachers_file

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
    manual: tuple[Group, ...] = ()
    """The groups that a person marks. They are not among `groups`."""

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
    def orientations(self) -> Counter[tuple[str, str]]:
        """How many cases each written one stands for, by their `family`."""
        return Counter(case.family for case in self.cases)

    @cached_property
    def has_parts(self) -> bool:
        """Whether the exercise is more than calls of one function."""
        names = {name for case in self.cases for name in case.names}
        return len(names) > 1 or not all(case.calls for case in self.cases)

    @cached_property
    def yes_or_no(self) -> dict[int, bool]:
        """The right answer to each yes-or-no case, by the case's index."""
        return {
            index: bool(values.decode(expected.observations[0].value))
            for index, (case, expected) in enumerate(self.answered)
            if Check.TRUTH in case.group.checks and len(case.calls) == 1
            if expected.ending is Ending.RETURNED
        }

    @cached_property
    def max_score(self) -> Fraction:
        """What the cases are worth."""
        return sum((group.points for group in self.groups), Fraction(0))

    @cached_property
    def max_with_marks(self) -> Fraction:
        return self.max_score + sum(group.points for group in self.manual)

    @cached_property
    def job(self) -> Job:
        """The job that runs the reference on every case. A submission's differs only in files."""
        return jobs.of_reference(self.exercise, self.cases)

    @cached_property
    def _created(self) -> set[str]:
        """The files that the reference makes in some case."""
        written = {file.name for each in self.expected for file in written_files.of(each)}
        return written - self.job.given.keys()

    def job_of(self, submission: Submission) -> Job:
        """The job for a submission, without the files left over from its author's own runs."""
        known = [*self.job.given, *sorted(self._created)]
        data = {
            name: content
            for name, content in submission.data.items()
            if teachers_file(name, known) not in self._created
        }
        names = submission.names if any(group.decorators for group in self.groups) else None
        return replace(jobs.of_files(self.job, submission.files), data=data, handed_in=names)

    @property
    def output_rules(self) -> list[tuple[int, str, str]]:
        """The index, `compare: output` and `matches` of each case that is not compared exactly."""
        loose = ((index, case) for index, case in enumerate(self.cases) if case.is_loose)
        return [(index, case.group.compare.output.value, case.matches) for index, case in loose]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything in the exercise that could change a raw score."""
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
        if any(case.group.accept_hook(case.steps[0]) for case in self.cases):
            answers.append(self.exercise.hooks.code)
        answers += [*job.rules, *self.output_rules]
        answers += [(group.name, group.points) for group in self.manual]
        answers += [("all_or_nothing", g.name) for g in self.groups if g.all_or_nothing]
        answers += [(f.name, f.digest) for each in self.expected for f in written_files.of(each)]
        return hashlib.sha256(ascii((groups, job.inputs, answers, rules)).encode()).hexdigest()
