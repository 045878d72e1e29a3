"""Watch one student process from start to end: read its replies and keep it to its time."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.protocol.budget import Budget, Phase
from grader.protocol.job import Ending, Limits, Loading, Source, Trace, Tracing, Transcript
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.protocol.steps import is_program
from grader.runner import replies
from grader.runner.records import MOST_ITEMS
from grader.runner.replies import BadReply, Position

MOST_THREADS = 128
# The process's own timer fires on a kernel tick. This long after it should have, we kill.
GRACE_SECONDS = 0.006
BACKSTOP_SECONDS = 600
POLLS_PER_SLICE = 4
SHORTEST_POLL_SECONDS = 0.002
LONGEST_POLL_SECONDS = 0.02
# A longer gap between two polls means that the grader was held up, so it is not charged in full.
LONGEST_GAP_SECONDS = 0.1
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


def _longest_reply(limits: Limits) -> int:
    """The most bytes that an honest reply can have.

    JSON at most doubles an encoded value, and spells a printed byte in at most six.
    """
    values_and_arguments = 2 * 2 * limits.result_bytes
    printed_and_screen = 6 * (limits.result_bytes + limits.output_bytes)
    files = 2 * limits.result_bytes + MOST_ITEMS * _LONGEST_FILE_RECORD
    notes = 50_000
    return values_and_arguments + printed_and_screen + files + notes


def _crash(cause: Note) -> Transcript:
    return Transcript(Ending.CRASHED, cause=cause)


def _finished(cases: list[Transcript]) -> int:
    return sum(seen.ending in (Ending.RETURNED, Ending.RAISED) for seen in cases)


def reply_allowance(limits: Limits) -> int:
    """How many bytes all of a submission's replies may have together."""
    return MOST_FULL_RESULTS * max(limits.result_bytes, Limits.result_bytes)


@dataclass
class Attempt:
    request: Request
    budget: Budget
    reply_bytes: int
    """What is left of the `reply_allowance`."""
    stop_at_timeout: bool
    clock: Callable[[], float] = time.monotonic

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

    def run(self, launch: Launch, check_open: Callable[[], None]) -> None:
        child = launch(self.request.encode())
        try:
            waited, stopped = self._watch(child, check_open)
        finally:
            cpu_seconds, death = child.end()
        if self._leaving or any(map(is_program, self.request.inputs[:1])):
            # The next case gets a clean process, which the student did not ask for.
            self.budget.forgive_start(_finished(self.transcripts))
        self.budget.charge_process(cpu_seconds + waited * self.budget.wait_rate)
        if not self._done():
            self._blame(stopped or _crash(self._death or death))

    def _done(self) -> bool:
        if self.loading is None:
            return bool(self.source and self.source.fault)
        if self._leaving or self.loading.fault or len(self.transcripts) == len(self.request.inputs):
            return True
        return self.stop_at_timeout and self.timed_out()

    def timed_out(self) -> bool:
        """Whether the last case that ran was stopped for its time."""
        return bool(self.transcripts) and self.transcripts[-1].ending is Ending.TIMEOUT

    def _watch(
        self, child: Child, check_open: Callable[[], None]
    ) -> tuple[float, Transcript | None]:
        """Read the process's replies until it is done or must be stopped.

        Returns the seconds that the process spent waiting, and why we stopped it if we did.
        """
        limits = self.request.limits
        lines = replies.Splitter(_longest_reply(limits))
        poll_seconds = max(self.request.slice_seconds / POLLS_PER_SLICE, SHORTEST_POLL_SECONDS)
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
            if self._ready and self._is_over_time(cost - cost_at_reply, cost):
                self.was_waiting = cpu - cpu_at_reply < (cost - cost_at_reply) / 2
                return waited, Transcript(Ending.TIMEOUT, trace=self._trace)
            if elapsed > BACKSTOP_SECONDS + limits.submission_wait_seconds + self.budget.total:
                raise GraderFault("the machine was too busy to run it")

    def _give_free_time(self, cases: list[Transcript], cpu_seconds: float) -> None:
        in_all = len(self.transcripts)
        self.budget.forgive_cases(_finished(cases), in_all, cpu_seconds, LONGEST_POLL_SECONDS)

    def _is_over_time(self, since_reply: float, in_all: float) -> bool:
        if self.loading is None:
            phase = Phase.FIRST_LOAD if self.request.is_first else Phase.RELOAD
        else:
            phase = Phase.RELOAD if self._reloading else Phase.CASE
        allowed = self.budget.between_replies(phase, self.request.slice_seconds, self._loading_cost)
        if phase is Phase.CASE:
            allowed += GRACE_SECONDS
        return since_reply > allowed or in_all >= self.budget.for_process(phase)

    def _take_reloading(self, tag: bytes, body: bytes) -> None:
        if tag == b"reloading":
            if self._reloaded_for == len(self.transcripts):
                raise BadReply
            self._reloading, self._reloaded_for = True, len(self.transcripts)
            return
        if not self._reloading:
            raise BadReply
        self._reloading = False
        self.budget.forgive_reload(replies.parse(replies.Reload, body).microseconds / 1e6)

    def _take_lacking(self, body: bytes) -> None:
        name = replies.parse(replies.Lacking, body).name
        if not _NAME_OF_LACK.fullmatch(name) or name in self.lacking:
            raise BadReply
        self.lacking.add(name)
        if len(self.lacking) > MOST_LACKS:
            raise BadReply

    def _take(self, tag: bytes, body: bytes) -> None:
        """Record one reply.

        Each reply is accepted only in its turn. Those before `source` come from our own code.
        """
        if self.source is not None and tag == b"lacking":
            self._take_lacking(body)
        elif self.source is not None and tag == b"filled":
            self._death = Note(Running.FOLDER_FULL)
        elif self.loading is not None and tag in (b"reloading", b"reloaded"):
            self._take_reloading(tag, body)
        elif self.loading is not None and tag == b"busy" and self.request.tracing is Tracing.LINES:
            self._trace = replies.parse(Trace, body)
        elif self.loading is not None:
            if tag != b"%d" % len(self.transcripts):
                if tag != b"leaving" or not self.transcripts:
                    raise BadReply
                self._leaving = True
                return
            self._reloading = False
            seen = replies.transcript(body)
            self.reply_bytes -= len(body)
            large = len(body) > replies.SHORT_REPLY_BYTES + self.request.limits.output_bytes
            if self.reply_bytes < 0 and large:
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
