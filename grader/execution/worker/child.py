"""Run one request in the student's process and report what happens, judging nothing."""

import _thread
import ast
import base64
import contextlib
import importlib
import inspect
import json
import os
import random
import signal
import sys
import time
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from grader.execution import values
from grader.execution.worker import facts, failures, snapshot
from grader.execution.worker.capture import Capture
from grader.execution.worker.modules import Modules
from grader.execution.worker.refusals import Refusals
from grader.execution.worker.sources import Ambiguous, Sources, Unusable
from grader.text import listed, shorten

try:
    import resource
except ImportError:
    resource = None  # type: ignore[assignment]

_HAS_TIMER = hasattr(signal, "setitimer") and hasattr(signal, "SIGPROF")
_MOST_NOTES = 4
_RECURSION_LIMIT = 1010  # Python's usual 1,000, and our own frames.
_dumps, _write, _exit = json.JSONEncoder(check_circular=False).encode, os.write, os._exit


class _TimeUp(BaseException):
    """Ends a case without the cost of a new process. If it is caught, the parent kills us."""


def warm_up() -> None:
    """Do once in the worker what would be slow the first time in each child."""
    warnings.simplefilter("ignore")
    sources = Sources({"a.py": b"def f(x):\n    return [f(y) for y in x if y > 0]\n"})
    facts.describe(sources, "a.py", "f")
    inspect.signature(warm_up)


def run(request: bytes, channel: int, confine: Callable[[], Refusals] | None) -> NoReturn:
    def send(tag: object, **fields: object) -> None:
        data = f"{tag} {_dumps(fields)}\n".encode()
        while data:
            data = data[_write(channel, data) :]

    try:
        header, *inputs = request.decode().split("\n")
        job = json.loads(header)
        _limit(job["limits"])
        refusals = confine() if confine else None
        send("ready")
        sources = Sources({name: base64.b64decode(data) for name, data in job["files"].items()})
        entry = _read_source(job, sources, send)
    except MemoryError:
        _exit(1)
    except Exception as error:  # No student code has run, so this is our own failure.
        send("broken", error=repr(error))
        _exit(1)
    try:
        if entry:
            _Session(job, sources, entry, send, refusals).run(inputs)
    finally:
        _exit(0)


def _limit(limits: dict[str, Any]) -> None:
    if resource is not None:
        wanted = {
            resource.RLIMIT_AS: limits["memory_megabytes"] << 20,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NOFILE: 64,
        }
        for kind, value in wanted.items():
            with contextlib.suppress(ValueError):  # The limit is lower already, or this is macOS.
                resource.setrlimit(kind, (value, value))


def _read_source(job: dict[str, Any], sources: Sources, send: Callable[..., None]) -> str:
    function, entry, others = job["function"], job["chosen_file"], list[str]()
    try:
        if not entry:
            entry, others = sources.choose(function, job["file_name"])
        statements = sources.checked(entry)
    except Unusable as error:
        fault = shorten(str(error), 600)
        send("source", file=entry, fault=fault, ambiguous=isinstance(error, Ambiguous))
        return ""
    notes = []
    if entry in sources.guessed:
        notes.append(f"{entry} is not UTF-8, and was read as Windows-1252 (Latin-1)")
    if entry in sources.respaced:
        notes.append(f"{entry} has no-break or invisible spaces, which were read as plain ones")
    if others:
        notes.append(f"graded {entry}; {function} is also in {listed(others, 3)}")
    nodes = (statement.node for statement in statements)
    lines = [str(n.lineno) for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function]
    if len(lines) > 1:
        notes.append(f"{entry} defines {function} on lines {listed(lines)}; Python uses the last")
    described = facts.describe(sources, entry, function) if job["describe"] else {}
    send("source", file=entry, notes=[shorten(note, 600) for note in notes], **described)
    return str(entry)


