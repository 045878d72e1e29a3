"""Split a teacher's script into steps, each with the names that it takes from the submission."""

import ast
import symtable
import textwrap

from grader.exercise.solution.imports import taken_from
from grader.exercise.solution.reference import Reference
from grader.protocol.steps import Statement


def global_names(source: str) -> tuple[set[str], set[str]]:
    """The global names that the statement reads, and those that it binds."""
    top = symtable.symtable(source, "script", "exec")
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    read, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        symbols = (s for s in table.get_symbols() if table is top or s.is_global())
        read |= {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    return read, bound


def _source(text: str, node: ast.stmt) -> str:
    if decorators := getattr(node, "decorator_list", None):
        return "\n".join(text.split("\n")[decorators[0].lineno - 1 : node.end_lineno])
    return str(ast.get_source_segment(text, node))


def statements(reference: Reference, text: str) -> tuple[Statement, ...]:
    """Make a step of each statement. A SyntaxError's line counts from the script's start."""
    text = textwrap.dedent(text)
    try:
        compile(text, "script", "exec", dont_inherit=True)
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("it is too complex, or is not text") from None
    steps: list[Statement] = []
    own: set[str] = set()
    modules: list[ast.stmt] = []  # After `import bank`, any later statement may use `bank.Jar`.
    for node in ast.parse(text).body:
        source = _source(text, node)
        read, bound = global_names(source)
        outside = read - own
        names = outside | taken_from({reference.path.stem}, ast.Module([*modules, node], []))
        modules += (each for each in ast.walk(node) if isinstance(each, ast.Import))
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
