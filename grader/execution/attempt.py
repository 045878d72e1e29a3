"""Watch one student process from start to end: read its replies and keep it to its time."""

import base64
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from grader.errors import GraderFault
from grader.execution import replies
from grader.execution.replies import BadReply, Step
from grader.execution.unit import Ending, Job, Limits, Loading, Observation, Source

MOST_THREADS = 128
# The process's own timer fires on a kernel tick. This long after it should have, we kill.
GRACE_SECONDS = 0.006
BACKSTOP_SECONDS = 600
_FORGED = "wrote to the grader's own channel"


class Child(Protocol):
    def read(self, seconds: float) -> tuple[bytes, bool]:
        """What the process has written after at most `seconds`, and whether that is the end."""

    def cpu_seconds(self) -> float: ...

    def threads(self) -> tuple[int, bool]:
        """How many threads there are, and whether all are waiting for something besides a core."""

    def end(self) -> tuple[float, str]:
        """Kill the process. Returns the CPU seconds it used and, in words, how it had ended."""


Launch = Callable[[bytes], Child]


class Budget:
    """A submission's allowance, in CPU seconds. Waiting is charged too, at a lower rate."""

    def __init__(self, limits: Limits) -> None:
        self.total = self.left = limits.submission_cpu_seconds
        self.wait_rate = limits.submission_cpu_seconds / limits.submission_wait_seconds
        self.reply_bytes = 32 * max(limits.result_bytes, 1_000_000)


