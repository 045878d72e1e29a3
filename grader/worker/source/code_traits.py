"""Traits of the code, for flags: its fingerprint, whether it is a stub, whether it may recurse.

Only what the graded names can reach counts, so the starter's other functions, demos and tests
make no difference. All of a program counts.
"""

import ast
import re
from collections import defaultdict

from grader.worker.source import originality, recursion
from grader.worker.source.bindings import FUNCTIONS, Bindings
from grader.worker.source.fingerprints import Outline, is_noise
from grader.worker.source.reach import Reach
from grader.worker.source.sources import Sources, Unusable, base_name

_MOST_FORMS = 30


def _is_stub(node: ast.stmt) -> bool:
    """It has no body yet, though it may say so in print."""
    if isinstance(node, ast.ClassDef):
        return all(is_noise(each) or _is_stub(each) for each in node.body)
    if not isinstance(node, FUNCTIONS):
        return False
    match [statement for statement in node.body if not is_noise(statement)]:
        case [] | [ast.Return(value=None | ast.Constant(value=None))]:
            used = (n.id for s in node.body for n in ast.walk(s) if isinstance(n, ast.Name))
            return set(used) <= {"print"}
        case [ast.Raise(exc=ast.expr() as error)]:
            return "NotImplemented" in ast.unparse(error)
    return False


def _is_empty_program(nodes: list[ast.stmt]) -> bool:
    """It calls nothing but its own functions, so it cannot print."""
    parts = [part for node in nodes for part in ast.walk(node)]
    own = {"NotImplementedError", *(part.name for part in parts if isinstance(part, FUNCTIONS))}
    return all(getattr(part.func, "id", "") in own for part in parts if isinstance(part, ast.Call))


def is_placeholder(node: ast.AST) -> bool:
    """A definition as a starter has it: a stub, or one that gives a fixed value."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ClassDef):
        return all(is_noise(each) or is_placeholder(each) for each in node.body)
    if not isinstance(node, FUNCTIONS):
        return False
    body = [statement for statement in node.body if not is_noise(statement)]
    parts = [part for statement in node.body for part in ast.walk(statement)]
    names = [part for part in parts if isinstance(part, ast.Name)]
    own = {"print"} | {name.id for name in names if isinstance(name.ctx, ast.Store)}
    straight = all(isinstance(each, ast.Assign | ast.Return) for each in body)
    return _is_stub(node) or (bool(body) and straight and {name.id for name in names} <= own)


def _statements(sources: Sources, file: str) -> list[ast.stmt]:
    try:
        return [statement.node for statement in sources.checked(file)]
    except Unusable:
        return []


def _top_level(sources: Sources, entry: str) -> list[ast.stmt]:
    """The statements of the helpers that the entry mentions, and then its own."""
    files = list(dict.fromkeys([entry, *sources.elsewhere.values()]))
    for file in files if len(sources.texts) > 1 else ():
        imports = " ".join(re.findall(r"^.*\bimport\b.*", sources.texts[file], re.MULTILINE))
        words = {f"{word}.py" for word in re.findall(r"\w+", imports)}
        files += [name for name in sources.texts if name not in files and base_name(name) in words]
    return [node for file in reversed(files) for node in _statements(sources, file)]


def _may_recurse(sources: Sources, entry: str, names: list[str], program: bool) -> bool:
    reach = Reach(Bindings(sources, entry, program), names)
    return recursion.is_possible(reach, reach.follow(reach.starts(names), None))


def _forms(
    outlines: dict[str, Outline], text: str, starter: Sources, program: bool
) -> list[dict[str, object]]:
    """The fields of each `Form`. Whatever is anywhere in the starter is not the student's."""
    nodes = [node for file in starter.texts for node in _statements(starter, file)]
    given = originality.Marks(nodes, lambda node: False)
    given_comments = originality.comments("\n".join(starter.texts.values()))
    forms: list[dict[str, object]] = []
    for name, outline in outlines.items():
        marks = originality.Marks(outline.reached, outline.is_noise)
        shapes = marks.shapes - given.shapes
        comments = originality.comments(text, None if program else outline.reached)
        forms.append(
            {
                "name": name,
                "fingerprint": outline.fingerprint(),
                "size": sum(len(shape) for shape in shapes if shape != ("FunctionDef",)),
                "names": originality.digests(marks.names - given.names),
                "comments": originality.digests(comments - given_comments),
            }
        )
    return forms


def describe(
    sources: Sources,
    entry: str,
    names: list[str],
    program: bool = False,
    starter: Sources | None = None,
) -> dict[str, object]:
    """The forms and recursion are described only given a `starter`, which may have no files."""
    nodes = _top_level(sources, entry)
    definitions: dict[str, list[ast.stmt]] = defaultdict(list)
    imported: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            definitions[node.name] = [node]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in getattr(target, "elts", [target]):
                    if isinstance(name, ast.Name):
                        definitions[name.id].append(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imported |= {alias.asname or alias.name: alias.name for alias in node.names}
    for name, file in sources.elsewhere.items():  # The entry may have a placeholder for it.
        if written := [n for n in _statements(sources, file) if getattr(n, "name", "") == name]:
            definitions[name] = written[-1:]
    own = [name if name in definitions else imported.get(name, name) for name in names]
    found = [definitions[name] for name in own if name in definitions]
    if not found and not program:
        return {}
    start = nodes if program else list(dict.fromkeys(node for each in found for node in each))
    last = [each[-1] for each in found]
    # A starter's constants are often filled in already, so they count only where they are all.
    bodies = [node for node in last if isinstance(node, (*FUNCTIONS, ast.ClassDef))] or last
    try:
        outline = Outline(definitions, imported, start, program)
        stub = all(map(_is_stub, bodies)) and (not program or _is_empty_program(nodes))
        outlines = {"": outline}
        if len(names) > 1 and not program:
            outlines = {
                name: Outline(definitions, imported, definitions[defined])
                for name, defined in list(zip(names, own, strict=True))[:_MOST_FORMS]
                if defined in definitions
            }
        forms = _forms(outlines, sources.texts[entry], starter, program) if starter else []
        recursive = bool(starter) and _may_recurse(sources, entry, names, program)
    except (RecursionError, ValueError):  # Python can run what is too deep or long to walk here.
        return {}
    return {
        "fingerprint": outline.fingerprint(),
        "forms": forms,
        "stub": stub,
        "recursive": recursive,
    }
