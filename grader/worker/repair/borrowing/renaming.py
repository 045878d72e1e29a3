"""Put a right solution into a student's names, and its definitions into the student's order."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

Uses = Mapping[str, Counter[str]]
"""For each name, how often it stands in each kind of place."""
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_SAME_NAME_BONUS = 0.2


def _name(node: ast.AST) -> str:
    """The name that a node spells. An attribute of `self` has a dot in front."""
    match node:
        case ast.Name(id=name) | ast.arg(arg=name) | ast.FunctionDef(name=name):
            return name
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return f".{name}"
    return ""


def _label(node: ast.AST) -> str:
    detail = node.value if isinstance(node, ast.Constant) else getattr(node, "attr", "")
    return f"{type(node).__name__} {type(getattr(node, 'op', None)).__name__} {detail!r}"


def _uses(root: ast.AST, names: Collection[str]) -> Uses:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for outer in ast.walk(root):
        for parent in ast.iter_child_nodes(outer):
            children = list(ast.iter_child_nodes(parent))
            for place, child in enumerate(children):
                if _name(child) in names:
                    role = f"{_label(parent)} {place}"
                    beside = [_label(each) for each in children if each is not child]
                    found[_name(child)].update(
                        [role, f"{role} {beside}", f"{role} {_label(outer)}"]
                    )
    return found


def _locals(roots: Iterable[ast.AST]) -> set[str]:
    nodes = [node for root in roots for node in ast.walk(root)]
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    return names - {name for n in nodes if isinstance(n, ast.Global) for name in n.names}


def _paired(right: ast.AST, theirs: Uses, ours: Uses, settled: Mapping[str, str]) -> dict[str, str]:
    """Give each of their names the one of ours that is used most like it, or else a free one.

    None gets a name that the right code needs for something else, as a beginner's `sum` may be.
    """

    def likeness(pair: tuple[str, str]) -> float:
        one, other = theirs[pair[0]], ours[pair[1]]
        bonus = _SAME_NAME_BONUS if pair[0] == pair[1] else 0
        return bonus + (one & other).total() / (one | other).total()

    needed = set(map(_name, ast.walk(right))) - theirs.keys()
    new = {their: our for their, our in settled.items() if our not in needed}
    pairs = [(their, our) for their in sorted(theirs) for our in sorted(ours.keys() - needed)]
    for their, our in sorted(filter(likeness, pairs), key=likeness, reverse=True):
        if their not in new and our not in new.values():
            new[their] = our
    taken = {*ours, *new.values()}
    return {name: f"{name}_2" for name in theirs if name in taken} | new


def _rename(root: ast.AST, new: Mapping[str, str]) -> None:
    for node in ast.walk(root):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
        elif name := new.get(_name(node)):
            (field,) = {"id", "arg", "name", "attr"}.intersection(node._fields)
            setattr(node, field, name.lstrip("."))


def _shared_names(tree: ast.Module, graded: Collection[str]) -> list[set[str]]:
    """The helpers, the top level's variables, and the attributes of `self`."""
    helpers = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    variables = _locals(node for node in tree.body if not isinstance(node, _DEFINITIONS))
    methods = {f".{node.name}" for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    attributes = {_name(node) for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return [names - {"", *graded} for names in (helpers, variables, attributes - methods)]


def _adapt_definitions(theirs: list[ast.stmt], ours: list[ast.stmt]) -> None:
    own = {node.name: node for node in ours if isinstance(node, _DEFINITIONS)}
    shared = {n.name: n for n in theirs if isinstance(n, _DEFINITIONS) and n.name in own}
    places = [index for index, node in enumerate(theirs) if node in shared.values()]
    for place, name in zip(places, filter(shared.__contains__, own), strict=True):
        their, our = shared[name], own[name]
        theirs[place] = their
        if isinstance(their, ast.FunctionDef) and isinstance(our, ast.FunctionDef):
            by_position = zip(map(_name, their.args.args), map(_name, our.args.args), strict=False)
            their_uses, our_uses = (_uses(each, _locals([each])) for each in (their, our))
            _rename(their, _paired(their, their_uses, our_uses, dict(by_position)))
            their.name = name
        else:
            _adapt_definitions(their.body, our.body)


def _drop_annotations(root: ast.AST) -> None:
    """The aliases and imports that only annotations use are not borrowed, so none may be run."""
    for node in ast.walk(root):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign):  # A dataclass needs one, and text will do.
            node.annotation = ast.Constant(ast.unparse(node.annotation))


def adapt(right: ast.Module, student: ast.Module, graded: Collection[str]) -> None:
    """Change the right solution's tree. The `graded` names stay as they are."""
    _drop_annotations(right)
    kinds = zip(_shared_names(right, graded), _shared_names(student, graded), strict=True)
    for theirs, ours in kinds:
        _rename(right, _paired(right, _uses(right, theirs), _uses(student, ours), {}))
    _adapt_definitions(right.body, student.body)
