"""Write a call's arguments in terms of its caller's, so that the lines of a trace stay short."""

import inspect
from dataclasses import dataclass
from types import FrameType

from grader.common.text import shorten
from grader.worker.trace.showing import CUT, show

LONGEST_VALUE = 140
# A value up to the first length is easier to read than its name. One up to the second is easier
# to read than another name, or than a list of its changes.
_TINY, _SHORT = 4, 40
_MOST_CHANGES = 3


@dataclass(frozen=True)
class Argument:
    """A value as it was when the call began."""

    text: str
    items: dict[str, str]
    """For a long list, or list of lists: each item by its subscript, such as `[1][0]`."""


def _argument(value: object) -> Argument:
    text = show(value)
    items: dict[str, str] = {}
    if type(value) is list and len(text) > _SHORT and CUT not in text:
        for index, item in enumerate(value):
            if type(item) is list and item:
                items |= {f"[{index}][{inner}]": show(each) for inner, each in enumerate(item)}
            else:
                items[f"[{index}]"] = show(item)
    return Argument(text, items)


def read(frame: FrameType) -> dict[str, Argument]:
    """Take down the arguments of a call that has just begun."""
    named, extra, keywords, variables = inspect.getargvalues(frame)
    return {name: _argument(variables[name]) for name in (*named, extra, keywords) if name}


def written(name: str, value: Argument, callers: dict[str, Argument]) -> str:
    """Write the argument for a trace.

    Such as `rows`, `grid=rows`, `rows=<rows with [1][0]=7>` or `rows=[[1], [7]]`.
    """
    whole = CUT not in value.text  # Two values that are cut may differ in what was left out.
    if whole and len(value.text) > _TINY and callers.get(name) == value:
        return name
    if whole and len(value.text) > _SHORT:
        for other, before in callers.items():
            if before == value:
                return f"{name}={other}"
        for other, before in callers.items():
            if value.items and value.items.keys() == before.items.keys():
                changes = [
                    f"{at}={new}" for at, new in value.items.items() if new != before.items[at]
                ]
                if len(changes) <= _MOST_CHANGES:
                    return f"{name}=<{other} with {', '.join(changes)}>"
    return f"{name}={shorten(value.text, LONGEST_VALUE)}"
