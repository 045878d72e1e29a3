"""Run cases as grading does, and add a `Trace` to each: its calls, or where it is stuck."""

from types import FrameType
from typing import NoReturn

from grader.common.notes import Note
from grader.protocol.budget import Budget
from grader.protocol.job import Tracing
from grader.worker.runtime.stepping import Fields
from grader.worker.session import Session
from grader.worker.trace.calls import Calls
from grader.worker.trace.lines import Lines


class TraceSession(Session):
    _busy: Note | None = None

    def _answer(self, text: str) -> Fields:
        if self._request.tracing is Tracing.CALLS:
            self._stepper.tracer = Calls(self._sources.texts)
        else:
            most_sleep = Budget(self._request.limits).case_wait_seconds
            self._stepper.tracer = Lines(self._sources, most_sleep, self._tell_busy, self._stop)
        return super()._answer(text)

    def _sleep(self, seconds: float, caller: FrameType) -> None:
        """Count a pause in place of making it, when looking for where a case is stuck."""
        tracer = self._stepper.tracer
        if isinstance(tracer, Lines) and not self._loading and not self._pauses.skipping:
            self._pauses.skip(seconds)
            tracer.sleep(seconds, caller)
        else:
            super()._sleep(seconds, caller)

    def _tell_busy(self, place: Note | None) -> None:
        self._busy = place
        self._send("busy", busy=place)

    def _stop(self) -> NoReturn:
        self._time_up = True
        self._give_up_case()

    def _reply(self, observations: list[Fields]) -> Fields:
        reply, tracer = super()._reply(observations), self._stepper.tracer
        if isinstance(tracer, Lines) and self._time_up:
            so_far = self._capture.take()
            so_far["printed"] = so_far.get("printed", "")[: self._request.limits.output_bytes]
            reply["trace"] = {"busy": self._busy, **so_far}
        elif isinstance(tracer, Calls) and not self._time_up:
            reply["trace"] = tracer.trace("".join(observations[-1].get("error_types", ())[:1]))
        return reply
