"""The sentences that guide a student, the same on the page and in the terminal."""

import re
from dataclasses import replace

from grader.common.notes import Kind
from grader.exercise.model import Check, Output
from grader.judging import slips
from grader.judging.grades import Example, Grade, Status
from grader.judging.key import AnswerKey
from grader.judging.kinds import Difference
from grader.judging.slips import Slip
from grader.judging.verdicts import Verdict, would_pass
from grader.protocol.kinds import Running
from grader.reports.views.student import answers, feedback
from grader.reports.views.student.excerpts import Excerpt

_HOME_FOLDER = re.compile(r"'([A-Za-z]:[\\/]|~|/(Users|home|content)/)")
"""The start of a quoted path on a student's own computer, or in Colab."""
_NEXT_STEPS = {
    Verdict.WRONG_ANSWER: "Work out the first case below by hand. Then run it, print your "
    "variables as it goes, and look for the first one that differs from yours.",
    Verdict.ERROR: "Run the first case below, and print the values that the failing line uses "
    "just before it.",
    Verdict.TIMEOUT: "Check that every loop and every recursive call gets closer to its end, and "
    "that the same work is not done again and again.",
    Verdict.MEMORY_LIMIT: "Look for a list, a string or a recursion that keeps growing.",
    Verdict.CRASHED: "Run the first case below, and see how far your code gets before it stops.",
    Verdict.BROKE_RULE: "Rewrite the code quoted below so that it keeps the exercise's rule.",
}
_AFTER_SLIP = {
    Slip.NAME: "The first case below stops at a name that Python does not know. Check its "
    "spelling and its capitals, and that you define it or import it.",
    Slip.ATTRIBUTE: "The first case below asks for a method or an attribute that is not there. "
    "Check its spelling and its capitals against the task.",
    Slip.SIGNATURE: "In the first case below, a call does not fit the `def` line of what it "
    "calls. Check the function's name, and its parameters' names and number, against the task.",
    Slip.IMPORT: "The first case below needs an import that failed. Hand in every file that you "
    "import, and use only the packages that the task allows.",
    Slip.REPR: "In the first case below, Python shows your object in its default way. Give the "
    "class the `__repr__` or `__str__` that the task asks for, and check its spelling.",
}
_AFTER_CAUSE: dict[Kind, str] = {
    Running.NO_INPUT: "Your code asks for more input than the first case below types. Count the "
    "calls of `input()` that it makes, and take out any that only waits for Enter.",
    Difference.FILE_NOT_WRITTEN: "Check the name of the file that you write, and its capitals, "
    "against the task. Give the name without any folder from your own computer.",
}
_WITHOUT_GRADE = {
    Status.MISSING: "No work was found under your name. If you handed some in, tell your teacher.",
    Status.EXCUSED: "You are excused from this exercise, and need do nothing.",
    Status.UNMARKED: "A part of your work has still to be marked by hand. You need do nothing.",
    Status.UNREADABLE: "What you handed in could not be read, as the notes below say. Ask your "
    "teacher how to hand in your code again.",
    Status.AMBIGUOUS: "More than one of your files could be the solution. Tell your teacher which "
    "one to grade.",
    Status.GRADER_ERROR: "The grader failed, through no fault of yours. Ask your teacher to grade "
    "your work again.",
}
_HELD = "Your teacher has to look at your work first. If you hear nothing, ask them about it."
_STRAY_PRINT = (
    "In the first case below, your answers are right, but your code prints something that the "
    "task does not ask for. Take out that print."
)
_FILE_NOT_FOUND = (
    "Your code opens a file that is not there when it is graded. Use the file's name as the task "
    "gives it, without any folder from your own computer."
)


def _has_stray_print(example: Example) -> bool:
    """Whether the values are right, but something is printed where the reference is silent."""
    case = example.case
    if case.is_program or Check.VALUE not in case.group.checks:
        return False
    if not answers.output_differs(example.judgement) or example.wanted.printed:
        return False
    how = replace(case.group.compare, output=Output.CONTAINS)
    return would_pass(case, example.expected, example.seen, how)


def _step_for(example: Example) -> str:
    judgement, seen = example.judgement, example.given
    if _has_stray_print(example):
        return _STRAY_PRINT
    if found := slips.behind(judgement):
        return _AFTER_SLIP[found[0]]
    if judgement.cause and judgement.cause.kind in _AFTER_CAUSE:
        return _AFTER_CAUSE[judgement.cause.kind]
    lacks_file = judgement.verdict is Verdict.ERROR and "FileNotFoundError" in seen.error_types
    # Other missing files may be the case's own doing, to see them handled.
    if lacks_file and _HOME_FOLDER.search(seen.error_text):
        return _FILE_NOT_FOUND
    return _NEXT_STEPS[judgement.verdict]


def next_step(key: AnswerKey, grade: Grade) -> str:
    """Say what to try next on the first case shown, if the student's mistake has no name."""
    if grade.mistakes or not grade.example:
        return ""
    step = _step_for(feedback.in_order(key, grade)[0])
    if key.exercise.mistakes:
        return f"The grader could not match this to a mistake that it knows. {step}"
    return step


def without_grade(grade: Grade) -> str:
    """Say why there is no grade and what to do, if there is none."""
    if grade.score is not None:
        return ""
    step = _HELD if grade.submission.handin.held else _WITHOUT_GRADE[grade.status]
    return f"This is not a zero. {step}"


def on_fix(key: AnswerKey, excerpt: Excerpt) -> str:
    """Say where the fix is. This tells nothing of hidden cases, whether it passed them or not."""
    conditions = ["is not hidden"] if any(group.hidden for group in key.groups) else []
    if excerpt.only:
        conditions.append(f"uses {' or '.join(excerpt.only)}")
    cases = "every case" + " and".join(f" that {each}" for each in conditions)
    missing = " Something is missing in the marked gap." if excerpt.has_gap else ""
    return (
        f"Look at {excerpt.place}.{missing} With a small change there, a copy of your code "
        f"passed {cases}. Your score is for the code that you handed in."
    )
