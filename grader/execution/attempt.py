"""Watch one student process from start to end: read its replies and keep it to its time."""

import base64
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from grader.errors import GraderFault
from grader.execution import replies
from grader.execution.kinds import Running
from grader.execution.replies import BadReply, Position
from grader.execution.unit import Ending, Job, Limits, Loading, Source, Transcript
from grader.notes import Note, note

MOST_THREADS = 128
# The process's own timer fires on a kernel tick. This long after it should have, we kill.
GRACE_SECONDS = 0.006
BACKSTOP_SECONDS = 600
# A process may overrun its slice by this factor, because clocks are read only now and then.
SLICE_TOLERANCE = 1.05
POLLS_PER_SLICE = 4
SHORTEST_POLL_SECONDS = 0.002
LONGEST_POLL_SECONDS = 0.02
# A longer gap between two polls means that the grader was held up, so it is not charged in full.
LONGEST_GAP_SECONDS = 0.1
# One top-level statement may use this share of the time that is left, so that a few endless demo
# loops leave time for the cases.
STATEMENT_SHARE = 1 / 4
SHORTEST_STATEMENT_SECONDS = 0.2
# A submission keeps pace while it has spent no more of its time than a head start, plus a part
# that grows with the share of cases done. The rest is kept for cases that it has not yet reached.
PACE_HEAD_START = 0.2
PACE_FOR_ALL_CASES = 0.6
# All of a submission's replies together may be as large as this many results of the largest size.
MOST_FULL_RESULTS = 32


class Child(Protocol):
    def read(self, seconds: float) -> tuple[bytes, bool]:
        """What the process has written after at most `seconds`, and whether that is the end."""

    def cpu_seconds(self) -> float: ...

    def threads(self) -> tuple[int, bool]:
        """How many threads there are, and whether all are waiting for something besides a core."""

    def end(self) -> tuple[float, Note]:
        """Kill the process. Returns the CPU seconds it used and how it had ended."""


Launch = Callable[[bytes], Child]


class Budget:
    """A submission's allowance, in CPU seconds. Waiting is charged too, at a lower rate."""

    def __init__(self, limits: Limits) -> None:
        self.total = self.left = limits.submission_cpu_seconds
        self.wait_rate = limits.submission_cpu_seconds / limits.submission_wait_seconds
        self.reply_bytes = MOST_FULL_RESULTS * max(limits.result_bytes, Limits.result_bytes)


def _longest_reply(limits: Limits) -> int:
    """JSON at most doubles an encoded value, and spells a printed byte in at most six."""
    values_and_arguments = 2 * 2 * limits.result_bytes
    printed_and_screen = 6 * (limits.result_bytes + limits.output_bytes)
    notes = 50_000
    return values_and_arguments + printed_and_screen + notes


def _crash(cause: Note) -> Transcript:
    return Transcript(Ending.CRASHED, cause=cause)


