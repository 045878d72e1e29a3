"""Read fixture files into cases. Answers come later, from the reference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise import config, document, testfiles
from grader.exercise.cases import CaseReader
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Exercise
from grader.exercise.model import CONTRACT, Case, Check, Group
from grader.exercise.rules import read_forbid, read_require
from grader.protocol.steps import Call

SCORE_COLUMNS = (
    *("student", "name", "status", "score", "max_score", "percent", "raw_score"),
    *("submitted_at", "mistake", "flags", "notes"),
)
_SHARED_KEYS = ("about", "points", "all_or_nothing", "hidden", "forbid", "require")
_CASES_KEYS = ("cases", "orientations", "generate", "checks", "contract", "compare")
_KEYS_WITH_MANUAL = ("manual", "points", "about")
_KEYS_WITH_TESTS = (*_SHARED_KEYS, "tests", "handed_out", "decorators")
_GROUP_KEYS = (*_CASES_KEYS, *_KEYS_WITH_TESTS, "manual")


def _is_unfilled(root: Node) -> bool:
    """Whether a group still has no cases, as `init` may leave it."""
    entries = root.entries(None, Faults())
    return "cases" in entries and "generate" not in entries and entries["cases"].is_empty


@dataclass(frozen=True)
class FixtureReader:
    exercise: Exercise
    manual: list[Group] = field(default_factory=list)
    """The groups read so far that a person marks. They have no cases to be found by."""

    def read_all(self, faults: Faults, without: Path | None = None) -> list[Case]:
        """Read every group. `without` is one that is being added to; others may then be empty."""
        cases: list[Case] = []
        names = set(SCORE_COLUMNS)
        for path in config.fixture_files(self.exercise.config.fixtures):
            if path.stem in names:
                taken = f"`{path.stem}` is already a group or a column of scores.csv"
                faults.append(f"{shown(path)}:1: {taken}. Rename the file.")
            names.add(path.stem)
            if path != without:
                with faults.collect():
                    root = document.read(path)
                    if not (without and _is_unfilled(root)):
                        cases += self.read_group(path, root, faults)
        faults.extend(_hidden_tests_shown(cases))
        return cases

    def read_group(self, path: Path, root: Node, faults: Faults) -> list[Case]:
        entries = root.entries(_GROUP_KEYS, faults)
        group = self._group(path.stem, entries, faults)
        if "manual" in entries and entries["manual"].truth():
            self.manual.append(_manual(group, entries))
            return []
        if "tests" in entries:
            return [self._test_file(path, group, entries)]
        if "decorators" in entries:
            raise entries["decorators"].fault(
                "`decorators` is for a group with `tests`. Remove it."
            )
        if "handed_out" in entries:
            raise entries["handed_out"].fault(
                "`handed_out` is for `tests`. Delete the cases instead."
            )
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
                if case := CaseReader(self.exercise).read(group, f"case-{number}", item, faults):
                    if case.name in cases:
                        raise item.fault(f"another case is named `{case.name}`. Rename one.")
                    cases[case.name] = case
        found = list(cases.values())
        if turned:
            found = [each for case in found for each in self.turn(case)]
        if "generate" in entries:
            found += self._generate(group, entries["generate"], faults)
        return found

    def _test_file(self, path: Path, group: Group, entries: dict[str, Node]) -> Case:
        """One case that lists the file's tests. `answering` makes a case of each."""
        for key, other in entries.items():
            if key not in _KEYS_WITH_TESTS:
                raise other.fault(
                    f"a group with `tests` cannot have `{key}`: its tests say what is checked. "
                    "Remove it, or move it to a group of its own."
                )
        node, settings = entries["tests"], self.exercise.config
        file = testfiles.find(node, (settings.path.parent, path.parent))
        if group.hidden and read_bytes(file) in settings.files.values():
            raise node.fault(
                f"`{node.text()}` is hidden, but `files:` lays it beside each submission. "
                f"Take it off that list in {settings.path.name}."
            )
        group = replace(group, tests=shown(file), checks=frozenset({Check.VALUE}))
        group = replace(group, points_are_weights=group.decorators and "points" not in entries)
        step = replace(testfiles.read(self.exercise, file), decorators=group.decorators)
        return Case(group, file.name, (step,), node.place)

    def _group(self, name: str, entries: dict[str, Node], faults: Faults) -> Group:
        readers: dict[str, Callable[[Node], object]] = {
            "points": lambda node: node.number(0, 10**6),
            "about": lambda node: " ".join(node.text().split()),
            "hidden": Node.truth,
            "all_or_nothing": Node.truth,
            "handed_out": lambda node: tuple(each.text() for each in node.one_or_more()),
            "decorators": Node.truth,
            "compare": lambda node: config.read_comparison(node, faults),
            "forbid": read_forbid,
            "require": read_require,
            "checks": _checks,
        }
        settings: dict[str, Any] = {"compare": self.exercise.config.compare}
        for key, node in entries.items():
            with faults.collect():
                if key in readers:
                    settings[key] = readers[key](node)
                elif key == "contract" and node.truth():
                    if "checks" in entries:
                        raise node.fault(
                            "`contract: true` means `checks: [value, arguments]`. Keep one of them."
                        )
                    settings["checks"] = CONTRACT
        return Group(name, accept=self.exercise.accepter, **settings)

    def _need_hook(self, name: str, node: Node) -> None:
        if name not in self.exercise.hooks:
            raise node.fault(
                f"this needs a `{name}` hook. Name one under `hooks:` in the config, "
                "or remove this."
            )
        if not self.exercise.config.function:
            raise node.fault(
                f"the `{name}` hook is for one function. Name it under `function:` in the config."
            )

    def _wants_orientations(self, node: Node) -> bool:
        if node.text().lower() not in ("all", "none"):
            raise node.fault("`orientations` must be `all` or `none`.")
        if node.text().lower() == "all":
            self._need_hook("orientations", node)
        return node.text().lower() == "all"

    def turn(self, case: Case) -> list[Case]:
        """The case as written, then in each other orientation."""
        exercise = self.exercise
        if not all(map(exercise.hooks_for, case.steps)):
            return [case]
        turned = [exercise.hooks.call("orientations", *exercise.by_position(c)) for c in case.calls]
        if any(each.keys() != turned[0].keys() for each in turned):
            raise InputError(
                f"{case.place}: the `orientations` hook gives other names for one of these calls "
                "than for another. Have it give the same names for all."
            )
        cases = [case]
        for name in turned[0]:
            calls = map(exercise.with_arguments, case.calls, (each[name] for each in turned))
            cases.append(replace(case, orientation=name, stated=(), steps=tuple(calls)))
        return cases

    def _generate(self, group: Group, node: Node, faults: Faults) -> list[Case]:
        self._need_hook("generate", node)
        entries = node.entries(("count", "seed"), faults)
        count = entries["count"].whole_number(1, 10_000) if "count" in entries else 100
        rng = Random(entries["seed"].whole_number() if "seed" in entries else 0)
        cases = []
        for number in range(1, count + 1):
            call = Call(self.exercise.config.function, self.exercise.hooks.call("generate", rng))
            cases.append(Case(group, f"generated-{number}", (call,), node.place, generated=True))
        return cases


def _manual(group: Group, entries: dict[str, Node]) -> Group:
    for key, node in entries.items():
        if key not in _KEYS_WITH_MANUAL:
            raise node.fault(
                f"a person marks this `manual` group, so it cannot have `{key}`. "
                "Put that in another group."
            )
    return Group(group.name, group.points, about=group.about)


def _hidden_tests_shown(cases: list[Case]) -> Iterator[str]:
    visible = {c.test.source: c.group.name for c in cases if c.test and not c.group.hidden}
    for case in cases:
        if case.test and case.group.hidden and case.test.source in visible:
            yield (
                f"{case.place}: these tests are hidden, but `{visible[case.test.source]}` shows "
                "the same ones. Put the hidden tests in a file of their own."
            )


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
