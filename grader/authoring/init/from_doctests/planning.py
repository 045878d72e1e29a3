"""Plan an exercise from a solution's doctests, and account for each one that is not taken."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import handed_out, scaffold, supplies
from grader.authoring.init.from_doctests import drafting, finding, splitting, verifying
from grader.authoring.init.from_doctests.drafting import Draft, checks
from grader.authoring.init.from_doctests.finding import Docstring, Doctest, Remark, remark
from grader.authoring.init.from_doctests.verifying import Tried
from grader.authoring.init.supplies import Supplies
from grader.common import text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise.fixtures import SCORE_COLUMNS
from grader.exercise.model import Check
from grader.exercise.solution import reference
from grader.exercise.solution.syntax import DefinitionNode
from grader.protocol.job import Run

FIRST_GROUP = "examples"
"""The group of an exercise that has one function, or no cases yet."""
OF_THE_MODULE = "module"
"""The group for the module's own doctests that use several of its functions."""

HANDED_OUT = "it tests only code that the starter has"


@dataclass
class DoctestPlan:
    """A new exercise, before it is written."""

    supplies: Supplies
    starter: Path | None
    groups: dict[str, list[Draft]] = field(default_factory=lambda: defaultdict(list))
    left_out: list[Remark] = field(default_factory=list)
    untested: list[str] = field(default_factory=list)
    """The functions and classes that no case uses."""
    not_asked_for: list[str] = field(default_factory=list)
    """Those that have doctests, but that `--function` did not name."""
    handed_out: list[str] = field(default_factory=list)
    """Those with doctests that were left out, as they test only the starter's code."""

    @property
    def drafts(self) -> list[Draft]:
        return [draft for drafts in self.groups.values() for draft in drafts]

    def contents(self) -> dict[str, bytes]:
        main = self.supplies.solution.main
        settings = [f"function: {main.name}"] if main else []
        files = scaffold.base_files(self.supplies, settings, self.starter)
        for group, drafts in (self.groups or {FIRST_GROUP: []}).items():
            files[f"fixtures/{group}.yaml"] = _group_file(drafts)[0].encode()
        return files


def loosened(plan: DoctestPlan) -> list[Remark]:
    """The doctests that were taken, but are not compared quite as `doctest` would."""
    found = [each for draft in plan.drafts for each in draft.remarks]
    reason = "its message is not compared, as another doctest in the group leaves one open"
    for drafts in plan.groups.values():
        if Check.MESSAGE not in checks(drafts):
            strict = (draft for draft in drafts if Check.MESSAGE in draft.checks)
            found += [remark(e, reason) for draft in strict for e in draft.examples if e.exception]
    return found


def _group_file(drafts: Sequence[Draft]) -> tuple[str, list[Draft | None]]:
    """The text, and for each line of it the case that it belongs to."""
    lines = [f"checks: [{', '.join(checks(drafts))}]"] if drafts else []
    if any(draft.any_spacing for draft in drafts):
        lines.append("compare: {ignore_spacing: true}")
    lines += ["points: 10", "cases:"]
    owners: list[Draft | None] = [None] * len(lines)
    for draft in drafts:
        own = "\n".join(editing.item_lines(draft.fields)).split("\n")
        lines += own
        owners += [draft] * len(own)
    return "\n".join(lines) + "\n", owners


def _used(examples: Iterable[Doctest]) -> set[str]:
    return {name for example in examples for name in splitting.names(example).used}


def _failing(pieces: Iterable[Tried]) -> set[Doctest]:
    return {e for piece in pieces for e, seen in piece if verifying.objection(e, seen)}


def _tried(needs: Supplies, run: Run, docstrings: Sequence[Docstring]) -> list[list[Tried]]:
    """Run each docstring in pieces, or whole if its doctests share state inside the module."""
    defined = frozenset(needs.solution.names)
    split = [splitting.pieces(each.examples, defined) for each in docstrings]
    results = iter(verifying.attempt(needs, run, [p for each in split for p in each]))
    tried = [[next(results) for _ in pieces] for pieces in split]
    doubtful = [n for n, pieces in enumerate(tried) if len(pieces) > 1 and _failing(pieces)]
    wholes = [tuple(docstrings[n].examples) for n in doubtful]
    for n, whole in zip(doubtful, verifying.attempt(needs, run, wholes), strict=True):
        if len(_failing([whole])) < len(_failing(tried[n])):
            tried[n] = [whole]
    return tried


def _group(owner: str, uses: set[str], wanted: Sequence[str]) -> str:
    """Name the group for a case. Empty if it is about no function that was asked for."""
    if owner:
        return owner
    if wanted:
        return next((name for name in wanted if name in uses), "")
    return min(uses) if len(uses) == 1 else OF_THE_MODULE


