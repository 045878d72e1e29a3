"""Read `np.array([...])` and `pd.DataFrame({...})` where a fixture wants a literal."""

import ast
import importlib
from collections.abc import Callable
from typing import Any

from grader.protocol import values

_LIBRARIES = {"np": "numpy", "numpy": "numpy", "pd": "pandas", "pandas": "pandas"}
_MAKERS = {
    "numpy": ("array", "zeros", "ones", "eye", "arange", "linspace"),
    "pandas": ("DataFrame", "Series"),
}


class BadArray(Exception):
    """The library would not make it."""


def is_maker(call: ast.Call) -> bool:
    prefix, _, name = ast.unparse(call.func).partition(".")
    return name in _MAKERS.get(_LIBRARIES.get(prefix, ""), ())


def make(call: ast.Call, literal: Callable[[ast.expr], Any]) -> Any:
    """Have the library make the array or table, and keep that as a record."""

    def read(node: ast.expr, keyword: str | None = None) -> Any:
        if keyword == "dtype" and isinstance(node, ast.Name | ast.Attribute):
            return ast.unparse(node).rpartition(".")[2]  # `float` or `np.uint8`, by its name.
        return values.decode_real(values.encode(literal(node)))

    prefix, _, name = ast.unparse(call.func).partition(".")
    arguments = [read(node) for node in call.args]
    keywords = {str(each.arg): read(each.value, each.arg) for each in call.keywords}
    maker = getattr(importlib.import_module(_LIBRARIES[prefix]), name)
    try:
        return values.decode(values.encode(maker(*arguments, **keywords)))
    except (values.TooBig, MemoryError):
        raise BadArray(f"this {prefix}.{name} is too large; give a smaller one") from None
    except Exception as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise BadArray(f"{prefix}.{name} says: {reason}; mend its arguments") from None
