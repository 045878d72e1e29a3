"""Share a submission's time between its cases, so that hangs in some do not cost the others."""

from collections.abc import Callable
from dataclasses import replace

from grader.execution.attempt import Attempt, Budget, Launch
from grader.execution.replies import Step
from grader.execution.unit import Ending, Job, Loading, Observation, Outcome, Source

SHORTEST_SLICE_SECONDS = 0.004
MOST_SKIPPED_STATEMENTS = 20


class Supervisor:
    """Runs one job in rounds.

    The first round gives each case a long slice and is all that most submissions need. If it
    falls behind, the second gives every remaining case a short slice. Later rounds spend what is
    left on the cases that have not finished.
    """

    def __init__(self, job: Job, launch: Launch, check_open: Callable[[], None]) -> None:
        self._job = job
        self._first_hidden = len(job.inputs) - job.hidden
        self._launch = launch
        self._check_open = check_open
        self._budget = Budget(job.limits)
        self._source: Source | None = None
        self._loading: Loading | None = None
        self._skipped: dict[Step, str] = {}
        self._finished: dict[int, Observation] = {}

    def run(self) -> Outcome:
        longest = self._job.limits.case_cpu_seconds
        first = min(longest, self._budget.total / 8)
        untried = self._round(list(range(len(self._job.inputs))), first, keep_pace=True)
        seconds = first
        if untried and self._can_go_on():
            seconds = self._share(len(untried))
            self._round(untried, None)
        while (cases := self._unfinished()) and self._can_go_on():
            seconds = min(longest, max(4 * seconds, self._budget.left / len(cases)))
            self._round(cases, seconds)
            if seconds == longest:
                break
        return self._outcome()

    def _unfinished(self) -> list[int]:
        return [index for index in range(len(self._job.inputs)) if index not in self._finished]

    def _share(self, cases: int) -> float:
        share = max(SHORTEST_SLICE_SECONDS, self._budget.left / (3 * cases))
        return min(share, self._job.limits.case_cpu_seconds)

    def _can_go_on(self) -> bool:
        failed = any(record and record.fault for record in (self._source, self._loading))
        return not failed and self._budget.left > 0

    def _round(self, cases: list[int], seconds: float | None, keep_pace: bool = False) -> list[int]:
        """Try each case once, in as many processes as that takes. Returns those not reached."""
        while self._can_go_on() and (cases or self._loading is None):
            # Only a process that has seen no hidden input may say anything for the notes.
            shown = [index for index in cases if index < self._first_hidden]
            together = shown if shown or self._loading is None else cases
            attempt = Attempt(
                self._job,
                together,
                len(cases) - len(together),
                seconds or self._share(len(cases)),
                self._budget,
                skipped=list(self._skipped),
                describe=self._loading is None,
                keep_pace=keep_pace,
            )
            attempt.run(self._launch, self._check_open)
            self._record(attempt)
            cases = cases[len(attempt.observations) :]
            if attempt.fell_behind:
                break
        return cases

    def _record(self, attempt: Attempt) -> None:
        self._source = self._source or attempt.source
        self._loading = self._loading or attempt.loading
        for index, seen in zip(attempt.cases, attempt.observations, strict=False):
            if seen.ending is not Ending.TIMEOUT:
                self._finished[index] = seen
        if attempt.stuck and all(index < self._first_hidden for index in attempt.cases):
            step, reason = attempt.stuck
            if step in self._skipped or len(self._skipped) == MOST_SKIPPED_STATEMENTS:
                self._loading = Loading(f"{step.file} line {step.line}: the top level {reason}")
            self._skipped[step] = reason

    def _outcome(self) -> Outcome:
        source = self._source or Source(fault="the source takes too long to read")
        if source.fault:
            return Outcome(source)
        loading = self._loading or Loading("the top level of the file uses up the time limit")
        skipped = tuple(
            f"{step.file} line {step.line}: skipped a top-level statement that {reason}"
            for step, reason in self._skipped.items()
        )
        loading = replace(loading, notes=skipped + loading.notes)
        if loading.fault:
            return Outcome(source, loading)
        # Filling memory takes time, so how many such cases get as far as the limit varies from run
        # to run. They all get one verdict, which keeps the report the same.
        hog = next((o for o in self._finished.values() if o.ending is Ending.MEMORY_LIMIT), None)
        unfinished = hog if hog and self._budget.left <= 0 else Observation(Ending.TIMEOUT)
        cases = range(len(self._job.inputs))
        return Outcome(source, loading, tuple(self._finished.get(i, unfinished) for i in cases))