class _Session:
    def __init__(
        self,
        job: dict[str, Any],
        sources: Sources,
        entry: str,
        send: Callable[..., None],
        refusals: Refusals | None,
    ) -> None:
        self._job, self._sources, self._entry, self._send = job, sources, entry, send
        self._refusals = refusals or Refusals([])
        self._modules = Modules(sources, entry, {(f, a, b) for f, a, b in job["skipped"]})
        self._capture = Capture(job["limits"]["output_bytes"])
        self._loading = self._timing = self._time_up = False
        self._slept: dict[str, None] = {}
        self._prepare_interpreter()
        if refusals:
            refusals.start()

    def _prepare_interpreter(self) -> None:
        real_sleep = time.sleep

        def sleep(seconds: float) -> None:
            if not self._loading:
                return real_sleep(seconds)
            caller = sys._getframe(1)
            if caller.f_code.co_filename in self._sources.texts:
                self._slept[f"{caller.f_code.co_filename} line {caller.f_lineno}"] = None
            return None

        def time_up(*_: object) -> None:
            if self._timing:
                self._time_up = True
                raise _TimeUp

        time.sleep = sleep  # type: ignore[assignment]
        sys.breakpointhook = lambda *args, **kwargs: None
        if any("pdb.set_trace" in text for text in self._sources.texts.values()):
            vars(importlib.import_module("pdb"))["set_trace"] = sys.breakpointhook
        sys.argv = [self._entry]
        # These come from `site`, which the worker does not run.
        vars(sys.modules["builtins"]).update(exit=sys.exit, quit=sys.exit, help=lambda *_: None)
        if _HAS_TIMER:
            signal.signal(signal.SIGPROF, time_up)
        self._modules.install()

    def _load(self, first: bool = False) -> ModuleType:
        sys.setrecursionlimit(_RECURSION_LIMIT)
        random.seed(0)
        self._loading = True
        try:
            if first:
                return self._modules.load(
                    lambda p: self._send("step", file=p[0], line=p[1], column=p[2])
                )
            return self._modules.load()
        finally:
            self._loading = False

    def run(self, inputs: list[str]) -> None:
        self._capture.start()
        try:
            module = self._load(first=True)
        except MemoryError:
            _exit(1)  # The parent skips the statement and starts again.
        if not self._report_loading(module, inputs):
            return
        fresh = self._load
        modules, limits = self._modules, self._job["limits"]
        if (
            modules.cpu_seconds * len(inputs) > limits["submission_cpu_seconds"] / 8
            or modules.wall_seconds * len(inputs) > limits["submission_wait_seconds"] / 4
        ):
            restore = snapshot.take(modules.loaded)

            def fresh(first: bool = False) -> ModuleType:
                random.seed(0)
                restore()
                return module

        threads = _thread._count()
        for index, text in enumerate(inputs):
            reply = self._run_case(text, fresh)
            self._send(index, **reply)
            if reply["ending"] == "memory_limit" or _thread._count() > threads:
                self._send("leaving")  # The next case deserves a clean process.
                return

    def _report_loading(self, module: ModuleType, inputs: list[str]) -> bool:
        notes = [f"{place}: ignored a top-level sleep" for place in self._slept]
        fault, failed_import = self._check_function(module, inputs), ""
        packages: dict[str, None] = {}
        for statement, failure in self._modules.failed:
            node = statement.node
            place = f"{statement.code.co_filename} line {node.lineno}"
            cause = f"{failure.place if failure.file else place}: {failure.message}"
            if failure.missing_package:
                packages[failure.missing_package] = None
            if failure.missing_package or isinstance(node, ast.Import | ast.ImportFrom):
                failed_import = failed_import or cause
            if not hasattr(module, self._job["function"]) and self._would_define(node):
                fault = failed_import or cause
            elsewhere = f", at {failure.place}" if failure.file and failure.place != place else ""
            notes.append(f"{place}: skipped a top-level statement ({failure.message}{elsewhere})")
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES} more top-level statements failed"]
        self._send(
            "loading",
            fault=shorten(fault, 900),
            notes=[shorten(note, 900) for note in notes],
            failed_import=shorten(failed_import, 900),
            missing_packages=list(packages)[:20],
            refused=self._refusals.take(),
        )
        return not fault

    def _would_define(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.ImportFrom):
            return any((a.asname or a.name) in (self._job["function"], "*") for a in node.names)
        return bool(getattr(node, "name", "") == self._job["function"])

    def _check_function(self, module: ModuleType, inputs: list[str]) -> str:
        name = self._job["function"]
        if name not in vars(module):
            return self._sources.why_missing(self._entry, name)
        function = vars(module)[name]
        if not callable(function):
            nodes = [statement.node for statement in self._sources.statements(self._entry)]
            lines = [
                n.lineno
                for n in nodes
                if isinstance(n, ast.Assign) and name in map(ast.unparse, n.targets)
            ]
            place = f"{self._entry} line {lines[-1]}" if lines else self._entry
            return f"{place}: {name} is a {type(function).__name__}, not a function"
        try:
            signature = inspect.signature(function, follow_wrapped=False)
        except (TypeError, ValueError):
            return ""
        count = None
        for text in inputs:
            count = len(values.decode(text)[0][0])
            with contextlib.suppress(TypeError):
                signature.bind(*range(count))
                return ""
        if count is None or not self._job["describe"]:  # A later process sees only some cases.
            return ""
        code = getattr(function, "__code__", None)
        place = f"{code.co_filename} line {code.co_firstlineno}" if code else self._entry
        takes = ", ".join(signature.parameters)
        arguments = "1 argument" if count == 1 else f"{count} arguments"
        return f"{place}: wrong signature: {name}({takes}) cannot be called with {arguments}"

    def _set_timer(self, seconds: float) -> None:
        self._timing = bool(seconds)
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _run_case(self, text: str, fresh: Callable[[], ModuleType]) -> dict[str, Any]:
        reply: dict[str, Any] = {"ending": "returned", "values": []}
        self._time_up = False
        self._capture.start()
        try:
            try:
                calls, watch = values.decode(text)
                self._set_timer(self._job["slice_seconds"])
                self._call(fresh(), calls, watch, reply)
            finally:
                self._timing = False
        except MemoryError:
            return {"ending": "memory_limit"}
        except BaseException as error:
            if not self._time_up:
                self._refusals.explain(error)
                failure = failures.describe(error, self._sources)
                types = [shorten(kind.__name__, 100) for kind in type(error).__mro__[:20]]
                reply.update(vars(failure), ending="raised", error_types=types)
        if self._time_up:
            return {"ending": "timeout"}
        if output := self._capture.take():
            reply["output"] = output
        if refused := self._refusals.take():
            reply["refused"] = refused
        return reply

    def _call(
        self, module: ModuleType, calls: list[Any], watch: bool, reply: dict[str, Any]
    ) -> None:
        function = getattr(module, self._job["function"])
        self._capture.take()  # What the top level prints is not this case's output.
        room = self._job["limits"]["result_bytes"] // len(calls)
        for arguments in calls:
            reply["values"].append(_encoded(function(*arguments), room))
            if watch:
                reply.setdefault("arguments", []).append(_encoded(arguments, room))


def _encoded(value: object, room: int) -> str:
    try:
        text = values.encode(value)
        if len(text) <= room:
            return text
    except (ValueError, TypeError):  # Too deep, or like an array it has no truth value.
        pass
    return _dumps({"object": [f"oversized or unreadable {type(value).__name__}", True]})
