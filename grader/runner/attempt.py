"""Watch one student process from start to end: read its replies and keep it to its time."""

import base64
import json
import re
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Protocol

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.protocol import placing
from grader.protocol.job import Ending, Job, Limits, Loading, Source, Trace, Tracing, Transcript
from grader.protocol.kinds import Running
from grader.protocol.steps import is_program
from grader.runner import replies
from grader.runner.records import MOST_ITEMS
from grader.runner.replies import BadReply, Position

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
# Running the top level again is our choice, so it is free, up to this many times the submission's
# own time. Half is for a fresh module in each case, and half is kept for starting new processes.
FREE_RELOADING = 2
# All of a submission's replies together may be as large as this many results of the largest size.
MOST_FULL_RESULTS = 32
MOST_LACKS = 100
_LONGEST_FILE_RECORD = 2600
_NAME_OF_LACK = re.compile(r"[\w./]{1,40}", re.ASCII)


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
        self.reloading = FREE_RELOADING * self.total
        self.reply_bytes = MOST_FULL_RESULTS * max(limits.result_bytes, Limits.result_bytes)


def _longest_reply(limits: Limits) -> int:
    """JSON at most doubles an encoded value, and spells a printed byte in at most six."""
    values_and_arguments = 2 * 2 * limits.result_bytes
    printed_and_screen = 6 * (limits.result_bytes + limits.output_bytes)
    files = 2 * limits.result_bytes + MOST_ITEMS * _LONGEST_FILE_RECORD
    notes = 50_000
    return values_and_arguments + printed_and_screen + files + notes


def _crash(cause: Note) -> Transcript:
    return Transcript(Ending.CRASHED, cause=cause)


