"""The notes and faults that a submission earns before its cases run."""

from collections.abc import Iterable
from typing import Any

from grader.common import cells
from grader.common.notes import Note, note
from grader.common.text import decode
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.worker.runtime import graded_names
from grader.worker.runtime.modules import Modules
from grader.worker.source import choose_file, code_traits
from grader.worker.source.bindings import first_line, is_demonstration, is_main_guard
from grader.worker.source.sources import Sources, Unusable, first_of

_MOST_NOTES = 4
_MOST_PACKAGES = 20
_MOST_LINES = 8
_MOST_SPANS = 18  # A reply may have 20 details in a note.


def _defined_twice(sources: Sources, file: str, name: str) -> list[Note]:
    """A note if the name has several definitions, or is set in several cells of a notebook."""
    found = [n.lineno for n in sources.nodes(file) if getattr(n, "name", "") == name]
    if file in sources.notebooks:
        setting = graded_names.lines_that_set(name, sources, file)
        if len({cells.locate(sources.texts[file], line)[0] for line in setting}) > 1:
            found = setting
    if len(found) < 2:
        return []
    lines = [sources.line_detail(file, line) for line in found]
    return [note(Running.DEFINED_TWICE, name, *first_of(lines, _MOST_LINES), file=file)]


def of_source(request: Request, sources: Sources) -> dict[str, Any]:
    """The fields of a `Source`. None of the student's code has run."""
    if not sources.texts:
        file = min(request.copies)
        return {"file": file, "fault": Note(Running.ONLY_GIVEN_FILES, file=file)}
    wanted, entry, notes = request.students_names, request.chosen_file, list[Note]()
    try:
        if not entry and len(sources.texts) == 1:
            (entry,) = sources.texts
        elif not entry:
            chooser = choose_file.Chooser(sources, wanted, request.file_name, request.starter)
            entry, sources.elsewhere = chooser.choose(request.program)
            notes = chooser.notes
        sources.checked(entry)
    except Unusable as error:
        ambiguous = isinstance(error, choose_file.Ambiguous)
        return {"file": entry, "fault": error.fault, "notes": notes, "ambiguous": ambiguous}
    if entry in sources.respaced:
        notes.append(Note(Running.ODD_SPACES, file=entry))
    broken = list(sources.broken_cells[entry])[:_MOST_NOTES]
    notes += [Note(Running.SKIPPED_CELL, (), entry, error.line, error) for error in broken]
    for name in wanted:
        notes += _defined_twice(sources, entry, name)
    described = {}
    if request.traits:
        described = code_traits.describe(sources, entry, wanted, request.program, in_full=True)
        if decode(request.files[entry]) == request.starter:
            described["handed_out"] = code_traits.handed_out(sources, entry)
    return {"file": entry, "notes": notes, **described}


def _left_out(modules: Modules, told: list[Note]) -> list[Note]:
    """The syntax errors in the files that ran, apart from those in `told`."""
    return [
        note(Running.LEFT_OUT, name, cause=fault)
        for name, fault in modules.sources.left_out.faults.values()
        if fault.file in modules.by_file() and fault not in told
    ][:_MOST_NOTES]


def _paste_at(modules: Modules) -> Note | None:
    """Where a student can add code so that it runs, and finds what a case found.

    It must come after all that ran here, and not after a statement that failed or never ended.
    Nor may it follow a main guard, which could do either.
    """
    file = modules.entry
    if file in modules.sources.notebooks:
        return Note(Running.PASTE_IN_CELL)
    stopped = {*modules.request.skipped, *(statement.place for statement in modules.failed)}
    obstacles, needed = {}, {0}
    for statement in modules.sources.statements(file):
        node = statement.node
        if statement.place in stopped or is_main_guard(node):
            obstacles[first_line(node)] = node.end_lineno
        elif not is_demonstration(node):
            needed.add(node.lineno)
    above = min((line for line in obstacles if line > max(needed)), default=0)
    spans = [
        f"{first}-{last}" if last != first else first
        for first, last in obstacles.items()
        if first < max(needed) and first not in needed
    ]
    broken = next(
        (fault for _, fault in modules.sources.left_out.faults.values() if fault.file == file), None
    )
    return note(
        Running.PASTE_AT, *first_of(spans, _MOST_SPANS), file=file, line=above, cause=broken
    )


def of_loading(modules: Modules, sleeps: Iterable[tuple[str, int]]) -> dict[str, Any]:
    """The fields of a `Loading`, after the top level has run once."""
    request, unusable = modules.request, modules.unusable
    faults = list(unusable.values())
    nothing_runs = bool(faults) and len(faults) == len(request.functions) and not request.program
    fault = faults[0] if nothing_runs else None
    notes = [Note(Running.IGNORED_SLEEP, file=file, line=line) for file, line in sleeps]
    packages = set()
    for statement, error in modules.failed.items():
        file, line, _ = statement.place
        cause = graded_names.failure(statement, error)
        if error.kind is Running.MISSING_PACKAGE:
            packages.add(error.fields["package"])
        elif not request.functions:  # A program may well fail here, where it has no input.
            continue
        if cause == fault or cause not in faults:  # Otherwise the name's own note says it.
            notes.append(Note(Running.SKIPPED_STATEMENT, (), file, line, cause))
    notes = list(dict.fromkeys(notes))  # `from numpy import a, b` fails once for each name.
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [note(Running.MORE_SKIPPED, len(notes) - _MOST_NOTES)]
    of_names = [note(Running.UNUSABLE_NAME, name, cause=why) for name, why in unusable.items()]
    if fault:  # The first name's fault is told as that of the whole submission.
        del of_names[0]
    return {
        "fault": fault,
        "notes": [*of_names, *_left_out(modules, faults), *notes],
        "failed_import": graded_names.failed_import(modules),
        "paste_at": _paste_at(modules),
        "missing_packages": sorted(packages)[:_MOST_PACKAGES],
    }
