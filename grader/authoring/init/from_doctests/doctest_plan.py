"""Plan an exercise from a solution's doctests, and account for each one that is not taken."""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import scaffold
from grader.authoring.init.from_doctests import drafting, finding, splitting, verifying
from grader.authoring.init.from_doctests.drafting import Draft, checks
from grader.authoring.init.from_doctests.finding import READS_SOURCE, Docstring, Doctest
from grader.authoring.init.from_doctests.verifying import Trial
from grader.authoring.init.supplies import Course, Supplies
from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.text import counted, listed, shorten
from grader.exercise.model import Check
from grader.exercise.solution import reference
from grader.exercise.solution.parsing import DefinitionNode, definitions, imports, tree_of
from grader.exercise.solution.reference import Reference
from grader.protocol.job import Run

FIRST_GROUP = "examples"
"""The group of an exercise that has one function, or no cases yet."""
OF_THE_MODULE = "module"
"""The group for the module's own doctests that use several of its functions."""
_HANDED_OUT = "it tests only code that the starter has"
_UNUSED = "it is set-up for no doctest that was taken"


def _defined(solution: Reference) -> list[str]:
    return [node.name for node in solution.tree.body if isinstance(node, DefinitionNode)]


def _used(examples: Iterable[Doctest]) -> set[str]:
    return {name for example in examples for name in example.used}


def _group_lines(drafts: Sequence[Draft]) -> list[tuple[str, Draft | None]]:
    """The lines of a group's file, each with the case that it belongs to."""
    settings = [f"checks: [{', '.join(checks(drafts))}]"] if drafts else []
    if any(draft.any_spacing for draft in drafts):
        settings.append("compare: {ignore_spacing: true}")
    lines: list[tuple[str, Draft | None]] = [(x, None) for x in (*settings, "points: 10", "cases:")]
    for draft in drafts:
        lines += [(line, draft) for line in "\n".join(editing.item_lines(draft.fields)).split("\n")]
    return lines


