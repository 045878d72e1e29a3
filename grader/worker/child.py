"""Run one request in the student's process and report what happens, judging nothing."""

import _thread
import base64
import contextlib
import importlib
import inspect
import json
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from grader.common.notes import Note
from grader.common.text import shorten
from grader.protocol import values
from grader.protocol.steps import is_program
from grader.worker import load_notes, startup
from grader.worker.optional import resource
from grader.worker.refusals import Refusals
from grader.worker.repair.edit_runner import Bench
from grader.worker.runtime import graded_names, libraries
from grader.worker.runtime.capture import Capture
from grader.worker.runtime.keyboard import Keyboard
from grader.worker.runtime.modules import Modules
from grader.worker.runtime.pauses import Pauses
from grader.worker.runtime.reloading import Reloader
from grader.worker.runtime.stepping import Stepper
from grader.worker.runtime.stopping import TimeUp
from grader.worker.runtime.working_folder import WorkingFolder
from grader.worker.source import breaches, code_traits
from grader.worker.source.sources import Place, Sources, base_name
from grader.worker.trace.calls import Calls
from grader.worker.trace.lines import Lines
from grader.worker.trace.rule_watch import Watch

_HAS_TIMER = hasattr(signal, "setitimer") and hasattr(signal, "SIGPROF")
_RECURSION_LIMIT = 1010  # Python's usual 1,000, and our own frames.
_LONGEST_DETAIL = 900
_MOST_OPEN_FILES = 64
_NO_MODULE = ModuleType("unloaded")
_WARMING_ROUNDS = 8  # Python tunes a function's code once it has run this often.
_SAMPLE = b"""
def f(items, seen=()):
    total = 0  # One of each common construct.
    for key, item in enumerate(items):
        if not item or key in seen and item[0] != "a":
            continue
        total += len([f(each, {key}) for each in item.split() if each > -1])
    return total
"""


def _plain(note: Note) -> dict[str, object]:
    """A note as JSON, within the sizes that the parent accepts."""
    details = [shorten(detail, _LONGEST_DETAIL) for detail in note.details]
    return vars(note) | {"details": details, "file": shorten(note.file, _LONGEST_DETAIL)}


# Our own references, in case the student's code replaces these functions.
_dumps = json.JSONEncoder(check_circular=False, default=_plain).encode
_write, _exit = os.write, os._exit


def warm_up() -> None:
    """Do once in the worker what would be slow the first time in each child."""
    warnings.simplefilter("ignore")
    for _ in range(_WARMING_ROUNDS):
        sources = Sources({"a.py": _SAMPLE})
        _dumps(code_traits.describe(sources, "a.py", ["f"], starter=sources))
        inspect.signature(run).bind(None, None, None, None)
        values.encode(values.decode_real('[[["call","f",[1],{"dict":[]}]]]'))


def run(request: bytes, top: str, channel: int, confine: Callable[[], Refusals] | None) -> NoReturn:
    """`top` is the working folder, in which the grader has laid the job's files."""
    folder = WorkingFolder(top)

    def send(tag: object, **fields: object) -> None:
        data = f"{tag} {folder.without_paths(_dumps(fields))}\n".encode()
        while data:
            data = data[_write(channel, data) :]

    try:
        header, *inputs = request.decode().split("\n")
        job = json.loads(header)
        folder.take_stock(job["given"])
        _limit(job["limits"], folder)
        refusals = confine() if confine else None
        send("ready")
        files = {name: base64.b64decode(data) for name, data in job["files"].items()}
        sources = Sources(files, in_part=len(job["functions"]) > 1)
        job["describe"] &= not job["mending"]
        source = load_notes.of_source(job, sources)
        if job["mending"] and sources.texts:  # An edit may cure the fault.
            source = {"file": source["file"]}
        watch = Watch(sources.texts)
        if job["rules"] and "fault" not in source:
            source["readings"] = breaches.find(job, sources, source["file"], watch)
        folder.enter(source["file"])
        send("source", **source)
    except MemoryError:
        _exit(1)
    except Exception as error:  # No student code has run, so this is our own failure.
        send("broken", error=repr(error))
        _exit(1)
    try:
        if "fault" not in source:
            _Session(job, sources, source["file"], send, refusals, folder, watch).run(inputs)
    finally:
        _exit(0)


