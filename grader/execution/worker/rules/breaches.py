"""Say which line of the code that a case reaches breaks one of its rules."""

import ast
import functools
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from grader.execution.kinds import Running
from grader.execution.rules import RECURSION, STATEMENTS, Rules
from grader.execution.worker.rules import setting_up
from grader.execution.worker.rules.meanings import Meanings
from grader.execution.worker.rules.names import Names, Outside
from grader.execution.worker.rules.reach import Reach
from grader.execution.worker.rules.scopes import is_main_guard
from grader.execution.worker.sources import Sources
from grader.notes import Note, note


def _entries_for(thing: Outside) -> Iterator[str]:
    """Each entry of `forbid` that rules out this function or module."""
    parts = thing.dotted.split(".")
    yield thing.dotted
    if len(parts) > 1:
        yield parts[-1]
    if parts[0] != "builtins":
        yield from (f"import {'.'.join(parts[: end + 1])}" for end in range(len(parts)))
        yield parts[0]
        if not thing.given and parts[0] != "typing":
            yield "import"


class _Reader:
    """Reads a submission as a module, or else as a program."""

    def __init__(self, names: Names, entry: str, graded: Collection[str]) -> None:
        self._names, self._index, self._entry = names, names.index, entry
        self._meanings = Meanings(names, graded)
        self._changes = functools.cache(lambda file: setting_up.changes(names.index, file, graded))

    def breach(self, rules: Rules, renamed: Mapping[str, str]) -> Note | None:
        starts = [
            target
            for name in (renamed.get(ours, ours) for ours in rules.names)
            for target in self._names.at_top(self._names.elsewhere.get(name, self._entry), name)
        ]
        if not starts and not rules.program:
            return None  # The case fails for the missing name, which says more.
        reach = Reach(self._names, self._meanings, self._changes)
        reach.follow(starts, rules.methods, self._entry if rules.program else "")
        found = [
            self._at(node, Running.FORBIDDEN, entry)
            for node in reach.nodes
            for entry in self._uses(reach, node)
            if entry in rules.forbid
        ]
        for start in starts:  # `from math import gcd` may be the whole of an answer.
            for thing in self._meanings.of(start):
                if isinstance(thing, Outside) and isinstance(start, ast.AST):
                    entries = (entry for entry in _entries_for(thing) if entry in rules.forbid)
                    found += [self._at(start, Running.FORBIDDEN, entry) for entry in entries]
        call = reach.recursive_call() if RECURSION in (*rules.forbid, *rules.require) else None
        if call and RECURSION in rules.forbid:
            found.append(self._at(call, Running.FORBIDDEN_RECURSION))
        if found:
            return min(found, key=lambda each: (each.file != self._entry, each.file, each.line))
        if not call and RECURSION in rules.require:
            written = [each for each in starts if isinstance(each, ast.AST)]
            if written:
                return self._at(written[0], Running.NO_RECURSION)
            return Note(Running.NO_RECURSION, file=self._entry)
        return None

    def _at(self, node: ast.AST, kind: Running, *details: str) -> Note:
        placed = next(each for each in self._index.around(node) if hasattr(each, "lineno"))
        # In a chain of calls over several lines, a method's name is at the end.
        line = vars(placed)["end_lineno" if isinstance(placed, ast.Attribute) else "lineno"]
        return note(kind, *details, file=self._index.sites[node].file, line=line)

    def _is_type_test(self, node: ast.AST) -> bool:
        """`isinstance(x, list)` and `type(x) == list` make no use of `list`."""
        parent = self._index.sites[node].parent
        if isinstance(parent, ast.Tuple):
            node, parent = parent, self._index.sites[parent].parent
        match parent:
            case ast.Call(func=ast.Name(id="isinstance"), args=[_, second]):
                return second is node
            case ast.Compare(left=ast.Call(func=ast.Name(id="type"))):
                return True
        return False

    def _uses(self, reach: Reach, node: ast.AST) -> Iterator[str]:
        """Each entry of `forbid` that rules out this very node."""
        if not is_main_guard(node):
            yield from (word for word, kinds in STATEMENTS.items() if isinstance(node, kinds))
        if isinstance(node, ast.comprehension) and node.ifs:
            yield "if"
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript):
            return
        if isinstance(getattr(node, "ctx", None), ast.Store) or self._is_type_test(node):
            return
        for thing in self._meanings.of(node):
            if isinstance(thing, Outside):
                yield from _entries_for(thing)
        access = self._meanings.access(node)
        if access and not reach.is_own_attribute(*access):
            yield f".{access[1]}"
            if self._index.is_called(node):
                yield access[1]
        match node:
            case ast.Call(args=[ast.Constant(value=str(name)), *_]):
                if Outside("operator.methodcaller") in self._meanings.of(node.func):
                    yield from (name, f".{name}")


def find(job: dict[str, Any], sources: Sources, entry: str) -> list[Note | None]:
    """The first breach of each of the job's rules."""
    asked, renamed = [Rules(**fields) for fields in job["rules"]], job["renamed"]
    graded = {renamed.get(name, name) for name in job["functions"]}
    readers = {
        program: _Reader(Names(sources, entry, program, job["given"]), entry, graded)
        for program in {rules.program for rules in asked}
    }
    return [readers[rules.program].breach(rules, renamed) for rules in asked]
