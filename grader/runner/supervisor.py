"""Share a submission's time between its cases, so that hangs in some do not cost the others."""

import time
from collections.abc import Callable
from dataclasses import replace

from grader.common.notes import Note, note
from grader.protocol import placing
from grader.protocol.budget import Budget
from grader.protocol.job import Ending, Job, Loading, Outcome, Source, Transcript
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.protocol.steps import is_program
from grader.runner import breaches
from grader.runner.attempt import Attempt, Launch, reply_allowance
from grader.runner.records import MOST_DETAILS
from grader.runner.replies import Position

MOST_SKIPPED_STATEMENTS = 20


def _request(job: Job) -> Request:
    """What every process of a job is told."""
    originals = {name: placing.teachers_file(name, job.given) for name in job.files}
    copies = {name: x for name, x in originals.items() if x and name != job.chosen_file}
    return Request(
        job.file_name,
        job.mending,
        job.tracing,
        limits=job.limits,
        files={name: data for name, data in job.files.items() if name not in copies},
        given=list(job.given),
        copies=copies,
        handed_in=job.handed_in,
        functions=job.functions,
        renamed=dict(job.renamed),
        program=job.program,
        chosen_file=job.chosen_file,
        starter=job.starter,
        traits=job.traits and job.flagging and not job.mending,
        rules=job.distinct_rules,
    )


