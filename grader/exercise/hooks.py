"""Load an exercise's optional hooks. They are the teacher's code, and run in this process."""

import hashlib
import importlib
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.errors import InputError
from grader.exercise.document import shown


class Hooks:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._module: ModuleType | None = None
        if path is not None:
            # The hooks' folder becomes a package of its own, so that they can import their
            # neighbours and two exercises never share a module.
            folder = path.resolve().parent
            code = b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))
            name = f"_exercise_{hashlib.sha256(bytes(folder) + code).hexdigest()[:12]}"
            sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
            importlib.invalidate_caches()
            try:
                self._module = importlib.import_module(f"{name}.{path.stem}")
            except Exception as error:
                raise self._fault("the hooks do not load", error) from None

    def __contains__(self, name: str) -> bool:
        return hasattr(self._module, name)

    def call(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        try:
            result = getattr(self._module, name)(*arguments, **keywords)
            return list(result) if name == "shrink" else result
        except Exception as error:
            # A ValueError is how `parse` rejects what was typed.
            if isinstance(error, BrokenPipeError) or (
                name == "parse" and isinstance(error, ValueError)
            ):
                raise
            raise self._fault(f"the `{name}` hook failed", error) from None

    def _fault(self, what: str, error: Exception) -> InputError:
        assert self._path is not None
        place = f"{shown(self._path)}:1"
        for frame in traceback.extract_tb(error.__traceback__):
            if Path(frame.filename).is_relative_to(self._path.resolve().parent):
                place = f"{shown(Path(frame.filename))}:{frame.lineno}"
        if isinstance(error, SyntaxError) and error.filename:
            place = f"{shown(Path(error.filename))}:{error.lineno}"
        return InputError(f"{place}: {what} ({type(error).__name__}: {error}). Mend that line.")
