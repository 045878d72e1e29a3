"""Import the packages that the exercise lists, though site-packages is not on the path."""

import importlib.util
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any


class ThirdParty:
    def __init__(self, modules: dict[str, list[Any]], readable: list[str]) -> None:
        self._modules = modules
        self._metadata = [path for path in readable if path.endswith(".dist-info")]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        origin, folders = self._modules[name]
        if origin:
            return importlib.util.spec_from_file_location(name, origin)
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = folders
        return spec

    def find_distributions(self, context: Any) -> Iterator[object]:
        """Yield the listed packages' metadata, for those that look up their own version."""
        from importlib.metadata import Distribution

        def plain(name: str) -> str:
            return name.lower().replace("-", "_")

        for distribution in map(Distribution.at, self._metadata):
            if not context.name or plain(context.name) == plain(distribution.name):
                yield distribution
