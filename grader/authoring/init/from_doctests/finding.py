"""Find a solution's doctests, each with its line and the function or class that holds it."""

import ast
import doctest
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from grader.common import text
from grader.exercise.solution.parsing import DefinitionNode, global_names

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
    refusal: str = ""
    """Why it is not even run. Its source may then not be Python."""
    used: frozenset[str] = frozenset()
    bound: frozenset[str] = frozenset()
    """The names that it sets. One that shows a value sets `_`."""


@dataclass(frozen=True)
class Docstring:
    owner: str
    """The top-level function or class that holds it, or nothing for the module's own."""
    examples: list[Doctest]

    @property
    def runnable(self) -> list[Doctest]:
        return [example for example in self.examples if not example.refusal]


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


def _example(part: str, line: int, module: str, aliases: set[str]) -> Doctest:
    """Read one prompt, with all that follows it up to the next."""
    try:
        found = doctest.DocTestParser().get_examples(part)
    except ValueError as error:
        why = text.shorten(re.sub(r"^line \d+ of the \w+ for <string>", "it", str(error)), 100)
        source = part.strip().splitlines()[0].removeprefix(">>>")
        return Doctest(line, source, refusal=f"doctest cannot read it ({why})")
    if not found:  # It is only a comment.
        return Doctest(line, "")
    source, flags = (
        found[0].source.strip(),
        sum(f for f, is_on in found[0].options.items() if is_on),
    )
    want, exception = found[0].want, found[0].exc_msg or ""
    try:
        bare = re.sub(r"\s*#\s*doctest:[^\n'\"]*$", "", source)
        source = _without_own_imports(bare, module, aliases)
        used, bound = global_names(source)
    except (SyntaxError, ValueError) as error:
        return Doctest(line, source, refusal=f"it is not Python ({getattr(error, 'msg', error)})")
    for node in ast.walk(ast.parse(source)):  # `x += 1` and `del x` need an `x`.
        used |= bound if isinstance(node, ast.AugAssign | ast.Delete) else set()
    bound |= {"_"} if want and not exception else set()
    refusal = READS_SOURCE if _SOURCE_READERS & set(re.findall(r"\w+", source)) else ""
    if flags & doctest.SKIP:
        refusal = "it is marked +SKIP"
    return Doctest(line, source, want, exception, flags, refusal, frozenset(used), frozenset(bound))


def docstrings(source: str, tree: ast.Module, module: str) -> Iterator[Docstring]:
    """Every docstring that has a doctest. `module` is the name that imports this file."""
    lines = source.split("\n")
    for owner, string in _strings(tree, ""):
        examples, line, aliases = [], string.lineno - 1, set[str]()
        for part in re.split(r"(?m)^(?=[ \t]*>>>)", str(string.value))[1:]:
            # Escapes shift a string's lines, so the prompt is looked for in the file itself.
            start = part.strip().splitlines()[0].partition("\\")[0]
            rest = range(line + 1, (string.end_lineno or line) + 1)
            line = next((n for n in rest if start in lines[n - 1]), max(line, string.lineno))
            examples.append(_example(part, line, module, aliases))
        if examples := [example for example in examples if example.source]:
            yield Docstring(owner, examples)
