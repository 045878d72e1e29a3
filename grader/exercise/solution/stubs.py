"""Write a starter that has the reference's signatures, and nothing else of it."""

import ast
import builtins
import copy
from collections.abc import Collection

from grader.exercise.solution.reference import Reference

_DECORATORS = ("property", "staticmethod", "classmethod", "setter")


def _default(node: ast.expr) -> ast.expr:
    """Keep a literal default. A computed one would need, or give away, the reference's code."""
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return ast.Constant(None)
    return node


def _function(name: str, signature: ast.arguments, start: str = "def") -> list[str]:
    bare = copy.deepcopy(signature)
    for node in ast.walk(bare):
        if isinstance(node, ast.arg):
            node.annotation = None
    bare.defaults = list(map(_default, bare.defaults))
    bare.kw_defaults = [each and _default(each) for each in bare.kw_defaults]
    return [f"{start} {name}({ast.unparse(bare)}):", "    pass"]


def _class(node: ast.ClassDef, earlier: Collection[str]) -> list[str]:
    bases = [b for b in map(ast.unparse, node.bases) if b in earlier or hasattr(builtins, b)]
    body: list[str] = []
    for method in node.body:
        if not isinstance(method, ast.FunctionDef):
            continue
        if method.name.endswith("__") or not method.name.startswith("_"):
            decorators = map(ast.unparse, method.decorator_list)
            body += ["", *(f"@{d}" for d in decorators if d.rpartition(".")[2] in _DECORATORS)]
            body += _function(method.name, method.args)
    head = f"class {node.name}({', '.join(bases)}):" if bases else f"class {node.name}:"
    return [head, *(f"    {line}".rstrip() for line in body[1:] or ["pass"])]


def stub(reference: Reference, names: Collection[str]) -> str:
    """Write empty definitions of `names`. The reference's helpers would hint at its method."""
    nodes = {getattr(node, "name", ""): node for node in reference.tree.body}
    parts: dict[str, list[str]] = {}
    for name, function in reference.definitions.items():
        if name not in names:
            continue
        node = nodes.get(name)
        if isinstance(node, ast.ClassDef):
            parts[name] = _class(node, parts)
        elif isinstance(node, ast.AsyncFunctionDef):
            parts[name] = _function(name, node.args, "async def")
        elif function.signature:
            parts[name] = _function(name, function.signature)
        else:
            parts[name] = [f"{name} = None"]
    return ("\n\n\n".join(map("\n".join, parts.values())) or "# Write your program here.") + "\n"