@dataclass
class DoctestPlan:
    """A new exercise, before it is written."""

    supplies: Supplies
    wanted: list[str]
    """The functions and classes that `--function` names."""
    not_asked_for: list[str]
    """The others that have doctests."""
    reasons: dict[Doctest, str]
    """Every doctest, with why it is left out if it ends up in no group."""
    groups: dict[str, list[Draft]] = field(default_factory=dict)

    @property
    def drafts(self) -> list[Draft]:
        return list(chain(*self.groups.values()))

    def contents(self) -> dict[str, bytes]:
        main = self.supplies.solution.main
        files = self.supplies.files([f"function: {main.name}"] if main else [])
        for group, drafts in (self.groups or {FIRST_GROUP: []}).items():
            lines = (f"{line}\n" for line, _ in _group_lines(drafts))
            files[f"fixtures/{group}.yaml"] = "".join(lines).encode()
        return files

    def take(self, draft: Draft, owner: str) -> None:
        """Put a case in the group of the function or class that it tests."""
        uses = _used(draft.examples) & set(self.supplies.solution.names)
        if not uses:
            self.drop(draft, "it uses nothing that the reference defines, so anyone would pass it")
        elif not owner and self.wanted and uses.isdisjoint(self.wanted):
            self.drop(draft, "it uses no function named by --function")
        else:
            usual = min(uses) if len(uses) == 1 else OF_THE_MODULE
            group = owner or next((name for name in self.wanted if name in uses), usual)
            drafts = self.groups.setdefault(group, [])
            if twin := next((other for other in drafts if other.fields == draft.fields), None):
                twin.examples += draft.examples
            else:
                drafts.append(draft)

    def drop(self, draft: Draft, reason: str) -> None:
        self.reasons |= dict.fromkeys(draft.examples, reason)
        rest = {name: [d for d in own if d is not draft] for name, own in self.groups.items()}
        self.groups = {name: drafts for name, drafts in rest.items() if drafts}

    def _loosened(self) -> dict[Doctest, str]:
        """The doctests that were taken, but are not compared quite as `doctest` would."""
        reason = "the whole answer is compared, including what `...` stands for"
        found = {example: reason for draft in self.drafts for example in draft.with_ellipsis}
        reason = "its message is not compared, as another doctest in the group leaves one open"
        for drafts in self.groups.values():
            if Check.MESSAGE not in checks(drafts):
                strict = (draft for draft in drafts if Check.MESSAGE in draft.checks)
                found |= {e: reason for draft in strict for e in draft.examples if e.exception}
        return found

    def messages(self, folder: Path) -> Iterator[str]:
        solution, cases = self.supplies.solution, counted(len(self.drafts), "case")
        path = shown(solution.path)
        yield f"Started an exercise in {folder}, with {cases} from the doctests."
        for group, drafts in self.groups.items():
            yield f"  {group}: {counted(len(drafts), 'case')}, checks: {', '.join(checks(drafts))}"
        yield from self.supplies.messages()
        taken = {example for draft in self.drafts for example in draft.examples}
        left_out = {
            e: why for e, why in self.reasons.items() if e not in taken and why != _HANDED_OUT
        }
        for verb, reasons in (("left out", left_out), ("took", self._loosened())):
            for each in sorted(reasons, key=lambda each: each.line):
                source = shorten(" ".join(each.source.split()), 60)
                yield f"Warning: {path}:{each.line}: {verb} {source}: {reasons[each]}."
        given = _used(example for example, why in self.reasons.items() if why == _HANDED_OUT)
        if handed_out := [name for name in _defined(solution) if name in given]:
            yield f"Doctests of the starter's own code earn nothing: {listed(handed_out)}."
        if self.not_asked_for:
            yield f"--function leaves out the doctests of {listed(self.not_asked_for)}."
        words = given | {word for example in taken for word in re.findall(r"\w+", example.source)}
        public = [name for name in _defined(solution) if not name.startswith("_")]
        untested = [name for name in dict.fromkeys(self.wanted or public) if name not in words]
        if self.groups and untested:
            yield f"No case uses {listed(untested)} directly."
        add = f"grader fixtures add --group {FIRST_GROUP}"
        if solution.main and solution.main.signature:
            yield f'From there, add cases with: {add} --call "{solution.main.name}(...)"'
        elif self.groups:
            yield "From there, add cases to the files in fixtures/, and run: grader fixtures check"
        else:
            yield 'From there, add a run of the program, with its input (or "") and any --argv:'
            yield f'  {add} --stdin "25\\n10"'
            yield from (f'Or add a call: {add} --call "{name}(...)"' for name in untested[:1])


def _gather(solution: Reference, examples: list[Doctest]) -> Supplies:
    """What the doctests and the solution need. Students get each module that a doctest uses."""
    path, used = Path(os.path.abspath(solution.path)), _used(examples)
    supplies = Supplies(solution, Course(path, path.parent, [path.parent]), path.stem)
    sources = [example.source for example in examples]
    for name, statement in solution.imports:
        (each,) = imports(ast.parse(statement))
        files = each.files(path, [path.parent]).values() if name == "*" else ()
        starred = {name for file in files for name in definitions(tree_of(file))}
        if used & ({name} | starred - set(solution.names)):
            sources.append(statement)
    supplies.follow(path.with_name("doctests"), ast.parse("\n".join(sources)))
    supplies.follow(path, solution.tree)
    return supplies


def _failing(pieces: Iterable[list[Trial]]) -> set[Doctest]:
    return {trial.example for trial in chain(*pieces) if trial.objection}


