"""Confirm a change that a search found: on every case, and on generated inputs."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from grader.common import rewriting, text
from grader.common.errors import GraderFault, InputError
from grader.exercise import jobs
from grader.exercise.inventing.inputs import Inputs, seeds_of
from grader.explaining import trials
from grader.explaining.memo import Memo
from grader.judging.grades import Fix
from grader.judging.key import Answered, AnswerKey
from grader.judging.verdicts import judge
from grader.protocol.job import Ending, Job, Run

GENERATED = 40
"""Tries at an input, for each function."""
SEED = "fixes"
"""Text, so that it is no fixture's seed."""
_QUOTED = re.compile(r"""(?<=["'])[^"'\\\n]+(?=["'\\])""")

Cases = frozenset[int]


@dataclass(frozen=True)
class Version:
    """The submission with one file changed, and what an ordinary job showed of it."""

    files: Mapping[str, bytes]
    failed: Cases
    """Hidden ones included."""
    file: str = ""
    kinds: tuple[str, ...] = ()
    """The kind of each edit."""
    ran_out: bool = False
    """Of time or of memory."""


class GeneratedCases:
    """Valid inputs that are like the visible cases, with the reference's answers."""

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._exercise, self._run = key.exercise, run
        self._seeds = seeds_of([case for case in key.cases if not case.group.hidden])
        self._answered = Memo[list[Answered]]()

    def of(self, function: str) -> list[Answered]:
        return self._answered.get(function, lambda: self._made(function))

    def _made(self, function: str) -> list[Answered]:
        if not (seeds := self._seeds.get(function)):
            return []
        try:
            invented = list(Inputs(self._exercise, seeds).invent(GENERATED, Random(SEED)))
        except InputError as error:  # A hook failed, which must not stop the grading.
            raise GraderFault(str(error)) from None
        distinct = {case.input: case for case in invented}
        return trials.answered(self._exercise, self._run, list(distinct.values()))


class Confirmation:
    """What a change to one submission goes through: `tried`, `agrees` and `fix`."""

    def __init__(
        self, key: AnswerKey, run: Run, job: Job, failed: Cases, generated: GeneratedCases
    ) -> None:
        """`failed` holds the cases that the submission fails as it is."""
        self._key, self._run, self._job, self.generated = key, run, job, generated
        self._visible = frozenset(i for i, case in enumerate(key.cases) if not case.group.hidden)
        self.start = Version(job.files, failed)

    def tried(self, file: str, new_text: str, kinds: tuple[str, ...]) -> Version:
        """Run every case, as grading does, with this text in the file."""
        files = {**self._job.files, file: new_text.encode(errors="replace")}
        transcripts = self._run(jobs.hurried(replace(self._job, files=files))).transcripts
        failed = frozenset(
            index
            for index, (case, expected) in enumerate(self._key.answered)
            if not transcripts or not judge(case, expected, transcripts[index]).passed
        )
        ran_out = any(seen.ending in (Ending.TIMEOUT, Ending.MEMORY_LIMIT) for seen in transcripts)
        return Version(files, failed, file, kinds, ran_out)

    def agrees(self, version: Version) -> bool:
        """Whether the change leaves the task's data alone, and is right on generated inputs.

        A function that passed its cases all along need only stay as right as it was.
        """
        if self._respells_data(version):
            return False
        passing = sorted(self._called(self._visible) - self._called(version.failed))
        pairs = [pair for function in passing for pair in self.generated.of(function)]
        wrong = trials.failures(self._run, replace(self._job, files=version.files), pairs)
        if {each.case.calls[0].function for each in wrong} & self._called(self.start.failed):
            return False
        missed = [(each.case, each.expected) for each in wrong]
        return len(trials.failures(self._run, self._job, missed)) == len(missed)

    def fix(self, version: Version) -> Fix | None:
        """Make a fix of a version that agrees, unless it mends no function or class in full."""
        still_fails = version.failed & self._visible
        only = self._mended_names(still_fails) if still_fails else ()
        if still_fails and not only:
            return None
        before, after = self._texts(version)
        lines, gaps = rewriting.marks(before, after)
        return Fix(version.file, lines, after, version.kinds, not version.failed, only, gaps)

    def _texts(self, version: Version) -> tuple[str, str]:
        return text.decode(self._job.files[version.file]), text.decode(version.files[version.file])

    def _called(self, cases: Cases) -> set[str]:
        """The functions that the visible ones among these cases call."""
        return {call.function for i in cases & self._visible for call in self._key.cases[i].calls}

    def _mended_names(self, still_fails: Cases) -> tuple[str, ...]:
        """The names that were in a failing visible case, and are in none after the change."""
        cases, failed = self._key.cases, self.start.failed & self._visible
        still = {name for index in still_fails for name in cases[index].names}
        were = (name for index in sorted(failed) for name in cases[index].names)
        return tuple(name for name in dict.fromkeys(were) if name not in still)

    def _respells_data(self, version: Version) -> bool:
        """Whether a text of the teacher's, such as 'June', gets capitals that they never use."""
        before, after = (Counter(_QUOTED.findall(each)) for each in self._texts(version))
        task = [self._job.starter, *map(text.decode, self._key.job.files.values())]
        task += [self._key.cases[index].input for index in self._visible]
        given = set(_QUOTED.findall("\n".join(task)))
        lost = {each.lower() for each in before - after if each in given}
        return any(each.lower() in lost for each in after - before if each not in given)
