"""Cut the hidden tests out of a test file, with the helpers and values that only they use."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from grader.exercise.solution import parsing
from grader.exercise.solution.parsing import DefinitionNode, FunctionNode, first_line

_SET_UP = ("setUp", "setUpClass")


def _defines(node: ast.AST) -> set[str]:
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
    names = (name for each in ast.walk(node) for name in _defines(each))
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


def _hides(decorator: ast.expr) -> bool:
    match decorator:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            shown = parsing.strings(decorator) in ([], ["visible"])
            return name == "hide_errors" or (name == "visibility" and not shown)
    return False


def _hidden_within(node: ast.AST, hidden: Collection[int]) -> list[ast.AST]:
    """List the hidden tests, even one that never runs, as when a subclass overrides it."""
    functions = (each for each in ast.walk(node) if isinstance(each, FunctionNode))
    return [f for f in functions if first_line(f) in hidden or any(map(_hides, f.decorator_list))]


def _secret(tree: ast.Module, hidden: Collection[int], classes: set[str]) -> set[ast.AST]:
    """Find the statements to cut. `classes` names those that have a visible test."""
    secret = set(_hidden_within(tree, hidden))
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name not in classes:
            is_used = node.name in parsing.words(*(each for each in tree.body if each is not node))
            if _hidden_within(node, hidden) and not is_used:
                secret.add(node)
    kept = [node for node in tree.body if node not in secret]
    pieces = [piece for piece in _pieces(kept, hidden) if piece not in secret]
    by_name: dict[str, list[ast.AST]] = defaultdict(list)
    for piece in pieces:
        for name in _defines(piece):
            by_name[name].append(piece)
    suspects = set(parsing.reached(secret, by_name))
    needed = (each for each in pieces if each not in suspects or _runs(each))
    return suspects.difference(parsing.reached(needed, by_name))


def _runs(piece: ast.AST) -> bool:
    """Whether pytest may run it although no test mentions it."""
    if not isinstance(piece, FunctionNode):
        return False
    return piece.name.lower().startswith(("test", "setup", "teardown")) or parsing.is_autouse(piece)


def without(source: str, hidden: Collection[int], classes: set[str]) -> str:
    """Cut out the tests that start on the `hidden` lines. The rest keeps its line numbers."""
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
