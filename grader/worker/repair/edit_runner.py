"""Run cases on many edited versions of a submission, in one process.

This only narrows the search. An edit is believed once an ordinary job has run the edited file.
The inputs are written, and the replies read, by `protocol/tries.py`.
"""

import ast
import contextlib
import json
from collections.abc import Callable
from dataclasses import replace
from tokenize import TokenError
from typing import Any

from grader.common.notes import Note
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.request import Place
from grader.protocol.tries import BORROWED, OVERRAN, STOPPED, Change, changed
from grader.worker.repair import surveying
from grader.worker.repair.borrowing import aligning
from grader.worker.repair.metering import Meter
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.session import Session
from grader.worker.source.sources import CompiledStatement, Unusable

Reply = dict[str, Any]
# For one step that never ends, such as squaring a huge number. Counting steps does not see that.
BACKSTOP_SECONDS = 0.15
_MOST_LOADING_STEPS = 30_000
_MOST_SKIPPED = 10
_MOST_EDITS = 1500
_MOST_OVERRUNS = 3
"""After so many tries that ran out of time or memory, the rest of the job is given up."""


def _stopped(why: str = STOPPED) -> Reply:
    seen = {"error": Note(Running.UNFINISHED), "error_types": [why]}
    return {"ending": "raised", "observations": [seen]}


def _returned(plain: object) -> Reply:
    return {"ending": "returned", "observations": [{"value": values.encode(json.dumps(plain))}]}


def _is_demonstration(node: ast.stmt) -> bool:
    match node:
        case ast.Assert() | ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
    return False


class EditRunner(Session):
    """A session whose inputs are tries of edits, and surveys of which edits there are."""

    def read_source(self) -> Reply:
        source = super().read_source()
        # An edit may cure the fault.
        return {"file": source["file"]} if self._sources.texts else source

    def _prepare(self) -> bool:
        # After a crash, the parent hands out shorter slices, and retries what they cut short.
        self._has_whole_slice = self._slice_seconds >= BACKSTOP_SECONDS
        self._slice_seconds = min(self._slice_seconds, BACKSTOP_SECONDS)
        self._overruns = 0
        self._original: dict[str, list[CompiledStatement]] = {}
        self._last: tuple[object, list[CompiledStatement]] = None, []
        if self._request.functions:
            self._loading = True
            self._skip_demonstrations()
            self._loading = False
        self._send("loading")
        return True

    def _skip_demonstrations(self) -> None:
        """Leave out the top level's demonstrations, which would run again for each try."""
        places: list[Place] = []
        for statement in self._statements(self._modules.entry):
            if _is_demonstration(statement.node):
                self._modules.skip(statement.place)
        for _ in range(_MOST_SKIPPED):
            meter = Meter(self._sources.texts, _MOST_LOADING_STEPS)
            with contextlib.suppress(Exception, TimeUp):
                meter.run(lambda: self._modules.load(places.append))
            if not meter.ran_out or not places:
                return
            self._modules.skip(places[-1])

    def _answer(self, text: str) -> Reply:
        match json.loads(text):
            case ["try", case, most_steps, file, changes]:
                return self._try(case, most_steps, file, changes)
            case ["survey", case, most_steps, names, wants_edits]:
                return self._survey(case, most_steps, names if wants_edits else None)
            case ["shape", names]:
                return self._read(lambda text: aligning.shape(text, names))
            case ["compare", names, graded, right]:
                return self._read(lambda text: self._differences(text, right, names, graded))
        raise ValueError("unknown input")

    def _read(self, describe: Callable[[str], object]) -> Reply:
        """Say something of the graded file's text, without running it."""
        try:
            return _returned(describe(self._sources.texts[self._modules.entry]))
        except (SyntaxError, ValueError, RecursionError, TokenError):
            return _stopped()

    def _differences(self, text: str, right: str, names: list[str], graded: list[str]) -> object:
        size, edits = aligning.changes(text, right, names, graded)
        return size, [(self._modules.entry, BORROWED, changes) for changes in edits]

    def _run_case(self, case: str) -> Reply:
        return super()._answer(case)

    def _statements(self, file: str) -> list[CompiledStatement]:
        if file not in self._original:
            try:
                self._original[file] = self._sources.checked(file)
            except Unusable:
                self._original[file] = []
        return self._original[file]

    def _survey(self, case: str, most_steps: int, names: list[str] | None) -> Reply:
        meter = Meter(self._sources.texts, most_steps, record=names is not None)
        if self._overruns or "observations" not in meter.run(lambda: self._run_case(case)):
            self._overruns += not meter.ran_out
            meter.steps = most_steps + 1  # How far it got would depend on the clock.
        found, texts = [], self._sources.texts
        for file in texts if names is not None else ():
            ran = {line for name, line in meter.lines if name == file}
            is_entry = file == self._modules.entry
            if ran or is_entry or file in self._sources.imported_by(self._modules.entry):
                wanted = [self._request.renamed.get(name, name) for name in names or () if is_entry]
                listed = surveying.of_file(self._sources, file, wanted, ran)
                found += [(rank, file, edit.kind, edit.changes) for rank, edit in enumerate(listed)]
        edits = [each[1:] for each in sorted(found)[:_MOST_EDITS]]
        return _returned([meter.steps, edits])

    def _try(self, case: str, most_steps: int, file: str, changes: list[Change]) -> Reply:
        if self._overruns >= _MOST_OVERRUNS:
            return _stopped()
        if self._last[0] != (file, changes):
            self._last = (file, changes), self._compiled(file, changes)
        if not self._last[1]:
            return _stopped()
        meter = Meter(self._sources.texts, most_steps)
        with self._sources.replaced(file, self._last[1]):
            reply = meter.run(lambda: self._run_case(case))
        if meter.ran_out:
            return _stopped()
        if "observations" in reply or not self._has_whole_slice:
            return reply
        self._overruns += 1
        return _stopped(OVERRAN)

    def _compiled(self, file: str, changes: list[Change]) -> list[CompiledStatement]:
        """The statements of the edited file, or none if it does not compile."""
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            if quick := self._with_one_recompiled(file, changes):
                return quick
        edited = self._sources.of_text(file, changed(self._sources.texts[file], changes))
        try:
            return edited.checked(file)
        except Unusable:
            return []

    def _with_one_recompiled(self, file: str, changes: list[Change]) -> list[CompiledStatement]:
        """The same, more quickly, if the changes lie within one top-level statement."""
        text, statements = self._sources.texts[file], self._statements(file)
        first = text.count("\n", 0, min(start for start, _, _ in changes)) + 1
        last = text.count("\n", 0, max(max(start, end - 1) for start, end, _ in changes)) + 1
        touched = [
            each
            for each in statements
            if surveying.first_line(each.node) <= last and first <= (each.node.end_lineno or 0)
        ]
        if len(touched) != 1 or self._sources.left_out.faults:
            return []
        (old,) = touched
        above, below = surveying.first_line(old.node) - 1, old.node.end_lineno or 0
        if first <= above or last > below:
            return []
        lines = changed(text, changes).split("\n")
        below += len(lines) - text.count("\n") - 1
        code = "\n" * above + "\n".join(lines[above:below])
        made = compile(code, file, "exec", old.future_flags, dont_inherit=True)
        return [replace(old, code=made) if each is old else each for each in statements]
