"""Read fixture files into cases. Answers come later, from the reference."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise import config, document, testfiles
from grader.exercise.cases import CaseReader
from grader.exercise.document import Faults, Node, Readers
from grader.exercise.exercise import Exercise
from grader.exercise.forbidding import read_forbid, read_require
from grader.exercise.model import CONTRACT, Case, Check, Group
from grader.protocol.steps import Call

SCORE_COLUMNS = (
    *("student", "name", "status", "score", "max_score", "percent", "raw_score"),
    *("submitted_at", "mistake", "flags", "notes"),
)
_SHARED_KEYS = ("about", "points", "all_or_nothing", "hidden", "forbid", "require")
_KEYS_WITH_CASES = ("cases", "orientations", "generate", "checks", "contract", "compare")
_KEYS_WITH_TESTS = ("tests", "handed_out", "decorators")
_NOT_WITH_CASES = "`{}` is for a group with `tests`. Remove it."
_NOT_WITH_TESTS = (
    "a group with `tests` cannot have `{}`: its tests say what is checked. "
    "Remove it, or move it to a group of its own."
)
_NOT_WITH_MANUAL = (
    "a person marks this `manual` group, so it cannot have `{}`. Put that in another group."
)


def _refuse_others(entries: dict[str, Node], allowed: tuple[str, ...], message: str) -> None:
    for key, node in entries.items():
        if key not in allowed:
            raise node.fault(message.format(key))


def _is_unfilled(root: Node) -> bool:
    """Whether a group still has no cases, as `init` may leave it."""
    entries = root.entries(None, Faults())
    return "cases" in entries and "generate" not in entries and entries["cases"].is_empty


@dataclass(frozen=True)
class FixtureReader:
    exercise: Exercise
    manual: list[Group] = field(default_factory=list)
    """The manual groups read so far. They are kept here because they have no cases."""

    def read_all(self, faults: Faults, without: Path | None = None) -> list[Case]:
        """Read every group but `without`. While that one is added to, the rest may be empty."""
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
        keys = (*_KEYS_WITH_CASES, *_SHARED_KEYS, *_KEYS_WITH_TESTS, "manual")
        entries = root.entries(keys, faults)
        settings = faults.read(entries, _GROUP_READERS)
        settings.setdefault("compare", self.exercise.config.compare)
        if settings.pop("contract", False):
            if "checks" in entries:
                raise entries["contract"].fault(
                    "`contract: true` means `checks: [value, arguments]`. Keep one of them."
                )
            settings["checks"] = CONTRACT
        group = Group(path.stem, hooks=self.exercise.hooks, **settings)
        if "manual" in entries and entries["manual"].truth():
            _refuse_others(entries, ("manual", "points", "about"), _NOT_WITH_MANUAL)
            self.manual.append(Group(group.name, group.points, about=group.about))
            return []
        if "tests" in entries:
            _refuse_others(entries, (*_SHARED_KEYS, *_KEYS_WITH_TESTS), _NOT_WITH_TESTS)
            group = replace(group, points_are_weights=group.decorators and "points" not in entries)
            return [testfiles.read(self.exercise, group, entries["tests"], path.parent)]
        _refuse_others(entries, (*_SHARED_KEYS, *_KEYS_WITH_CASES, "manual"), _NOT_WITH_CASES)
        return self._cases(group, root, entries, faults)

    def _cases(
        self, group: Group, root: Node, entries: dict[str, Node], faults: Faults
    ) -> list[Case]:
        turned = False
        with faults.collect():
            if (node := entries.get("orientations")) and node.choice(("all", "none")) == "all":
                self._need_hook("orientations", node)
                turned = True
        cases: dict[str, Case] = {}
        items = entries["cases"].items("a case") if "cases" in entries else []
        if not items and "generate" not in entries:
            raise root.fault(
                "this group has no cases. Add some under `cases:`, or delete the file."
            )
        for number, item in enumerate(items, 1):
            with faults.collect():
                case = CaseReader(self.exercise).read(group, f"case-{number}", item)
                if cases.setdefault(case.name, case) is not case:
                    raise item.fault(f"another case is named `{case.name}`. Rename one.")
        found = list(cases.values())
        if turned:
            found = [each for case in found for each in self.turn(case)]
        return found + (self._generate(group, entries["generate"]) if "generate" in entries else [])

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

    def turn(self, case: Case) -> list[Case]:
        """List the case as written, and then in each other orientation."""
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

    def _generate(self, group: Group, node: Node) -> list[Case]:
        self._need_hook("generate", node)
        given = node.settings(
            {"count": lambda each: each.whole_number(1, 10_000), "seed": Node.whole_number}
        )
        rng, cases = Random(given.get("seed", 0)), []
        for number in range(1, given.get("count", 100) + 1):
            call = Call(self.exercise.config.function, self.exercise.hooks.call("generate", rng))
            cases.append(Case(group, f"generated-{number}", (call,), node.place, generated=True))
        return cases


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
    words = " ".join(node.texts()).lower().replace(",", " ").split()
    if not words or not set(words) <= set(known):
        raise node.fault(f"`checks` must list some of {', '.join(known)}.")
    if {Check.VALUE, Check.TRUTH} <= set(words):
        raise node.fault("`value` and `truth` are two ways to compare one answer. Keep one.")
    return frozenset(map(Check, words))


_GROUP_READERS: Readers = {
    "points": lambda node: node.number(0, 10**6),
    "about": lambda node: " ".join(node.text().split()),
    "handed_out": Node.texts,
    "compare": config.read_comparison,
    "forbid": read_forbid,
    "require": read_require,
    "checks": _checks,
} | dict.fromkeys(("hidden", "all_or_nothing", "decorators", "contract"), Node.truth)
