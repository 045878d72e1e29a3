"""Read a Python literal, or one of the few values that have none: frozensets, NaN and arrays."""

import ast
import importlib
import re
from typing import Any

from grader.protocol import values

_LIBRARIES = {"": "builtins", "np": "numpy", "pd": "pandas"}
_MAKER = re.compile(
    r"float|frozenset|(pd|pandas)\.(DataFrame|Series)"
    r"|(np|numpy)\.(array|zeros|ones|eye|arange|linspace)"
)
_SPECIAL_FLOAT = re.compile(r"(?:np\.|numpy\.|math\.)?(nan|inf)")
_NOT_LITERAL = "arguments must be literals, such as 3, 'a', [1, 2] or (1,); or write a `script`"


class _Evaluator(ast.NodeTransformer):
    """Replaces each special float, and each call of a maker, with its value."""

    def visit_Call(self, call: ast.Call) -> ast.expr:
        name = ast.unparse(call.func)
        return ast.Constant(_made(name, call)) if _MAKER.fullmatch(name) else call

    def visit_Name(self, node: ast.expr) -> ast.expr:
        special = _SPECIAL_FLOAT.fullmatch(ast.unparse(node))
        return ast.Constant(float(special[1])) if special else node

    visit_Attribute = visit_Name


def _argument(node: ast.expr, keyword: str | None = None) -> Any:
    if keyword == "dtype" and isinstance(node, ast.Name | ast.Attribute):
        return ast.unparse(node).rpartition(".")[2]  # `float` or `np.uint8`, by its name.
    return values.decode_real(values.encode(literal(node)))


def _made(name: str, call: ast.Call) -> Any:
    """Have the library make the value. An array or a table is kept as a record."""
    prefix, _, function = name.rpartition(".")
    arguments = [_argument(node) for node in call.args]
    keywords = {str(each.arg): _argument(each.value, each.arg) for each in call.keywords}
    maker = getattr(importlib.import_module(_LIBRARIES.get(prefix, prefix)), function)
    try:
        return values.decode(values.encode(maker(*arguments, **keywords)))
    except (values.TooBig, MemoryError):
        raise ValueError(f"this {name} is too large; give a smaller one") from None
    except Exception as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise ValueError(f"{name} says: {reason}; mend its arguments") from None


def literal(node: ast.expr) -> Any:
    """Give the node's value. Raises ValueError, with the remedy."""
    try:
        node = _Evaluator().visit(node)
    except (values.TooBig, RecursionError):
        raise ValueError(_NOT_LITERAL) from None
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        raise ValueError(_NOT_LITERAL) from None