def _tried(supplies: Supplies, run: Run, docstrings: list[Docstring]) -> list[list[list[Trial]]]:
    """Run each docstring in pieces, or whole if its doctests share state inside the module."""
    defined = set(supplies.solution.names)
    split = [splitting.pieces(each.runnable, defined) for each in docstrings]
    results = iter(verifying.attempt(supplies, run, list(chain(*split))))
    tried = [[next(results) for _ in pieces] for pieces in split]
    doubtful = [n for n, pieces in enumerate(tried) if len(pieces) > 1 and _failing(pieces)]
    wholes = [tuple(docstrings[n].runnable) for n in doubtful]
    for n, whole in zip(doubtful, verifying.attempt(supplies, run, wholes), strict=True):
        if len(_failing([whole])) < len(_failing(tried[n])):
            tried[n] = [whole]
    return tried


def _reason(trial: Trial, docstring: Docstring, failing: set[Doctest]) -> str:
    """Say why a doctest failed. The cause may be an earlier one that is left out."""
    if trial.seen.raised == "NameError" and (name := re.search(r"'(\w+)'", trial.seen.error_text)):
        for earlier in docstring.examples[: docstring.examples.index(trial.example)]:
            if name[1] in earlier.bound and earlier.refusal == READS_SOURCE:
                return READS_SOURCE
            if name[1] in earlier.bound and (earlier.refusal or earlier in failing):
                return f"it needs `{name[1]}` from line {earlier.line}, which is left out"
    return trial.objection


def _drop_faulty(plan: DoctestPlan, run: Run) -> None:
    """Leave out the cases that the grader refuses, with its reasons, and the starter's."""
    while plan.groups:
        tried = scaffold.dry_run(plan.contents(), plan.supplies, run, {})
        faults = tried.faults or [f"{case.place}: {_HANDED_OUT}" for case in tried.handed_out]
        if not faults:
            break
        owners = {
            f"{Path('fixtures', group)}.yaml:{line}": draft
            for group, drafts in plan.groups.items()
            for line, (_, draft) in enumerate(_group_lines(drafts), 1)
        }
        before = len(plan.drafts)
        for place, _, reason in (fault.partition(": ") for fault in faults):
            if draft := owners.get(place):
                plan.drop(draft, reason.removesuffix("."))
        if len(plan.drafts) == before:  # It is the reference that is at fault.
            raise InputError(*faults)


def make(path: Path, functions: Sequence[str], run: Run, starter: Path | None) -> DoctestPlan:
    """Plan an exercise on these functions and classes, or with none, on the whole module."""
    wanted = list(dict.fromkeys(functions))
    for name in wanted:
        reference.read(path, name)  # It refuses a name that is not defined.
    solution = reference.read(path, wanted[0] if len(wanted) == 1 else "")
    found = list(finding.docstrings(solution.source, solution.tree, path.stem))
    chosen = [each for each in found if not wanted or each.owner in ("", *wanted)]
    others = list(dict.fromkeys(each.owner for each in found if each not in chosen))
    supplies = _gather(solution, [example for each in chosen for example in each.runnable])
    if starter:
        supplies.take_starter(starter)
    reasons = {example: example.refusal or _UNUSED for each in chosen for example in each.examples}
    plan = DoctestPlan(supplies, wanted, others, reasons)
    for docstring, pieces in zip(chosen, _tried(supplies, run, chosen), strict=True):
        for trials in pieces:
            if draft := drafting.draft(solution, trials):
                plan.take(draft, docstring.owner)
            for trial in filter(lambda trial: trial.objection, trials):
                reasons[trial.example] = _reason(trial, docstring, _failing(pieces))
    for group, drafts in plan.groups.items():
        reason = f"no doctest of `{group}` shows an answer, so an empty function would pass"
        for draft in [] if any(draft.shows_anything for draft in drafts) else drafts:
            plan.drop(draft, reason)
    names = [FIRST_GROUP] if solution.main else scaffold.group_names(plan.groups, "_cases")
    plan.groups = dict(zip(names, plan.groups.values(), strict=False))
    _drop_faulty(plan, run)
    return plan
