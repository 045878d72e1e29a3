"""Confine each student's code in WebAssembly, which works on any platform."""

import importlib.util
import posixpath
from pathlib import Path
from typing import Any

from grader.protocol import folders
from grader.runner.sandboxes.sandbox import Protections, Sandbox
from grader.runner.sandboxes.wasm import building, mounting, progress
from grader.runner.sandboxes.wasm.launcher import WarmHost

_LIBRARIES = {"wasmtime": "wasmtime", "componentize_py": "componentize-py"}


def obstacle() -> str:
    """Why submissions cannot be confined this way here, or nothing if they can."""
    for module, name in _LIBRARIES.items():
        if importlib.util.find_spec(module) is None:
            return f"{name} is not installed"
    return ""


def _launcher(settings: dict[str, Any]) -> WarmHost:
    library = importlib.util.find_spec("wasmtime")
    assert library and library.origin
    worker, mounts = mounting.mounts(settings)
    folder = settings["folder"]
    top = str(Path(folder).parent)
    # Code such as `os.makedirs` asks after the folder above the working one.
    mounts[posixpath.dirname(mounting.WORKING_FOLDER)] = top
    with progress.line() as show:
        guest = building.ready(settings, show)
    return WarmHost(
        {
            "guest": str(guest),
            "library": str(Path(library.origin).parents[1]),
            "worker": worker,
            "mounts": mounts,
            "writable": {
                mounting.WORKING_FOLDER: folder,
                mounting.STREAMS_FOLDER: folders.for_streams(folder),
            },
            "measured": top,
        }
    )


SANDBOX = Sandbox(Protections(landlock_abi=0, wasm=True), _launcher)
