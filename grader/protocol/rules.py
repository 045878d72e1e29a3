"""What a case's code may not use and must use, and what the worker finds of that."""

import ast
from dataclasses import dataclass

from grader.common.notes import Note

RECURSION = "recursion"
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
STATEMENTS: dict[str, tuple[type[ast.AST], ...]] = {
    "while": (ast.While,),
    "for": (ast.For, ast.AsyncFor, *COMPREHENSIONS),
    "comprehension": COMPREHENSIONS,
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


@dataclass(frozen=True)
class Rules:
    """A group's rules, with the places where one of its cases enters the code."""

    forbid: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    """The attributes that its script uses."""
    program: bool = False


@dataclass(frozen=True)
class Reading:
    """What the source shows about one set of `Rules`, before any of it runs."""

    breach: Note | None = None
    suspected: tuple[Note, ...] = ()
    """What the code may do. Each counts only in a case that confirms it."""
    lack: Note | None = None
    """The breach of `require`, unless some case is seen to recurse."""
    may_recurse: bool = False
