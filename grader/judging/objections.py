"""Decide whether what the reference did can stand as a case's answer."""

from dataclasses import replace

from grader.execution import values
from grader.execution.unit import Ending, Observation, Transcript
from grader.exercise.model import Case
from grader.exercise.reference import Reference
from grader.judging.comparison import same
from grader.judging.kinds import Objection
from grader.judging.verdicts import value_text
from grader.notes import Note, note


def _to_exception(reference: Reference, case: Case, seen: Observation) -> Note | None:
    assert seen.error is not None
    if case.raises in seen.error_types:
        return None
    unstated = not case.raises and not case.stated
    if unstated and reference.raises_on_purpose(seen.error.file, seen.error.line):
        return None
    return note(Objection.RAISES, seen.error_types[0], cause=seen.error)


def objection(reference: Reference, case: Case, transcript: Transcript) -> Note | None:
    if transcript.ending not in (Ending.RETURNED, Ending.RAISED):
        return note(Objection.UNFINISHED, transcript.ending.replace("_", " "))
    last = transcript.observations[-1]
    if last.error:
        return _to_exception(reference, case, last)
    answers = [values.decode(seen.value) for seen in transcript.observations]
    for leaf in values.flatten(answers):
        if isinstance(leaf, values.Opaque):
            return note(Objection.NOT_PLAIN, values.show(leaf))
    if case.raises:
        return note(Objection.DOES_NOT_RAISE, case.raises, value_text(answers[-1]))
    if case.stated and not any(same(answers[-1], each, case.group.compare) for each in case.stated):
        return note(Objection.NOT_AS_STATED, value_text(case.stated[-1]), value_text(answers[-1]))
    return None


def as_stated(case: Case, transcript: Transcript) -> Transcript:
    """`raises: LookupError` accepts any LookupError, not only the reference's KeyError."""
    if transcript.ending is not Ending.RAISED:
        return transcript
    *earlier, last = transcript.observations
    if case.raises not in last.error_types:
        return transcript
    widened = replace(last, error_types=last.error_types[last.error_types.index(case.raises) :])
    return replace(transcript, observations=(*earlier, widened))
