"""Read the teacher's solution: its files, and the names that cases may use."""

import ast
import contextlib
import copy
import difflib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.common import decoding, text
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise.solution import parsing
from grader.exercise.solution.literals import literal
from grader.exercise.solution.parsing import imports, parsed
from grader.protocol.steps import Call


def program_files(path: Path) -> dict[str, bytes]:
    """Read a teacher's file and the modules beside it that it imports, as UTF-8."""
    files, waiting = {}, [path]
    for current in waiting:
        files[current.name] = decoding.utf8_source(read_bytes(current))
        for each in imports(parsed(files[current.name])):
            helpers = (path.with_name(f"{module}.py") for module in each.parts[:1] or each.names)
            waiting += [helper for helper in helpers if helper not in waiting and helper.is_file()]
    return files


def read_literal(source: str) -> Any:
    """Read a literal from its source. Raises SyntaxError or ValueError."""
    return literal(ast.parse(source.strip(), mode="eval").body)


@dataclass(frozen=True)
class Function:
    """One of the reference's top-level names, and the parameters that it takes."""

    name: str
    signature: ast.arguments | None
    """None for a class or a computed value, whose calls are checked only by running them."""

    @property
    def positional(self) -> list[str]:
        given = self.signature.posonlyargs + self.signature.args if self.signature else []
        return [each.arg for each in given]

    @property
    def parameters(self) -> list[str]:
        keyword_only = self.signature.kwonlyargs if self.signature else []
        return self.positional + [each.arg for each in keyword_only]

    @property
    def defaults(self) -> dict[str, ast.expr]:
        if self.signature is None:
            return {}
        pairs = [
            *zip(reversed(self.positional), reversed(self.signature.defaults), strict=False),
            *zip(self.parameters[len(self.positional) :], self.signature.kw_defaults, strict=True),
        ]
        return {name: default for name, default in pairs if default is not None}

    def default(self, name: str) -> Any:
        """A parameter's default, or None if that is not a literal."""
        with contextlib.suppress(ValueError):
            return literal(self.defaults[name])
        return None

    def named_arguments(self, call: Call) -> dict[str, Any]:
        """A call's arguments by parameter. Those that go to `*args` are numbered."""
        names = [*self.positional, *map(str, range(len(call.arguments)))]
        return dict(zip(names, call.arguments, strict=False)) | call.keywords

    def from_parameters(self, named: dict[str, Any]) -> Call:
        """Make a call that passes all it can by position, so students may rename parameters."""
        leading = list(itertools.takewhile(named.__contains__, self.positional))
        rest = {name: value for name, value in named.items() if name not in leading}
        return self.bind([named[name] for name in leading], rest)

    def bind(self, arguments: list[Any], keywords: dict[str, Any]) -> Call:
        """Make the call as it was written. Raises ValueError if it does not fit."""
        call = Call(self.name, tuple(arguments), keywords)
        if not (signature := self.signature):
            return call
        header = f"{self.name}({', '.join(self.parameters)})"
        if len(arguments) > len(self.positional) and not signature.vararg:
            raise ValueError(f"too many arguments for {header}; remove the extra ones")
        filled = self.positional[: len(arguments)]
        by_name = self.parameters[len(signature.posonlyargs) :]
        for name in keywords:
            if name not in by_name and not signature.kwarg:
                raise ValueError(f"`{name}` is not a keyword of {header}; correct or remove it")
            if name in by_name and name in filled:
                raise ValueError(f"`{name}` does not fit {header}; give each parameter once")
        for name in self.parameters:
            if name not in (*filled, *keywords, *self.defaults):
                raise ValueError(f"`{name}` is missing; add it, since the function is {header}")
        return call


@dataclass(frozen=True)
class Reference:
    path: Path
    files: dict[str, bytes]
    source: str
    main_name: str = ""

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.source)

    @cached_property
    def definitions(self) -> dict[str, Function]:
        """Every name that the top level defines."""
        signatures: dict[str, ast.arguments | None] = {}
        for node in _top_level(self.tree.body):
            match node:
                case ast.FunctionDef(name=name, args=signature):
                    signatures[name] = signature
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=signature)):
                    signatures[name] = signature
                case ast.ClassDef(name=name) | ast.AsyncFunctionDef(name=name):
                    signatures[name] = None
                case ast.Assign() | ast.AnnAssign():
                    signatures |= {name: signatures.get(name) for name in _assigned(node)}
        return {name: Function(name, signature) for name, signature in signatures.items()}

    @cached_property
    def imports(self) -> list[tuple[str, str]]:
        """Each name that it imports, or `*`, with a statement that imports just that."""
        found = []
        for node in _top_level(self.tree.body):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    alone = copy.copy(node)
                    alone.names = [alias]
                    found.append((alias.asname or alias.name.partition(".")[0], ast.unparse(alone)))
        return found

    @property
    def main(self) -> Function | None:
        """The config's `function`."""
        return self.definitions.get(self.main_name)

    @property
    def names(self) -> list[str]:
        return list(self.definitions)

    @property
    def parameters(self) -> list[str]:
        """The parameters of the config's `function`."""
        return self.main.parameters if self.main else []

    def function(self, name: str) -> Function:
        if name not in self.definitions:
            close = difflib.get_close_matches(name, self.names, 1) or self.names
            raise ValueError(
                f"{self.path.name} does not define `{name}`; call {text.listed(close)}, "
                "or write a `script`"
            )
        return self.definitions[name]

    def read_call(self, source: str) -> Call:
        try:
            call = ast.parse(source.strip(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if "integer string conversion" in str(error):
                raise ValueError("a number has too many digits; give a shorter one") from None
            call = None
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            raise ValueError(
                f"write a call such as {self.main_name or 'name'}(...), in quotes if it holds a #, "
                "or else a `script`"
            )
        named = {keyword.arg: literal(keyword.value) for keyword in call.keywords if keyword.arg}
        if len(named) < len(call.keywords):
            raise ValueError("write each keyword out, once")
        return self.function(call.func.id).bind([literal(each) for each in call.args], named)

    def raises_on_purpose(self, file: str, line: int) -> bool:
        return file == self.path.name and any(
            isinstance(node, ast.Raise | ast.Assert)
            and node.lineno <= line <= (node.end_lineno or 0)
            for node in ast.walk(self.tree)
        )


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements that run on import, with those inside any block but the main guard."""
    for node in body:
        yield node
        if isinstance(node, ast.If) and "__name__" in parsing.words(node.test):
            continue
        if isinstance(node, ast.If | ast.Try | ast.With):
            yield from _top_level([*node.body, *getattr(node, "orelse", [])])


def _assigned(node: ast.Assign | ast.AnnAssign) -> list[str]:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    parts = (part for target in targets for part in getattr(target, "elts", [target]))
    return [part.id for part in parts if isinstance(part, ast.Name)]


def read(path: Path, function: str = "") -> Reference:
    if path.suffix.lower() == ".ipynb":
        raise InputError(
            f"{shown(path)} is a notebook, but your solution must be a .py file. Export it, as "
            "with `jupyter nbconvert --to script`, and give that file in its place. "
            "Students may still hand in notebooks."
        )
    files = program_files(path)
    solution = Reference(path, files, parsing.parse(path, files[path.name])[0], function)
    if function and not solution.main:
        raise InputError(
            f"{shown(path)}:1: there is no `def {function}` here. Define it, or name one of the "
            f"functions that are: {text.listed(solution.names) or 'none'}."
        )
    return solution
