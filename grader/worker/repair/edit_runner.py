"""Run cases on many edited versions of a submission, in one process.

This only narrows the search. An edit is believed once an ordinary job has run the edited file.
The inputs are written, and the replies read, by `protocol/tries.py`.
"""

import ast
import contextlib
import json
from dataclasses import replace
from tokenize import TokenError
from typing import Any

from grader.common.notes import Note
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.request import Place
from grader.protocol.tries import BORROWED, OVERRAN, STOPPED, Change, Question, changed
from grader.worker.repair import surveying
from grader.worker.repair.borrowing import aligning, imitating
from grader.worker.repair.metering import Meter
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.session import Session
from grader.worker.source.bindings import is_demonstration
from grader.worker.source.sources import CompiledStatement, Unusable

Reply = dict[str, Any]
# For one step that never ends, such as squaring a huge number. Counting steps does not see that.
BACKSTOP_SECONDS = 0.15
_MOST_LOADING_STEPS = 30_000
_MOST_SKIPPED = 10
_MOST_EDITS = 1500
_UNREADABLE = (SyntaxError, ValueError, RecursionError, TokenError)
_MOST_OVERRUNS = 3
"""After so many tries that ran out of time or memory, the rest of the job is given up."""


def _stopped(why: str = STOPPED) -> Reply:
    seen = {"error": Note(Running.UNFINISHED), "error_types": [why]}
    return {"ending": "raised", "observations": [seen]}


def _returned(plain: object) -> Reply:
    return {"ending": "returned", "observations": [{"value": values.encode(json.dumps(plain))}]}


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
            if is_demonstration(statement.node):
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
                return self._try(case, Meter(self._sources.texts, most_steps), file, changes)
            case ["survey", case, most_steps, names, wants_edits]:
                return self._survey(case, most_steps, names if wants_edits else None)
            case ["shape", names]:
                with contextlib.suppress(*_UNREADABLE):
                    return _returned(aligning.shape(self._entry_text, names))
            case ["borrow", names, settled, right, questions, any_size]:
                with contextlib.suppress(*_UNREADABLE):
                    return self._borrow(names, settled, right, questions, any_size)
        return _stopped()

    @property
    def _entry_text(self) -> str:
        return self._sources.texts[self._modules.entry]

    def _borrow(
        self,
        names: list[str],
        settled: list[str],
        right: str,
        questions: list[Question],
        any_size: bool,
    ) -> Reply:
        file, graded = self._modules.entry, self._request.functions
        size, differences = aligning.changes(self._entry_text, right, names, graded, settled)

        def attempt(case: str, most_steps: int, changes: list[Change]) -> tuple[list[Reply], int]:
            meter = Meter(self._sources.texts, most_steps)
            reply = self._try(case, meter, file, changes)
            is_stopped = reply in (_stopped(), _stopped(OVERRAN))
            return [] if is_stopped else reply.get("observations", []), meter.steps

        most = size if any_size else size // 2
        found = imitating.edits(differences, most, questions, attempt) if differences else []
        return _returned([size // 2, [(file, BORROWED, changes) for changes in found]])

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

    def _try(self, case: str, meter: Meter, file: str, changes: list[Change]) -> Reply:
        if self._overruns >= _MOST_OVERRUNS:
            return _stopped()
        if self._last[0] != (file, changes):
            was_touched = self._folder.touched
            self._last = (file, changes), self._compiled(file, changes)
            self._folder.touched = was_touched  # Python opens the file to quote a syntax error.
        if not self._last[1]:
            return _stopped()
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
        if file not in {*self._sources.notebooks, *self._sources.respaced}:
            try:
                if quick := self._quickly_compiled(file, changes):
                    return quick
            except _UNREADABLE:
                return []
        edited = self._sources.of_text(file, changed(self._sources.texts[file], changes))
        try:
            return edited.checked(file)
        except Unusable:
            return []

    def _quickly_compiled(self, file: str, changes: list[Change]) -> list[CompiledStatement]:
        """The same, if the changes lie among definitions that can be compiled as one statement.

        So can all of a program, as none of its statements is skipped.
        """
        text, statements = self._sources.texts[file], self._statements(file)
        first = text.count("\n", 0, min(start for start, _, _ in changes)) + 1
        last = text.count("\n", 0, max(max(start, end - 1) for start, end, _ in changes)) + 1
        if is_program := self._request.program and not self._request.functions:
            first, last = 1, text.count("\n") + 1
        spans = {each: surveying.span(each.node) for each in statements}
        touched = [each for each, rows in spans.items() if rows[0] <= last and first <= rows[-1]]
        are_definitions = all(isinstance(each.node, ast.FunctionDef) for each in touched)
        if not touched or self._sources.left_out.faults:
            return []
        if not (is_program or are_definitions or len(touched) == 1):
            return []
        above, below = min(first, spans[touched[0]][0]) - 1, max(last, spans[touched[-1]][-1])
        lines = changed(text, changes).split("\n")
        below += len(lines) - text.count("\n") - 1
        code = "\n" * above + "\n".join(lines[above:below])
        made = compile(code, file, "exec", touched[0].future_flags, dont_inherit=True)
        rest = (each for each in statements if each not in touched[1:])
        return [replace(each, code=made) if each is touched[0] else each for each in rest]
