"""What a guest may read, under paths that are the same on every computer."""

import importlib.util
import json
import sys
import zoneinfo
from pathlib import Path
from typing import Any

from grader.common.errors import InputError
from grader.protocol.folders import MARK

# Both parts of this path are taken out of replies, so no student's own text should resemble it.
WORKING_FOLDER = f"/{MARK}/submission"
STREAMS_FOLDER = f"/{MARK}/streams"
_PACKAGES = "/site-packages"
_ZONES = "/usr/share/zoneinfo"
_COMPILED = (".so", ".pyd")


def _zones() -> dict[str, str]:
    """The system's time zones, or on Windows those of the package `tzdata`."""
    places = [Path(each) for each in zoneinfo.TZPATH]
    if (package := importlib.util.find_spec("tzdata")) and package.origin:
        places.append(Path(package.origin).with_name("zoneinfo"))
    return next(({_ZONES: str(place)} for place in places if place.is_dir()), {})


def _refuse_c_code(modules: dict[str, list[Any]]) -> None:
    for name, (origin, homes) in sorted(modules.items()):
        files = [Path(origin or ""), *(file for home in homes for file in Path(home).rglob("*"))]
        if any(file.suffix in _COMPILED for file in files):
            raise InputError(
                f"`packages:` in the config brings in {name}, whose C code the wasm sandbox "
                "cannot run. Do without it, or grade on Linux with --sandbox linux."
            )


def mounts(packages: dict[str, Any]) -> tuple[str, dict[str, str]]:
    """The guest's settings, and the host's folder for each path that is to be opened read-only."""
    _refuse_c_code(packages["modules"])
    folders = _zones()
    modules: dict[str, list[Any]] = {}
    sources: dict[str, str] = {}
    for name, (origin, homes) in packages["modules"].items():
        paths = [f"{_PACKAGES}{place or ''}/{name}" for place in range(len(homes))]
        folders.update(zip(paths, homes, strict=True))
        if homes:
            modules[name] = [origin and f"{paths[0]}/{Path(origin).name}", paths]
        elif str(origin).endswith(".py"):  # Only folders can be opened, and this one's holds more.
            sources[name] = importlib.util.decode_source(Path(origin).read_bytes())
    for path in map(Path, packages["readable"]):
        if path.suffix == ".dist-info":
            folders[f"{_PACKAGES}/{path.name}"] = str(path)
    settings = {
        "modules": modules,
        "sources": sources,
        "readable": list(folders),
        "folder": WORKING_FOLDER,
        "standard": sorted(sys.stdlib_module_names),
        "is_on_windows": sys.platform == "win32",
    }
    return json.dumps(settings), folders
