"""Build the guest on first use: Python with the worker loaded, compiled for this processor.

An exercise with test files has a guest of its own, in which pytest is already running. Starting
pytest takes far longer than a student's tests do, and other exercises should not have to carry it.
"""

import contextlib
import hashlib
import importlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.common.errors import InputError
from grader.common.text import shorten
from grader.runner.packages import locate
from grader.runner.sandboxes.wasm import hashing, keeping

if TYPE_CHECKING:
    import wasmtime

WASM_STACK_BYTES = 8 << 20
THREAD_STACK_BYTES = 32 << 20
"""The stack that a thread needs to run the guest."""
ANY_PROCESSOR = "GRADER_WASM_ANY_PROCESSOR"
"""This variable is set where a guest is built on one Linux machine, to run on others."""
_HOME = Path(__file__).parents[4]
_ENTRY = "grader.worker.wasm.main"
_WORLD = """package grader:guest;
world box {
  import reply: func(text: string);
  import cpu-seconds: func() -> f64;
  import sleep: func(seconds: f64);
  export run: func(settings: string, request: string);
}
"""
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]);"
    "from grader.runner.sandboxes.wasm import building; building.make()"
)
_LONGEST_REASON = 300
_BUILT = "box.compiled"
_PACKAGES = "source/site-packages"
"""Where the guest's entry looks for pytest."""
_WORKERS_PACKAGES = ("worker", "protocol", "common")


def engine(any_processor: bool = False) -> "wasmtime.Engine":
    """The one configuration, for compiling and for running."""
    import wasmtime

    config = wasmtime.Config()
    if any_processor:  # Naming a target turns off the use of this processor's extensions.
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    config.consume_fuel = True
    config.max_wasm_stack = WASM_STACK_BYTES
    # wasmtime crashes unless this stack is the larger, and has no public way to set it.
    private: Any = vars(wasmtime)["_ffi"]
    private.wasmtime_config_async_stack_size_set(config.ptr(), 2 * WASM_STACK_BYTES)
    return wasmtime.Engine(config)


@cache
def baked_in() -> dict[str, bytes]:
    """The guest's source files. Only those that its entry imports are left in it."""
    # The top package only offers the Python API, which the guest must not hold.
    files = {"app.py": f"from {_ENTRY} import WitWorld\n".encode(), "grader/__init__.py": b""}
    for package in _WORKERS_PACKAGES:
        for file in (_HOME / "grader" / package).rglob("*.py"):
            files[file.relative_to(_HOME).as_posix()] = file.read_bytes()
    return dict(sorted(files.items()))


def key(versions: dict[str, str]) -> str:
    """A hash of all that goes into the guest, given the versions of the packages that do."""
    from importlib import metadata

    tools = [metadata.version(name) for name in ("wasmtime", "componentize-py")]
    recipe = Path(__file__).read_bytes(), hashing.TEXT
    # A home folder may be shared by computers with different processors.
    parts = (baked_in(), recipe, tools, sorted(versions.items()), sys.platform, platform.machine())
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def ready(packages: dict[str, Any], progress: Callable[[str], None] | None = None) -> Path:
    """The compiled guest for an exercise with these packages.

    While it is being built, `progress` is told so twice a second.
    """
    held = locate(("pytest",) if "pytest" in packages.get("modules", ()) else ())
    started = time.monotonic()

    def tell() -> None:
        if progress:
            seconds = time.monotonic() - started
            progress(f"Building the sandbox, once only. It takes about a minute: {seconds:.0f} s")

    try:
        home, name = keeping.folder(), key(held["versions"])
        if found := keeping.find(home, name):
            return found
        with keeping.turn(home, tell):
            return keeping.find(home, name) or _build(home, name, held["modules"], tell)
    except OSError as error:
        raise InputError(
            f"{error.filename}: the sandbox cannot be kept here: {error.strerror}. {keeping.REMEDY}"
        ) from error


def _copy_packages(modules: dict[str, list[Any]], target: Path) -> None:
    for name, (origin, homes) in modules.items():
        target.mkdir(parents=True, exist_ok=True)
        if homes:
            shutil.copytree(homes[0], target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copyfile(origin, target / f"{name}.py")


def _build(home: Path, name: str, modules: dict[str, list[Any]], tell: Callable[[], None]) -> Path:
    """Build the guest in another process, because neither tool can be interrupted."""
    with tempfile.TemporaryDirectory("", "building-", home, ignore_cleanup_errors=True) as folder:
        _copy_packages(modules, Path(folder, _PACKAGES))
        log = Path(folder, "log")
        command = [sys.executable, "-P", "-c", _BOOT, str(_HOME)]
        with log.open("wb") as output:
            process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        try:
            while process.poll() is None:
                tell()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.5)
        finally:
            if process.poll() is None:
                process.kill()
            process.wait()
        if process.returncode:
            said = log.read_text("utf-8", "replace").partition("Stack backtrace")[0]
            reason = said.strip().rpartition("\n")[2].strip() or "it was stopped"
            raise InputError(
                f"The sandbox could not be built: {shorten(reason, _LONGEST_REASON)}. "
                "Check that there is free memory and disk space, and run the command again."
            )
        return keeping.store(home, name, Path(folder, _BUILT))


def make() -> None:
    """Build the guest in the working folder."""
    from wasmtime import wat2wasm
    from wasmtime.component import Component

    for name, data in baked_in().items():
        Path("source", name).parent.mkdir(parents=True, exist_ok=True)
        Path("source", name).write_bytes(data)
    Path("source", hashing.FILE_NAME).write_bytes(wat2wasm(hashing.TEXT))
    Path("box.wit").write_text(_WORLD, "utf-8")
    # componentize-py would take in the packages that are installed here, if not shown others.
    Path("nothing/lib/site-packages").mkdir(parents=True)
    os.environ["VIRTUAL_ENV"] = os.path.abspath("nothing")
    command = "componentize-py -d box.wit -w box componentize -p source app -o box.wasm"
    sys.argv = command.split()
    importlib.import_module("componentize_py").script()
    compiler = engine(any_processor=ANY_PROCESSOR in os.environ)
    Path(_BUILT).write_bytes(Component.from_file(compiler, "box.wasm").serialize())
