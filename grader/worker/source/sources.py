"""Compile a submission's files, and explain why that fails."""

import __future__

import ast
import contextlib
import copy
import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import CodeType

from grader.common import cells
from grader.common.notes import Note, note
from grader.common.text import decode
from grader.protocol.kinds import Running
from grader.protocol.request import Place
from grader.worker.source import magics
from grader.worker.source.broken_blocks import BlockFinder, LeftOut

_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?(?:import|%run)\b([^#\n]*)")
_PYTHON_2 = re.compile(
    r"(^|[:;])\s*(print|exec)(\s+[\w{\[>-]|\s*[\"'])|\bexcept\s+[\w.]+\s*,\s*\w+\s*:|<>"
    r"|\braise\s+\w+\s*,|\bur[\"']|\b\d+L\b|\bdef \w+\((.*,\s*)?\(\w+,"
)


class Unusable(Exception):
    """The source cannot be run."""

    def __init__(self, fault: Note) -> None:
        self.fault = fault


@dataclass(frozen=True, eq=False)
class CompiledStatement:
    place: Place
    node: ast.stmt
    code: CodeType

    @property
    def future_flags(self) -> int:
        return self.code.co_flags & __future__.annotations.compiler_flag


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def first_of(items: Sequence[object], most: int) -> list[object]:
    """A list as a note's details: how many items are left out, and then the first `most`."""
    return [max(0, len(items) - most), *items[:most]]


def _one_import_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """Yield the statement, or for `import a, b` two statements with a column each."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    for number, alias in enumerate(node.names):
        alone = copy.copy(node)
        alone.names, alone.col_offset = [alias], node.col_offset + number
        yield alone


def compile_each(name: str, body: list[ast.stmt], flags: int = 0) -> list[CompiledStatement]:
    """Compile each statement of a top level alone, so that one can fail or be left out."""
    compiled: list[CompiledStatement] = []
    for node in (each for statement in body for each in _one_import_each(statement)):
        code = compile(ast.Module([node], []), name, "exec", flags, dont_inherit=True, optimize=0)
        compiled.append(CompiledStatement((name, node.lineno, node.col_offset), node, code))
        flags |= compiled[-1].future_flags
    return compiled


def _depends_on_neighbours(node: ast.stmt) -> bool:
    """Whether Python may refuse a statement for what stands before it, though it compiles alone."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return False
    is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
    return is_future or any(isinstance(part, ast.Global) for part in ast.walk(node))


def is_docstring(node: ast.AST) -> bool:
    """Whether the statement is a lone constant, wherever it stands."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Sources:
    def __init__(self, files: dict[str, bytes], in_part: bool = False) -> None:
        """With `in_part`, a syntax error in one definition does not stop the rest of its file."""
        self._in_part = in_part
        self.left_out = LeftOut()
        self.elsewhere: dict[str, str] = {}
        """The file of each name that is graded from outside the chosen file."""
        self.texts = {name: decode(data) for name, data in sorted(files.items())}
        self.respaced: set[str] = set()
        self.notebooks = {name for name, text in self.texts.items() if cells.notebook_name(text)}
        self.broken_cells: dict[str, dict[Note, str]] = {name: {} for name in self.texts}
        """For each file once it is compiled: every cell's syntax error, with the cell's code."""
        self._compiled: dict[str, list[CompiledStatement]] = {}

    def _parse(self, name: str, code: str) -> ast.Module:
        try:
            return ast.parse(code, name)
        except SyntaxError as error:
            if not re.search(r"U\+(00A0|200B|FEFF)", error.msg):
                raise
        # A web page or a mail program put these in, and nobody can see them.
        self.respaced.add(name)
        return ast.parse(re.sub("[\u200b\ufeff]", "", code.replace("\xa0", " ")), name)

    def _compile(
        self, name: str, code: str, offset: int = 0, flags: int = 0
    ) -> list[CompiledStatement]:
        try:
            tree = self._parse(name, code)
        except SyntaxError as error:
            error.lineno = (error.lineno or 1) + offset
            raise
        if offset:
            ast.increment_lineno(tree, offset)
        if name not in self.notebooks and any(map(_depends_on_neighbours, tree.body)):
            compile(tree, name, "exec", flags, dont_inherit=True)
        # Compiled alone, any bare string would become the module's docstring.
        first = [] if offset else tree.body[:1]
        body = [node for node in tree.body if node in first or not is_docstring(node)]
        return compile_each(name, body, flags)

    def _compile_parts(
        self, name: str, code: str, offset: int = 0, flags: int = 0
    ) -> list[CompiledStatement]:
        """As `_compile`, but with stand-ins for broken definitions where that is allowed."""

        def check(part: str) -> SyntaxError | None:
            try:
                self._compile(name, part, offset, flags)
            except SyntaxError as error:
                return error
            return None

        try:
            return self._compile(name, code, offset, flags)
        except SyntaxError:
            lines = code.split("\n")
            may_leave_out = self._in_part and "\0" not in code
            if not (may_leave_out and (broken := BlockFinder(lines, check).broken())):
                raise
        stand_ins = []
        for block in broken:
            span = slice(block.start, block.end)
            if not keyword.iskeyword(block.name):
                fault = self.explain(name, block.error)
                node = self.left_out.stand_in(block, "\n".join(lines[span]), fault)
                place = name, offset + block.start + 1, 0
                stand_ins += [replace(each, place=place) for each in compile_each(name, [node])]
            lines[span] = [""] * len(lines[span])
        rest = self._compile(name, "\n".join(lines), offset, flags)
        return sorted([*rest, *stand_ins], key=lambda statement: statement.place)

    def _compile_cells(self, name: str) -> list[CompiledStatement]:
        """As in Jupyter, a cell with a syntax error does not run, and the others do."""
        compiled: list[CompiledStatement] = []
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        for cell in cells.split(self.texts[name]):
            code = magics.plain_python(cell.code)
            try:
                statements = self._compile_parts(name, code, cell.offset, flags)
            except (SyntaxError, ValueError) as error:
                self.broken_cells[name][self.explain(name, error)] = code
                continue
            for statement in statements:
                flags |= statement.future_flags
            compiled += statements
        return compiled

    def statements(self, name: str) -> list[CompiledStatement]:
        """The file's top level, compiled when it is first needed. Raises as `compile` does."""
        if name not in self._compiled:
            if name in self.notebooks:
                self._compiled[name] = self._compile_cells(name)
            else:
                self._compiled[name] = self._compile_parts(name, self.texts[name])
        return self._compiled[name]

    def of_text(self, name: str, text: str) -> "Sources":
        """Another text for one file, to be compiled by the same rules."""
        other = Sources({}, self._in_part)
        other.texts, other.notebooks, other.broken_cells = {name: text}, self.notebooks, {name: {}}
        return other

    @contextlib.contextmanager
    def replaced(self, name: str, statements: list[CompiledStatement]) -> Iterator[None]:
        """Meanwhile, whatever loads the file runs these statements."""
        compiled = self._compiled
        self._compiled = compiled | {name: statements}
        try:
            yield
        finally:
            compiled.update((file, made) for file, made in self._compiled.items() if file != name)
            self._compiled = compiled

    def line_detail(self, name: str, line: int) -> str:
        return cells.line_detail(self.texts[name], line)

    def checked(self, name: str) -> list[CompiledStatement]:
        """As `statements`, but raises `Unusable`."""
        try:
            return self.statements(name)
        except (SyntaxError, ValueError) as error:
            raise Unusable(self.explain(name, error)) from None
        except (MemoryError, RecursionError):
            raise Unusable(Note(Running.FILE_TOO_COMPLEX, file=name)) from None

    def compiles(self, name: str) -> bool:
        try:
            self.checked(name)
        except Unusable:
            return False
        return True

    def nodes(self, name: str) -> list[ast.stmt]:
        """The file's top-level statements, or none if it does not compile."""
        return [each.node for each in self.statements(name)] if self.compiles(name) else []

    def imported_by(self, name: str) -> list[str]:
        """The other files that this one imports, whether or not it can be parsed."""
        stems = {file: base_name(file).removesuffix(".py") for file in self.texts}
        wanted = set()
        for package, imported in _IMPORT.findall(self.texts[name]):
            module = package.rpartition(".")[2]
            wanted |= {module} if module in stems.values() else set(re.findall(r"\w+", imported))
        return [file for file, stem in stems.items() if file != name and stem in wanted]

    def explain(self, name: str, error: Exception) -> Note:
        text = self.texts[name]
        if not isinstance(error, SyntaxError) or ("\0" in text and name not in self.notebooks):
            return Note(Running.NOT_TEXT, file=name)
        line = error.lineno or 1
        code = "".join(text.split("\n")[line - 1 : line])[:300]
        python_2 = _PYTHON_2.search(code) or "Missing parentheses in call" in str(error.msg)
        kind = Running.PYTHON_2 if python_2 else Running.EXCEPTION
        return note(kind, type(error).__name__, error.msg, file=name, line=line)
