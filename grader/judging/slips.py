"""Tell a slip in a name, a signature or an import from a fault in the logic.

A slip can cost right code many points, so the teacher is shown who made one.
"""

import builtins
import re
from collections.abc import Sequence
from enum import Enum, auto

from grader.common.notes import Note, note
from grader.exercise.model import Case
from grader.judging.grades import Grade
from grader.judging.kinds import Grading
from grader.judging.verdicts import Judgement, Verdict
from grader.protocol.kinds import Running

_WRONG_CALL = re.compile(
    r"\(\) (takes no arguments|takes .* positional argument|missing \d+ required"
    r"|got an unexpected keyword|got multiple values|got some positional-only)"
)
_DEFAULT_REPR = re.compile(r"<(?:\w+\.)+(\w+) object( at 0x\w+)?>")
_OWNER = re.compile(r"'([\w.]+)'.* has no attribute")


class Slip(Enum):
    NAME = auto()
    ATTRIBUTE = auto()
    SIGNATURE = auto()
    IMPORT = auto()
    REPR = auto()


def _in_exception(error: Note) -> Slip | None:
    exception, message = error.fields.get("exception"), error.fields.get("message", "")
    if error.cause or exception in ("ImportError", "ModuleNotFoundError"):
        return Slip.IMPORT
    if exception == "NameError":
        return Slip.NAME
    if exception == "TypeError" and _WRONG_CALL.search(message):
        return Slip.SIGNATURE
    if exception == "AttributeError" and (owner := _OWNER.search(message)):
        # What None or a list lacks shows a wrong value, and not a wrong name.
        is_built_in = owner[1] == "NoneType" or hasattr(builtins, owner[1])
        return None if is_built_in else Slip.ATTRIBUTE
    return None


def behind(judgement: Judgement) -> tuple[Slip, Note] | None:
    """The slip that made a case fail, if one did, with the note that shows it."""
    error = judgement.reason
    if judgement.verdict is Verdict.ERROR and error and (slip := _in_exception(error)):
        return slip, error.cause or error
    if judgement.verdict is Verdict.WRONG_ANSWER and (
        shown := _DEFAULT_REPR.search(judgement.actual)
    ):
        return Slip.REPR, note(Grading.NO_REPR, shown[1])
    return None


def of(cases: Sequence[Case], grade: Grade) -> tuple[Note, ...]:
    """The slips behind a submission's failed cases, hidden ones too."""
    names = {name for index in grade.failed_cases for name in cases[index].names}
    again = (each for each in grade.notes if each.kind is Running.DEFINED_TWICE)
    found = [each for each in again if each.fields["name"] in names]
    found += grade.unusable.values()
    found += [slip[1] for index in grade.failed_cases if (slip := behind(grade.judgements[index]))]
    return tuple(dict.fromkeys(found))
