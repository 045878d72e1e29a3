"""Run one submission and work out its raw grade."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from grader.errors import GraderFault, InputError
from grader.execution.unit import Ending, Job, Outcome, Run
from grader.exercise.exercise import Exercise
from grader.explaining import shrinking
from grader.explaining.diagnosis import Diagnoser
from grader.intake.submission import Submission
from grader.judging import scoring, verdicts
from grader.judging.grades import Example, Grade, Status
from grader.judging.scoring import GroupScore, Score, Scorer
from grader.judging.verdicts import NOT_RUN, Judge, Result, Verdict
from grader.text import counted, shorten

MOST_ERRORS = 4
_REFUSALS = {
    "read": "tried to read a file or folder; files cannot be read while grading",
    "change": "tried to create, change or delete a file, which is not allowed",
    "socket": "tried to open a network socket, which is not allowed",
    "process": "tried to start a process, which is not allowed",
    "signal": "tried to signal another process, which is not allowed",
    "inspect": "tried to inspect a process through /proc, which is not allowed",
    "terminal": "tried to reach the terminal, which is not allowed",
    "other": "asked the system for something that is not allowed while grading",
    "limits": "tried to change its resource limits, which is not allowed",
}
_FAILURES = {
    Verdict.WRONG_ANSWER: "wrong answer",
    Verdict.ERROR: "error",
    Verdict.TIMEOUT: "timeout",
    Verdict.MEMORY_LIMIT: "memory overrun",
    Verdict.CRASHED: "crashed case",
}


def describe(exercise: Exercise, example: Example) -> str:
    """The example in one line."""
    calls = shorten(", then ".join(map(exercise.show_call, example.case.calls)), 400)
    result, expected = example.result, verdicts.show(example.expected)
    if result.verdict is not Verdict.WRONG_ANSWER:
        return f"{calls}: {result.detail}"
    detail = f" ({result.detail})" if result.detail else ""
    wanted = (
        expected.replace("raises", "it to raise", 1) if expected.startswith("raises") else expected
    )
    instead = f", expected {wanted}" if result.actual != expected else ""
    return f"{calls} gave {result.actual}{instead}{detail}"


def absent(submission: Submission) -> Grade:
    doubt = ("an unmatched submission may be theirs",) * submission.handin.in_doubt
    return Grade(submission, Status.MISSING, ("nothing was handed in",), doubt)


class Assessor:
    def __init__(self, exercise: Exercise, run: Run) -> None:
        self._exercise, self._run = exercise, run
        self._judge = Judge(exercise)
        self._score = Scorer(exercise)
        self._diagnose = Diagnoser(exercise, run, self._judge)
        cases = exercise.cases
        self._visible = sorted(
            (index for index, case in enumerate(cases) if not case.group.hidden),
            key=lambda i: (cases[i].group.contract, cases[i].generated, exercise.size(cases[i])),
        )
        """The cases that may be shown, best example first."""

    def __call__(self, submission: Submission, chosen_file: str = "") -> Grade:
        if submission.problem:
            return Grade(submission, Status.UNREADABLE, (submission.problem, *submission.notes))
        job = self._exercise.job(submission.files, chosen_file)
        try:
            return self._grade(submission, job, self._run(job))
        except GraderFault as fault:
            note = f"not graded, through no fault of the student's: {fault}; grade again"
            return Grade(submission, Status.GRADER_ERROR, (note,))

    def _grade(self, submission: Submission, job: Job, outcome: Outcome) -> Grade:
        source, loading = outcome.source, outcome.loading
        if source.ambiguous:
            remedy = f"name one {job.file_name}, or choose with `file:` in overrides.yaml"
            return Grade(submission, Status.AMBIGUOUS, (source.fault, *submission.notes), (remedy,))
        visible = [outcome.observations[index] for index in self._visible if outcome.observations]
        lacking = [seen for seen in visible if seen.missing_package]
        packages = {*loading.missing_packages, *(seen.missing_package for seen in lacking)}
        acts = {*loading.refused, *(act for seen in outcome.observations for act in seen.refused)}
        notes = [*source.notes, *loading.notes, *submission.notes]
        notes += [f"{seen.file} line {seen.line}: {seen.message}" for seen in lacking[:1]]
        notes += [note for act, note in _REFUSALS.items() if act in acts]
        grade = Grade(
            submission, Status.GRADED, source=source, missing_packages=tuple(sorted(packages))
        )

        fault = outcome.fault
        if loading.failed_import and all(
            seen.ending is Ending.RAISED for seen in outcome.observations
        ):
            fault = fault or loading.failed_import
        if fault:
            nothing = Score(Fraction(0), (GroupScore(Fraction(0), 0),) * len(self._exercise.groups))
            cause = fault.split(": ", 1)[-1]
            return replace(
                grade,
                status=Status.LOAD_ERROR,
                notes=(fault, *(note for note in notes if cause not in note)),
                raw=nothing,
                score=nothing.total,
                results=(NOT_RUN,) * len(job.inputs),
            )
        results = self._judge(outcome.observations)
        raw = self._score(results)
        failed = len(results) - sum(group.passed for group in raw.groups)
        grade = replace(
            grade,
            notes=tuple(notes),
            raw=raw,
            score=raw.total,
            results=results,
            failed_cases=failed,
        )
        return self._explained(grade, raw, job, outcome) if failed else grade

    def _explained(self, grade: Grade, raw: Score, job: Job, outcome: Outcome) -> Grade:
        exercise, results = self._exercise, grade.results
        first: dict[Result | None, Example] = {}
        for index in self._visible:
            result = results[index]
            kind = None if result.verdict is Verdict.WRONG_ANSWER else result
            if (
                result.verdict is not Verdict.PASSED
                and kind not in first
                and len(first) <= MOST_ERRORS
            ):
                case, expected = exercise.cases[index], exercise.expected[index]
                first[kind] = Example(case, expected, outcome.observations[index], result)
        example = next(iter(first.values()), None)
        counts = Counter(result.verdict for result in results)
        if example and example.case.generated and not counts[Verdict.TIMEOUT]:
            example = shrinking.shrink(exercise, self._run, job, example)

        kinds = ", ".join(counted(counts[v], noun) for v, noun in _FAILURES.items() if counts[v])
        summary = [f"failed {grade.failed_cases} of {len(results)} cases ({kinds})"]
        mistakes: tuple[str, ...] = ()
        try:
            mistakes = self._diagnose(outcome.observations, results)
        except InputError as error:  # The hook met an answer that its author did not foresee.
            summary.append(shorten(str(error), 300))
        notes = list(grade.notes)
        if raw.constant:
            notes.insert(0, "gave the same answer to every yes-or-no case, which scores 0")
        if raw.capped:
            summary.append(f"capped at {scoring.show(exercise.config.cap_percent)}%")
        return replace(
            grade,
            notes=tuple(notes),
            teacher_notes=tuple(summary),
            example=example,
            example_line=describe(exercise, example) if example else "",
            errors=tuple(each for kind, each in list(first.items())[1:] if kind),
            mistakes=mistakes,
        )
