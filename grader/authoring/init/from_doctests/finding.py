"""Find a solution's doctests, each with its line and the function or class that holds it."""

import ast
import doctest
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.common import text
from grader.exercise.solution.syntax import DefinitionNode

_PROMPT = re.compile(r"^\s*>>>", re.M)
READS_SOURCE = (
    "it inspects the source code, which a case cannot; "
    "write that rule with `forbid:` or `require:` in the group"
)
_SOURCE_READERS = {"construct_check", "getsource", "getsourcelines"}


@dataclass(frozen=True, eq=False)
class Doctest:
    """What follows one `>>>`."""

    line: int
    source: str
    want: str = ""
    exception: str = ""
    """The end of the traceback that it shows: the type and the message."""
    flags: int = 0


@dataclass(frozen=True)
class Remark:
    """Something that the teacher must be told about one doctest."""

    line: int
    source: str
    reason: str


@dataclass
class Docstring:
    owner: str
    """The top-level function or class that holds it, or nothing for the module's own."""
    examples: list[Doctest] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)


def remark(example: Doctest, reason: str) -> Remark:
    return Remark(example.line, example.source, reason)


def _strings(node: ast.AST, owner: str) -> Iterator[tuple[str, ast.Constant]]:
    """Docstrings, strings that were meant as docstrings but stand too low, and `__test__`."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.Expr(value=ast.Constant(value=str()) as string):
                yield owner, string
            case ast.Assign(targets=[ast.Name(id="__test__")], value=ast.Dict(values=strings)):
                yield from ((owner, each) for each in strings if isinstance(each, ast.Constant))
            case _:
                name = child.name if isinstance(child, DefinitionNode) else ""
                yield from _strings(child, owner or name)


def _without_own_imports(source: str, module: str, aliases: set[str]) -> str:
    """Remove a doctest's imports of the solution itself.

    A student's file has another name, and a script sees its functions without an import.
    `aliases` gathers the names under which this docstring has imported the module.
    """

    def is_own(name: str | None) -> bool:
        package, _, last = (name or "").rpartition(".")
        return last == module and package not in sys.stdlib_module_names

    class Direct(ast.NodeTransformer):
        def visit_Import(self, node: ast.Import) -> ast.AST | None:
            aliases.update(each.asname or each.name for each in node.names if is_own(each.name))
            node.names = [each for each in node.names if not is_own(each.name)]
            return node if node.names else None

        def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
            if not is_own(node.module):
                return node
            renamed = (f"{each.asname} = {each.name}" for each in node.names if each.asname)
            return ast.parse("\n".join(renamed)).body

        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            if ast.unparse(node.value) in aliases and isinstance(node.ctx, ast.Load):
                return ast.Name(node.attr, ast.Load())
            return self.generic_visit(node)

    before, after = ast.unparse(ast.parse(source)), ast.unparse(Direct().visit(ast.parse(source)))
    return source if before == after else after


def _example(found: doctest.Example, line: int, module: str, aliases: set[str]) -> Doctest | Remark:
    source = found.source.strip()
    flags = sum(flag for flag, is_on in found.options.items() if is_on)
    if flags & doctest.SKIP:
        return Remark(line, source, "it is marked +SKIP")
    try:
        source = _without_own_imports(
            re.sub(r"\s*#\s*doctest:[^\n'\"]*$", "", source), module, aliases
        )
    except (SyntaxError, ValueError) as error:
        return Remark(line, source, f"it is not Python ({getattr(error, 'msg', error)})")
    if _SOURCE_READERS & set(re.findall(r"\w+", source)):
        return Remark(line, source, READS_SOURCE)
    return Doctest(line, source, found.want, found.exc_msg or "", flags)


def _one_by_one(string: str) -> Iterator[tuple[str, doctest.Example | str]]:
    """Each prompt's first line, with its example or with why doctest refuses it."""
    for part in re.split(r"(?m)^(?=[ \t]*>>>)", string):
        if _PROMPT.match(part):
            prompt = part.strip().splitlines()[0]
            try:
                yield from ((prompt, each) for each in doctest.DocTestParser().get_examples(part))
            except ValueError as error:
                yield prompt, re.sub(r"^line \d+ of the \w+ for <string>", "it", str(error))


def docstrings(source: str, tree: ast.Module, module: str) -> Iterator[Docstring]:
    """Every docstring that has a doctest. `module` is the name that imports this file."""
    lines = source.split("\n")
    for owner, string in _strings(tree, ""):
        docstring, line, aliases = Docstring(owner), string.lineno - 1, set[str]()
        for prompt, found in _one_by_one(str(string.value)):
            # Escapes shift a string's lines, so the prompt is looked for in the file itself.
            start = prompt.partition("\\")[0]
            rest = range(line + 1, (string.end_lineno or line) + 1)
            line = next((n for n in rest if start in lines[n - 1]), max(line, string.lineno))
            if isinstance(found, str):
                reason = f"doctest cannot read it ({text.shorten(found, 100)})"
                docstring.left_out.append(Remark(line, prompt.removeprefix(">>>").strip(), reason))
            elif isinstance(example := _example(found, line, module, aliases), Remark):
                docstring.left_out.append(example)
            elif example.source:
                docstring.examples.append(example)
        if docstring.examples or docstring.left_out:
            yield docstring
