"""Keep modules in the guest's memory, because their files exist only while it is built."""

import zlib
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path

FOLDER = "/python"
"""Where componentize-py has the standard library."""
PACKAGES = "/site-packages"
"""Where the host mounts the exercise's packages."""
_LEFT_OUT = {"test", "idlelib", "turtledemo", "ensurepip", "site-packages"}


class Library(SourceLoader):
    """Finds and loads a folder's modules, for a place on `sys.path` or for `sys.meta_path`."""

    def __init__(self, top: str, seen_as: str) -> None:
        """Read the modules under `top`, which will say that their files are under `seen_as`."""
        self._sources: dict[str, bytes] = {}
        self._paths: dict[str, str] = {}
        for file in sorted(Path(top).rglob("*.py")):
            if _LEFT_OUT.isdisjoint((inside := file.relative_to(top)).parts):
                self.add(seen_as, str(inside), file.read_bytes())

    def add(self, folder: str, file: str, source: bytes) -> None:
        name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        path = self._paths[name] = f"{folder}/{file}"
        self._sources[path] = zlib.compress(source, 1)

    def for_folder(self, path: str) -> "Library":
        """One of `sys.path_hooks`."""
        if not f"{path}/".startswith(f"{FOLDER}/"):
            raise ImportError(path)
        return self

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return spec_from_loader(name, self) if name in self._paths else None

    def get_filename(self, name: str) -> str:
        return self._paths[name]

    def get_data(self, path: str) -> bytes:
        if path not in self._sources:  # A package's data file, which the host may have mounted.
            return Path(path).read_bytes()
        return zlib.decompress(self._sources[path])