@dataclass
class Attempt:
    job: Job
    cases: list[int]
    slice_seconds: float
    budget: Budget
    skipped: list[Position]
    describe: bool
    stop_at_timeout: bool
    clock: Callable[[], float] = time.monotonic
    unusable: dict[str, Note] = field(default_factory=dict)
    """The names that an earlier process found it could not use, and why."""

    source: Source | None = None
    loading: Loading | None = None
    transcripts: list[Transcript] = field(default_factory=list)
    stuck: tuple[Position, Note] | None = None
    """The top-level statement that the process did not get past, and why."""
    was_waiting: bool = False
    """We stopped the last case, which had spent most of its time asleep or blocked."""
    lacking: set[str] = field(default_factory=set)

    _ready: bool = False
    _trace: Trace | None = None
    _position: Position | None = None
    _leaving: bool = False
    _death: Note | None = None
    _reloading: bool = False
    _reloaded_for: int = -1
    """The last case before which the worker said that it was reloading."""
    _loading_cost: float = 0
    _free_time: float = 0
    _free_reloading: float = 0

    def run(self, launch: Launch, check_open: Callable[[], None]) -> None:
        child = launch(self._request())
        try:
            waited, stopped = self._watch(child, check_open)
        finally:
            cpu_seconds, death = child.end()
        if self._leaving or self._is_program():
            # The next case gets a clean process. The student did not ask for that, so what it
            # cost comes out of the free time of the cases that ran.
            self._free_time = self._earned(self.transcripts)
        cost = cpu_seconds + waited * self.budget.wait_rate
        self.budget.left -= max(0, cost - self._free_time - self._free_reloading)
        if not self._done():
            self._blame(stopped or _crash(self._death or death))

    def _is_program(self) -> bool:
        return bool(self.cases) and is_program(self.job.inputs[self.cases[0]])

    def _request(self) -> bytes:
        job = self.job
        originals = {name: placing.teachers_file(name, job.given) for name in job.files}
        copies = {name: x for name, x in originals.items() if x and name != job.chosen_file}
        own = {name: data for name, data in job.files.items() if name not in copies}
        header = {
            "files": {name: base64.b64encode(data).decode() for name, data in own.items()},
            "copies": copies,
            "functions": job.functions,
            "program": job.program,
            "mending": job.mending,
            "renamed": dict(job.renamed),
            "file_name": job.file_name,
            "chosen_file": job.chosen_file,
            "starter": job.starter,
            "given": list(job.given),
            "limits": vars(job.limits),
            "tracing": job.tracing,
            "slice_seconds": self.slice_seconds,
            "skipped": [[at.file, at.line, at.column] for at in self.skipped],
            "describe": self.describe,
            "traits": job.traits,
            "rules": [vars(each) for each in job.distinct_rules],
            "unusable": {name: asdict(fault) for name, fault in self.unusable.items()},
            "reload_seconds": self.budget.reloading - self.budget.total,
        }
        return "\n".join([json.dumps(header), *(job.inputs[i] for i in self.cases)]).encode()

    def _done(self) -> bool:
        if self.loading is None:
            return bool(self.source and self.source.fault)
        if self._leaving or self.loading.fault or len(self.transcripts) == len(self.cases):
            return True
        return self.stop_at_timeout and self.timed_out()

    def timed_out(self) -> bool:
        """Whether the last case that ran was stopped for its time."""
        return bool(self.transcripts) and self.transcripts[-1].ending is Ending.TIMEOUT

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
                self._give_free_time(self.transcripts[known:], cpu - cpu_at_reply + poll_seconds)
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
                self._give_free_time(self.transcripts[known:], cpu - cpu_at_reply)
                cost_at_reply, cpu_at_reply = cost, cpu
            if self.loading is None:
                self._loading_cost = cost

            if threads > MOST_THREADS:
                return waited, _crash(note(Running.TOO_MANY_THREADS, MOST_THREADS))
            overran = cost - cost_at_reply > self._allowed() or cost >= self._affordable()
            if self._ready and overran:
                self.was_waiting = cpu - cpu_at_reply < (cost - cost_at_reply) / 2
                return waited, Transcript(Ending.TIMEOUT, trace=self._trace)
            if elapsed > BACKSTOP_SECONDS + limits.submission_wait_seconds + self.budget.total:
                raise GraderFault("the machine was too busy to run it")

    def _earned(self, cases: list[Transcript]) -> float:
        finished = sum(seen.ending in (Ending.RETURNED, Ending.RAISED) for seen in cases)
        return finished * self.job.limits.free_cpu_seconds

    def _give_free_time(self, cases: list[Transcript], cpu_seconds: float) -> None:
        """Without this, a slow but right solution would fail once there were enough cases."""
        if earned := self._earned(cases):
            # One poll's worth of the time that we measured may belong to a neighbouring case.
            given = self._free_time + min(cpu_seconds, earned + LONGEST_POLL_SECONDS)
            self._free_time = min(given, len(self.transcripts) * self.job.limits.free_cpu_seconds)

    def _affordable(self) -> float:
        """What the process may cost in all, counting what is about to be given back."""
        seconds = self.budget.left + self._free_time + self._free_reloading
        if self._reloading or (self.loading is None and not self.describe):
            return seconds + self.budget.reloading
        return seconds + self.job.limits.free_cpu_seconds

    def _allowed(self) -> float:
        """How long the process may go without a reply."""
        if self._reloading or (self.loading is None and not self.describe):
            # The top level has finished once already, so it has room to be slower this time.
            return self.job.limits.case_cpu_seconds + 2 * self._loading_cost
        if self.loading is not None:
            return self.slice_seconds * SLICE_TOLERANCE + GRACE_SECONDS
        share = min(self.job.limits.case_cpu_seconds, self.budget.left * STATEMENT_SHARE)
        return max(SHORTEST_STATEMENT_SECONDS, share)

    def _take_reloading(self, tag: bytes, body: bytes) -> None:
        """The worker's word is taken for what a reload cost, as far as the allowance goes."""
        if tag == b"reloading":
            if self._reloaded_for == len(self.transcripts):
                raise BadReply
            self._reloading, self._reloaded_for = True, len(self.transcripts)
            return
        if not self._reloading:
            raise BadReply
        self._reloading = False
        claimed = replies.parse(replies.Reload, body).microseconds
        free = max(0, min(claimed, self.budget.reloading * 1e6)) / 1e6
        self.budget.reloading -= free
        self._free_reloading += free

    def _take_lacking(self, body: bytes) -> None:
        name = replies.parse(replies.Lacking, body).name
        if not _NAME_OF_LACK.fullmatch(name) or name in self.lacking:
            raise BadReply
        self.lacking.add(name)
        if len(self.lacking) > MOST_LACKS:
            raise BadReply

    def _take(self, tag: bytes, body: bytes) -> None:
        """Each reply is accepted only in its turn. Those before `source` come from our own code."""
        if self.source is not None and tag == b"lacking":
            self._take_lacking(body)
        elif self.source is not None and tag == b"filled":
            self._death = Note(Running.FOLDER_FULL)
        elif self.loading is not None and tag in (b"reloading", b"reloaded"):
            self._take_reloading(tag, body)
        elif self.loading is not None and tag == b"busy" and self.job.tracing is Tracing.LINES:
            self._trace = replies.parse(Trace, body)
        elif self.loading is not None:
            if tag != b"%d" % len(self.transcripts):
                if tag != b"leaving" or not self.transcripts:
                    raise BadReply
                self._leaving = True
                return
            self._reloading = False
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
