"""Pick the file that holds the solution, compile it, and explain why that fails."""

import __future__

import ast
import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from grader.execution.kinds import Running
from grader.notes import Note, note
from grader.text import decode_source

_FUTURE_FLAGS = __future__.annotations.compiler_flag
_MOST_LISTED = 5
_PYTHON_2 = re.compile(
    r"(^|[:;])\s*(print|exec)(\s+[\w{\[>-]|\s*[\"'])|\bexcept\s+[\w.]+\s*,\s*\w+\s*:|<>"
    r"|\braise\s+\w+\s*,|\bur[\"']|\b\d+L\b|\bdef \w+\((.*,\s*)?\(\w+,"
)


class Unusable(Exception):
    """The source cannot be run."""

    def __init__(self, fault: Note) -> None:
        self.fault = fault


class Ambiguous(Unusable):
    pass


Place = tuple[str, int, int]
"""A file, a line and a column."""


@dataclass(frozen=True, eq=False)
class Statement:
    place: Place
    node: ast.stmt
    code: CodeType


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def first_of(items: Sequence[object], most: int) -> list[object]:
    """A list as a note's details: how many items are left out, and then the first `most`."""
    return [max(0, len(items) - most), *items[:most]]


class Sources:
    def __init__(self, files: dict[str, bytes]) -> None:
        decoded = {name: decode_source(data) for name, data in sorted(files.items())}
        self.texts = {name: text for name, (text, _) in decoded.items()}
        self.guessed = {name for name, (_, guessed) in decoded.items() if guessed}
        self.respaced: set[str] = set()
        self._compiled: dict[str, list[Statement]] = {}

    def choose(self, function: str, file_name: str) -> tuple[str, list[str]]:
        """The file to grade, and the others that define the function as well."""

        def matching(pattern: str, among: list[str]) -> list[str]:
            return [name for name in among if re.search(pattern, self.texts[name], re.MULTILINE)]

        names = list(self.texts)
        if len(names) == 1:
            return names[0], []
        defining = matching(rf"^((async +)?def +{function}\b|{function} *=)", names)
        named = [name for name in names if base_name(name).lower() == file_name.lower()]
        candidates = (
            [name for name in named if name in defining]
            or matching(rf"^from .* import .*(\b{function}\b|\*)", named)
            or defining
            or named
        )
        if not candidates:  # The row will be a load error; pick the file that explains it best.
            near = matching(rf"(?i)def .*{function}", names) or names
            return max(near, key=lambda name: len(self.texts[name])), []
        if candidates[0] in named:
            depth = min(name.count("/") for name in candidates)
            candidates = [name for name in candidates if name.count("/") == depth]
        chosen = self.texts[candidates[0]]
        if any(self.texts[name] != chosen for name in candidates):
            raise Ambiguous(note(Running.SEVERAL_FILES, *first_of(candidates, _MOST_LISTED)))
        return candidates[0], [name for name in defining if self.texts[name] != chosen]

    def _parse(self, name: str) -> ast.Module:
        try:
            return ast.parse(self.texts[name], name)
        except SyntaxError as error:
            if not re.search(r"U\+(00A0|200B|FEFF)", error.msg):
                raise
        # A web page or a mail program put these in, and nobody can see them.
        self.texts[name] = re.sub("[\u200b\ufeff]", "", self.texts[name].replace("\xa0", " "))
        self.respaced.add(name)
        return ast.parse(self.texts[name], name)

    def statements(self, name: str) -> list[Statement]:
        """Each top-level statement compiled alone, so that one can fail or be left out."""
        if name not in self._compiled:
            flags, compiled = 0, []
            for position, node in enumerate(self._parse(name).body):
                # Compiled alone, any bare string would become the module's docstring.
                if position and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    continue
                code = compile(ast.Module([node], []), name, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & _FUTURE_FLAGS
                compiled.append(Statement((name, node.lineno, node.col_offset), node, code))
            self._compiled[name] = compiled
        return self._compiled[name]

    def checked(self, name: str) -> list[Statement]:
        try:
            return self.statements(name)
        except (SyntaxError, ValueError) as error:
            raise Unusable(self.explain(name, error)) from None
        except (MemoryError, RecursionError):
            raise Unusable(Note(Running.FILE_TOO_COMPLEX, file=name)) from None

    def explain(self, name: str, error: Exception) -> Note:
        text = self.texts[name]
        if not isinstance(error, SyntaxError) or "\0" in text:
            return Note(Running.NOT_TEXT, file=name)
        line = error.lineno or 1
        code = "".join(text.split("\n")[line - 1 : line])[:300]
        python_2 = _PYTHON_2.search(code) or "Missing parentheses in call" in str(error.msg)
        kind = Running.PYTHON_2 if python_2 else Running.EXCEPTION
        return note(kind, type(error).__name__, error.msg, file=name, line=line)

    def why_missing(self, name: str, function: str) -> Note:
        """Say where the function that was probably meant is."""
        top = [statement.node for statement in self.statements(name)]
        found: dict[str, tuple[ast.FunctionDef, ast.stmt]] = {}
        for outer in top:
            for node in ast.walk(outer):
                if isinstance(node, ast.FunctionDef):
                    found.setdefault(node.name, (node, outer))
        if function in found and found[function][0] not in top:
            node, outer = found[function]
            if inside := getattr(outer, "name", ""):
                kind = Running.NESTED_IN_DEFINITION
            else:
                kind, inside = Running.NESTED_IN_BLOCK, str(outer.lineno)
            return note(kind, function, inside, file=name, line=node.lineno)
        lower = {other.lower(): other for other in found}
        near = [other for other in lower if function.lower() in other]
        near = difflib.get_close_matches(function.lower(), near or lower, 1, 0 if near else 0.6)
        if near:
            node = found[lower[near[0]]][0]
            return note(Running.NEAR_NAME, function, node.name, file=name, line=node.lineno)
        if found:
            shown = list(found)[:_MOST_LISTED]
            pairs = [part for other in shown for part in (other, found[other][0].lineno)]
            return note(Running.OTHER_NAMES, function, len(found) - len(shown), *pairs, file=name)
        return note(Running.NO_FUNCTION, function, file=name)