class Supervisor:
    """Runs one job in rounds.

    The first round gives each case its whole limit, and ends only when a limit is broken. So a
    submission inside the limits runs each case once, and no try of it is thrown away. After a
    timeout, the second round gives every remaining case a short slice. Later rounds spend what is
    left on the cases that have not finished.
    """

    def __init__(
        self,
        job: Job,
        launch: Launch,
        check_open: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._job, self._request = job, _request(job)
        self._first_hidden = len(job.inputs) - job.hidden
        self._launch = launch
        self._check_open = check_open
        self._clock = clock
        self._budget = Budget(job.limits)
        self._reply_bytes = reply_allowance(job.limits)
        self._source: Source | None = None
        self._loading: Loading | None = None
        self._skipped: dict[Position, Note] = {}
        self._finished: dict[int, Transcript] = {}
        self._lacking: set[str] = set()
        self._cut_short: dict[int, float] = {}
        """The seconds charged for each case's discarded tries, to give back if it finishes."""
        self._waiting: set[int] = set()
        """The cases that were asleep or blocked when they were stopped."""
        self._hung_first: set[int] = set()
        """The case that ended the first round, if it had its whole time."""

    def run(self) -> Outcome:
        budget = self._budget
        self._round(self._unfinished(), budget.longest_slice, stop_at_timeout=True)
        if budget.left > 0:
            self._hung_first = {i for i, s in self._finished.items() if s.ending is Ending.TIMEOUT}
        elif self._loading is not None:
            budget.give_last_chance()
        seconds = 0.0
        if (cases := self._unfinished()) and self._can_go_on():
            seconds = budget.short_slice(len(cases))
            self._round(cases, None)
        while (cases := self._unfinished()) and self._can_go_on():
            seconds = budget.longer_slice(seconds, len(cases))
            self._round(cases, seconds)
        return self._outcome()

    def _unfinished(self) -> list[int]:
        return [index for index in range(len(self._job.inputs)) if index not in self._finished]

    def _can_go_on(self) -> bool:
        failed = any(record and record.fault for record in (self._source, self._loading))
        return not failed and self._budget.left > 0

    def _round(
        self, cases: list[int], seconds: float | None, stop_at_timeout: bool = False
    ) -> None:
        """Try each case once, in as many processes as that takes."""
        while self._can_go_on() and (cases or self._loading is None):
            together = self._for_one_process(cases)
            request = replace(
                self._request,
                inputs=[self._job.inputs[index] for index in together],
                is_first=self._loading is None,
                traits=self._request.traits and self._loading is None,
                skipped=[(at.file, at.line, at.column) for at in self._skipped],
                unusable=self._loading.unusable if self._loading else {},
                slice_seconds=seconds or self._budget.short_slice(len(cases)),
                reload_seconds=self._budget.for_fresh_modules,
            )
            attempt = Attempt(
                request, self._budget, self._reply_bytes, stop_at_timeout, self._clock
            )
            attempt.run(self._launch, self._check_open)
            self._record(attempt, together)
            tried = set(together[: len(attempt.transcripts)])
            cases = [index for index in cases if index not in tried]
            if stop_at_timeout and attempt.timed_out():
                break

    def _for_one_process(self, cases: list[int]) -> list[int]:
        """Choose the cases that the next process runs. A program has one to itself."""
        is_first = self._loading is None
        # Only a process that has seen no hidden input may say anything for the notes.
        shown = [index for index in cases if index < self._first_hidden]
        allowed = shown if shown or is_first else cases
        on_module = [index for index in allowed if not is_program(self._job.inputs[index])]
        if on_module or (is_first and self._job.functions):
            return on_module
        return allowed[:1]

    def _record(self, attempt: Attempt, cases: list[int]) -> None:
        self._reply_bytes, seconds = attempt.reply_bytes, attempt.request.slice_seconds
        self._source = self._source or attempt.source
        self._loading = self._loading or attempt.loading
        self._lacking |= attempt.lacking
        for index, seen in zip(cases, attempt.transcripts, strict=False):
            if seen.ending is not Ending.TIMEOUT:
                self._finished[index] = seen
                self._budget.left += self._cut_short.pop(index, 0)
            elif seconds >= self._budget.longest_slice:
                self._finished[index] = seen
            else:
                self._cut_short[index] = self._cut_short.get(index, 0) + seconds
        if attempt.was_waiting and attempt.timed_out():
            self._waiting.add(cases[len(attempt.transcripts) - 1])
        if attempt.stuck and all(index < self._first_hidden for index in cases):
            at, reason = attempt.stuck
            if at in self._skipped or len(self._skipped) == MOST_SKIPPED_STATEMENTS:
                self._loading = Loading(
                    Note(Running.TOP_LEVEL_STOPPED, (), at.file, at.line, reason)
                )
            self._skipped[at] = reason

    def _limit_met(self, index: int, ran_out: bool) -> Note:
        """Say which limit a case that timed out ran into.

        Once the allowance has run out, which later cases had their whole time is chance.
        """
        limits = self._job.limits
        if ran_out and index not in self._hung_first:
            allowance = limits.submission_cpu_seconds, limits.submission_wait_seconds
            return note(Running.ALLOWANCE_LIMIT, *(f"{seconds:g}" for seconds in allowance))
        if index in self._waiting:
            return note(Running.CASE_WAIT_LIMIT, f"{self._budget.case_wait_seconds:.3g}")
        return note(Running.CASE_CPU_LIMIT, f"{limits.case_cpu_seconds:g}")

    def _outcome(self) -> Outcome:
        source = self._source or Source(fault=Note(Running.SOURCE_TOO_SLOW))
        if source.fault:
            return Outcome(source)
        loading = self._loading or Loading(Note(Running.TOP_LEVEL_TOO_SLOW))
        skipped = tuple(
            Note(Running.STUCK_STATEMENT, (), at.file, at.line, reason)
            for at, reason in self._skipped.items()
            if self._job.functions or loading.fault  # Otherwise the file is only run, and whole.
        )
        lacking = tuple(sorted(self._lacking)[:MOST_DETAILS])
        loading = replace(loading, notes=skipped + loading.notes, lacking=lacking)
        if loading.fault:
            return Outcome(source, loading)
        # Filling memory takes time, so how many such cases get as far as the limit varies from run
        # to run. They all get one verdict, which keeps the report the same.
        hog = next((o for o in self._finished.values() if o.ending is Ending.MEMORY_LIMIT), None)
        ran_out = self._budget.ran_out
        if hog and ran_out:
            self._finished = {
                i: seen for i, seen in self._finished.items() if seen.ending is not Ending.TIMEOUT
            }
        unfinished = hog if hog and ran_out else Transcript(Ending.TIMEOUT)
        cases = range(len(self._job.inputs))
        transcripts = [self._finished.get(index, unfinished) for index in cases]
        for index, seen in enumerate(transcripts):
            if seen.ending is Ending.TIMEOUT:
                transcripts[index] = replace(seen, cause=self._limit_met(index, ran_out))
        if not self._job.rules:
            return Outcome(source, loading, tuple(transcripts))
        return Outcome(source, loading, breaches.mark(self._job, source.readings, transcripts))