def _take(plan: DoctestPlan, docstring: Docstring, pieces: list[Tried], wanted: list[str]) -> None:
    """Add one docstring's cases to the plan, grouped by the function or class that they test."""
    solution, left_out, placed = plan.supplies.solution, list(docstring.left_out), set()
    reasons: dict[Doctest, str] = {}
    for piece in pieces:
        if (draft := drafting.draft(solution, piece, left_out)) is None:
            continue
        uses = _used(draft.examples) & set(solution.names)
        if not uses:
            reason = "it uses nothing that the reference defines, so anyone would pass it"
            reasons |= dict.fromkeys(draft.examples, reason)
        elif not (group := _group(docstring.owner, uses, wanted)):
            reasons |= dict.fromkeys(draft.examples, "it uses no function named by --function")
        else:
            placed.update(draft.examples)
            if all(draft.fields != other.fields for other in plan.groups[group]):
                plan.groups[group].append(draft)
    listed = {each.line for each in left_out}
    for example in docstring.examples:
        if example not in placed and example.line not in listed:
            reason = reasons.get(example, "it is set-up for no doctest that was taken")
            left_out.append(remark(example, reason))
    plan.left_out += dict.fromkeys(left_out)


def _drop_answerless(plan: DoctestPlan) -> None:
    for group, drafts in list(plan.groups.items()):
        if not any(draft.shows_anything for draft in drafts):
            reason = f"no doctest of `{group}` shows an answer, so an empty function would pass"
            plan.left_out += [remark(e, reason) for draft in drafts for e in draft.examples]
            del plan.groups[group]


def _drop_faulty(plan: DoctestPlan, run: Run) -> None:
    """Leave out the cases that the grader refuses, with its reasons, and the starter's."""
    while plan.groups:
        tried = scaffold.dry_run(plan.contents(), run, {})
        given = [f"{case.place}: {HANDED_OUT}" for case in tried.handed_out]
        if not (faults := tried.faults or given):
            break
        owners = {
            f"{Path('fixtures', group)}.yaml:{line}": (drafts, draft)
            for group, drafts in plan.groups.items()
            for line, draft in enumerate(_group_file(drafts)[1], 1)
        }
        before = len(plan.drafts)
        for place, _, reason in (fault.partition(": ") for fault in faults):
            drafts, draft = owners.get(place, ([], None))
            if draft and draft in drafts:
                drafts.remove(draft)
                plan.left_out += [remark(e, reason.removesuffix(".")) for e in draft.examples]
        plan.groups = {group: drafts for group, drafts in plan.groups.items() if drafts}
        if len(plan.drafts) == before:  # It is the reference that is at fault.
            path = plan.supplies.solution.path
            raise InputError(*(f.replace(f"reference/{path.name}", shown(path)) for f in faults))


def _group_names(owners: Sequence[str]) -> list[str]:
    """Names that differ from the columns of scores.csv, and from each other in any letter case."""
    taken, names = set(SCORE_COLUMNS), []
    for name in owners:
        while name.casefold() in taken:
            name += "_cases"
        taken.add(name.casefold())
        names.append(name)
    return names


def make(path: Path, functions: Sequence[str], run: Run, starter: Path | None) -> DoctestPlan:
    """Plan an exercise on these functions and classes, or with none, on the whole module."""
    wanted = list(dict.fromkeys(functions))
    whole = reference.read(path, "")
    defined = [node.name for node in whole.tree.body if isinstance(node, DefinitionNode)]
    for name in wanted:
        if name not in whole.names:
            raise InputError(
                f"{shown(path)}:1: there is no `def {name}` here. Define it, or name one of the "
                f"functions and classes that are: {text.listed(defined) or 'none'}."
            )
    solution = reference.read(path, wanted[0]) if len(wanted) == 1 else whole
    found = list(finding.docstrings(solution.source, solution.tree, path.stem))
    chosen = [each for each in found if not wanted or each.owner in ("", *wanted)]
    needs = supplies.gather(solution, [e.source for each in chosen for e in each.examples])
    if starter:
        handed_out.take_starter(needs, starter)
    plan = DoctestPlan(needs, starter)
    for docstring, pieces in zip(chosen, _tried(needs, run, chosen), strict=True):
        _take(plan, docstring, pieces, wanted)
    _drop_answerless(plan)
    names = [FIRST_GROUP] if solution.main else _group_names(list(plan.groups))
    plan.groups = dict(zip(names, plan.groups.values(), strict=False))
    drafted = plan.drafts
    _drop_faulty(plan, run)
    given = {each.line for each in plan.left_out if each.reason == HANDED_OUT}
    plan.left_out = [each for each in plan.left_out if each.reason != HANDED_OUT]
    handed = _used(e for draft in drafted for e in draft.examples if e.line in given)
    plan.handed_out = [name for name in defined if name in handed]
    words = {w for d in plan.drafts for e in d.examples for w in re.findall(r"\w+", e.source)}
    public = [name for name in defined if not name.startswith("_")]
    plan.untested = [name for name in dict.fromkeys(wanted or public) if name not in words | handed]
    plan.not_asked_for = list(dict.fromkeys(each.owner for each in found if each not in chosen))
    return plan
