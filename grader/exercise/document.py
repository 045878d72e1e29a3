"""Read a teacher's YAML file as text with line numbers, so that faults can be pointed at.

PyYAML's own conversions are not used: they would make booleans of the words NO and ON, and read
012 as ten.
"""

import contextlib
import difflib
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from grader.common import decoding
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise.yaml_loader import Loader

_NUMBER = re.compile(r"[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_MOST_DIGITS = 100
"""In a setting."""
_MOST_DIGITS_IN_DATA = 4300
"""Python refuses to read a longer integer."""
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Readers = Mapping[str, Callable[["Node"], Any]]
"""For each key of a mapping, what reads its value."""


class Faults(list[str]):
    """Collects faults, so that one run reports them all."""

    @contextlib.contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.extend(error.args)

    def read(self, entries: Mapping[str, "Node"], readers: Readers) -> dict[str, Any]:
        """Read each entry that has a reader. One with a fault is left out."""
        found = {}
        for key in filter(readers.__contains__, entries):
            with self.collect():
                found[key] = readers[key](entries[key])
        return found

    def stop(self) -> None:
        if self:
            raise InputError(*dict.fromkeys(self))


@dataclass(frozen=True)
class Node:
    file: str
    yaml: yaml.Node
    name: str
    """What to call this value in a message."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.yaml.start_mark.line + 1}"

    @property
    def is_empty(self) -> bool:
        return not self.yaml.value

    @property
    def written(self) -> str:
        """The value exactly as it stands in the file."""
        start, end = self.yaml.start_mark, self.yaml.end_mark
        return str(start.buffer)[start.index : end.index]

    def fault(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Report a ValueError as a fault in this value."""
        try:
            yield
        except ValueError as error:
            raise self.fault(f"{error}.") from None

    def settings(self, readers: Readers) -> dict[str, Any]:
        """Read a mapping's values. One InputError has all of its faults."""
        faults = Faults()
        found = faults.read(self.entries(readers, faults), readers)
        faults.stop()
        return found

    def __getitem__(self, key: str) -> "Node":
        return self.entries([key], Faults())[key]

    def entries(self, known: Collection[str] | None, faults: Faults) -> dict[str, "Node"]:
        """A mapping's values. Unknown and repeated keys are added to `faults` and left out."""
        if self.is_empty:
            return {}
        if not isinstance(self.yaml, yaml.MappingNode):
            raise self.fault(
                f"{self.name} must be lines of `key: value`, with a space after the colon."
            )
        entries: dict[str, Node] = {}
        for raw_key, value in self.yaml.value:
            key = Node(self.file, raw_key, "a key")
            name = key.text()
            if known is not None and name not in known and name.lower() in known:
                name = name.lower()
            if name in entries:
                faults.append(
                    f"{key.place}: duplicate key `{name}`. Join the two, remove one, "
                    "or start a new item with `- `."
                )
            elif known is not None and name not in known:
                close = difflib.get_close_matches(name, known, 1)
                remedy = f"Did you mean `{close[0]}`?" if close else f"Use {', '.join(known)}."
                faults.append(f"{key.place}: unknown key `{name}`. {remedy}")
            else:
                entries[name] = Node(self.file, value, f"`{name}`")
        return entries

    def items(self, name: str) -> list["Node"]:
        if not self.is_empty and not isinstance(self.yaml, yaml.SequenceNode):
            raise self.fault(f"{self.name} must be a list. Start each item with `- `.")
        return [Node(self.file, item, name) for item in self.yaml.value]

    def one_or_more(self) -> list["Node"]:
        if isinstance(self.yaml, yaml.ScalarNode) and not self.is_empty:
            return [self]
        return self.items(self.name)

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.one_or_more())

    @property
    def is_list(self) -> bool:
        return isinstance(self.yaml, yaml.SequenceNode)

    def place_of_line(self, number: int) -> str:
        """The place of a line within this value, which starts below its key if it is a block."""
        if getattr(self.yaml, "style", None) != "|":
            return self.place
        return f"{self.file}:{self.yaml.start_mark.line + 1 + number}"

    def text(self) -> str:
        return self.exact_text().strip()

    def exact_text(self) -> str:
        if not isinstance(self.yaml, yaml.ScalarNode):
            raise self.fault(f"{self.name} must be text. Put it in quotes.")
        return str(self.yaml.value)

    def path(self) -> str:
        """A path as it may be typed on any system, with `/` between its parts."""
        return os.path.expanduser(self.text().replace("\\", "/"))

    def choice(self, words: Collection[str]) -> str:
        if self.text().lower() not in words:
            raise self.fault(f"{self.name} must be one of {', '.join(words)}.")
        return self.text().lower()

    def truth(self) -> bool:
        if self.text().lower() not in _TRUTH:
            raise self.fault(f"{self.name} must be true or false.")
        return _TRUTH[self.text().lower()]

    def number(self, least: float | None = 0, most: float | None = None) -> Fraction:
        typed = self.text().removesuffix("%" if "percent" in self.name else "").strip()
        typed = re.sub(r"^(\W?\d+),(\d\d?)$", r"\1.\2", typed.replace("\u2212", "-"))
        if not _NUMBER.fullmatch(typed):
            raise self.fault(f"{self.name} must be a plain number, such as 10 or 2.5.")
        if len(typed) > _MOST_DIGITS or abs(Fraction(typed)) >= 10**_MOST_DIGITS:
            raise self.fault(f"{self.name} has too many digits. Write at most {_MOST_DIGITS}.")
        number = Fraction(typed)
        if least is not None and number < Fraction(str(least)):
            raise self.fault(f"{self.name} must be at least {least:,}.")
        if most is not None and number > most:
            raise self.fault(f"{self.name} must be at most {most:,}.")
        return number

    def whole_number(self, least: int = 0, most: int | None = None) -> int:
        number = self.number(least, most)
        if number.denominator != 1:
            raise self.fault(f"{self.name} must be a whole number.")
        return int(number)

    def data(self, convert: bool) -> Any:
        """Lists, dicts and text; with `convert`, also true, false, null and plain numbers."""
        try:
            return _data(self.yaml, convert)
        except OverflowError:
            raise self.fault(
                f"{self.name} holds a number of more than {_MOST_DIGITS_IN_DATA:,} digits. "
                "Shorten it, or put it in quotes if it is text."
            ) from None
        except (RecursionError, TypeError, ValueError):
            raise self.fault(f"{self.name} cannot be read. Write the case with `call:`.") from None


