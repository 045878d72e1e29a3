"""One of the reference's functions, and whether a call fits its parameters."""

import ast
import itertools
from dataclasses import dataclass
from typing import Any

from grader.protocol.steps import Call


@dataclass(frozen=True)
class Function:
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

    def named_arguments(self, call: Call) -> dict[str, Any]:
        """A call's arguments by parameter. Those that go to `*args` are numbered."""
        names = [*self.positional, *map(str, range(len(call.arguments)))]
        return dict(zip(names, call.arguments, strict=False)) | call.keywords

    def bind(self, positional: list[Any], named: dict[str, Any]) -> Call:
        """Make the call as it was written. Raises ValueError if it does not fit."""
        if self.signature is not None:
            self._check(self.signature, len(positional), list(named))
        return Call(self.name, tuple(positional), dict(named))

    def from_parameters(self, named: dict[str, Any]) -> Call:
        """Make a call that passes all it can by position, so students may rename parameters."""
        leading = list(itertools.takewhile(named.__contains__, self.positional))
        rest = {name: value for name, value in named.items() if name not in leading}
        return self.bind([named[name] for name in leading], rest)

    def _check(self, signature: ast.arguments, count: int, keywords: list[str]) -> None:
        header = f"{self.name}({', '.join(self.parameters)})"
        if count > len(self.positional) and not signature.vararg:
            raise ValueError(f"too many arguments for {header}; remove the extra ones")
        filled = self.positional[:count]
        by_name = self.parameters[len(signature.posonlyargs) :]
        for name in keywords:
            if name not in by_name and not signature.kwarg:
                raise ValueError(f"`{name}` is not a keyword of {header}; correct or remove it")
            if name in by_name and name in filled:
                raise ValueError(f"`{name}` does not fit {header}; give each parameter once")
        for name in self.parameters:
            if name not in (*filled, *keywords, *self.defaults):
                raise ValueError(f"`{name}` is missing; add it, since the function is {header}")
