"""Read `files:`, the teacher's data and modules that are laid beside each submission."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path

from grader.common.files import read_bytes, shown
from grader.exercise import document
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Config
from grader.exercise.solution import parsing
from grader.protocol.given_files import GivenFiles

MOST_MEGABYTES = 50
MOST_FILES = 2000
_CLUTTER = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


def read(node: Node, config: Config) -> GivenFiles:
    """Read the listed files, each by its path from the submission."""
    files, faults = GivenFiles(), Faults()
    origins: dict[str, Path] = {}
    room = MOST_MEGABYTES * 10**6
    solution = read_bytes(config.reference)
    for item in node.one_or_more():
        with faults.collect():
            for name, path in _listed(item, config):
                _check_not_secret(item, path, config)
                if other := _in_the_way(name, path, origins):
                    raise item.fault(
                        f"`{shown(other)}` and `{shown(path)}` would be in the same place beside "
                        "a submission. Rename one."
                    )
                if name in files:
                    continue
                room -= path.stat().st_size
                if room < 0 or len(files) == MOST_FILES:
                    raise item.fault(
                        f"`files` may hold {MOST_MEGABYTES} MB in {MOST_FILES:,} files, and "
                        f"`{shown(path)}` goes past that. List fewer or smaller files."
                    )
                data = read_bytes(path)
                if data == solution:
                    raise item.fault(
                        f"`{shown(path)}` is a copy of the reference. Take it off the list."
                    )
                if name == config.file_name:
                    raise item.fault(
                        f"`{name}` would take the place of each student's own file. "
                        "Rename it, or take it off the list."
                    )
                if name.endswith(".py"):
                    # A broken one would fail in each student's import, and look like their fault.
                    parsing.parse(path, data)
                files[name], origins[name] = data, path
    faults.stop()
    return files


def _listed(item: Node, config: Config) -> Iterator[tuple[str, Path]]:
    """The files that one entry stands for, each with the place where it lands."""
    folder, typed = config.path.parent, item.path()
    exact = typed and (folder / typed).exists()
    matches = [typed] if exact else sorted(glob.glob(typed, root_dir=folder, recursive=True))
    # A path counts from the reference's folder where it can, since the reference opens it too.
    homes = [Path(os.path.abspath(home)) for home in (folder, config.reference.parent)]
    if not homes[0].is_relative_to(homes[1]):
        homes.reverse()
    found = False
    for match in matches:
        top = Path(os.path.abspath(folder / match))
        home = next((home for home in homes if top.is_relative_to(home)), top.parent)
        for path in files_in(top):
            if exact or not any(part in _CLUTTER for part in path.relative_to(home).parts):
                found = True
                yield path.relative_to(home).as_posix(), path
    if not found:
        raise item.fault(
            f"`{item.text()}` matches no file. Give the path of a file or a folder, "
            "relative to this config."
        )


def files_in(top: Path) -> Iterator[Path]:
    """List the files at or below `top`, without those that editors and systems leave."""
    if top.is_file():
        yield top
    for parent, folders, names in os.walk(top):
        folders[:] = sorted(filter(_is_wanted, folders))
        paths = (Path(parent, name) for name in sorted(filter(_is_wanted, names)))
        yield from filter(Path.is_file, paths)


def _is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and not name.endswith("~") and name not in _CLUTTER


def _check_not_secret(item: Node, path: Path, config: Config) -> None:
    secret = [config.reference, config.path, config.fixtures, *config.known_solutions]
    secret += filter(None, (config.hooks, config.mistakes, config.overrides, *config.marks))
    real = path.resolve()
    for each in filter(Path.exists, secret):
        if any(each.samefile(place) for place in (real, *real.parents)):
            what = f"is in `{shown(each)}`, which is" if each.is_dir() else "is"
            raise item.fault(
                f"`{shown(path)}` {what} not for students to read. "
                "List only data and helper modules, and keep them apart from the answers."
            )


def _in_the_way(name: str, path: Path, origins: dict[str, Path]) -> Path | None:
    """Find another file that lands on this name, on one of its folders, or inside it."""
    for taken, origin in origins.items():
        if origin != path and (f"{name}/".startswith(f"{taken}/") or taken.startswith(f"{name}/")):
            return origin
    return None


def origins(config: Config) -> Iterator[Path]:
    """List where the config's `files` lie on the teacher's computer."""
    for item in document.read(config.path)["files"].one_or_more():
        yield from (path for _, path in _listed(item, config))
