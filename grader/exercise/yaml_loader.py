"""PyYAML's loader, made to forgive what editors put in a file and to refuse runaway aliases."""

from collections.abc import Callable
from typing import Any

import yaml

MOST_REPEATED_ITEMS = 2_000_000
_CHARACTERS_PER_ITEM = 100
"""Long text counts as several items."""
_NO_BREAK_SPACE = "\xa0"
_ODD_BLANKS = "\t" + _NO_BREAK_SPACE
_TAB_WIDTH = 2


class BadAlias(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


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
        """Once real spaces have indented a line of text far enough, the rest is the text's own."""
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

    def _scan(self, scan: Callable[..., Any], *arguments: Any, in_text: bool) -> Any:
        before, self._in_text = self._in_text, in_text
        found = scan(*arguments)
        self._in_text = before
        return found

    def scan_flow_scalar(self, style: Any) -> Any:
        return self._scan(super().scan_flow_scalar, style, in_text=True)

    def scan_block_scalar(self, style: Any) -> Any:
        return self._scan(super().scan_block_scalar, style, in_text=True)

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._scan(super().scan_block_scalar_indicators, start_mark, in_text=False)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        return self._scan(super().scan_block_scalar_ignored_line, start_mark, in_text=False)

    def scan_block_scalar_breaks(self, indent: Any) -> Any:
        return self._scan(super().scan_block_scalar_breaks, indent, in_text=False)

    def scan_plain(self) -> Any:
        key = self.possible_simple_keys.get(self.flow_level)
        self._in_plain_value = key is None or key.index != self.index
        token = super().scan_plain()
        self._in_plain_value = False
        return token


class Loader(_AnyBlanks):
    """Counts what each alias stands for, without expanding it."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._items = self._repeated = 0
        self._sizes: dict[str, int] = {}
        self._open: list[tuple[str | None, int]] = []
        """For each unfinished list or mapping, its anchor and the items that came before it."""

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent):
            self._repeat(event)
        elif isinstance(event, yaml.ScalarEvent):
            size = 1 + len(event.value) // _CHARACTERS_PER_ITEM
            self._items += size
            if event.anchor:
                self._sizes[event.anchor] = size
        elif isinstance(event, yaml.CollectionStartEvent):
            self._open.append((event.anchor, self._items))
            self._items += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = self._open.pop()
            if anchor:
                self._sizes[anchor] = self._items - before
        return event

    def _repeat(self, alias: Any) -> None:
        line = alias.start_mark.line + 1
        if any(anchor == alias.anchor for anchor, _ in self._open):
            raise BadAlias(line, f"the alias `*{alias.anchor}` refers to itself. Remove it.")
        size = self._sizes.get(alias.anchor, 0)  # PyYAML goes on to report an unknown one.
        self._items += size
        self._repeated += size
        if self._repeated > MOST_REPEATED_ITEMS:
            raise BadAlias(
                line,
                f"aliases such as `*{alias.anchor}` expand to more than "
                f"{MOST_REPEATED_ITEMS:,} items. Use fewer or smaller ones.",
            )
