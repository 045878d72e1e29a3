"""What a case's code may not use and must use, as the worker gets it."""

import ast
from dataclasses import dataclass

RECURSION = "recursion"
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
STATEMENTS: dict[str, tuple[type[ast.AST], ...]] = {
    "while": (ast.While,),
    "for": (ast.For, ast.AsyncFor, *_COMPREHENSIONS),
    "comprehension": _COMPREHENSIONS,
    "if": (ast.If, ast.IfExp),
    "match": (ast.Match,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "lambda": (ast.Lambda,),
    "class": (ast.ClassDef,),
    "yield": (ast.Yield, ast.YieldFrom),
    "try": (ast.Try, ast.TryStar),
    "raise": (ast.Raise,),
    "assert": (ast.Assert,),
    "with": (ast.With, ast.AsyncWith),
    "del": (ast.Delete,),
    "global": (ast.Global,),
    "nonlocal": (ast.Nonlocal,),
    "import": (),  # What counts is using something that was imported.
}

_SHOWING = {"__str__", "__repr__", "__format__"}
_ITERATING = {"__iter__", "__next__", "__getitem__"}
_ORDERING = {"__lt__", "__le__", "__gt__", "__ge__"}
_EQUALITY = {"__eq__", "__ne__"}
_OPERATORS = {
    operator: {f"__{name}__", f"__r{name}__", f"__i{name}__"}
    for operator, name in [(ast.Add, "add"), (ast.Sub, "sub"), (ast.Mult, "mul")]
}
_BY_NODE: dict[type[ast.AST], set[str]] = {
    **dict.fromkeys([ast.FormattedValue, ast.Mod], _SHOWING),
    **dict.fromkeys([ast.For, ast.comprehension, ast.Starred, ast.YieldFrom], _ITERATING),
    **dict.fromkeys([ast.Lt, ast.LtE, ast.Gt, ast.GtE], _ORDERING),
    **dict.fromkeys([ast.Eq, ast.NotEq], _EQUALITY),
    **dict.fromkeys([ast.In, ast.NotIn], {"__contains__"} | _ITERATING | _EQUALITY),
    ast.Subscript: {"__getitem__", "__setitem__", "__delitem__"},
}
_BY_CALL: dict[str, set[str]] = {
    **dict.fromkeys(["print", "str", "repr", "format"], _SHOWING),
    **dict.fromkeys(["list", "tuple", "iter", "next", "zip", "enumerate", "map"], _ITERATING),
    **dict.fromkeys(["filter", "any", "all", "join", "extend", "reversed"], _ITERATING),
    **dict.fromkeys(["sorted", "sort", "min", "max", "heappush"], _ITERATING | _ORDERING),
    **dict.fromkeys(["set", "dict", "index", "count", "remove"], _ITERATING | _EQUALITY),
    "sum": _ITERATING | _OPERATORS[ast.Add],
    "len": {"__len__"},
    "bool": {"__len__"},
}
ON_DEMAND = frozenset[str]().union(*_BY_NODE.values(), *_BY_CALL.values(), *_OPERATORS.values())
"""The special methods that run only if some code asks. Any other may run once its class is used."""


def special_methods(node: ast.AST) -> set[str]:
    """Those of `ON_DEMAND` that this very node may run."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return _BY_CALL.get(name, set())
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            return _OPERATORS.get(type(operator)) or _BY_NODE.get(type(operator), set())
        case ast.Compare(ops=operators):
            return {name for each in operators for name in _BY_NODE.get(type(each), ())}
    return _BY_NODE.get(type(node), set())


@dataclass(frozen=True)
class Rules:
    """A group's rules, with the places where one of its cases enters the code."""

    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    """The attributes and special methods that its script uses."""
    program: bool = False
