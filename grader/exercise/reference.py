"""Read the teacher's solution: its files, and the parameters that cases have to fill."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader import text
from grader.errors import InputError
from grader.exercise.document import read_bytes, shown
from grader.exercise.model import Arguments


def program_files(path: Path) -> dict[str, bytes]:
    """A teacher's file, with the modules beside it that it imports."""
    files, waiting = {}, [path]
    for current in waiting:
        files[current.name] = read_bytes(current)
        imports = re.findall(r"^\s*(?:from|import)\s.*", text.decode(files[current.name]), re.M)
        for word in re.findall(r"\w+", " ".join(imports)):
            helper = path.with_name(f"{word}.py")
            if helper not in waiting and helper.is_file():
                waiting.append(helper)
    return files


def literal(node: ast.expr) -> Any:
    """A Python literal, or one of the few values that have none: frozenset(...) and float(...)."""

    class Constants(ast.NodeTransformer):
        def visit_Call(self, call: ast.Call) -> ast.expr:
            maker: Any = {"float": float, "frozenset": frozenset}.get(ast.unparse(call.func))
            if maker and not call.keywords:
                return ast.Constant(maker(*map(literal, call.args)))
            return call

        def visit_Name(self, name: ast.Name) -> ast.expr:
            return ast.Constant(float(name.id)) if name.id in ("inf", "nan") else name

    try:
        return ast.literal_eval(Constants().visit(node))
    except (ValueError, TypeError, RecursionError):
        raise ValueError("arguments must be literals, such as 3, 'a', [1, 2] or (1,)") from None


def read_literal(source: str) -> Any:
    """Raises SyntaxError or ValueError."""
    return literal(ast.parse(source.strip(), mode="eval").body)


@dataclass(frozen=True)
class Reference:
    path: Path
    function: str
    files: dict[str, bytes]
    source: str
    tree: ast.Module
    signature: ast.arguments

    @property
    def parameters(self) -> list[str]:
        return [argument.arg for argument in self.signature.posonlyargs + self.signature.args]

    def bind(self, positional: list[Any], named: dict[str, Any]) -> Arguments:
        """The arguments by position, which is how students' functions get them."""
        names = self.parameters
        header = f"{self.function}({', '.join(names)})"
        if len(positional) > len(names) and not self.signature.vararg:
            raise ValueError(f"too many arguments for {header}; remove the extra ones")
        for name in named:
            if name not in names:
                raise ValueError(
                    f"`{name}` cannot be passed by position, as arguments are; use only {header}"
                )
            if name not in names[len(positional) :]:
                raise ValueError(f"`{name}` does not fit {header}; give each parameter once")
        defaults = dict(zip(reversed(names), reversed(self.signature.defaults), strict=False))
        arguments, left = list(positional), dict(named)
        for name in names[len(positional) :]:
            if name in left:
                arguments.append(left.pop(name))
            elif name not in defaults:
                raise ValueError(f"`{name}` is missing; add it, since the function is {header}")
            elif left:
                arguments.append(literal(defaults[name]))
        return tuple(arguments)

    def read_call(self, source: str) -> Arguments:
        try:
            call = ast.parse(source.strip(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            call = None
        if not isinstance(call, ast.Call) or ast.unparse(call.func) != self.function:
            raise ValueError(
                f"write a call such as {self.function}(...), in quotes if it holds a #"
            )
        named = {str(keyword.arg): literal(keyword.value) for keyword in call.keywords}
        return self.bind([literal(argument) for argument in call.args], named)

    def raises_on_purpose(self, file: str, line: int) -> bool:
        return file == self.path.name and any(
            isinstance(node, ast.Raise | ast.Assert)
            and node.lineno <= line <= (node.end_lineno or 0)
            for node in ast.walk(self.tree)
        )


def read(path: Path, function: str) -> Reference:
    files = program_files(path)
    source, _ = text.decode_source(files[path.name])
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
        raise InputError(f"{shown(path)}:{line}: {reason}. Mend that line.") from None
    signatures = {}
    for node in tree.body:
        match node:
            case ast.FunctionDef(name=name, args=signature):
                signatures[name] = signature
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=signature)):
                signatures[name] = signature
    if function not in signatures:
        raise InputError(
            f"{shown(path)}:1: there is no `def {function}` here. Define it, or name one of the "
            f"functions that are: {text.listed(signatures) or 'none'}."
        )
    return Reference(path, function, files, source, tree, signatures[function])
