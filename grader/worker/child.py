"""Run one request in the student's process and report what happens, judging nothing."""

import contextlib
import inspect
import io
import tokenize
import warnings
from collections.abc import Callable
from typing import NoReturn

from grader.protocol import values
from grader.protocol.job import Limits
from grader.protocol.request import Request
from grader.worker import startup
from grader.worker.channel import Channel, Write, as_json, end_process
from grader.worker.refusals import Refusals
from grader.worker.repair.edit_runner import EditRunner
from grader.worker.runtime.libraries import resource
from grader.worker.runtime.working_folder import WorkingFolder
from grader.worker.session import Session
from grader.worker.source import code_traits
from grader.worker.source.sources import Sources
from grader.worker.trace.session import TraceSession

_MOST_OPEN_FILES = 64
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


def warm_up() -> None:
    """Do once in the worker what would be slow the first time in each child."""
    warnings.simplefilter("ignore")
    for _ in range(_WARMING_ROUNDS):
        sources = Sources({"a.py": _SAMPLE})
        as_json(code_traits.describe(sources, "a.py", ["f"], in_full=True))
        list(tokenize.tokenize(io.BytesIO(_SAMPLE).readline))
        inspect.signature(run).bind(None, None, None, None)
        values.encode(values.decode_real('[[["call","f",[1],{"dict":[]}]]]'))
        Request.decode(Request("a.py", files={"a.py": _SAMPLE}).encode())


def run(data: bytes, top: str, write: Write, confine: Callable[[], Refusals] | None) -> NoReturn:
    """Serve an encoded request. `top` is the working folder, with the job's files laid in it."""
    folder = WorkingFolder(top)
    channel = Channel(write, folder.without_paths)
    try:
        request = Request.decode(data)
        folder.take_stock(request.given)
        _limit(request.limits, folder)
        refusals = confine() if confine else None
        channel.send("ready")
        session = _way_in(request)(request, channel, folder, refusals)
        source = session.read_source()
        channel.send("source", **source)
    except MemoryError:
        end_process(1)
    except Exception as error:  # No student code has run, so this is our own failure.
        channel.send("broken", error=repr(error))
        end_process(1)
    try:
        if "fault" not in source:
            session.run(source["file"])
    finally:
        end_process(0)


def _way_in(request: Request) -> type[Session]:
    if request.mending:
        return EditRunner
    return TraceSession if request.tracing else Session


def _limit(limits: Limits, folder: WorkingFolder) -> None:
    if resource is not None:
        # The worker keeps the folder's first contents, and reads a file again to compare it.
        ours = startup.free_bytes + 2 * sum(len(data or b"") for data in folder.first.values())
        wanted = {
            resource.RLIMIT_AS: (limits.memory_megabytes << 20) + ours,
            resource.RLIMIT_FSIZE: folder.quota.most_bytes + 1,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        }
        for kind, value in wanted.items():
            with contextlib.suppress(ValueError):  # The limit is lower already, or this is macOS.
                resource.setrlimit(kind, (value, value))
