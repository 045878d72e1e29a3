"""Make fresh guests in the host process, and serve the three functions that they can call."""

import sys
from pathlib import Path
from typing import Any, Protocol

import wasmtime
from wasmtime.component import Component, Instance, Linker

from grader.protocol.request import Request
from grader.runner.sandboxes.wasm import building
from grader.runner.sandboxes.wasm.fuel import CLOCK_FUEL, Gauge
from grader.runner.sandboxes.wasm.messages import GuestStopped

_MEGABYTE = 1 << 20
_MOST_MEMORY_BYTES = 1 << 32
_SNAPSHOT_STEP_BYTES = 4 * _MEGABYTE
# A trap is reported as the signal that the same fault gives on Linux.
_SIGABRT, _SIGSEGV = 6, 11


class Watcher(Protocol):
    """Hears from a running guest. Any of these may raise `GuestStopped`."""

    gauge: Gauge

    def reply(self, data: bytes, fuel_left: int) -> None: ...

    def sleep(self, seconds: float, fuel_left: int) -> None: ...


def _load(engine: wasmtime.Engine, path: str) -> Component:
    """Load the built guest. Mapping its file is quicker, but Wine refuses that."""
    if sys.platform == "win32":
        return Component.deserialize(engine, Path(path).read_bytes())
    return Component.deserialize_file(engine, path)


class Guests:
    def __init__(self, settings: dict[str, Any], watcher: Watcher) -> None:
        self._settings, self._watcher = settings, watcher
        self._engine = building.engine()
        self._component = _load(self._engine, settings["guest"])
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        with self._linker.root() as root:
            root.add_func("reply", self._reply)
            root.add_func("cpu-seconds", self._cpu_seconds)
            root.add_func("sleep", self._sleep)
        self._snapshot_bytes = self._measure_snapshot()
        self._store: wasmtime.Store

    def _measure_snapshot(self) -> int:
        """The memory that a guest starts with, which wasmtime tells only by refusing less."""
        for size in range(_SNAPSHOT_STEP_BYTES, _MOST_MEMORY_BYTES, _SNAPSHOT_STEP_BYTES):
            with wasmtime.Store(self._engine) as store:
                try:
                    self._instantiate(store, size, fuel=2**62)
                except wasmtime.WasmtimeError as error:
                    if "exceeds memory limits" in str(error):
                        continue
                    raise
            return size
        raise MemoryError

    def _instantiate(self, store: wasmtime.Store, memory_bytes: int, fuel: int) -> Instance:
        rights = wasmtime.WasiConfig()  # It grants nothing until it is told to.
        for inside, outside in self._settings["mounts"].items():
            rights.preopen_dir(outside, inside, fs_mutable=False)
        for inside, outside in self._settings["writable"].items():
            rights.preopen_dir(outside, inside, fs_mutable=True)
        store.set_wasi(rights)
        store.set_limits(memory_size=min(memory_bytes, _MOST_MEMORY_BYTES))
        store.set_fuel(fuel)
        return self._linker.instantiate(store, self._component)

    def run(self, data: bytes) -> tuple[int | None, int]:
        """Run a request in a new guest.

        Returns the exit code, which is None if the fuel ran out, and the fuel that is left.
        """
        request = Request.decode(data)
        gauge = self._watcher.gauge = Gauge(request)
        memory_bytes = self._snapshot_bytes + request.limits.memory_megabytes * _MEGABYTE
        with wasmtime.Store(self._engine) as self._store:
            instance = self._instantiate(self._store, memory_bytes, gauge.tank)
            run = instance.get_func(self._store, "run")
            assert run
            code: int | None = 0
            try:
                run(self._store, self._settings["worker"], data.decode())
            except GuestStopped:
                pass
            except wasmtime.ExitTrap as exited:
                code = exited.code
            except wasmtime.WasmtimeError as trap:
                code = -_SIGABRT if "`unreachable`" in str(trap) else -_SIGSEGV
                if not self._store.get_fuel():
                    code = None
            return code, self._store.get_fuel()

    def _reply(self, caller: object, text: str) -> None:
        self._watcher.reply(text.encode(), self._store.get_fuel())
        self._store.set_fuel(self._watcher.gauge.tank)

    def _cpu_seconds(self, caller: object) -> float:
        fuel_left = max(0, self._store.get_fuel() - CLOCK_FUEL)
        self._store.set_fuel(fuel_left)
        return float(self._watcher.gauge.seconds(fuel_left))

    def _sleep(self, caller: object, seconds: float) -> None:
        self._watcher.sleep(seconds, self._store.get_fuel())
