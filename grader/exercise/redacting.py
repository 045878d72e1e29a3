"""Cut the hidden tests out of a test file, with the helpers and values that only they use."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from grader.exercise.solution.syntax import DefinitionNode, FunctionNode

_HIDES = re.compile(r"\bhide_errors\(|\bvisibility\('(hidden|after_)")
_SET_UP = ("setUp", "setUpClass")


def first_line(node: ast.stmt) -> int:
    """Where a statement starts, with any decorators."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def words(parts: Iterable[ast.AST]) -> Iterator[str]:
    """Whatever could be a name. An argument may be a fixture's, and text may go to `getattr`."""
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Name(id=word) | ast.Attribute(attr=word) | ast.arg(arg=word):
                yield word
            case ast.Constant(value=str(word)):
                yield word


def _defines(node: ast.stmt) -> set[str]:
    if isinstance(node, DefinitionNode):
        return {node.name}
    match node:
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            while isinstance(target, ast.Subscript):
                target = target.value
            if isinstance(target, ast.Attribute):
                return {target.attr}
            return {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
    return set()


def _is_test_class(node: ast.ClassDef) -> bool:
    """Whether it has tests or may inherit some. Any other class is kept or cut whole."""
    names = (
        name for each in ast.walk(node) if isinstance(each, ast.stmt) for name in _defines(each)
    )
    inherits = any("test" in ast.unparse(base).lower() for base in node.bases)
    return inherits or any(name.lower().startswith(("test", "setup")) for name in names)


def _pieces(body: list[ast.stmt], hidden: Collection[int]) -> Iterator[ast.AST]:
    """Split a file into the pieces that can be cut apart, and what lies between them."""
    for node in body:
        if isinstance(node, ast.ClassDef) and _is_test_class(node):
            yield from (*node.bases, *node.decorator_list, *_pieces(node.body, hidden))
        elif isinstance(node, FunctionNode) and node.name in _SET_UP:
            yield from node.decorator_list
            for each in node.body:  # A call may have an effect that visible tests need.
                has_call = any(isinstance(part, ast.Call) for part in ast.walk(each))
                yield ast.Module([each], []) if has_call else each
        elif isinstance(node, DefinitionNode) or not _hidden_within(node, hidden):
            yield node
        else:
            for block in ("body", "orelse"):
                yield from _pieces(getattr(node, block, []), hidden)


def _hidden_within(node: ast.AST, hidden: Collection[int]) -> list[ast.stmt]:
    """The hidden tests, even one that never runs, as when a subclass overrides it."""
    return [
        each
        for each in ast.walk(node)
        if isinstance(each, FunctionNode)
        if first_line(each) in hidden
        or any(map(_HIDES.search, map(ast.unparse, each.decorator_list)))
    ]


def _reached(start: Iterable[ast.AST], pieces: list[ast.AST]) -> set[ast.AST]:
    """These pieces, and all that they use."""
    defined = {piece: _defines(piece) for piece in pieces if isinstance(piece, ast.stmt)}
    reached: set[ast.AST] = set()
    new: set[ast.AST] = set(start)
    while new:
        reached |= new
        used = set(words(new))
        new = {piece for piece, names in defined.items() if names & used and piece not in reached}
    return reached


def _secret(tree: ast.Module, hidden: Collection[int], classes: set[str]) -> set[ast.AST]:
    """The statements to cut. `classes` names those that have a visible test."""
    secret: set[ast.AST] = set(_hidden_within(tree, hidden))
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name not in classes:
            is_used = node.name in words(other for other in tree.body if other is not node)
            if _hidden_within(node, hidden) and not is_used:
                secret.add(node)
    kept = [node for node in tree.body if node not in secret]
    pieces = [piece for piece in _pieces(kept, hidden) if piece not in secret]
    suspects = _reached(secret, pieces)
    needed = _reached((each for each in pieces if each not in suspects or _runs(each)), pieces)
    return suspects - needed


def _runs(piece: ast.AST) -> bool:
    """Whether pytest may run it although no test mentions it."""
    if not isinstance(piece, FunctionNode):
        return False
    decorators = " ".join(map(ast.unparse, piece.decorator_list))
    return piece.name.lower().startswith(("test", "setup", "teardown")) or "autouse" in decorators


def without(source: str, hidden: Collection[int], classes: set[str]) -> str:
    """The file without the tests that start on the `hidden` lines. The rest keeps its lines."""
    tree, lines = ast.parse(source), source.split("\n")
    cuts = [node for node in _secret(tree, hidden, classes) if isinstance(node, ast.stmt)]
    ends = {node.end_lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    for node in sorted(cuts, key=first_line, reverse=True):
        start, end = first_line(node) - 1, node.end_lineno or 0
        indent = lines[start].encode()[: node.col_offset].decode()
        rest = lines[end - 1].encode()[node.end_col_offset :].strip()
        if indent.strip() or (rest.startswith(b";") and not isinstance(node, DefinitionNode)):
            continue  # It shares its line with another statement.
        # The comments above it and at the end of its body may give it away too.
        while start and start not in ends and lines[start - 1].strip()[:1] in ("", "#"):
            start -= 1
        while end < len(lines) and lines[end].strip()[:1] in ("", "#"):
            end += 1
        lines[start:end] = [""] * (end - start)
        lines[first_line(node) - 1] = f"{indent}pass" if indent else ""
    return "\n".join(lines)
