"""Leave out each top-level `def` or `class` that has a syntax error, so that the rest can load.

A stand-in takes its name and raises when it is used. Without one, a call could reach a built-in
or an earlier definition of that name, and pass.
"""

import ast
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType

from grader.common.notes import Note

_START = re.compile(r"@|(async +)?(def|class)\b", re.IGNORECASE)
_HEADER = re.compile(r"(?im)^[ \t]*(?:async +)?(def|class)[ \t]+([^\W\d]\w*)")
_AT_MARGIN = re.compile(r"[^\s#)\]}]")
_RETURN = re.compile(r"[^\w#]*return\b")
_FUNCTION = """
def {name}(*arguments, **keywords):
    {label!r}
    raise SyntaxError({label!r})
"""
_CLASS = """
class {name}(Exception):
    {label!r}
    def __new__(*arguments, **keywords):
        raise SyntaxError({label!r})
    __init_subclass__ = __new__
"""


@dataclass(frozen=True)
class Block:
    """A definition that does not compile. Lines are counted from 0, and `end` is not in it."""

    name: str
    is_class: bool
    start: int
    end: int
    error: SyntaxError


class LeftOut:
    """The definitions that were left out of a submission, by the labels of their stand-ins."""

    def __init__(self) -> None:
        self.faults: dict[str, tuple[str, Note]] = {}
        """For each label, the definition's name and its syntax error."""

    def stand_in(self, block: Block, code: str, fault: Note) -> ast.stmt:
        label = f"{fault.file}:{fault.line}:{zlib.crc32(ascii(code).encode())}"
        self.faults[label] = block.name, fault
        template = _CLASS if block.is_class else _FUNCTION
        (node,) = ast.parse(template.format(name=block.name, label=label)).body
        for part in ast.walk(node):
            if hasattr(part, "lineno"):
                place = {"lineno": fault.line, "end_lineno": fault.line}
                vars(part).update(place, col_offset=0, end_col_offset=0)
        return node

    def _fault(self, label: object) -> Note | None:
        return self.faults[label][1] if type(label) is str and label in self.faults else None

    def replaced_by(self, value: object) -> Note | None:
        """The syntax error, if the value is a stand-in."""
        return self._fault(value.__doc__) if type(value) in (FunctionType, type) else None

    def behind(self, error: BaseException) -> Note | None:
        """The syntax error, if the exception came from using a stand-in."""
        if type(error) is NameError:  # While a teacher's test runs, the stand-ins are taken away.
            return dict(self.faults.values()).get(str(error.name))
        if type(error) is AttributeError:
            return self.replaced_by(getattr(error, "obj", None))
        return self._fault(error.msg) if type(error) is SyntaxError else None


def _is_rest_of_body(lines: list[str], error: SyntaxError) -> bool:
    """Whether the second of these lines, at the margin, has only lost its indentation."""
    before, *rest = lines
    if before.strip() and error.msg == "unexpected indent":
        return True
    return any(map(_RETURN.match, rest))


class BlockFinder:
    def __init__(self, lines: list[str], check: Callable[[str], SyntaxError | None]) -> None:
        """`check` compiles some code and gives its error."""
        self._lines, self._check = lines, check

    def _error(self, start: int, end: int) -> SyntaxError | None:
        # Blank lines in front keep the numbers right, also those inside Python's message.
        return self._check("\n" * start + "\n".join(self._lines[start:end]) + "\n")

    def _starts(self) -> list[int]:
        """The first line of each definition, which is that of its first decorator."""
        starts, decorated = [], False
        for number, line in enumerate(self._lines):
            if _START.match(line):
                if not decorated:
                    starts.append(number)
                decorated = line.startswith("@")
        return starts

    def _block(self, start: int, end: int, error: SyntaxError) -> Block | None:
        """Mark out the definition at `start`. Gives None if the error is in the code below it."""
        lines = self._lines
        headers = ((n, found) for n in range(start, end) if (found := _HEADER.match(lines[n])))
        first, header = next(headers, (start, None))
        if not header or not _START.match(lines[start].lstrip()):
            return None
        margins = [n for n in range(first + 1, end) if _AT_MARGIN.match(lines[n])]
        last = next((n for n in margins if not self._error(n, end)), end)
        compiles = margins and not self._error(start, margins[0])
        if compiles and not _is_rest_of_body(lines[margins[0] - 1 : last], error):
            return None
        return Block(header[2], header[1].lower() == "class", start, last, error)

    def _strayed(self, start: int, error: SyntaxError) -> int | None:
        """The line of a definition that was meant for the margin, if that is the error."""
        at = (error.lineno or 0) - 1
        if not isinstance(error, IndentationError) or not start < at < len(self._lines):
            return None
        is_method = re.search(r"\(\s*(self|cls)\b", self._lines[at])
        if is_method or not _HEADER.match(self._lines[at]) or self._error(start, at):
            return None
        return at

    def broken(self) -> list[Block]:
        """The definitions that do not compile. There are none if an error is anywhere else."""
        blocks, start = [], 0
        ends = [*self._starts(), len(self._lines)]
        while ends := [end for end in ends if end > start]:
            end = ends[0]
            error = self._error(start, end)
            if error and "triple-quoted" in error.msg:  # The next `def` may be inside a string.
                end = next((later for later in ends[1:] if not self._error(start, later)), end)
                error = self._error(start, end)
            if error and (strayed := self._strayed(start, error)):
                end = strayed
            elif error:
                if not (block := self._block(start, end, error)):
                    return []
                blocks.append(block)
            start = end
        return blocks