@dataclass
class Attempt:
    job: Job
    cases: list[int]
    later: int
    """How many more cases this round has, for other processes."""
    slice_seconds: float
    budget: Budget
    skipped: list[Step]
    describe: bool
    keep_pace: bool

    source: Source | None = None
    loading: Loading | None = None
    observations: list[Observation] = field(default_factory=list)
    stuck: tuple[Step, str] | None = None
    """The top-level statement that the process did not get past, and why."""
    fell_behind: bool = False

    _ready: bool = False
    _step: Step | None = None
    _leaving: bool = False
    _death: str = ""
    _refunded: float = 0

    def run(self, launch: Launch, check_open: Callable[[], None]) -> None:
        child = launch(self._request())
        waited = 0.0
        try:
            waited, cause = self._watch(child, check_open)
        finally:
            cpu_seconds, death = child.end()
            self.budget.left -= cpu_seconds + waited * self.budget.wait_rate
        if self._leaving:  # Starting again is our choice, so it shares the cases' free time.
            self._refund(self.observations, cpu_seconds - self._refunded)
        if not self._done() and not self.fell_behind:
            self._blame(cause or Observation(Ending.CRASHED, message=self._death or death))
        self.fell_behind = self.fell_behind or self._behind(0)

    def _request(self) -> bytes:
        job = self.job
        header = {
            "files": {name: base64.b64encode(data).decode() for name, data in job.files.items()},
            "function": job.function,
            "file_name": job.file_name,
            "chosen_file": job.chosen_file,
            "limits": vars(job.limits),
            "slice_seconds": self.slice_seconds,
            "skipped": [[step.file, step.line, step.column] for step in self.skipped],
            "describe": self.describe,
        }
        return "\n".join([json.dumps(header), *(job.inputs[i] for i in self.cases)]).encode()

    def _done(self) -> bool:
        if self._leaving or any(record and record.fault for record in (self.source, self.loading)):
            return True
        return self.loading is not None and len(self.observations) == len(self.cases)

    def _watch(
        self, child: Child, check_open: Callable[[], None]
    ) -> tuple[float, Observation | None]:
        """Returns the seconds that the process spent waiting, and why we stopped it if we did."""
        limits = self.job.limits
        lines = replies.Lines(4 * limits.result_bytes + 6 * limits.output_bytes + 50_000)
        poll_seconds = min(max(self.slice_seconds / 4, 0.002), 0.02)
        waited = cpu = mark = cpu_mark = elapsed = 0.0
        clock = time.monotonic()
        while True:
            check_open()
            data, ended = child.read(poll_seconds)
            batch, known = lines.feed(data), len(self.observations)
            try:
                for tag, body in batch:
                    if not self._done():
                        self._take(tag, body)
            except BadReply:
                return waited, Observation(Ending.CRASHED, message=_FORGED)
            if ended or self._done():
                return waited, None

            # A long gap means that this process was held up, which is not the student's doing.
            passed = min(time.monotonic() - clock, 0.1)
            clock = time.monotonic()
            elapsed += passed
            before, cpu = cpu, child.cpu_seconds()
            threads, asleep = child.threads()
            if asleep and self._ready:
                waited += max(0, passed - (cpu - before))
            cost = cpu + waited * self.budget.wait_rate
            if batch:
                self._refund(self.observations[known:], cpu - cpu_mark)
                mark, cpu_mark = cost, cpu

            if threads > MOST_THREADS:
                message = f"started more than {MOST_THREADS} threads"
                return waited, Observation(Ending.CRASHED, message=message)
            if self._ready and (cost - mark > self._allowed() or cost >= self.budget.left):
                return waited, Observation(Ending.TIMEOUT)
            if batch and self._behind(cost):
                self.fell_behind = True
                return waited, None
            if elapsed > BACKSTOP_SECONDS + limits.submission_wait_seconds + self.budget.total:
                raise GraderFault("the machine was too busy to run it")

    def _refund(self, cases: list[Observation], cpu_seconds: float) -> None:
        """Otherwise, a slow but right solution would fail once there were enough cases."""
        if all(seen.ending is Ending.RETURNED for seen in cases):
            free = self.job.limits.free_cpu_seconds
            refund = min(
                cpu_seconds, len(cases) * free, len(self.observations) * free - self._refunded
            )
            self._refunded += refund
            self.budget.left += refund

    def _allowed(self) -> float:
        if self.loading is not None:
            return self.slice_seconds * 1.05 + GRACE_SECONDS
        # A quarter of what is left, so that a few endless demo loops leave time for the cases.
        return max(0.2, min(self.job.limits.case_cpu_seconds, self.budget.left / 4))

    def _behind(self, cost: float) -> bool:
        if not self.keep_pace or not self.observations:
            return False
        done = 1 - (len(self.cases) + self.later - len(self.observations)) / len(self.job.inputs)
        spent = 1 - (self.budget.left - cost) / self.budget.total
        return spent > 0.2 + 0.6 * done

    def _take(self, tag: bytes, body: bytes) -> None:
        """Each reply is accepted only in its turn. Those before `source` come from our own code."""
        if self.loading is not None:
            if tag != b"%d" % len(self.observations):
                if tag != b"leaving" or not self.observations:
                    raise BadReply
                self._leaving = True
                return
            seen = replies.observation(body)
            self.budget.reply_bytes -= len(body)
            if self.budget.reply_bytes < 0 and len(body) > 1000 + self.job.limits.output_bytes:
                seen = Observation(Ending.CRASHED, message="returned too much data over all cases")
            self.observations.append(seen)
        elif self.source is None:
            if tag == b"ready":
                self._ready = True
            elif tag == b"source":
                self.source = replies.parse(Source, body)
            else:
                raise GraderFault(f"the worker failed: {body[:300].decode(errors='replace')}")
        elif tag == b"step":
            self._step = replies.parse(Step, body)
        elif tag == b"full":
            self._death = "ran out of memory"
        elif tag == b"loading":
            self.loading = replies.parse(Loading, body)
        else:
            raise BadReply

    def _blame(self, cause: Observation) -> None:
        reason = cause.message or "did not finish"
        if not self._ready:
            raise GraderFault("the worker did not start")
        if self.loading is not None:
            self.observations.append(cause)
        elif self._step is not None:
            self.stuck = self._step, reason
        elif self.source is not None:
            self.loading = Loading(f"the top level {reason}")
        else:
            self.source = Source(fault="the source is too large or too deeply nested to read")
