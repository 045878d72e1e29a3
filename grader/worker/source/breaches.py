"""Say which line of the code that a case reaches breaks one of its rules, or may do so."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from grader.common.notes import Note, note
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.protocol.rules import RECURSION, STATEMENTS, Rules
from grader.worker.source import recursion
from grader.worker.source.bindings import (
    FUNCTIONS,
    Bindings,
    Outside,
    OwnModule,
    Target,
    attribute,
    first_line,
    is_main_guard,
)
from grader.worker.source.reach import Reach, is_special
from grader.worker.source.sources import Sources
from grader.worker.trace.rule_watch import Event, RuleWatch, Sign


class _RuleReader:
    """Reads the code that one set of rules applies to."""

    def __init__(self, reach: Reach, rules: Rules, names: list[str], watch: RuleWatch) -> None:
        self._reach, self._code, self._rules, self._watch = reach, reach.bindings, rules, watch
        self._named = [each for each in reach.named(names) if isinstance(each, ast.AST)]
        self._starts = reach.starts(names)
        self._possible = reach.follow(self._starts, None)
        self._nodes = [node for part in self._possible for node in self._code.nodes(part)]
        self._own_attributes = {name for node in self._nodes for name in self._defined_by(node)}
        files = {self._code.scope[part].file for part in self._possible}
        everything = (node for file in files for node in ast.walk(self._code.module(file).node))
        declared = (node.names for node in everything if isinstance(node, ast.Global))
        self._globals = {name for names in declared for name in names if hasattr(builtins, name)}
        self._breaches = cache(self._read_part)
        self._suspected: list[Note] = []

    def read(self) -> dict[str, Any]:
        """Give the fields of a `Reading`, and tell the watch what only a run can settle."""
        if not self._named and not self._rules.program:
            return {}  # The case fails for the missing name, which says more.
        classes = [each for each in self._starts if isinstance(each, ast.ClassDef)]
        methods = self._rules.methods
        asked = [m for each in classes for name in methods for m in self._reach.own(each, name)]
        sure = self._reach.follow([*self._starts, *asked], ())
        # `from math import gcd` may be the whole of an answer.
        aliases = [each for each in self._named if isinstance(each, ast.alias)]
        if breach := self._first_breach([*sure, *aliases]):
            return {"breach": breach}
        for part in self._possible:
            may_run = isinstance(part, FUNCTIONS) and part not in sure
            if may_run and (breach := self._first_breach(self._reach.follow([part], ()))):
                self._suspect(self._sign(Event.ENTERED, part), breach)
        for node in self._nodes:
            self._suspect_call(node)
        if RECURSION in self._rules.forbid and recursion.is_possible(self._reach, self._possible):
            self._suspect_recursion(self._possible)
        fields = self._requirement() if RECURSION in self._rules.require else {}
        return fields | {"suspected": self._suspected}

    def _suspect(self, sign: Sign, breach: Note) -> None:
        self._suspected.append(breach)
        self._watch.suspected[sign][breach] = None

    def _requirement(self) -> dict[str, Any]:
        """Give the fields for `require: [recursion]`. There are none if the source shows it."""
        reach, methods = self._reach, self._rules.methods
        if recursion.certain(reach, reach.follow_attributes(self._starts, methods)):
            return {}
        # Another case's recursion counts only in a function that this one may use too.
        special = filter(is_special, self._own_attributes)
        usable = reach.follow_attributes(self._starts, [*methods, *special])
        self._suspect_recursion(usable)
        lack = Note(Running.NO_RECURSION, file=self._code.entry)
        if self._named:
            lack = self._at(self._named[0], Running.NO_RECURSION)
        return {"lack": lack, "may_recurse": recursion.is_possible(reach, usable)}

    def _suspect_recursion(self, parts: list[ast.AST]) -> None:
        functions: list[ast.AST] = [part for part in parts if isinstance(part, FUNCTIONS)]
        for part in parts:
            functions += (node for node in self._code.nodes(part) if isinstance(node, ast.Lambda))
        for function in functions:
            found = self._at(function, Running.FORBIDDEN_RECURSION)
            self._suspect(self._sign(Event.REENTERED, function), found)

    def _read_part(self, part: ast.AST) -> list[Note]:
        uses = ((node, x) for node in self._code.nodes(part) for x in self._uses(node, part))
        return [self._at(node, Running.FORBIDDEN, x) for node, x in uses if x in self._rules.forbid]

    def _first_breach(self, parts: list[ast.AST]) -> Note | None:
        found = [each for part in parts for each in self._breaches(part)]
        if RECURSION in self._rules.forbid and (call := recursion.certain(self._reach, parts)):
            found.append(self._at(call, Running.FORBIDDEN_RECURSION))
        entry = self._code.entry
        return min(found, key=lambda each: (each.file != entry, each.file, each.line), default=None)

    def _at(self, node: ast.AST, kind: Running, *details: str) -> Note:
        placed = next(each for each in self._code.around(node) if hasattr(each, "lineno"))
        # In a chain of calls over several lines, a method's name is at the end.
        line = vars(placed)["end_lineno" if isinstance(placed, ast.Attribute) else "lineno"]
        return note(kind, *details, file=self._code.scope[node].file, line=line)

    def _sign(self, event: Event, function: ast.AST) -> Sign:
        name = getattr(function, "name", "<lambda>")
        return event, self._code.scope[function].file, first_line(function), name

    def _defined_by(self, node: ast.AST) -> Iterable[str]:
        """The attributes that this node gives to one of the student's objects."""
        match node:
            case ast.ClassDef():
                return self._code.opened[node].bindings
            case ast.Attribute(ctx=ast.Store()):
                return [node.attr]
            case ast.Call(func=ast.Name(id="namedtuple") | ast.Attribute(attr="namedtuple")):
                texts = (str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant))
                return " ".join(texts).replace(",", " ").split()
        return ()

    def _suspect_call(self, node: ast.AST) -> None:
        """Have the run watch a call of a forbidden name, if that name may be the student's own."""
        match node:
            case ast.Call(func=ast.Attribute(attr=name) as called) if name in self._own_attributes:
                entries = [name, f".{name}"]
            case ast.Call(func=ast.Name(id=name) as called) if hasattr(builtins, name):
                is_variable = any(isinstance(each, ast.Name) for each in self._code.of(called))
                entries = [name] if is_variable or name in self._globals else []
            case _:
                return
        for entry in entries:
            if entry in self._rules.forbid:
                found = self._at(called, Running.FORBIDDEN, entry)
                self._suspect((Event.CALLED_OUT, found.file, found.line, name), found)

    def _is_type_test(self, node: ast.AST) -> bool:
        """Whether a name is only tested against, as in `isinstance(x, list)`, which is no use."""
        parent = self._code.parent[node]
        if isinstance(parent, ast.Tuple):
            node, parent = parent, self._code.parent[parent]
        match parent:
            case ast.Call(func=ast.Name(id="isinstance"), args=[_, second]):
                return second is node
            case ast.Compare(left=ast.Call(func=ast.Name(id="type"))):
                return True
        return False

    def _uses(self, node: ast.AST, part: ast.AST) -> Iterator[str]:
        """Each entry of `forbid` that rules out this very node."""
        code = self._code
        if isinstance(node, ast.alias) and node is part:
            yield from self._entries_for(code.meanings(node))
        is_unused_class = isinstance(node, ast.ClassDef) and node is not part
        if not is_main_guard(node) and not is_unused_class:
            yield from (word for word, kinds in STATEMENTS.items() if isinstance(node, kinds))
        if isinstance(node, ast.comprehension) and node.ifs:
            yield "if"
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript):
            return
        if isinstance(getattr(node, "ctx", None), ast.Store) or self._is_type_test(node):
            return
        if isinstance(node, ast.Name) and node.id in self._globals:
            return  # A function may have made it a variable.
        yield from self._entries_for(code.meanings(node))
        if access := attribute(node):
            owners, name = code.meanings(access[0]), access[1]
            may_be_own = name in self._own_attributes or any(type(n) is OwnModule for n in owners)
            if not may_be_own or (owners and all(type(n) is Outside for n in owners)):
                yield from [f".{name}", name] if code.is_called(node) else [f".{name}"]
        match node:
            case ast.Call(args=[ast.Constant(value=str(name)), *_]):
                if Outside("operator.methodcaller") in code.meanings(node.func):
                    yield from (name, f".{name}")

    def _entries_for(self, meanings: list[Target]) -> Iterator[str]:
        """Each entry of `forbid` that rules out one of these functions or modules."""
        for dotted in (each.dotted for each in meanings if isinstance(each, Outside)):
            parts = dotted.split(".")
            yield from (dotted, parts[-1])
            if parts[0] != "builtins":
                yield from (f"import {'.'.join(parts[: end + 1])}" for end in range(len(parts)))
                yield parts[0]
                if parts[0] not in ("typing", *self._code.given):
                    yield "import"


def find(request: Request, sources: Sources, entry: str, watch: RuleWatch) -> list[dict[str, Any]]:
    """Make a `Reading` for each of the job's rules, and tell the `watch` what to look for."""
    asked, renamed = request.rules, request.renamed
    graded = set(request.students_names)
    reaches = {
        program: Reach(Bindings(sources, entry, program, request.given), graded)
        for program in {rules.program for rules in asked}
    }
    readings = []
    for rules in asked:
        names = [renamed.get(name, name) for name in rules.names]
        readings.append(_RuleReader(reaches[rules.program], rules, names, watch).read())
    return readings
