"""One grade as Gradescope's results.json."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from grader.common import text
from grader.common.notes import Note
from grader.common.points import hundredths, points_text
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict
from grader.protocol.kinds import Running
from grader.reports.terminal import verdict_text
from grader.reports.views.student import feedback, working
from grader.reports.wording import say

Results = dict[str, object]
_SETTINGS = {
    # Gradescope's default would render the HTML in a student's own text.
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "visibility": "visible",
    "stdout_visibility": "hidden",
}
_OUR_FAULT = "The grader failed, so there is no score. This is not your fault. Tell your teacher."
_HELD = "The grader cannot run this code here, so there is no score yet. Tell your teacher."


def no_score(reason: str = _OUR_FAULT) -> Results:
    return {"output": reason, **_SETTINGS}


def of(key: AnswerKey, grade: Grade) -> Results:
    if grade.status is Status.GRADER_ERROR:
        return no_score()
    if grade.submission.handin.held:
        return no_score(_HELD)
    if grade.score is None:
        # Results without a score are not valid, so the student might never see what to do.
        return {"score": 0, "output": _plain(_hand_in_again(key, grade)), **_SETTINGS}
    rows = working.of(key, grade)
    total = [
        *(f"{change.reason} ({change.signed})." for change in rows.changes),
        f"Total: {points_text(grade.score)} of {points_text(key.max_score)}",
    ]
    output = [*verdict_text.left_to_a_person(key), *_feedback(key, _without_hidden(key, grade))]
    outputs = [_how_it_went(row) for row in rows.groups]
    if any(group.hidden for group in key.groups):
        # The total and the cap would tell how the hidden groups went. The last group is one.
        later = _noted(grade.notes[1:] if grade.load_fault else grade.notes)
        outputs[-1] += ["", *(line for line in later if line not in output), *total]
        output.insert(0, "Hidden cases and your total are shown once the grades are published.")
    else:
        output = [*total, *output]
    return {
        "score": _number(grade.score),
        "output": _plain(output),
        "tests": list(map(_entry, rows.groups, outputs)),
        **_SETTINGS,
    }


def _number(points: Fraction) -> float:
    return hundredths(points) / 100


def _plain(lines: Iterable[str]) -> str:
    return "\n".join(map(text.printable, lines))


def _noted(notes: Iterable[Note]) -> Iterator[str]:
    return (f"Note: {say(note)}" for note in notes)


def _entry(row: working.GroupRow, output: list[str]) -> Results:
    return {
        "name": row.group.name,
        "score": _number(row.points),
        "max_score": _number(row.group.points),
        "status": "passed" if row.passed == row.cases else "failed",
        "output": _plain(output),
        "visibility": "after_published" if row.group.hidden else "visible",
    }


def _how_it_went(row: working.GroupRow) -> list[str]:
    passed = f"{row.passed} of {text.counted(row.cases, 'case')} passed."
    return list(filter(None, (row.about, passed, *row.reasons, row.calculation)))


def _hand_in_again(key: AnswerKey, grade: Grade) -> Iterator[str]:
    yield f"Your work has not been graded: {say(grade.notes[0])}."
    yield from _noted(grade.notes[1:])
    yield (
        f"Hand it in again, with your solution as one Python file named "
        f"{key.exercise.config.file_name}, and without other versions of it. "
        "Gradescope shows 0 until you do."
    )


def _feedback(key: AnswerKey, grade: Grade) -> Iterator[str]:
    notes = grade.notes
    if grade.load_fault:
        yield f"Your code could not be run: {say(grade.load_fault)}"
        if line := feedback.fault_line(grade):
            yield f"    {line}"
        notes = notes[1:]
    yield from _noted(notes)
    yield from verdict_text.what_went_wrong(key, grade)
    if not grade.load_fault:
        pairs = zip(key.cases, grade.judgements, strict=True)
        failed = (case.decorators for case, judged in pairs if not judged.passed)
        messages = (each.message for each in failed if each.visible and each.message)
        yield from (f"A test says: “{message}”" for message in dict.fromkeys(messages))


def _without_hidden(key: AnswerKey, grade: Grade) -> Grade:
    """Take out the notes that tell how a hidden group went.

    A page may say what cost points in a hidden group. Here, that waits with its score.
    """
    if grade.load_fault or not any(group.hidden for group in key.groups):
        return grade
    pairs = list(zip(key.cases, grade.judgements, strict=True))
    visible = [(case, judgement) for case, judgement in pairs if not case.group.hidden]
    names = {name for case, _ in visible for name in case.names}
    breaches = {judged.reason for _, judged in pairs if judged.verdict is Verdict.BROKE_RULE}
    hidden_breaches = breaches - {judged.reason for _, judged in visible}
    all_pass = all(judged.passed for _, judged in visible)

    def may_show(note: Note) -> bool:
        if note.kind is Running.UNUSABLE_NAME:
            return note.fields["name"] in names
        if note.kind in (Grading.CONSTANT, Grading.ONE_TRUTH):
            return not all_pass
        # Each visible group's entry says so if its answers were all alike.
        return note.kind is not Grading.CONSTANT_IN and note not in hidden_breaches

    grade = replace(grade, notes=tuple(filter(may_show, grade.notes)))
    return replace(grade, mistakes=(), examples=(), fix=None) if all_pass else grade
