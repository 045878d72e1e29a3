"""The sentences that guide a student, the same on the page and in the terminal."""

from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Verdict
from grader.reports.excerpts import Excerpt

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


def next_step(key: AnswerKey, grade: Grade) -> str:
    """For a student whose mistake has no name."""
    if grade.mistakes or not grade.example:
        return ""
    step = _NEXT_STEPS[grade.example.judgement.verdict]
    if key.exercise.mistakes:
        return f"The grader could not match this to a mistake that it knows. {step}"
    return step


def on_fix(key: AnswerKey, excerpt: Excerpt) -> str:
    """It says nothing of hidden cases, whether the fix passed them or not."""
    cases = "every case that is not hidden" if any(g.hidden for g in key.groups) else "every case"
    if excerpt.only:
        cases = f"{cases} and that uses" if cases.endswith("hidden") else f"{cases} that uses"
        cases += " " + " or ".join(excerpt.only)
    return (
        f"Look at {excerpt.place}. With a small change there, or next to it, a copy of your code "
        f"passed {cases}. Your score is for the code that you handed in."
    )
