"""Try many edits on a few cases, cheaply, and keep account of the work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.judging.key import AnswerKey
from grader.judging.verdicts import judge
from grader.protocol import tries as edited
from grader.protocol.job import Ending, Job, Limits, Run, Transcript
from grader.protocol.tries import FREE_STEPS, STEP_GROWTH, Candidate

# Work is counted in steps. A step is a line of the student's code, or a return from a function.
STEPS_PER_TRY = 1500
"""Compiling, loading and judging take about as long as this many steps."""
STEPS_PER_TEST = 4500
"""What pytest adds to each try of a teacher's test."""
STEPS_PER_OVERRUN = 500_000
STEPS_PER_HANG = 1_500_000
"""For a job that had to be stopped for its time or its memory."""
ENDLESS = 200
"""An edit that takes this many times the usual steps is taken never to finish."""
MOST_SURVEYED_STEPS = 40_000
MOST_REFERENCE_STEPS = 100_000
PATIENCE = 10
"""An edit that has passed a failing case may take this many times as long again."""


@dataclass
class StepAllowance:
    steps: int

    @property
    def is_spent(self) -> bool:
        return self.steps <= 0


def _steps_taken(seen: Transcript, usual: int, most: int) -> int:
    """Estimate a try's steps, without using the clock."""
    if not seen.observations or edited.OVERRAN in seen.observations[0].error_types:
        return STEPS_PER_OVERRUN
    return most if edited.STOPPED in seen.observations[0].error_types else usual


class ReferenceSteps:
    """The steps that the reference takes on a case, measured when they are first needed."""

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._run = key, run
        self._steps: dict[int, int] = {}

    def __call__(self, case: int) -> int:
        if case not in self._steps:
            inputs = [edited.survey(self._key.cases[case].input, MOST_REFERENCE_STEPS, (), False)]
            (seen,) = tried(self._run, self._key.job, inputs)
            self._steps[case] = edited.read_survey(value_of(seen), self._key.job.files)[0]
        return self._steps[case]


def tried(run: Run, job: Job, inputs: list[str], seconds: int = 1) -> tuple[Transcript, ...]:
    """Run inputs of `protocol/tries.py` on the job's files. The `seconds` are only a backstop."""
    limits = replace(
        job.limits,
        case_cpu_seconds=seconds,
        submission_cpu_seconds=seconds + 2,
        free_cpu_seconds=0.02,
        submission_wait_seconds=3,
        result_bytes=max(job.limits.result_bytes, Limits.result_bytes),
    )
    job = replace(job, mending=True, inputs=tuple(inputs), limits=limits, hidden=0, rules=())
    return run(job).transcripts or (Transcript(Ending.TIMEOUT),) * len(inputs)


def value_of(seen: Transcript) -> str:
    return seen.observations[0].value if seen.observations else ""


class EditScreening:
    """Tries edits of one version of the files. Cases are given by their places in the key."""

    def __init__(
        self,
        key: AnswerKey,
        run: Run,
        job: Job,
        allowance: StepAllowance,
        reference_steps: ReferenceSteps,
    ) -> None:
        self._key, self._run, self._job = key, run, job
        self._allowance, self._reference_steps = allowance, reference_steps
        self._steps: dict[int, int] = {}
        """What the unedited code takes on each case that has been surveyed."""
        self.endless: set[Candidate] = set()

    def _transcripts(self, inputs: list[str]) -> tuple[Transcript, ...]:
        transcripts = tried(self._run, self._job, inputs)
        if any(seen.ending is Ending.TIMEOUT for seen in transcripts):
            self._allowance.steps -= STEPS_PER_HANG
        return transcripts

    def _overhead(self, case: int) -> int:
        return STEPS_PER_TRY + (STEPS_PER_TEST if self._key.cases[case].test else 0)

    def _survey(self, cases: Sequence[int], edits_for: int) -> list[Candidate]:
        """Count each case's steps, and list the edits for one of them."""
        inputs = [
            edited.survey(case.input, MOST_SURVEYED_STEPS, case.names, index == edits_for)
            for index, case in ((index, self._key.cases[index]) for index in cases)
        ]
        edits: list[Candidate] = []
        for index, seen in zip(cases, self._transcripts(inputs), strict=True):
            self._steps[index], listed = edited.read_survey(value_of(seen), self._job.files)
            self._allowance.steps -= self._overhead(index) + self._steps[index]
            edits += listed
        return edits

    def survey(self, cases: Sequence[int]) -> tuple[list[int], list[Candidate]]:
        """Order cases, quickest first, and list the edits that could change the first one."""
        likely = min(cases, key=self._reference_steps)
        edits = self._survey(sorted(cases, key=lambda index: index != likely), likely)
        steps = {index: max(self._steps[index], self._reference_steps(index)) for index in cases}
        in_order = sorted(cases, key=steps.__getitem__)
        if steps[in_order[0]] < steps[likely]:
            return in_order, self._survey(in_order[:1], in_order[0])
        return sorted(in_order, key=lambda index: index != likely), edits

    def _usual_steps(self, case: int) -> int:
        steps = self._steps.get(case, 0)
        is_endless = steps > MOST_SURVEYED_STEPS
        return max(0 if is_endless else steps, self._reference_steps(case))

    def failures(
        self, edits: Sequence[Candidate], cases: Sequence[int], patient: bool = True
    ) -> dict[Candidate, int]:
        """How many of the cases each edit fails."""
        failed = dict.fromkeys(edits, 0)
        tries = [(edit, case) for edit in failed for case in cases]
        if not tries:
            return failed
        factor = PATIENCE if patient else 1
        most = {c: factor * FREE_STEPS + STEP_GROWTH * self._usual_steps(c) for c in cases}
        inputs = [edited.trial(self._key.cases[c].input, most[c], edit) for edit, c in tries]
        for (edit, case), seen in zip(tries, self._transcripts(inputs), strict=True):
            steps = _steps_taken(seen, self._usual_steps(case), most[case])
            self._allowance.steps -= self._overhead(case) + steps
            if steps > ENDLESS * self._usual_steps(case):
                self.endless.add(edit)
            failed[edit] += not judge(*self._key.answered[case], seen).passed
        return failed
