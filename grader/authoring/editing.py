"""Write cases as YAML, and append them to a fixture file without disturbing the rest of it."""

import contextlib
import dataclasses
import json
import re
from collections.abc import Sequence

import yaml

from grader import text
from grader.execution import values
from grader.execution.steps import Call
from grader.execution.unit import Transcript
from grader.exercise import document, spelling
from grader.exercise.cases import CASE_KEYS
from grader.exercise.document import Faults
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case, Comparison, Group
from grader.exercise.reference import read_literal

Fields = dict[str, str]
"""A case's keys, with each value as YAML."""


def scalar(value: str) -> str:
    """Bare where that reads back as the same text, and otherwise in quotes."""
    if re.fullmatch(r"[\w(][^#:]*", value) and value == value.strip() and value.isprintable():
        return value
    return "'" + value.replace("'", "''") + "'" if value.isprintable() else json.dumps(value)


def call_fields(exercise: Exercise, call: Call) -> Fields:
    spelled = spelling.by_parameter(exercise, call)
    if (
        exercise.hooks_for(call)
        and not call.keywords
        and "spell" in exercise.hooks
        and "parse" in exercise.hooks
        and not exercise.hooks.doubts
        and not spelled.keys() & set(CASE_KEYS)
    ):
        return {name: scalar(value) for name, value in spelled.items()}
    return {"call": scalar(spelling.as_python(call))}


def case_fields(exercise: Exercise, case: Case, transcript: Transcript) -> Fields:
    answer = transcript.observations[0]
    fields = {"name": scalar(case.name)} if case.name else {}
    fields |= call_fields(exercise, case.calls[0])
    if case.stdin:
        fields["stdin"] = json.dumps(case.stdin, ensure_ascii=False)
    if answer.error:
        fields["raises"] = answer.error_types[0]
    elif len(shown := values.show(values.decode(answer.value))) <= 200:
        with contextlib.suppress(SyntaxError, ValueError):
            read_literal(shown)  # An array, for one, could not be read back.
            fields["expected"] = shown.lower() if shown in ("True", "False") else scalar(shown)
    return fields | ({"why": scalar(case.why)} if case.why else {})


def new_group(exercise: Exercise, like: Group) -> str:
    """The start of a group's file. If `like` has its checks, the new group judges as it does."""
    lines = [f"points: {Group('').points}"]
    if "orientations" in exercise.hooks and exercise.config.function:
        lines.append("orientations: all")
    if like.checks:
        lines.append(f"checks: [{', '.join(like.check_names)}]")
        if like.compare != exercise.config.compare:
            usual = dataclasses.asdict(Comparison())
            settings = dataclasses.asdict(like.compare).items()
            changed = (f"{key}: {json.dumps(v)}" for key, v in settings if v != usual[key])
            lines.append(f"compare: {{{', '.join(changed)}}}")
        for key, rules in (("forbid", like.forbid), ("require", like.require)):
            if rules:
                lines.append(f"{key}: [{', '.join(map(scalar, rules))}]")
    return "".join(f"{line}\n" for line in lines)


def item_lines(fields: Fields, indent: str = "  ") -> list[str]:
    return [
        f"{indent}{'  ' if i else '- '}{key}: {value}"
        for i, (key, value) in enumerate(fields.items())
    ]


def _with_items(source: str, file: str, items: Sequence[Fields]) -> tuple[int, int, list[str]]:
    """Which lines of the file to replace, and with what."""
    root = document.parse(source, file)
    entries = {key.lower(): node for key, node in root.entries(None, Faults()).items()}
    lines, cases = source.split("\n"), entries.get("cases")
    margin = " " * root.yaml.start_mark.column
    indent, end = margin + "  ", len(lines)
    if cases is not None:
        start = cases.yaml.start_mark
        later = [
            key.start_mark.line for key, _ in root.yaml.value if key.start_mark.index > start.index
        ]
        end = min(later, default=end)
        if isinstance(cases.yaml, yaml.SequenceNode) and not cases.yaml.flow_style:
            indent = re.split("-", lines[start.line])[0]
        elif cases.written and not cases.is_empty:  # [{...}, {...}]
            at = cases.yaml.value[-1].end_mark
            added = "".join(
                ", {" + ", ".join(f"{k}: {_in_flow(v)}" for k, v in item.items()) + "}"
                for item in items
            )
            return (
                at.line,
                at.line + 1,
                [lines[at.line][: at.column] + added + lines[at.line][at.column :]],
            )
        elif cases.written:  # []
            bare = re.sub(r"\s*\[\s*\]", "", lines[start.line], count=1)
            return (
                start.line,
                start.line + 1,
                [bare, *(line for item in items for line in item_lines(item, indent))],
            )
    # Blank lines and comments at the margin belong to what follows.
    while end and re.fullmatch(rf"\s*|{margin}#.*|\.\.\.\s*", lines[end - 1]) and root.yaml.value:
        end -= 1
    if not root.yaml.value and not lines[-1]:
        end -= 1  # What follows the last line end is not a line.
    new = [line for item in items for line in item_lines(item, indent)]
    return end, end, new if cases is not None else [f"{margin}cases:", *new]


def _in_flow(value: str) -> str:
    return value if value[0] in "'\"" or value.isalnum() else "'" + value.replace("'", "''") + "'"


def appended(original: bytes, file: str, items: Sequence[Fields]) -> bytes:
    """The file with these cases at the end of its list, in its own encoding and line ends."""
    encoding = text.encoding_of(original)
    raw = original.decode(encoding, "replace")
    mark = text.BOM if raw.startswith(text.BOM) else ""
    lines = text.lines_of(raw.removeprefix(mark))
    ending = next(iter(re.findall(r"\r\n|\r|\n", raw)), "\n")
    start, end, new = _with_items(text.decode(original), file, items)
    before = "".join(lines[:start])
    if before and not before.endswith(("\r", "\n")):
        before += ending
    edited = mark + before + "".join(line + ending for line in new) + "".join(lines[end:])
    try:
        return edited.encode(encoding)
    except UnicodeEncodeError:  # The old encoding lacks a letter of the new case.
        return edited.encode()