def _limit(limits: dict[str, Any], folder: WorkingFolder) -> None:
    if resource is not None:
        # The worker keeps the folder's first contents, and reads a file again to compare it.
        ours = startup.free_bytes + 2 * sum(len(data or b"") for data in folder.first.values())
        wanted = {
            resource.RLIMIT_AS: (limits["memory_megabytes"] << 20) + ours,
            resource.RLIMIT_FSIZE: folder.quota.most_bytes + 1,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        }
        for kind, value in wanted.items():
            with contextlib.suppress(ValueError):  # The limit is lower already, or this is macOS.
                resource.setrlimit(kind, (value, value))


class _Session:
    def __init__(
        self,
        job: dict[str, Any],
        sources: Sources,
        entry: str,
        send: Callable[..., None],
        refusals: Refusals | None,
        folder: WorkingFolder,
        watch: Watch,
    ) -> None:
        self._watch = watch
        self._job, self._sources, self._entry, self._send = job, sources, entry, send
        self._refusals = refusals or Refusals([])
        self._folder = folder
        skipped = {(file, line, column) for file, line, column in job["skipped"]}
        self._modules = Modules(sources, entry, skipped, folder, job["copies"])
        self._capture = Capture(job["limits"]["output_bytes"])
        self._keyboard = Keyboard(self._capture, folder.top, self._give_up_case)
        self._stepper = Stepper(job, self._modules, self._capture, self._keyboard, self._refusals)
        self._pauses = Pauses()
        self._reloader: Reloader | None = None
        self._case = 0
        self._busy: Note | None = None
        self._loading = self._timing = self._time_up = self._stale = False
        self._uses_random = any("random" in text for text in sources.texts.values())
        self._uses_random |= bool(self._modules.given)
        self._slept: dict[tuple[str, int], None] = {}
        self._prepare_interpreter()
        if refusals:
            refusals.start(folder.holds)

    def _prepare_interpreter(self) -> None:
        def sleep(seconds: float) -> None:
            caller = sys._getframe(1)
            if not self._loading:
                tracer = self._stepper.tracer
                if isinstance(tracer, Lines) and not self._pauses.skipping:
                    self._pauses.skip(seconds)
                    return tracer.sleep(seconds, caller)
                return self._pauses.sleep(seconds)
            if caller.f_code.co_filename in self._sources.texts:
                self._slept[caller.f_code.co_filename, caller.f_lineno] = None
            return None

        def time_up(*_: object) -> None:
            if self._timing:
                self._time_up = True
                sys.settrace(None)  # Code that catches this must not change what a trace found.
                raise TimeUp

        time.sleep = sleep  # type: ignore[assignment]
        if any("sleep" in text for text in self._sources.texts.values()):
            self._pauses.install_clocks()
        sys.breakpointhook = lambda *args, **kwargs: None
        if any("pdb.set_trace" in text for text in self._sources.texts.values()):
            vars(importlib.import_module("pdb"))["set_trace"] = sys.breakpointhook
        sys.argv = [self._entry]
        # These come from `site`, which the worker does not run.
        vars(sys.modules["builtins"]).update(exit=sys.exit, quit=sys.exit, help=lambda *_: None)
        if _HAS_TIMER:
            signal.signal(signal.SIGPROF, time_up)
        if "pytest" in sys.modules:  # A test may expect the name, as that of a logger, say.
            self._modules.call_entry(base_name(self._job["file_name"]).rpartition(".")[0])
        self._modules.install()

    def _start_clean(self, seed: bool) -> None:
        sys.setrecursionlimit(_RECURSION_LIMIT)
        self._folder.restore()
        libraries.reset()
        if seed:
            libraries.seed()

    def _load(self, first: bool = False) -> ModuleType:
        self._start_clean(seed=first or self._uses_random)
        self._loading = True
        try:
            return self._modules.load(self._announce if first else None)
        finally:
            self._loading = False

    def _announce(self, place: Place) -> None:
        self._end_if_full()
        self._send("statement", file=place[0], line=place[1], column=place[2])

    def _end_if_full(self) -> None:
        """The parent looks only now and then, so quick code would pass or fail by chance."""
        if self._folder.is_full():
            self._send("filled")
            _exit(0)

    def run(self, inputs: list[str]) -> None:
        self._capture.install()
        self._keyboard.install()
        run_case: Callable[[str], dict[str, Any]] = self._run_case
        if self._job["mending"]:
            run_case = self._bench().reply
        elif self._is_only_program(inputs):
            self._send("loading")  # Nothing needs the file as a module.
        elif not self._load_first(inputs):
            return
        threads = _thread._count()
        for index, text in enumerate(inputs):
            self._case = index
            reply = run_case(text)
            self._end_if_full()
            self._send(index, **reply)
            # The timer may have stopped pytest in the middle of its own work.
            is_spoilt = self._time_up and self._stepper.has_run_tests
            is_spoilt |= reply["ending"] == "memory_limit" or _thread._count() > threads
            if is_spoilt or not self._folder.restore():
                self._send("leaving")  # The next case deserves a clean process.
                return

    def _is_only_program(self, inputs: list[str]) -> bool:
        if inputs:
            return all(map(is_program, inputs))
        return self._job["program"] and not self._job["functions"]

    def _bench(self) -> Bench:
        bench = Bench(self._job, self._modules, self._run_case)
        self._loading = True
        bench.prepare()
        self._loading = False
        self._send("loading")
        return bench

    def _load_first(self, inputs: list[str]) -> bool:
        """Run the top level and report on it. Returns whether the cases can run."""
        started, loads = time.process_time(), 0
        try:
            module = self._load(first=True)
            if self._job["describe"]:  # The student pays for the first load of all, and no other.
                started = time.process_time()
            else:
                loads += 1
            self._end_if_full()
            if self._modules.skip_failed():  # What they changed before failing must not stay.
                module = self._load(first=True)
                loads += 1
        except MemoryError:
            self._send("full")  # The parent skips the statement and starts again.
            return False
        cpu_seconds = time.process_time() - started
        if self._job["describe"]:
            unusable = graded_names.unusable(self._job, module, self._modules, inputs)
        else:
            unusable = graded_names.known_unusable(self._job)
        self._stepper.unusable = unusable
        loading = load_notes.of_loading(self._job, unusable, self._modules, list(self._slept))
        self._send("loading", **loading, refused=self._refusals.take())
        if loading["fault"]:
            return False
        self._reloader = Reloader(self._job, len(inputs), self._modules, self._load, self._send)
        self._reloader.count_loads(loads, cpu_seconds)
        return True

    def _set_timer(self, seconds: float) -> None:
        self._timing = bool(seconds)
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _run_case(self, text: str) -> dict[str, Any]:
        """The fields of a `Transcript`."""
        self._time_up = self._stale = False
        self._capture.install()
        self._keyboard.install()
        try:
            try:
                steps, watch_arguments, whole_output, stdin, *files = values.decode_real(text)
                if is_program(text):
                    module = _NO_MODULE
                    self._start_clean(seed=True)
                elif self._reloader:
                    module = self._reloader.fresh()
                    self._stale = self._reloader.stale
                else:
                    module = self._load()
                self._pauses.skipping = is_program(text) or bool(stdin)
                self._stepper.tracer = self._new_tracer()
                self._set_timer(self._job["slice_seconds"])
                with self._watch:
                    observations = self._stepper.run(
                        module, steps, watch_arguments, whole_output, stdin, *files
                    )
            finally:
                self._timing = False
        except MemoryError:
            return {"ending": "memory_limit"}
        except BaseException as error:  # It came from outside any step, such as from the top level.
            observations = [self._stepper.failure(error)]
        return self._reply(observations)

    def _new_tracer(self) -> Calls | Lines | None:
        if self._job["tracing"] == "calls":
            return Calls(self._sources.texts)
        if self._job["tracing"] == "lines":
            limits = self._job["limits"]
            share = limits["case_cpu_seconds"] / limits["submission_cpu_seconds"]
            most_sleep = share * limits["submission_wait_seconds"]
            return Lines(self._sources, most_sleep, self._tell_busy, self._stop_tracing)
        return None

    def _tell_busy(self, place: Note | None) -> None:
        self._busy = place
        self._send("busy", busy=place)

    def _timeout(self) -> dict[str, Any]:
        if not isinstance(self._stepper.tracer, Lines):
            return {"ending": "timeout"}
        so_far = self._capture.take()
        so_far["printed"] = so_far.get("printed", "")[: self._job["limits"]["output_bytes"]]
        return {"ending": "timeout", "trace": {"busy": self._busy, **so_far}}

    def _stop_tracing(self) -> NoReturn:
        self._time_up = True
        self._give_up_case()

    def _reply(self, observations: list[dict[str, Any]]) -> dict[str, Any]:
        reply: dict[str, Any] = {"stale": True} if self._stale else {}
        if confirmed := self._watch.take():
            reply["confirmed"] = confirmed
        if self._time_up:
            return reply | self._timeout()
        reply.update(ending="returned", observations=observations)
        for seen in observations:
            if "error" in seen:
                reply["ending"] = "raised"
        if isinstance(tracer := self._stepper.tracer, Calls):
            reply["trace"] = tracer.trace("".join(observations[-1].get("error_types", ())[:1]))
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
            _exit(0)
