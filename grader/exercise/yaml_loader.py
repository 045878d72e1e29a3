"""PyYAML's loader, made to forgive what editors put in a file and to refuse runaway aliases."""

from collections.abc import Callable
from typing import Any

import yaml
from yaml.scanner import Scanner

from grader.common.errors import InputError

MOST_REPEATED_ITEMS = 2_000_000
_CHARACTERS_PER_ITEM = 100
"""Long text counts as several items."""
_NO_BREAK_SPACE = "\xa0"
_ODD_BLANKS = "\t" + _NO_BREAK_SPACE
_TAB_WIDTH = 2


def _scanning(scan: Callable[..., Any], in_text: bool) -> Any:
    """One of PyYAML's scanning methods, made to note whether it is inside a value's text."""

    def method(self: "_AnyBlanks", *arguments: Any) -> Any:
        before, self._in_text = self._in_text, in_text
        found = scan(self, *arguments)
        self._in_text = before
        return found

    return method


class _AnyBlanks(yaml.SafeLoader):
    """Reads the tabs and no-break spaces between things as spaces, which YAML forbids.

    The source is never rewritten, so a value keeps its own. PyYAML finds the structure with
    `peek`, which is all that is disguised here, and copies values out with `prefix`.
    """

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._source = source + "\0"
        self._in_text = False
        """Inside a quoted or block value."""
        self._in_plain_value = False
        self._margin_end = 0
        """How far the blanks that start this line have been read."""
        self._margin_is_odd = False

    def peek(self, index: int = 0) -> str:
        at = self.index + index
        character = self._source[at]
        if character not in _ODD_BLANKS:
            return character
        if self._in_text:
            return " " if index == 0 and self._is_indentation() else character
        if self._in_plain_value and character == _NO_BREAK_SPACE and self._source[at - 1] == ":":
            return character  # With a space here, the value would be taken for a key.
        return " "

    def _is_indentation(self) -> bool:
        """Whether a blank in a quoted or block value is indentation.

        Once real spaces have indented a line far enough, the rest is the text's own.
        """
        if self.column <= self.indent:
            return self.index == self._margin_end or not self.column
        return self.index == self._margin_end and self._margin_is_odd

    def forward(self, length: int = 1) -> None:
        if self.column == 0:
            self._margin_end, self._margin_is_odd = self.index, False
        character = self._source[self.index]
        if length == 1 and self.index == self._margin_end and character in " " + _ODD_BLANKS:
            self._margin_end += 1
            self._margin_is_odd |= character != " " and self.column <= self.indent
            if character == "\t":
                self.column += _TAB_WIDTH - 1 - self.column % _TAB_WIDTH
        super().forward(length)

    scan_flow_scalar = _scanning(Scanner.scan_flow_scalar, in_text=True)
    scan_block_scalar = _scanning(Scanner.scan_block_scalar, in_text=True)
    scan_block_scalar_indicators = _scanning(Scanner.scan_block_scalar_indicators, False)
    scan_block_scalar_ignored_line = _scanning(Scanner.scan_block_scalar_ignored_line, False)
    scan_block_scalar_breaks = _scanning(Scanner.scan_block_scalar_breaks, False)

    def scan_plain(self) -> Any:
        key = self.possible_simple_keys.get(self.flow_level)
        self._in_plain_value = key is None or key.index != self.index
        token = super().scan_plain()
        self._in_plain_value = False
        return token


class Loader(_AnyBlanks):
    """Counts what each alias stands for, without expanding it."""

    def __init__(self, source: str, file: str) -> None:
        super().__init__(source)
        self._file, self._items, self._repeated = file, 0, 0
        self._sizes: dict[yaml.Node, int] = {}
        """How many items each finished node holds."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, before = self.peek_event(), self._items  # type: ignore[no-untyped-call]
        node: Any = super().compose_node(parent, index)
        if not isinstance(event, yaml.AliasEvent):
            self._items += 1 + len(getattr(event, "value", "")) // _CHARACTERS_PER_ITEM
            self._sizes[node] = self._items - before
            return node
        place = f"{self._file}:{vars(event)['start_mark'].line + 1}"
        if node not in self._sizes:
            raise InputError(f"{place}: the alias `*{event.anchor}` refers to itself. Remove it.")
        self._items += self._sizes[node]
        self._repeated += self._sizes[node]
        if self._repeated > MOST_REPEATED_ITEMS:
            raise InputError(
                f"{place}: aliases such as `*{event.anchor}` expand to more than "
                f"{MOST_REPEATED_ITEMS:,} items. Use fewer or smaller ones."
            )
        return node
