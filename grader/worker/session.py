"""Grade a submission in its process: read it, load it, and run each case on a fresh module.

Tracing and trying edits are the same session with a few of its methods replaced.
"""

import _thread
import builtins
import signal
import sys
import time
from types import FrameType, ModuleType
from typing import Any, NoReturn

from grader.protocol import values
from grader.protocol.request import Place, Request
from grader.protocol.steps import is_program
from grader.worker import load_notes
from grader.worker.channel import Channel, end_process
from grader.worker.refusals import Refusals
from grader.worker.runtime import graded_names, libraries
from grader.worker.runtime.capture import Capture
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.runtime.keyboard import Keyboard
from grader.worker.runtime.modules import Modules
from grader.worker.runtime.pauses import Pauses
from grader.worker.runtime.reloading import Reloader
from grader.worker.runtime.stepping import Case, Fields, Stepper
from grader.worker.runtime.working_folder import WorkingFolder
from grader.worker.source import breaches
from grader.worker.source.sources import Sources
from grader.worker.trace.rule_watch import RuleWatch

_HAS_TIMER = hasattr(signal, "setitimer") and hasattr(signal, "SIGPROF")
_RECURSION_LIMIT = 1010  # Python's usual 1,000, and our own frames.
_NO_MODULE = ModuleType("unloaded")


