"""Read fixture files into cases. Answers come later, from the reference."""

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from grader.errors import InputError
from grader.execution import values
from grader.execution.steps import Call
from grader.exercise import config, document
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Exercise
from grader.exercise.hook_results import PLAIN_DATA, is_plain
from grader.exercise.model import CONTRACT, Arguments, Case, Check, Group
from grader.exercise.reference import read_literal

SCORE_COLUMNS = (
    *("student", "name", "status", "score", "max_score", "percent", "raw_score"),
    *("submitted_at", "mistake", "flags", "notes"),
)
CASE_KEYS = ("name", "why", "expected", "raises", "call", "calls")
_GROUP_KEYS = (
    "points",
    "cases",
    "orientations",
    "generate",
    "checks",
    "contract",
    "hidden",
    "compare",
)


@dataclass(frozen=True)
class FixtureReader:
    exercise: Exercise

    def read_all(self, faults: Faults, without: Path | None = None) -> list[Case]:
        cases: list[Case] = []
        names = set(SCORE_COLUMNS)
        for path in config.fixture_files(self.exercise.config.fixtures):
            if path.stem in names:
                taken = f"`{path.stem}` is already a group or a column of scores.csv"
                faults.append(f"{document.shown(path)}:1: {taken}. Rename the file.")
            names.add(path.stem)
            if path != without:
                with faults.collect():
                    cases += self.read_group(path, document.read(path), faults)
        return cases

    def read_group(self, path: Path, root: Node, faults: Faults) -> list[Case]:
        entries = root.entries(_GROUP_KEYS, faults)
        group = self._group(path.stem, entries, faults)
        turned = False
        with faults.collect():
            turned = "orientations" in entries and self._wants_orientations(entries["orientations"])
        cases: dict[str, Case] = {}
        items = entries["cases"].items("a case") if "cases" in entries else []
        if not items and "generate" not in entries:
            raise root.fault(
                "this group has no cases. Add some under `cases:`, or delete the file."
            )
        for number, item in enumerate(items, 1):
            with faults.collect():
                if case := self._case(group, f"case-{number}", item, faults):
                    if case.name in cases:
                        raise item.fault(f"another case is named `{case.name}`. Rename one.")
                    cases[case.name] = case
        written = [
            each for case in cases.values() for each in (self.turn(case) if turned else [case])
        ]
        return written + (
            self._generate(group, entries["generate"], faults) if "generate" in entries else []
        )

    def _group(self, name: str, entries: dict[str, Node], faults: Faults) -> Group:
        settings: dict[str, Any] = {"compare": self.exercise.config.compare}
        for key, node in entries.items():
            with faults.collect():
                if key == "points":
                    settings[key] = node.number(0, 10**6)
                elif key == "hidden":
                    settings[key] = node.truth()
                elif key == "compare":
                    settings[key] = config.read_comparison(node, faults)
                elif key == "checks":
                    settings[key] = _checks(node)
                elif key == "contract" and node.truth():
                    if "checks" in entries:
                        raise node.fault(
                            "`contract: true` means `checks: [value, arguments]`. Keep one of them."
                        )
                    settings["checks"] = CONTRACT
        return Group(name, **settings)

    def _need_hook(self, name: str, node: Node) -> None:
        if name not in self.exercise.hooks:
            raise node.fault(
                f"this needs a `{name}` hook. Name one under `hooks:` in the config, "
                "or remove this."
            )

    def _wants_orientations(self, node: Node) -> bool:
        if node.text().lower() not in ("all", "none"):
            raise node.fault("`orientations` must be `all` or `none`.")
        if node.text().lower() == "all":
            self._need_hook("orientations", node)
        return node.text().lower() == "all"

    def turn(self, case: Case) -> list[Case]:
        """The case as written, then in each other orientation."""
        turned = [self.exercise.hooks.call("orientations", *c.arguments) for c in case.steps]
        if any(each.keys() != turned[0].keys() for each in turned):
            raise InputError(
                f"{case.place}: the `orientations` hook gives other names for one of these calls "
                "than for another. Have it give the same names for all."
            )
        return [case] + [
            replace(
                case,
                orientation=name,
                stated=(),
                steps=tuple(self.call_of(each[name]) for each in turned),
            )
            for name in turned[0]
        ]

    def _generate(self, group: Group, node: Node, faults: Faults) -> list[Case]:
        self._need_hook("generate", node)
        entries = node.entries(("count", "seed"), faults)
        count = entries["count"].whole_number(1, 10_000) if "count" in entries else 100
        rng = Random(entries["seed"].whole_number() if "seed" in entries else 0)
        return [
            Case(
                group,
                f"generated-{n}",
                (self.call_of(self.exercise.hooks.call("generate", rng)),),
                node.place,
                generated=True,
            )
            for n in range(1, count + 1)
        ]

    def _case(self, group: Group, default_name: str, node: Node, faults: Faults) -> Case | None:
        before = len(faults)
        parameters = self.exercise.reference.parameters
        entries = node.entries((*parameters, *CASE_KEYS), faults)
        # A parameter called `name` or `expected` has the key, unless the case is a `call:`.
        taken = () if "call" in entries or "calls" in entries else parameters
        own = {
            key: entry for key, entry in entries.items() if key in CASE_KEYS and key not in taken
        }
        if "calls" in own:
            items = own["calls"].items("a call")
            if not items or entries.keys() & {"expected", "call", *parameters} - {"name"}:
                raise own["calls"].fault(
                    "list one or more calls, with no `expected` or arguments beside them."
                )
            calls = [
                self._call(item, item.entries((*parameters, "call"), faults), faults)
                for item in items
            ]
        else:
            calls = [self._call(node, entries, faults, quiet=len(faults) > before)]
        texts = {key: own[key].text() for key in ("name", "why", "raises") if key in own}
        if len(faults) > before:
            return None
        return Case(
            group,
            texts.get("name") or default_name,
            tuple(map(self.call_of, calls)),
            own.get("expected", node).place,
            why=texts.get("why", ""),
            raises=texts.get("raises", ""),
            stated=_readings(own["expected"]) if "expected" in own else (),
        )

    def call_of(self, arguments: Iterable[Any]) -> Call:
        return Call(self.exercise.config.function, tuple(arguments))

    def _call(
        self, node: Node, entries: dict[str, Node], faults: Faults, quiet: bool = False
    ) -> Arguments:
        """With `quiet`, a missing argument is taken to be a misspelt key, reported already."""
        given = {
            name: entries[name] for name in self.exercise.reference.parameters if name in entries
        }
        try:
            if "call" in entries:
                node = entries["call"]
                if given.keys() - set(CASE_KEYS):
                    raise ValueError("give either `call` or the arguments, not both")
                arguments = self.exercise.reference.read_call(node.text())
                return self.parsed(arguments)
            named: dict[str, Any] = {}
            for name, entry in given.items():
                named[name] = None
                with faults.collect():
                    named[name] = self._argument(name, entry)
            return () if quiet else _plain(self.exercise.reference.bind([], named))
        except ValueError as error:
            raise node.fault(f"{error}.") from None

    def parsed(self, arguments: Arguments) -> Arguments:
        """Positional arguments after the `parse` hook has checked them."""
        if "parse" in self.exercise.hooks:
            names = itertools.chain(self.exercise.reference.parameters, itertools.repeat(""))
            arguments = tuple(
                self.exercise.hooks.call("parse", *pair)
                for pair in zip(names, arguments, strict=False)
            )
        return _plain(arguments)

    def _argument(self, name: str, node: Node) -> Any:
        if "parse" not in self.exercise.hooks:
            if not node.written:
                raise node.fault(f'`{name}` has no value. Write one, or "" or null.')
            return node.data(convert=True)
        try:
            return self.exercise.hooks.call("parse", name, node.data(convert=False))
        except ValueError as error:
            raise node.fault(f"{error}.") from None


