"""Make small changes to the reference, one at a time, as a slip of the keyboard would."""

import ast
from dataclasses import dataclass

from grader.execution.worker import edits
from grader.execution.worker.edits.scopes import Program
from grader.text import shorten

# The kinds of edit that make a slip in right code. The others mostly mend one, or only crash.
_KINDS = {"operator", "number", "truth", "negation", "clause", "opposite", "slice", "in-place"}
_REMOVAL = "extra-statement"
_DEFINITIONS = (ast.FunctionDef, ast.Lambda, ast.ClassDef)
_QUOTE_CHARACTERS = 36


@dataclass(frozen=True)
class Mutant:
    label: str
    source: str
    users: frozenset[str]
    """The top-level names whose code is the changed code, or may lead to it."""


def _users(code: Program, node: ast.AST) -> frozenset[str]:
    holders = [node, *code.around(node)]
    mentions = {each: (code.defined(each), code.mentions(each)) for each in code.tree.body}
    users = next(set(own) for each, (own, _) in mentions.items() if each in holders)
    while more := {name for own, used in mentions.values() if used & users for name in own} - users:
        users |= more
    return frozenset(users)


def _quoted(text: str) -> str:
    return f"`{shorten(' '.join(text.split()), _QUOTE_CHARACTERS)}`"


def _label(code: Program, node: ast.expr | ast.stmt, edit: edits.Edit) -> str:
    place = f"line {node.lineno}:{node.col_offset + 1}"
    if edit.kind == _REMOVAL:
        return f"{place} without {_quoted(code[node].splitlines()[0])}"
    return f"{place} {_quoted(code[node])} -> {_quoted(code.changed(node, *edit.changes))}"


def of(source: str, is_program: bool = False) -> list[Mutant]:
    """A program is changed outside its functions and classes too."""
    code = Program(source, ())
    mutants: dict[str, Mutant] = {}
    for node, edit in edits.every(code):
        is_wanted = is_program or any(isinstance(each, _DEFINITIONS) for each in code.around(node))
        if is_wanted and edit.kind in (*_KINDS, _REMOVAL) and isinstance(node, ast.expr | ast.stmt):
            text = edits.apply(source, edit)
            mutants.setdefault(text, Mutant(_label(code, node, edit), text, _users(code, node)))
    return list(mutants.values())