def _data(node: yaml.Node, convert: bool) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_data(item, convert) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        return {_data(key, convert): _data(value, convert) for key, value in node.value}
    if convert and isinstance(node, yaml.ScalarNode) and not node.style:
        words = {"true": True, "false": False, "null": None}
        if node.value.lower() in words:
            return words[node.value.lower()]
        if _NUMBER.fullmatch(node.value):
            if len(node.value.lstrip("+-")) > _MOST_DIGITS_IN_DATA:
                raise OverflowError
            return int(node.value) if node.value.lstrip("+-").isdigit() else float(node.value)
    return node.value


def parse(source: str, file: str) -> Node:
    loader: Any = partial(Loader, file=file)
    try:
        roots = [root for root in yaml.compose_all(source, loader) if root.value]
    except yaml.MarkedYAMLError as error:
        unclosed = "flow" in str(error.context) or "scanning" in str(error.context)
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        line = mark.line + 1 if mark else 1
        remedy = (
            "Check the indentation, and put quotes round text that holds `: "
            "` or starts with a symbol."
        )
        raise InputError(f"{file}:{line}: not valid YAML ({error.problem}). {remedy}") from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, error.position) + 1
        raise InputError(f"{file}:{line}: this is not plain text. Save it as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{file}:1: nested too deeply. Flatten it.") from None
    if len(roots) > 1:
        raise Node(file, roots[1], "").fault(
            "a second YAML document starts here. Remove the `---`."
        )
    start = yaml.Mark(file, 0, 0, 0, "", 0)
    return Node(file, roots[0] if roots else yaml.MappingNode("", [], start, start), "the file")


def read(path: Path) -> Node:
    return parse(decoding.decode(read_bytes(path)), shown(path))
