"""Load and call an exercise's hooks. They are the teacher's code, and run in this process."""

import hashlib
import importlib
import inspect
import sys
import threading
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.common.errors import GraderFault, InputError
from grader.common.files import shown
from grader.common.notes import Note, note
from grader.common.text import shorten
from grader.exercise.hooks.hook_results import CHECKS, WrongResult, copied
from grader.exercise.kinds import Hook
from grader.protocol import arrays, values
from grader.protocol.steps import Call, Step

_INSTEAD: dict[str, object] = {
    "diagnose": None,
    "draw_html": "",
    "draw_text": "",
    "probes": None,
    "shrink": (),
    "size": None,
    "spell": None,
}
"""The hooks that no grade depends on, and what stands for the result of one that fails."""
_UNCOPIED = ("generate", "diagnose")
"""These hooks' arguments are not copied: `generate` must advance its `Random`, and `diagnose`
gets answers that nothing else uses."""
_LONGEST_PROBLEM = 300


class Hooks:
    def __init__(self, path: Path | None, main: str) -> None:
        """`main` is the config's `function`, if it names one."""
        self._path, self._main = path, main
        self._module: ModuleType | None = None
        self._faults: dict[str, Note] = {}
        self._lock = threading.Lock()
        self.code = b""
        if path is not None:
            # The hooks' folder becomes a package of its own, so that they can import their
            # neighbours and two exercises never share a module.
            folder = path.resolve().parent
            self.code = b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))
            name = f"_exercise_{hashlib.sha256(bytes(folder) + self.code).hexdigest()[:12]}"
            sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
            importlib.invalidate_caches()
            try:
                self._module = importlib.import_module(f"{name}.{path.stem}")
            except (Exception, SystemExit) as error:
                raise self._refusal("the hooks do not load", error) from None

    def __contains__(self, name: str) -> bool:
        return hasattr(self._module, name)

    def about(self, name: str, step: Step) -> str:
        """Name the hook that serves as `accept` or `valid` for this step, if one does.

        `NAME_FUNCTION` comes first. A plain `NAME` is for the main function, or else for all.
        """
        if not isinstance(step, Call):
            return ""
        if (own := f"{name}_{step.function}") in self:
            return own
        return name if name in self and self._main in ("", step.function) else ""

    def accepts(self, step: Step, expected: object, actual: object) -> bool:
        """Ask `accept` about an answer. Raises GraderFault if it fails on the expected type."""
        name, is_same_type = self.about("accept", step), type(actual) is type(expected)
        if not name or any(isinstance(leaf, values.Opaque) for leaf in values.flatten(actual)):
            return False
        assert isinstance(step, Call)
        if isinstance(expected, arrays.Record) and not is_same_type:
            return False  # The hook could not tell an array from a list.
        given = step.arguments, step.keywords | {"expected": expected, "actual": actual}
        arguments, keywords = values.decode_plain(values.encode(given))
        try:
            return bool(self.call(name, *arguments, **keywords))
        except InputError as error:
            if not is_same_type:  # Such as None, where a list was expected.
                return False
            raise GraderFault(str(error).rstrip(".")) from None

    @property
    def doubts(self) -> list[Note]:
        """A note for each hook that has failed so far. Pages call hooks too, so read it late."""
        with self._lock:
            return [self._faults[name] for name in sorted(self._faults)]

    def call(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        """Call a hook and check its result. A failure that may change a grade is an InputError."""
        try:
            if name not in _UNCOPIED:
                arguments, keywords = copied((arguments, keywords))
            check = CHECKS.get(name) or CHECKS[name.partition("_")[0]]  # As for `accept_NAME`.
            return check(getattr(self._module, name)(*arguments, **keywords))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if name in _INSTEAD:
                self.blame(name, error)
                return _INSTEAD[name]
            # A ValueError is how `parse` rejects what was typed.
            is_rejection = name == "parse" and isinstance(error, ValueError)
            if is_rejection or isinstance(error, BrokenPipeError):
                raise
            raise self._refusal(f"the `{name}` hook failed", error, name) from None

    def blame(self, name: str, error: BaseException) -> None:
        """Record a hook's failure as a doubt for the teacher."""
        file, line = self._place(error, name)
        fault = note(Hook.FAILED, name, _problem(error), file=file, line=line)
        with self._lock:
            # Threads get here in any order, so keeping the first would vary from run to run.
            both = fault, self._faults.get(name, fault)
            self._faults[name] = min(both, key=lambda each: (each.file, each.line, each.details))

    def _refusal(self, what: str, error: BaseException, name: str = "") -> InputError:
        file, line = self._place(error, name)
        remedy = "Mend that function." if isinstance(error, WrongResult) else "Mend that line."
        return InputError(f"{file}:{line}: {what} ({_problem(error)}). {remedy}")

    def _place(self, error: BaseException, name: str) -> tuple[str, int]:
        """Find the last line of the teacher's code that ran, or else where the hook is defined."""
        assert self._path is not None
        folder = self._path.resolve().parent
        places: list[tuple[str, int | None]] = []
        if code := getattr(inspect.unwrap(getattr(self._module, name, len)), "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
        places += [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        for file, line in reversed(places):
            if Path(file).is_relative_to(folder) and not _is_installed(Path(file)):
                return shown(Path(file)), line or 1
        return shown(self._path), 1


def _is_installed(file: Path) -> bool:
    """Whether the file is the grader's or a library's, which may lie inside the hooks' folder."""
    ours = Path(__file__).parents[2]
    if file.is_relative_to(ours):
        return not file.is_relative_to(ours / "built_in")
    return "site-packages" in file.parts


def _problem(error: BaseException) -> str:
    kind = "" if isinstance(error, WrongResult) else f"{type(error).__name__}: "
    return shorten(f"{kind}{error}".removesuffix(": "), _LONGEST_PROBLEM)