def _checks(node: Node) -> frozenset[Check]:
    known = [check.value for check in Check]
    # `checks: value, output` is one piece of text to YAML.
    words = [
        w for item in node.one_or_more() for w in item.text().lower().replace(",", " ").split()
    ]
    if not words or not set(words) <= set(known):
        raise node.fault(f"`checks` must list some of {', '.join(known)}.")
    if {Check.VALUE, Check.TRUTH} <= set(words):
        raise node.fault("`value` and `truth` are two ways to compare one answer. Keep one.")
    return frozenset(map(Check, words))


def _plain(arguments: Arguments) -> Arguments:
    try:
        plain = is_plain(arguments)
    except values.TooBig:
        raise ValueError(
            "the arguments are too large or too deeply nested; simplify them"
        ) from None
    if not plain:
        raise ValueError(f"arguments must be {PLAIN_DATA}")
    return arguments


def _readings(node: Node) -> tuple[Any, ...]:
    """`expected` is only checked, so it may be written as YAML or as a Python literal."""
    readings = [node.data(convert=True)]
    sources = [node.written, readings[0]] if isinstance(readings[0], str) else [node.written]
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError):
            readings.append(read_literal(source))
    if str(readings[0]).lower() in ("yes", "no"):
        readings.append(str(readings[0]).lower() == "yes")
    return tuple(readings)
