"""Find out whether the fixtures catch the known mistakes and the reference's mutants."""

from dataclasses import dataclass, replace

from grader import parallel
from grader.authoring import mutants
from grader.authoring.searching import Search
from grader.errors import InputError
from grader.execution.unit import Ending, Job, Run
from grader.exercise.document import shown
from grader.exercise.exercise import Exercise
from grader.explaining import shrinking
from grader.judging.grades import Example
from grader.judging.verdicts import Judge, Verdict


@dataclass(frozen=True)
class Finding:
    label: str
    known: bool
    """A known mistake, not a mutant."""
    caught_by: list[str]
    gap: Example | None = None
    """For a survivor, a case that would catch it."""


def audit(exercise: Exercise, run: Run, tries: int, jobs: int) -> list[Finding]:
    judge, search = Judge(exercise), Search(exercise, run, tries)
    has_contract = any(group.contract for group in exercise.groups)
    # Many mutants never finish. If the reference has time to spare, they need not get long.
    trial = run(shrinking.hurried(shrinking.hurried(exercise.reference_job())))
    hurry = not trial.fault and all(
        seen.ending is not Ending.TIMEOUT for seen in trial.observations
    )

    def examine(subject: tuple[str, Job]) -> Finding:
        label, job = subject
        known = label in exercise.mistakes
        outcome = run(shrinking.hurried(job) if hurry and not known else job)
        if fault := outcome.fault or outcome.loading.failed_import:
            if known:
                raise InputError(
                    f"{shown(exercise.mistakes[label].path)}: it does not load: {fault}. Mend it."
                )
            return Finding(label, known, ["does not load"])
        results = judge(outcome.observations)
        groups = exercise.groups.items()
        if caught := [
            g.name
            for g, span in groups
            if any(results[i].verdict is not Verdict.PASSED for i in span)
        ]:
            return Finding(label, known, caught)
        gap = search.difference(job)
        if not gap and (known or has_contract):
            gap = search.breach_of_contract(job)
        return Finding(label, known, [], gap)

    base = exercise.reference_job()
    subjects = list(exercise.mistake_jobs().items())
    for mutant in mutants.of(exercise.reference.source):
        subjects.append(
            (
                mutant.label,
                replace(base, files={**base.files, base.chosen_file: mutant.source.encode()}),
            )
        )
    return parallel.each(examine, subjects, jobs, "program")
