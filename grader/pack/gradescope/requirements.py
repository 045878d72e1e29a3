"""What setup.sh has pip install: the grader's own needs, and the exercise's packages."""

import sys
from importlib import metadata

from packaging.requirements import Requirement
from packaging.version import Version

from grader.common.errors import InputError
from grader.runner import packages

_IN_THE_CONTAINER = {"sys_platform": "linux", "platform_machine": "x86_64", "extra": "wasm"}


def wanted(listed: tuple[str, ...]) -> list[str]:
    own = [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, metadata.requires("grader") or [])
        if not each.marker or each.marker.evaluate(_IN_THE_CONTAINER)
    ]
    owners = metadata.packages_distributions() if listed else {}
    third_party = (name for name in listed if name not in sys.stdlib_module_names)
    return sorted({*own, *(owner for name in third_party for owner in owners.get(name, [name]))})


def pinned(listed: tuple[str, ...]) -> list[str]:
    """The versions that a local run uses, of the listed packages and of what they need."""
    pins = []
    for name in sorted(packages.locate(listed)["versions"]):
        if " " not in name:  # The others record when an editable package was changed.
            package = metadata.distribution(name)
            _check_is_published(package)
            pins.append(f"{name}=={Version(package.version).public}")
    return pins


def _check_is_published(package: metadata.Distribution) -> None:
    """Refuse a package that was not installed by name.

    By its name alone, pip would fetch nothing, or a stranger's package.
    """
    by_conda = (package.read_text("INSTALLER") or "").strip() == "conda"
    if package.read_text("direct_url.json") and not by_conda:
        raise InputError(
            f"`packages:` brings in {package.name}, which was installed from a file, a folder or "
            "an address, so Gradescope cannot fetch it. Install it by name, or list its modules "
            "under `files:` instead."
        )
