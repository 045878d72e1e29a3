"""What a guest may read, under paths that are the same on every computer."""

import json
import sys
from importlib.util import decode_source
from pathlib import Path
from typing import Any

# Both parts of this path are taken out of replies, so no student's own text should resemble it.
_FILES = "/grader-exercise/files"
_PACKAGES = "/site-packages"


def mounts(packages: dict[str, Any], folder: str) -> tuple[str, dict[str, str]]:
    """The guest's settings, and the host's folder for each path that is to be opened read-only."""
    folders = {_FILES: folder} if folder else {}
    modules: dict[str, list[Any]] = {}
    sources: dict[str, str] = {}
    for name, (origin, homes) in packages["modules"].items():
        paths = [f"{_PACKAGES}{place or ''}/{name}" for place in range(len(homes))]
        folders.update(zip(paths, homes, strict=True))
        if homes:
            modules[name] = [origin and f"{paths[0]}/{Path(origin).name}", paths]
        elif str(origin).endswith(".py"):  # Only folders can be opened, and this one's holds more.
            sources[name] = decode_source(Path(origin).read_bytes())
    for path in map(Path, packages["readable"]):
        if path.suffix == ".dist-info":
            folders[f"{_PACKAGES}/{path.name}"] = str(path)
    settings = {
        "modules": modules,
        "sources": sources,
        "readable": list(folders),
        "folder": _FILES if folder else "",
        "standard": sorted(sys.stdlib_module_names),
    }
    return json.dumps(settings), folders
