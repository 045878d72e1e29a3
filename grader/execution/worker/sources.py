"""Pick the file that holds the solution, compile it, and explain why that fails."""

import __future__

import ast
import difflib
import re
from dataclasses import dataclass
from types import CodeType

from grader.text import decode_source, listed

_FUTURE_FLAGS = __future__.annotations.compiler_flag
_PYTHON_2 = re.compile(
    r"(^|[:;])\s*(print|exec)(\s+[\w{\[>-]|\s*[\"'])|\bexcept\s+[\w.]+\s*,\s*\w+\s*:|<>"
    r"|\braise\s+\w+\s*,|\bur[\"']|\b\d+L\b|\bdef \w+\((.*,\s*)?\(\w+,"
)


class Unusable(Exception):
    """The source cannot be run. The message is for the student."""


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
            raise Ambiguous(f"several files could be the solution: {listed(candidates, 5)}")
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
            raise Unusable(f"{name} is too large or too deeply nested for Python") from None

    def explain(self, name: str, error: Exception) -> str:
        text = self.texts[name]
        if not isinstance(error, SyntaxError) or "\0" in text:
            return f"{name} is not a text file; hand in the .py file itself"
        line = error.lineno or 1
        message = f"{name} line {line}: {type(error).__name__}: {error.msg}"
        code = "".join(text.split("\n")[line - 1 : line])[:300]
        if _PYTHON_2.search(code) or "Missing parentheses in call" in error.msg:
            message += " (this is Python 2; the exercise needs Python 3)"
        return message

    def why_missing(self, name: str, function: str) -> str:
        """Say where the function that was probably meant is."""
        top = [statement.node for statement in self.statements(name)]
        found: dict[str, tuple[ast.FunctionDef, ast.stmt]] = {}
        for outer in top:
            for node in ast.walk(outer):
                if isinstance(node, ast.FunctionDef):
                    found.setdefault(node.name, (node, outer))
        message = f"{name} has no function named {function}"
        if function in found and found[function][0] not in top:
            node, outer = found[function]
            inside = getattr(outer, "name", f"the block that starts on line {outer.lineno}")
            return f"{message} at the top level; the one on line {node.lineno} is inside {inside}"
        lower = {other.lower(): other for other in found}
        near = [other for other in lower if function.lower() in other]
        near = difflib.get_close_matches(function.lower(), near or lower, 1, 0 if near else 0.6)
        if near:
            node = found[lower[near[0]]][0]
            return f"{message}; the nearest is {node.name}, on line {node.lineno}"
        if found:
            others = (f"{other} (line {node.lineno})" for other, (node, _) in found.items())
            return f"{message}; it defines {listed(others, 5)}"
        return message
