"""Traits of the code, for flags: its fingerprint, whether it is a stub, whether it may recurse.

Only what the graded names can reach counts, so the starter's other functions, demos and tests
make no difference. All of a program counts.
"""

import ast

from grader.worker.source import recursion
from grader.worker.source.bindings import DEFINITIONS, FUNCTIONS, Bindings
from grader.worker.source.fingerprints import Outline, is_noise
from grader.worker.source.reach import Reach
from grader.worker.source.sources import Sources

_MOST_FORMS = 30


def printed_lines(node: ast.AST) -> int:
    """Count the lines of fixed text that the code's `print` calls write."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    prints = [call for call in calls if getattr(call.func, "id", "") == "print"]
    texts = (each.value for call in prints for each in call.args if isinstance(each, ast.Constant))
    return len(prints) + sum(str(text).strip().count("\n") for text in texts)


def _is_stub(node: ast.stmt) -> bool:
    """Whether a definition has no body yet, though it may say so in one printed line."""
    if isinstance(node, ast.ClassDef):
        return all(is_noise(each) or _is_stub(each) for each in node.body)
    if not isinstance(node, FUNCTIONS):
        return False
    match [statement for statement in node.body if not is_noise(statement)]:
        case [] | [ast.Return(value=None | ast.Constant(value=None))]:
            used = (n.id for s in node.body for n in ast.walk(s) if isinstance(n, ast.Name))
            return set(used) <= {"print"} and printed_lines(node) <= 1
        case [ast.Raise(exc=ast.Name(id=error) | ast.Call(func=ast.Name(id=error)))]:
            return error in ("NotImplemented", "NotImplementedError")
    return False


def _is_empty_program(nodes: list[ast.stmt]) -> bool:
    """Whether a program calls nothing but its own functions, so it cannot print."""
    parts = [part for node in nodes for part in ast.walk(node)]
    own = {"NotImplementedError", *(part.name for part in parts if isinstance(part, FUNCTIONS))}
    return all(getattr(part.func, "id", "") in own for part in parts if isinstance(part, ast.Call))


def is_placeholder(node: ast.AST) -> bool:
    """Whether a definition is as a starter has it: a stub, or one that gives a fixed value."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ClassDef):
        return all(is_noise(each) or is_placeholder(each) for each in node.body)
    if not isinstance(node, FUNCTIONS) or printed_lines(node) > 1:
        return False
    body = [statement for statement in node.body if not is_noise(statement)]
    parts = [part for statement in node.body for part in ast.walk(statement)]
    names = [part for part in parts if isinstance(part, ast.Name)]
    own = {"print"} | {name.id for name in names if isinstance(name.ctx, ast.Store)}
    straight = all(isinstance(each, ast.Assign | ast.Return) for each in body)
    return _is_stub(node) or (bool(body) and straight and {name.id for name in names} <= own)


def _whole_program(code: Bindings) -> list[ast.stmt]:
    """The statements of the helpers that the program imports, and then its own."""
    sources = code.sources
    files = list(dict.fromkeys([code.entry, *sources.elsewhere.values()]))
    for file in files:
        files += [each for each in sources.imported_by(file) if each not in files]
    for file in files:
        code.include(code.module(file).node, sources.nodes(file))
    return [node for file in reversed(files) for node in sources.nodes(file)]


def _written(reach: Reach, name: str) -> list[ast.stmt]:
    """The statements that give one of the exercise's names its value."""
    code = reach.bindings
    targets = code.imported(reach.named([name]))
    return [code.statement(each) for each in targets if isinstance(each, ast.AST)]


def handed_out(sources: Sources, entry: str) -> list[dict[str, object]]:
    """The forms of all the code in a file that students are given, with its prints and without."""
    reach = Reach(Bindings(sources, entry, program=True), ())
    try:
        start = _whole_program(reach.bindings)
        return [Outline(reach, start, prints).form("") for prints in (True, False)]
    except (RecursionError, ValueError):
        return []


def describe(
    sources: Sources, entry: str, names: list[str], program: bool = False, in_full: bool = False
) -> dict[str, object]:
    """Work out the traits, as fields of a `Source`. There are none if no name is defined.

    The forms and recursion are described only `in_full`.
    """
    reach = Reach(Bindings(sources, entry, program), names)
    try:
        written = {name: found for name in names if (found := _written(reach, name))}
        if program:
            start = _whole_program(reach.bindings)
        elif not (start := list(dict.fromkeys(node for each in written.values() for node in each))):
            return {}
        outline = Outline(reach, start)
        last = [each[-1] for each in written.values()]
        # A starter's constants are often filled in already, so they count only where they are all.
        bodies = [node for node in last if isinstance(node, DEFINITIONS)] or last
        stub = all(map(_is_stub, bodies)) and (not program or _is_empty_program(start))
        traits = {"fingerprint": outline.fingerprint, "stub": stub}
        if not in_full:
            return traits
        outlines = {"": outline}
        if len(names) > 1 and not program:
            outlines = {n: Outline(reach, written[n]) for n in names[:_MOST_FORMS] if n in written}
        forms = [each.form(name) for name, each in outlines.items()]
        recursive = recursion.is_possible(reach, reach.follow(reach.starts(names), None))
        return traits | {"forms": forms, "recursive": recursive}
    except (RecursionError, ValueError):  # Python can run what is too deep or long to walk here.
        return {}
