"""Find out whether the fixtures catch the known mistakes and the reference's mutants."""

from dataclasses import dataclass, replace

from grader import parallel
from grader.authoring import mutants
from grader.authoring.searching import Search
from grader.errors import InputError
from grader.execution.unit import Ending, Job, Run
from grader.exercise import jobs
from grader.exercise.document import shown
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judge
from grader.reports.wording import say


@dataclass(frozen=True)
class Finding:
    label: str
    known: bool
    """A known mistake, not a mutant."""
    caught_by: list[str]
    gap: Example | None = None
    """For a survivor, a case that would catch it."""


def audit(key: AnswerKey, run: Run, tries: int, at_once: int) -> list[Finding]:
    exercise = key.exercise
    judge, search = Judge(key), Search(key, run, tries)
    has_contract = any(group.is_contract for group in key.groups)
    # Many mutants never finish. If the reference has time to spare, they need not get long.
    trial = run(jobs.hurried(jobs.hurried(key.job)))
    hurry = not trial.fault and all(seen.ending is not Ending.TIMEOUT for seen in trial.transcripts)

    def examine(subject: tuple[str, Job]) -> Finding:
        label, job = subject
        known = label in exercise.mistakes
        outcome = run(jobs.hurried(job) if hurry and not known else job)
        if fault := outcome.fault or outcome.loading.failed_import:
            if known:
                raise InputError(
                    f"{shown(exercise.mistakes[label].path)}: it does not load: "
                    f"{say(fault)}. Mend it."
                )
            return Finding(label, known, ["does not load"])
        judgements = judge(outcome.transcripts)
        groups = key.groups.items()
        if caught := [g.name for g, span in groups if any(not judgements[i].passed for i in span)]:
            return Finding(label, known, caught)
        gap = search.difference(job)
        if not gap and (known or has_contract):
            gap = search.breach_of_contract(job)
        return Finding(label, known, [], gap)

    base = key.job
    subjects = list(jobs.of_mistakes(exercise, base).items())
    for mutant in mutants.of(exercise.reference.source):
        subjects.append(
            (
                mutant.label,
                replace(base, files={**base.files, base.chosen_file: mutant.source.encode()}),
            )
        )
    return parallel.each(examine, subjects, at_once, "program")
