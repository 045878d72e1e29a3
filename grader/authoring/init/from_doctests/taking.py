"""Take a solution's doctests as groups of cases, and account for each one that is not taken."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.authoring.init.from_doctests import drafting, splitting, verifying
from grader.authoring.init.from_doctests.drafting import Draft
from grader.authoring.init.from_doctests.finding import Docstring, Example, Remark, remark
from grader.authoring.init.from_doctests.verifying import Tried
from grader.authoring.init.supplies import Supplies
from grader.exercise.solution.reference import Reference
from grader.protocol.job import Run

OF_THE_MODULE = "module"
"""The group for the module's own doctests that use several of its functions."""


@dataclass
class Taken:
    groups: dict[str, list[Draft]] = field(default_factory=lambda: defaultdict(list))
    """By the function or class that they test."""
    left_out: list[Remark] = field(default_factory=list)


def _used(examples: Iterable[Example]) -> set[str]:
    return {name for example in examples for name in splitting.names(example).used}


def _failing(pieces: Iterable[Tried]) -> set[Example]:
    return {e for piece in pieces for e, seen in piece if verifying.objection(e, seen)}


def _tried(
    solution: Reference, supplies: Supplies, run: Run, docstrings: Sequence[Docstring]
) -> list[list[Tried]]:
    """Each docstring in pieces; or whole, where its examples share state inside the module."""
    split = [splitting.pieces(each.examples, frozenset(solution.names)) for each in docstrings]
    results = iter(verifying.attempt(solution, supplies, run, [p for each in split for p in each]))
    tried = [[next(results) for _ in pieces] for pieces in split]
    doubtful = [n for n, pieces in enumerate(tried) if len(pieces) > 1 and _failing(pieces)]
    wholes = [tuple(docstrings[n].examples) for n in doubtful]
    for n, whole in zip(doubtful, verifying.attempt(solution, supplies, run, wholes), strict=True):
        if len(_failing([whole])) < len(_failing(tried[n])):
            tried[n] = [whole]
    return tried


def _group(owner: str, uses: set[str], wanted: Sequence[str]) -> str:
    """Nothing, if the case is about no function that was asked for."""
    if owner:
        return owner
    if wanted:
        return next((name for name in wanted if name in uses), "")
    return min(uses) if len(uses) == 1 else OF_THE_MODULE


def take(
    solution: Reference,
    supplies: Supplies,
    run: Run,
    docstrings: Sequence[Docstring],
    wanted: Sequence[str],
) -> Taken:
    taken = Taken()
    for docstring, pieces in zip(
        docstrings, _tried(solution, supplies, run, docstrings), strict=True
    ):
        left_out, placed = list(docstring.left_out), set()
        reasons: dict[Example, str] = {}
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
                if all(draft.fields != other.fields for other in taken.groups[group]):
                    taken.groups[group].append(draft)
        listed = {each.line for each in left_out}
        for example in docstring.examples:
            if example not in placed and example.line not in listed:
                reason = reasons.get(example, "it is set-up for no doctest that was taken")
                left_out.append(remark(example, reason))
        taken.left_out += dict.fromkeys(left_out)
    for group, drafts in list(taken.groups.items()):
        if not any(draft.shows_anything for draft in drafts):
            reason = f"no doctest of `{group}` shows an answer, so an empty function would pass"
            taken.left_out += [remark(e, reason) for draft in drafts for e in draft.examples]
            del taken.groups[group]
    return taken
