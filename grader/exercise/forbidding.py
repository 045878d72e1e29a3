"""Read a group's `forbid` and `require`."""

import builtins
import inspect
import keyword
import re

from grader.exercise.document import Node
from grader.protocol.rules import RECURSION, STATEMENTS

_DOTTED = r"[^\W\d]\w*(\.[^\W\d]\w*)*"
_FORMS = "Write one thing in each entry, as in `[sorted, .sort, while, import itertools]`."
# These could be the names of functions, but are far more likely to be slips.
_MEANT = {
    "loop": "for, while",
    "loops": "for, while",
    "comprehensions": "comprehension",
    "imports": "import",
    "recursive": RECURSION,
}
_FUNCTIONS = {name for name, value in vars(builtins).items() if inspect.isbuiltin(value)}


def _forbidden(node: Node) -> str:
    typed = " ".join(node.text().split())
    entry = typed.removesuffix("()").removeprefix("builtins.")
    if entry.lower() in (*STATEMENTS, RECURSION):
        return entry.lower()
    lower = entry.lower()
    if lower in _MEANT or (lower != entry and lower in _FUNCTIONS):
        raise node.fault(f"`{typed}` would rule out nothing. Write `{_MEANT.get(lower, lower)}`.")
    if entry in keyword.kwlist:
        raise node.fault(f"`{typed}` cannot be forbidden. These can: {', '.join(STATEMENTS)}.")
    if found := re.fullmatch(rf"from ({_DOTTED}) import (?P<name>\w+|\*)", entry):
        return f"import {found[1]}" if found["name"] == "*" else f"{found[1]}.{found['name']}"
    if not re.fullmatch(rf"(import )?{_DOTTED}|\.[^\W\d]\w*", entry):
        raise node.fault(f"`{typed}` is not a function, method, statement or import. {_FORMS}")
    owner, _, method = entry.partition(".")
    if method and isinstance(getattr(builtins, owner, None), type):
        return f".{method}"  # The type of a method's owner is seldom known before it runs.
    return entry


def read_forbid(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_forbidden, node.one_or_more())))


def read_require(node: Node) -> tuple[str, ...]:
    items = node.one_or_more()
    for item in items:
        if item.text().lower() != RECURSION:
            raise item.fault(f"`{item.text()}` cannot be required. Write `require: [recursion]`.")
    return (RECURSION,) if items else ()
