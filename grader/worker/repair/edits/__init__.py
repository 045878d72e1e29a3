"""The small edits that may mend a program, as changes of its text. Nothing here runs it.

Each module knows one family of slips, and its `edits` gives those that may be at a node. An edit's
cost ranks it: code that is wrong on its face comes first, then the common slips, and last the edits
that may pass by hiding a slip that is elsewhere.
"""

import ast
from collections.abc import Iterable, Iterator
from itertools import islice

from grader.worker.repair.edits import (
    bounds,
    calls,
    guards,
    layout,
    operators,
    returns,
    sharing,
    statements,
    tables,
    texts,
    undoing,
    wrong_names,
)
from grader.worker.repair.edits.code import Code
from grader.worker.repair.edits.edit import Edit, apply, overlap
from grader.worker.repair.edits.syntax import repairs

__all__ = ["Edit", "apply", "every", "of", "repairs"]

MOST_EDITS = 1500
_MOST_CONSIDERED = 20_000
_COST_OF_REPEATING = 0.7
_MOST_ITEMS = 50
"""A longer list is data, such as a list of words, and its items are left alone."""
_FAMILIES = (
    operators,
    bounds,
    wrong_names,
    calls,
    returns,
    sharing,
    undoing,
    tables,
    statements,
    guards,
    texts,
)
# Slips that come from a habit or a wrong belief, and so are made again wherever they can be.
_HABITS = {"operator", "number", "typo", "bound", "term", "none-result", "call", "copy", "flow"}
_HABITS |= {"swap", "conversion", "condition", "overwritten", "assignment", "other-operator"}
_HABITS |= {"returned-value", "index"}


def of(text: str, names: Iterable[str] = ()) -> list[Edit]:
    """Edits of the code that `names` can reach, or of all the code, likeliest first.

    A few of them give text that does not compile: checking costs more than the search saves.
    """
    try:
        code = Code(text, names)
        found = list(islice(every(code), _MOST_CONSIDERED))
    except (SyntaxError, ValueError, RecursionError):
        return []
    ranked = sorted(
        [*(edit for _, edit in found), *_repeated(code, found)], key=lambda edit: edit.cost
    )
    distinct: dict[str, Edit] = {}
    for edit in ranked:
        if len(distinct) < MOST_EDITS and (edited := apply(text, edit)) != text:
            distinct.setdefault(edited, edit)
    return list(distinct.values())


def every(code: Code) -> Iterator[tuple[ast.AST, Edit]]:
    """Each edit at one place, with its node."""
    for node in code.walk(code.tree):  # A typo anywhere may stop the file from loading.
        yield from ((node, edit) for edit in wrong_names.typos(code, node) if _is_possible(edit))
    for node in code.walk(*(code.reached(code.names) or code.tree.body)):
        if len(getattr(code.parent.get(node), "elts", ())) > _MOST_ITEMS:
            continue
        for family in _FAMILIES:
            yield from ((node, edit) for edit in family.edits(code, node) if _is_possible(edit))


def _is_possible(edit: Edit) -> bool:
    return bool(edit.changes) and not overlap(edit.changes)


def _repeated(code: Code, found: list[tuple[ast.AST, Edit]]) -> Iterator[Edit]:
    """The same change in each place where it applies: in the file, in a block, and on a line."""
    groups: dict[object, list[Edit]] = {}
    for node, edit in found:
        if edit.kind in _HABITS or edit.kind == "name":
            same = edit.cost, tuple((code.text[start:end], new) for start, end, new in edit.changes)
            block = code.parent[layout.statement_of(code, node)]
            for place in (block,) if edit.kind == "name" else (None, block, edit.line):
                groups.setdefault((same, place), []).append(edit)
    for first, *others in groups.values():
        changes = tuple(change for edit in (first, *others) for change in edit.changes)
        whole = Edit(changes, first.line, first.kind, first.cost + _COST_OF_REPEATING)
        if others and _is_possible(whole):
            yield whole
