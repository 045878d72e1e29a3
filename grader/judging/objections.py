"""Decide whether what the reference did can stand as a case's answer."""

import contextlib
from dataclasses import replace

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.exercise.model import Case
from grader.exercise.solution.reference import Reference
from grader.judging.comparing import output, written_files
from grader.judging.comparing.comparison import output_lines, same
from grader.judging.kinds import Difference, Objection
from grader.judging.verdicts import checks_nothing, value_text
from grader.protocol import values
from grader.protocol.job import Ending, Observation, Outcome, Transcript
from grader.protocol.kinds import Running
from grader.protocol.screen import OVERFLOW
from grader.protocol.steps import SKIPPED, UNUSABLE, Statement, Step

# In a script an exception is often the point, as with `next` on a finished generator. These are
# more likely to be slips, so they have to be raised on purpose or named in `raises`.
_SLIPS = {
    "NameError",
    "ImportError",
    "AttributeError",
    "TypeError",
    "SyntaxError",
    "OSError",
    UNUSABLE,
}
_NO_FILE = {"FileNotFoundError", "PermissionError"}


def _to_exception(reference: Reference, case: Case, seen: Observation) -> Note | None:
    assert seen.error is not None
    types = set(seen.error_types)
    if types & set(case.raises):
        return None
    in_script = isinstance(case.steps[0], Statement)
    unstated = in_script or not (case.raises or case.stated)
    if unstated and reference.raises_on_purpose(seen.error.file, seen.error.line):
        return None
    if "EOFError" in types:
        return note(Objection.NEEDS_INPUT)
    if types & _NO_FILE:
        return note(Objection.NEEDS_FILE, cause=seen.error)
    if in_script and not types & _SLIPS:
        return None
    return note(Objection.RAISES, seen.error_types[0], cause=seen.error)


def _to_value(step: Step, seen: Observation) -> Note | None:
    for leaf in values.flatten(values.decode(seen.value)):
        if isinstance(leaf, values.Opaque):
            if isinstance(step, Statement):
                return note(Objection.NOT_PLAIN_IN_SCRIPT, values.show(leaf), step.source)
            return note(Objection.NOT_PLAIN, values.show(leaf))
    if seen.printed.endswith(OVERFLOW):
        return note(Objection.PRINTS_TOO_MUCH)
    return None


def _to_stated_answer(case: Case, transcript: Transcript) -> Note | None:
    """Object if the reference disagrees with what the teacher wrote in `raises` or `expected`."""
    last, how = transcript.observations[-1], case.group.compare
    answer = values.decode(last.value) if last.value else None
    raised = {name for seen in transcript.observations for name in seen.error_types}
    if lacking := [name for name in case.raises if name not in raised]:
        return note(Objection.DOES_NOT_RAISE, lacking[0], value_text(answer))
    if not case.stated:
        return None
    if case.is_program:
        if output_lines(case.stated[0], how) == output_lines(last.printed, how):
            return None
        return note(Objection.NOT_PRINTED, value_text(case.stated[0]), value_text(last.printed))
    if last.error:
        return note(Objection.RAISES, last.error_types[0], cause=last.error)
    if any(same(answer, each, how) for each in case.stated):
        return None
    with contextlib.suppress(GraderFault):
        hooks = case.group.hooks
        if hooks and any(hooks.accepts(case.steps[-1], answer, each) for each in case.stated):
            return None
    return note(Objection.NOT_AS_STATED, value_text(case.stated[-1]), value_text(answer))


def _to_output(case: Case, transcript: Transcript) -> Note | None:
    """Object if the reference's output fails `matches`, or leaves nothing to look for."""
    printed = value_text("".join(seen.printed for seen in transcript.observations))
    if checks_nothing(case, transcript, case.group.compare):
        return note(Objection.NOTHING_TO_LOOK_FOR, case.group.compare.output, printed)
    try:
        if case.matches and not output.is_matched(case, transcript.observations):
            return note(Objection.NOT_MATCHED, case.matches, printed)
    except GraderFault as fault:
        return note(Objection.HOOK_FAILED, fault)
    return None


def _to_hook(case: Case, transcript: Transcript) -> Note | None:
    """Object if an `accept` hook turns down the reference's own answer, or fails on it."""
    hooks = case.group.hooks
    for step, seen in zip(case.steps, transcript.observations, strict=False):
        if hooks and (name := hooks.about("accept", step)) and seen.value:
            try:
                if not hooks.accepts(step, values.decode(seen.value), values.decode(seen.value)):
                    return note(Objection.NOT_ACCEPTED, name)
            except GraderFault as fault:
                return note(Objection.HOOK_FAILED, fault)
    return None


def objection(reference: Reference, case: Case, transcript: Transcript) -> Note | None:
    """Why what the reference did cannot be the case's answer, or None if it can."""
    if transcript.breach:
        return note(Objection.BREAKS_RULE, case.group.name, cause=transcript.breach)
    if transcript.ending not in (Ending.RETURNED, Ending.RAISED):
        return note(Objection.UNFINISHED, transcript.ending.replace("_", " "))
    if case.test:  # It was kept because the reference passed it once.
        error = transcript.observations[0].error
        return note(Objection.TEST_UNSTEADY, case.name, cause=error) if error else None
    acts = [act for act in transcript.refused if act.kind is not Running.REFUSED_READ]
    for step, seen in zip(case.steps, transcript.observations, strict=False):
        found = _to_exception(reference, case, seen) if seen.error else _to_value(step, seen)
        if found and seen.error and acts:
            return note(Objection.NOT_ALLOWED, cause=acts[0])
        if found:
            return found
    for file in written_files.of(transcript):
        if not file.removed and written_files.content(file) is None:
            return note(Objection.WRITES_TOO_MUCH, file.name)
    found = _to_stated_answer(case, transcript) or _to_output(case, transcript)
    return found or _to_hook(case, transcript)


def to_test(case: Case, transcript: Transcript) -> Note | None:
    """Why a test is not graded. One that the reference does not pass is unfair to everyone."""
    seen = transcript.observations[0] if transcript.observations else Observation()
    if SKIPPED in seen.error_types:
        return note(Objection.TEST_SKIPPED, case.place, case.name, seen.error_text)
    cause = seen.error or transcript.cause
    if transcript.ending is Ending.MEMORY_LIMIT:
        cause = note(Difference.MEMORY_LIMIT)
    if not cause:
        return None
    return note(Objection.TEST_FAILS, case.place, case.name, seen.raised, cause=cause)


def files_lacked(outcome: Outcome) -> list[Note]:
    """Doubts about files that the reference's top level could not open.

    The reference may have gone on without one, and then its answers are not the real ones.
    """
    skipped = (each.cause for each in outcome.loading.notes if each.cause)
    return [
        note(Objection.TOP_LEVEL_NEEDS_FILE, cause=error)
        for error in skipped
        if error.fields.get("exception") in _NO_FILE
    ]


def as_stated(case: Case, transcript: Transcript) -> Transcript:
    """Widen the reference's exception to the class that the case names in `raises`.

    `raises: LookupError` accepts any LookupError, not only the reference's KeyError.
    """

    def widened(seen: Observation) -> Observation:
        named = (at for at, name in enumerate(seen.error_types) if name in case.raises)
        return replace(seen, error_types=seen.error_types[next(named, 0) :])

    if not case.raises:
        return transcript
    return replace(transcript, observations=tuple(map(widened, transcript.observations)))
