"""The host process: run a guest for each request, and tell the grader how it is getting on.

The main thread only listens to the grader, so the process ends with it whatever a guest is doing.
"""

import contextlib
import importlib
import json
import os
import queue
import sys
import threading
import time
from typing import IO, Any

from grader.protocol.folders import Quota
from grader.runner.sandboxes.wasm import building, messages
from grader.runner.sandboxes.wasm.fuel import Gauge
from grader.runner.sandboxes.wasm.messages import Kind, Message
from grader.worker.runtime.libraries import resource

_CHUNK_BYTES = 1 << 16
_MOST_OPEN_FILES = 100
_LONGEST_TAG = 20
_LONGEST_SLEEP_SECONDS = 86_400
_PULSE_SECONDS = 0.02
# A guest can also wait without telling us, as in `select`. It is taken to be doing so when it has
# used next to no CPU time for this many pulses.
_IDLE_PULSES = 10
_IDLE_CPU_SECONDS = 0.0001


class Reporter:
    """Writes the guests' messages. Replies are gathered until the next pulse, for speed."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._lock = threading.Lock()
        self._seconds = 0.0
        self._running = False
        self.stopping = threading.Event()
        self.gauge: Gauge
        self.quota: Quota

    def _write(self, kind: Kind, seconds: float, data: bytes = b"") -> None:
        self._seconds = max(self._seconds, seconds)
        self._stream.write(Message(kind, self._seconds, data).packed())
        if kind != Kind.REPLY:
            self._stream.flush()

    def reply(self, data: bytes, fuel_left: int) -> None:
        if self.stopping.is_set():
            raise messages.GuestStopped
        with self._lock:
            self._running = True
            self.gauge.refill(data[:_LONGEST_TAG].partition(b" ")[0], fuel_left)
            for start in range(0, len(data), _CHUNK_BYTES):
                self._write(Kind.REPLY, self.gauge.seconds(), data[start : start + _CHUNK_BYTES])

    def sleep(self, seconds: float, fuel_left: int) -> None:
        with self._lock:
            self._running = False
            self._write(Kind.ASLEEP, self.gauge.seconds(fuel_left))
        if self.stopping.wait(min(_LONGEST_SLEEP_SECONDS, seconds)):
            raise messages.GuestStopped
        with self._lock:
            self._running = True
            self._write(Kind.RUNNING, 0)

    def finish(self, kind: Kind, seconds: float, data: bytes = b"") -> None:
        with self._lock:
            self._write(kind, seconds, data)
            self._running, self._seconds = False, 0

    def pulse(self) -> None:
        """Report on the running guest at short intervals, for ever.

        Fuel cannot be read while a guest runs, so this watches its CPU time, and its folder.
        """
        used, idle = 0.0, 0
        while True:
            time.sleep(_PULSE_SECONDS)
            before, used = used, time.process_time() - time.thread_time()
            with self._lock:
                is_idle = self._running and used - before < _IDLE_CPU_SECONDS
                idle = idle + 1 if is_idle else 0
                if self._running and self.quota.is_exceeded():
                    self._write(Kind.FOLDER_FULL, self.gauge.seconds())
                    os._exit(1)  # Nothing else stops a guest that does not reply.
                if self._running:
                    self.gauge.add_real(used - before)
                    kind = Kind.ASLEEP if idle >= _IDLE_PULSES else Kind.RUNNING
                    self._write(kind, self.gauge.seconds())


def _limit_files(quota: Quota, mounts: int) -> None:
    """Bound what a guest can write between two pulses, or to files that it has removed."""
    if resource is not None:
        wanted = {
            resource.RLIMIT_FSIZE: quota.most_bytes + 1,
            resource.RLIMIT_NOFILE: _MOST_OPEN_FILES + mounts,
        }
        for kind, value in wanted.items():
            with contextlib.suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))


def _serve(settings: dict[str, Any], requests: "queue.Queue[bytes]", reporter: Reporter) -> None:
    try:
        from grader.runner.sandboxes.wasm.guests import Guests  # It needs the longer path.

        guests = Guests(settings, reporter)
        while True:
            request = requests.get()
            reporter.quota = Quota(settings["measured"])
            _limit_files(reporter.quota, len(settings["mounts"]))
            code, fuel_left = guests.run(request)
            seconds = reporter.gauge.seconds(fuel_left)
            if code is None:
                reporter.finish(Kind.OUT_OF_FUEL, seconds)
            else:
                reporter.finish(Kind.ENDED, seconds, b"%d" % code)
    except Exception as error:
        reporter.finish(Kind.BROKEN, 0, f"{type(error).__name__}: {error}"[:300].encode())
    finally:
        os._exit(1)


def main(argument: str) -> None:
    if (first := messages.receive(sys.stdin.buffer)) is None:
        return
    settings = json.loads(first.data)
    sys.path.append(settings["library"])
    # On Windows, loading a DLL can hang once another thread is reading standard input.
    with contextlib.suppress(Exception):  # `_serve` will report it.
        importlib.import_module("wasmtime")
    requests: queue.Queue[bytes] = queue.Queue()
    reporter = Reporter(os.fdopen(sys.stdout.fileno(), "wb", _CHUNK_BYTES))
    try:
        threading.Thread(target=reporter.pulse).start()
        threading.stack_size(building.THREAD_STACK_BYTES)
        threading.Thread(target=_serve, args=(settings, requests, reporter)).start()
        while message := messages.receive(sys.stdin.buffer):
            if message.kind == Kind.RUN:
                reporter.stopping.clear()
                requests.put(message.data)
            else:
                reporter.stopping.set()
    finally:
        os._exit(0)