class Session:
    def __init__(
        self, request: Request, channel: Channel, folder: WorkingFolder, refusals: Refusals | None
    ) -> None:
        self._request, self._send, self._folder = request, channel.send, folder
        self._refusals = refusals or Refusals([])
        self._sources = Sources(dict(request.files), in_part=len(request.functions) > 1)
        self._rule_watch = RuleWatch(self._sources.texts)
        self._pauses, self._seeder = Pauses(), libraries.Seeder()
        self._slice_seconds = request.slice_seconds
        self._reloader: Reloader | None = None
        self._case = 0
        self._loading = self._timing = self._time_up = False
        self._slept: dict[tuple[str, int], None] = {}
        """The lines of the top level whose pauses were skipped."""

    def read_source(self) -> Fields:
        """The fields of a `Source`. None of the student's code has run."""
        source = load_notes.of_source(self._request, self._sources)
        if self._request.rules and "fault" not in source:
            found = breaches.find(self._request, self._sources, source["file"], self._rule_watch)
            source["readings"] = found
        return source

    def run(self, entry: str) -> None:
        """Load the chosen file, and reply to each input."""
        self._set_up(entry)
        if not self._prepare():
            return
        threads = _thread._count()
        for index, text in enumerate(self._request.inputs):
            self._case = index
            reply = self._answer(text)
            if reply["ending"] != "memory_limit":  # Or there is no room to look.
                self._end_if_full()
            self._send(index, **reply)
            # The timer may have stopped pytest in the middle of its own work.
            is_spoilt = self._time_up and self._stepper.has_run_tests
            is_spoilt |= reply["ending"] == "memory_limit" or _thread._count() > threads
            if is_spoilt or not self._folder.restore():
                self._send("leaving")  # The next case deserves a clean process.
                return

    def _set_up(self, entry: str) -> None:
        request, folder = self._request, self._folder
        folder.enter(entry)
        self._modules = Modules(request, self._sources, entry, folder)
        self._capture = Capture(request.limits.output_bytes)
        self._keyboard = Keyboard(self._capture, folder.top, self._give_up_case)
        self._stepper = Stepper(self._modules, self._capture, self._keyboard, self._refusals)
        self._pauses.install(self._sleep)
        libraries.disable_debuggers()
        sys.argv = [entry]
        # These come from `site`, which the worker does not run.
        vars(builtins).update(exit=sys.exit, quit=sys.exit, help=lambda *_: None)
        if _HAS_TIMER:
            signal.signal(signal.SIGPROF, self._on_timer)
        self._modules.install()
        self._seeder.install()
        self._refusals.start(folder.holds)
        self._capture.install()
        self._keyboard.install()

    def _sleep(self, seconds: float, caller: FrameType) -> None:
        if not self._loading:
            self._pauses.sleep(seconds)
        elif caller.f_code.co_filename in self._sources.texts:
            self._slept[caller.f_code.co_filename, caller.f_lineno] = None

    def _on_timer(self, *_: object) -> None:
        if self._timing:
            self._time_up = True
            sys.settrace(None)  # Code that catches this must not change what a trace found.
            raise TimeUp

    def _end_if_full(self) -> None:
        """End the process if the folder is too full. The parent looks only now and then."""
        if self._folder.is_full():
            self._send("filled")
            end_process(0)

    # Loading.

    def _start_clean(self) -> None:
        sys.setrecursionlimit(_RECURSION_LIMIT)
        self._folder.restore()
        libraries.reset()
        self._seeder.seed()

    def _load(self, first: bool = False) -> ModuleType:
        self._start_clean()
        self._loading = True
        try:
            return self._modules.load(self._announce if first else None)
        finally:
            self._loading = False

    def _announce(self, place: Place) -> None:
        self._end_if_full()
        file, line, column = place
        self._send("statement", file=file, line=line, column=column)

    def _needs_module(self) -> bool:
        request = self._request
        if request.inputs:
            return not all(map(is_program, request.inputs))
        return bool(request.functions) or not request.program

    def _prepare(self) -> bool:
        """Run the top level and report on it. Returns whether the cases can run."""
        request, modules = self._request, self._modules
        if not self._needs_module():
            self._send("loading")
            return True
        started, free_loads = time.process_time(), 0
        try:
            module = self._load(first=True)
            self._end_if_full()
            if request.is_first:  # The student pays for the first load of all, and no other.
                started = time.process_time()
            else:
                free_loads += 1
            if modules.skip_failed():  # What they changed before failing must not stay.
                module = self._load(first=True)
                free_loads += 1
        except MemoryError:
            self._send("full")  # The parent skips the statement and starts again.
            return False
        cpu_seconds = time.process_time() - started
        if request.is_first:  # A later process sees only some of the cases.
            modules.unusable = graded_names.unusable(module, modules)
        loading = load_notes.of_loading(modules, self._slept)
        self._send("loading", **loading, refused=self._refusals.take())
        self._reloader = Reloader(modules, self._load, self._send)
        self._reloader.count_loads(free_loads, cpu_seconds)
        return not loading["fault"]

    # Running a case.

    def _answer(self, text: str) -> Fields:
        """Run one case, and return the fields of its `Transcript`."""
        self._time_up = False
        self._capture.install()
        self._keyboard.install()
        try:
            try:
                observations = self._run_steps(text)
            finally:
                self._timing = False
        except MemoryError:
            return {"ending": "memory_limit"}
        except BaseException as error:  # It came from outside any step, such as from the top level.
            observations = [self._stepper.failure(error)]
        return self._reply(observations)

    def _run_steps(self, text: str) -> list[Fields]:
        case = Case(*values.decode_real(text))
        if runs_program := is_program(text):
            self._start_clean()
            module = _NO_MODULE
        else:
            has_outside_state = self._seeder.has_state or self._stepper.has_run_tests
            module = self._reloader.fresh(has_outside_state) if self._reloader else self._load()
        self._pauses.skipping = runs_program or bool(case.stdin)
        self._timing = True
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, self._slice_seconds)
        with self._rule_watch:
            return self._stepper.run(module, case)

    def _reply(self, observations: list[Fields]) -> Fields:
        reply: dict[str, Any] = {"ending": "timeout"}
        if self._reloader and self._reloader.stale:
            reply["stale"] = True
        if confirmed := self._rule_watch.take():
            reply["confirmed"] = confirmed
        if self._time_up:
            return reply
        has_raised = any("error" in seen for seen in observations)
        reply.update(ending="raised" if has_raised else "returned", observations=observations)
        if refused := self._refusals.take():
            reply["refused"] = refused
        return reply

    def _give_up_case(self) -> NoReturn:
        """Report the case from inside the student's loop, which no exception gets out of."""
        self._timing = False
        try:
            # Cutting the step short would take the printed text that a timeout reports.
            observations = [] if self._time_up else self._stepper.cut_short()
            self._send(self._case, **self._reply(observations))
            self._send("leaving")
        finally:
            end_process(0)
