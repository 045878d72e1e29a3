"""Keep modules in the guest's memory, because their files exist only while it is built."""

import os
import zlib
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from types import CodeType, ModuleType

FOLDER = "/python"
"""Where componentize-py has the standard library."""
PACKAGES = "/site-packages"
"""Where the host mounts the exercise's packages."""
_LEFT_OUT = {"test", "idlelib", "turtledemo", "ensurepip", "site-packages", "__pycache__"}


class Library:
    """Finds and loads a folder's modules, for a place on `sys.path` or for `sys.meta_path`."""

    def __init__(self, top: str, seen_as: str) -> None:
        """Read the modules under `top`, which will say that their files are under `seen_as`."""
        self._sources: dict[str, bytes] = {}
        self._paths: dict[str, str] = {}
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(set(folders) - _LEFT_OUT)
            for path in sorted(f"{folder}/{file}" for file in files if file.endswith(".py")):
                stem = path[len(top) + 1 :].removesuffix(".py").removesuffix("/__init__")
                with open(path, "rb") as file:
                    self.add(stem.replace("/", "."), seen_as + path[len(top) :], file.read())

    def add(self, name: str, path: str, source: bytes) -> None:
        self._paths[name], self._sources[name] = path, zlib.compress(source, 1)

    def for_folder(self, path: str) -> "Library":
        """One of `sys.path_hooks`."""
        if not f"{path}/".startswith(f"{FOLDER}/"):
            raise ImportError(path)
        return self

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._paths:
            return None
        spec = ModuleSpec(name, self, origin=self._paths[name])  # type: ignore[arg-type]
        spec.has_location = True
        if self._paths[name].endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(self._paths[name])]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(vars(module)["__spec__"].name), vars(module))

    def get_source(self, name: str) -> str:
        return decode_source(zlib.decompress(self._sources[name]))

    def get_code(self, name: str) -> CodeType:
        return compile(self.get_source(name), self._paths[name], "exec", dont_inherit=True)
