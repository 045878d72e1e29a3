"""A file's syntax tree beside its text, so that a change of a node becomes a change of text."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from grader.common.text import lines_of
from grader.protocol.tries import Change
from grader.worker.repair.edits.edit import Edit, apply
from grader.worker.source.bindings import Bindings, bound_name
from grader.worker.source.reach import Reach
from grader.worker.source.sources import Sources

MUTATORS = {"add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop"}
MUTATORS |= {"popleft", "remove", "reverse", "setdefault", "sort", "update"}
LOOPS = (ast.For, ast.While)
_COMMENT = re.compile(r"#[^\r\n]*")
_LOOSE = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.NamedExpr, ast.UnaryOp)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def integer(node: ast.AST | None) -> int | None:
    """The value of a whole number as it is written, with any sign."""
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return -number
    return None


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [each.arg for each in function.args.posonlyargs + function.args.args]


def called(node: ast.AST | None) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def root(node: ast.AST) -> str:
    """The variable or attribute that holds `a[i][j]` or `self.a[i]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


class Code:
    def __init__(self, text: str, names: Iterable[str] = ()) -> None:
        """`names` are those that the cases use. With none, all of the code counts."""
        self.text, self.names = text, sorted(names)
        self.tree = parse(text)
        self.lines = lines_of(text)
        self.starts = [0]
        for line in self.lines:
            self.starts.append(self.starts[-1] + len(line))
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.parent: dict[ast.AST, ast.AST] = {}
        self._below: dict[ast.AST, list[ast.AST]] = {}
        everything = self._index(self.tree)
        self.functions = {f.name: f for f in everything if isinstance(f, ast.FunctionDef)}
        self.bound: dict[ast.AST | None, list[str]] = {}
        """The names bound anywhere in each function, in order. The module's are under None."""
        for node in filter(bound_name, everything):
            own = self.bound.setdefault(self.function(node), [])
            if bound_name(node) not in own:
                own.append(bound_name(node))

    def _index(self, node: ast.AST) -> list[ast.AST]:
        below = self._below[node] = [node]
        for child in self._children(node):
            self.parent[child] = node
            below += self._index(child)
        return below

    def _children(self, node: ast.AST) -> Iterator[ast.AST]:
        hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
        for child in ast.iter_child_nodes(node):
            if isinstance(node, ast.FormattedValue) and not self._is_placed(child):
                continue
            if child is not hint and child._fields + child._attributes:
                yield child

    def _is_placed(self, node: ast.AST) -> bool:
        """Whether code in an f-string has the right position, as it may not before Python 3.12."""
        try:
            return ast.unparse(parse(self[node])) == ast.unparse(node)
        except (SyntaxError, IndexError, UnicodeError):
            return False

    def walk(self, *nodes: ast.AST) -> list[ast.AST]:
        """These nodes and all within them, in order, without type hints and operators."""
        return [each for node in nodes for each in self._below.get(node, ())]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the nearest."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def function(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((f for f in self.around(node) if isinstance(f, ast.FunctionDef)), None)

    def loop(self, node: ast.AST) -> ast.For | ast.While | None:
        """The nearest loop around a node, within its function."""
        holders = (n for n in self.around(node) if isinstance(n, (*LOOPS, ast.FunctionDef)))
        nearest = next(holders, None)
        return nearest if isinstance(nearest, LOOPS) else None

    def own(self, function: ast.FunctionDef) -> list[ast.AST]:
        """A function's nodes, without those of the functions within it."""
        return [node for node in self.walk(*function.body) if self.function(node) is function]

    def variables(self, node: ast.AST) -> list[str]:
        """The variables of the functions around a node, or else of the module."""
        scopes: list[ast.AST | None] = [
            f for f in self.around(node) if isinstance(f, ast.FunctionDef)
        ]
        names = (name for scope in scopes or [None] for name in self.bound.get(scope, ()))
        return [name for name in dict.fromkeys(names) if name not in self.functions]

    def mentions(self, *nodes: ast.AST) -> set[str]:
        return {node.id for node in self.walk(*nodes) if isinstance(node, ast.Name)}

    def calls_own(self, node: ast.AST) -> bool:
        return any(called(each) in self.functions for each in self.walk(node))

    @cached_property
    def mutations(self) -> list[tuple[str, ast.AST]]:
        """Each place that may change a container, with the container's name."""
        found: list[tuple[str, ast.AST]] = []
        for node in self.walk(self.tree):
            match node:
                case ast.Call(func=ast.Attribute(value=held, attr=method)) if method in MUTATORS:
                    found.append((root(held), node))
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    found.append((root(node), node))
                case ast.AugAssign(target=held, value=value) if not isinstance(value, ast.Constant):
                    found.append((root(held), node))
        return found

    @cached_property
    def entries(self) -> list[ast.FunctionDef]:
        """The functions that the cases call."""
        return [f for name, f in self.functions.items() if name in self.names or not self.names]

    @cached_property
    def _reach(self) -> Reach:
        bindings = Bindings(Sources({}), "", program=True)
        bindings.add_module("", self.tree)
        return Reach(bindings, self.names)

    def reached(self, names: Iterable[str]) -> list[ast.stmt]:
        """The statements of the module that the names lead to.

        Every mention counts, since an edit may revive dead code or make a variable global.
        """
        reach, wanted = self._reach, set(names)
        while True:
            found = set(map(reach.bindings.top_statement, reach.parts(reach.named(wanted))))
            if not (more := self.mentions(*found) - wanted):
                return [statement for statement in self.tree.body if statement in found]
            wanted |= more

    def _offset(self, line: int, column_bytes: int) -> int:
        text = self.lines[line - 1]
        column = column_bytes if text.isascii() else len(text.encode()[:column_bytes].decode())
        return self.starts[line - 1] + column

    def start(self, node: ast.AST) -> int:
        return self._offset(vars(node)["lineno"], vars(node)["col_offset"])

    def end(self, node: ast.AST) -> int:
        return self._offset(vars(node)["end_lineno"], vars(node)["end_col_offset"])

    def __getitem__(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def put(self, node: ast.AST, text: str) -> Change:
        return self.start(node), self.end(node), text

    def edit(self, node: ast.AST, kind: str, cost: float, *changes: Change | None) -> Edit:
        """Make an edit. A change of None is one that the layout forbids, and empties the edit."""
        possible = tuple(change for change in changes if change)
        return Edit(possible if all(changes) else (), vars(node)["lineno"], kind, cost)

    def changed(self, node: ast.AST, *changes: Change) -> str:
        """The text of a node, with changes made within it."""
        base = self.start(node)
        moved = tuple((start - base, end - base, text) for start, end, text in changes)
        return apply(self[node], Edit(moved, 0, ""))

    def operand(self, node: ast.AST) -> str:
        """The text of an expression, in brackets if an operator beside it might split it."""
        return f"({self[node]})" if isinstance(node, _LOOSE) else self[node]

    def argument(self, node: ast.AST) -> str:
        """The text of an expression, in brackets if it is a tuple without any."""
        is_bare = isinstance(node, ast.Tuple) and (
            bool(node.elts) and self.start(node) == self.start(node.elts[0])
        )
        return f"({self[node]})" if is_bare else self[node]

    def without(self, items: Sequence[ast.AST], index: int) -> Change:
        """Take an item out of several, with the comma or operator that joins it to the others."""
        first, second = (index - 1, index) if index else (0, 1)
        gap_start, gap_end = self.end(items[first]), self.start(items[second])
        gap = _COMMENT.sub("", self.text[gap_start:gap_end])
        # The brackets in the gap belong to the two items, and their partners lie outside it.
        closing, opening = gap.count(")"), gap.count("(")
        if index:
            end = self.end(items[index])
            for _ in range(opening):
                end = self.text.find(")", end) + 1
            return gap_start, end, ")" * closing
        start = self.start(items[0])
        for _ in range(closing):
            start = self.text.rfind("(", 0, start)
        return start, gap_end, "(" * opening

    def replace(self, node: ast.AST, text: str, kind: str, cost: float) -> Edit:
        return self.edit(node, kind, cost, self.put(node, text))

    def operator(self, left: ast.AST, right: ast.AST, text: str) -> Change:
        """Replace the operator between two nodes, among any brackets and comments."""
        start = self.end(left)
        gap = self.text[start : self.start(right)]
        gap = re.sub(r"#[^\r\n]*|[()\\]", lambda found: " " * len(found[0]), gap)
        first, last = start + len(gap) - len(gap.lstrip()), start + len(gap.rstrip())
        if text[0].isalpha() and gap == gap.strip():
            text = f" {text} "
        return first, last, text
