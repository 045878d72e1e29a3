"""Locate the third-party packages that an exercise allows, with the packages they depend on."""

import contextlib
import importlib.util
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from grader.common.errors import InputError


def _last_edit(paths: list[str]) -> str:
    """When these files were last changed.

    A package installed for editing changes without a new version.
    """
    files = [file for path in map(Path, paths) for file in (path, *path.rglob("*.py"))]
    return str(sorted(file.stat().st_mtime_ns for file in files if file.is_file()))


def _needed(requirements: list[str], extra: str) -> Iterator[tuple[str, str]]:
    """The requirements that apply on this machine: each package, alone and with each extra."""
    from packaging.requirements import Requirement  # Slow to import, like `metadata` below.

    for text in requirements:
        with contextlib.suppress(ValueError):  # Some old packages have malformed requirements.
            requirement = Requirement(text)
            if not requirement.marker or requirement.marker.evaluate({"extra": extra}):
                yield from ((requirement.name, each) for each in ("", *sorted(requirement.extras)))


@cache
def locate(names: tuple[str, ...]) -> dict[str, Any]:
    """The worker's settings: where each importable name lives, and the paths it may read.

    A name may be the one that pip takes or the one that `import` takes.
    """
    modules: dict[str, list[Any]] = {}
    readable: set[str] = set()
    versions: dict[str, str] = {}
    if names:
        from importlib import metadata  # Slow to import, and most exercises list nothing.

        owners = metadata.packages_distributions()
        waiting = [(owner, "", True) for name in names for owner in owners.get(name, [name])]
        followed: set[tuple[str, str]] = set()
        while waiting:
            name, extra, listed = waiting.pop()
            try:
                distribution = metadata.distribution(name)
            except (metadata.PackageNotFoundError, ValueError):
                if listed and name not in sys.stdlib_module_names:
                    raise InputError(f"{name} is not installed. Run: pip install {name}") from None
                continue
            if distribution.name == "grader":
                raise InputError("grader holds the answers. Take it off the list.")
            if (distribution.name, extra) not in followed:
                followed.add((distribution.name, extra))
                needed = _needed(distribution.requires or [], extra)
                waiting += [(other, its_extra, False) for other, its_extra in needed]
            if distribution.name in versions:
                continue
            versions[distribution.name] = distribution.version
            tops = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
            readable |= {str(distribution.locate_file(top)) for top in tops}
            for module in (module for module in owners if distribution.name in owners[module]):
                spec = importlib.util.find_spec(module) if module.isidentifier() else None
                if spec and module != "__pycache__":
                    folders = list(spec.submodule_search_locations or ())
                    modules[module] = [spec.origin, folders]
                    paths = folders or [spec.origin or ""]
                    if not readable.issuperset(paths):  # It lies outside what was installed.
                        versions[f"{module} edited"] = _last_edit(list(filter(None, paths)))
                    readable.update(paths)
    return {"modules": modules, "readable": sorted(readable - {""}), "versions": versions}
