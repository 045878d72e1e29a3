"""Split a teacher's script into steps, each with the names that it takes from the submission."""

import ast
import symtable
import textwrap

from grader.exercise.solution.reference import Reference
from grader.protocol.steps import Statement


def _globals(source: str) -> tuple[set[str], set[str]]:
    """The global names that the statement reads, and those that it binds."""
    top = symtable.symtable(source, "script", "exec")
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    read, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        symbols = (s for s in table.get_symbols() if table is top or s.is_global())
        read |= {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    return read, bound


def _through_the_module(node: ast.stmt, module: str, aliases: set[str]) -> set[str]:
    """The names in `from bank import Jar` and `bank.Jar`."""
    names = set()
    for each in ast.walk(node):
        match each:
            case ast.Import():
                aliases.update(a.asname or a.name for a in each.names if a.name == module)
            case ast.ImportFrom() if each.module == module:
                names |= {alias.name for alias in each.names}
            case ast.Attribute(value=ast.Name(id=owner)) if owner in aliases:
                names.add(each.attr)
    return names


def _source(text: str, node: ast.stmt) -> str:
    if decorators := getattr(node, "decorator_list", None):
        return "\n".join(text.split("\n")[decorators[0].lineno - 1 : node.end_lineno])
    source = ast.get_source_segment(text, node)
    assert source is not None
    return source


def statements(reference: Reference, text: str) -> tuple[Statement, ...]:
    """Make a step of each statement. A SyntaxError's line counts from the script's start."""
    text = textwrap.dedent(text)
    try:
        compile(text, "script", "exec", dont_inherit=True)
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("it is too complex, or is not text") from None
    steps: list[Statement] = []
    own: set[str] = set()
    aliases: set[str] = set()
    for node in ast.parse(text).body:
        source = _source(text, node)
        read, bound = _globals(source)
        outside = read - own
        names = outside | _through_the_module(node, reference.path.stem, aliases)
        unknown = outside - set(reference.names)
        imports = [line for name, line in reference.imports if name in unknown or name == "*"]
        own |= bound
        steps.append(
            Statement(
                source,
                tuple(name for name in reference.names if name in names),
                tuple(imports) if unknown else (),
                isinstance(node, ast.Expr),
            )
        )
    return tuple(steps)