@dataclass
class Attempt:
    job: Job
    cases: list[int]
    later: int
    """How many more cases this round has, for other processes."""
    slice_seconds: float
    budget: Budget
    skipped: list[Position]
    describe: bool
    keep_pace: bool
    clock: Callable[[], float] = time.monotonic

    source: Source | None = None
    loading: Loading | None = None
    transcripts: list[Transcript] = field(default_factory=list)
    stuck: tuple[Position, Note] | None = None
    """The top-level statement that the process did not get past, and why."""
    fell_behind: bool = False

    _ready: bool = False
    _position: Position | None = None
    _leaving: bool = False
    _death: Note | None = None
    _refunded: float = 0

    def run(self, launch: Launch, check_open: Callable[[], None]) -> None:
        child = launch(self._request())
        waited = 0.0
        try:
            waited, stopped = self._watch(child, check_open)
        finally:
            cpu_seconds, death = child.end()
            self.budget.left -= cpu_seconds + waited * self.budget.wait_rate
        if self._leaving:
            # The worker left so that the next case gets a clean process. The student did not ask
            # for that, so what it cost comes out of the free time of the cases that ran.
            self._refund(self.transcripts, cpu_seconds - self._refunded)
        if not self._done() and not self.fell_behind:
            self._blame(stopped or _crash(self._death or death))
        self.fell_behind = self.fell_behind or self._behind(0)

    def _request(self) -> bytes:
        job = self.job
        header = {
            "files": {name: base64.b64encode(data).decode() for name, data in job.files.items()},
            "function": job.renamed.get(job.function, job.function),
            "renamed": dict(job.renamed),
            "file_name": job.file_name,
            "chosen_file": job.chosen_file,
            "limits": vars(job.limits),
            "slice_seconds": self.slice_seconds,
            "skipped": [[at.file, at.line, at.column] for at in self.skipped],
            "describe": self.describe,
        }
        return "\n".join([json.dumps(header), *(job.inputs[i] for i in self.cases)]).encode()

    def _done(self) -> bool:
        if self._leaving or any(record and record.fault for record in (self.source, self.loading)):
            return True
        return self.loading is not None and len(self.transcripts) == len(self.cases)

    def _watch(
        self, child: Child, check_open: Callable[[], None]
    ) -> tuple[float, Transcript | None]:
        """Returns the seconds that the process spent waiting, and why we stopped it if we did."""
        limits = self.job.limits
        lines = replies.Lines(_longest_reply(limits))
        poll_seconds = max(self.slice_seconds / POLLS_PER_SLICE, SHORTEST_POLL_SECONDS)
        poll_seconds = min(poll_seconds, LONGEST_POLL_SECONDS)
        waited = cpu = cost_at_reply = cpu_at_reply = elapsed = 0.0
        polled = self.clock()
        while True:
            check_open()
            data, ended = child.read(poll_seconds)
            batch, known = lines.feed(data), len(self.transcripts)
            try:
                for tag, body in batch:
                    if not self._done():
                        self._take(tag, body)
            except BadReply:
                return waited, _crash(Note(Running.FORGED_REPLY))
            if ended or self._done():
                return waited, None

            now = self.clock()
            passed, polled = min(now - polled, LONGEST_GAP_SECONDS), now
            elapsed += passed
            before, cpu = cpu, child.cpu_seconds()
            threads, asleep = child.threads()
            if asleep and self._ready:
                waited += max(0, passed - (cpu - before))
            cost = cpu + waited * self.budget.wait_rate
            if batch:
                self._refund(self.transcripts[known:], cpu - cpu_at_reply)
                cost_at_reply, cpu_at_reply = cost, cpu

            if threads > MOST_THREADS:
                return waited, _crash(note(Running.TOO_MANY_THREADS, MOST_THREADS))
            overran = cost - cost_at_reply > self._allowed() or cost >= self.budget.left
            if self._ready and overran:
                return waited, Transcript(Ending.TIMEOUT)
            if batch and self._behind(cost):
                self.fell_behind = True
                return waited, None
            if elapsed > BACKSTOP_SECONDS + limits.submission_wait_seconds + self.budget.total:
                raise GraderFault("the machine was too busy to run it")

    def _refund(self, cases: list[Transcript], cpu_seconds: float) -> None:
        """Give back the free time of cases that returned.

        Without this, a slow but right solution would fail once there were enough cases.
        """
        if all(seen.ending is Ending.RETURNED for seen in cases):
            free = self.job.limits.free_cpu_seconds
            refund = min(
                cpu_seconds, len(cases) * free, len(self.transcripts) * free - self._refunded
            )
            self._refunded += refund
            self.budget.left += refund

    def _allowed(self) -> float:
        """How long the process may go without a reply."""
        if self.loading is not None:
            return self.slice_seconds * SLICE_TOLERANCE + GRACE_SECONDS
        share = min(self.job.limits.case_cpu_seconds, self.budget.left * STATEMENT_SHARE)
        return max(SHORTEST_STATEMENT_SECONDS, share)

    def _behind(self, cost: float) -> bool:
        """Whether, at this rate, the time would run out before every case had been tried."""
        if not self.keep_pace or not self.transcripts:
            return False
        done = 1 - (len(self.cases) + self.later - len(self.transcripts)) / len(self.job.inputs)
        spent = 1 - (self.budget.left - cost) / self.budget.total
        return spent > PACE_HEAD_START + PACE_FOR_ALL_CASES * done

    def _take(self, tag: bytes, body: bytes) -> None:
        """Each reply is accepted only in its turn. Those before `source` come from our own code."""
        if self.loading is not None:
            if tag != b"%d" % len(self.transcripts):
                if tag != b"leaving" or not self.transcripts:
                    raise BadReply
                self._leaving = True
                return
            seen = replies.transcript(body)
            self.budget.reply_bytes -= len(body)
            large = len(body) > replies.SHORT_REPLY_BYTES + self.job.limits.output_bytes
            if self.budget.reply_bytes < 0 and large:
                seen = _crash(Note(Running.TOO_MUCH_DATA))
            self.transcripts.append(seen)
        elif self.source is None:
            if tag == b"ready":
                self._ready = True
            elif tag == b"source":
                self.source = replies.parse(Source, body)
            else:
                raise GraderFault(f"the worker failed: {body[:300].decode(errors='replace')}")
        elif tag == b"statement":
            self._position = replies.parse(Position, body)
        elif tag == b"full":
            self._death = Note(Running.OUT_OF_MEMORY)
        elif tag == b"loading":
            self.loading = replies.parse(Loading, body)
        else:
            raise BadReply

    def _blame(self, stopped: Transcript) -> None:
        """Put the process's end down to whatever it was running at the time."""
        reason = stopped.cause or Note(Running.UNFINISHED)
        if not self._ready:
            raise GraderFault("the worker did not start")
        if self.loading is not None:
            self.transcripts.append(stopped)
        elif self._position is not None:
            self.stuck = self._position, reason
        elif self.source is not None:
            self.loading = Loading(Note(Running.TOP_LEVEL_STOPPED, cause=reason))
        else:
            self.source = Source(fault=Note(Running.SOURCE_TOO_COMPLEX))
