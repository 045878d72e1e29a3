"""Find out whether the fixtures catch the known mistakes and the reference's mutants."""

from dataclasses import dataclass, replace

from grader import parallel
from grader.authoring import mutants, searching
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
    searched: tuple[str, ...] = ()
    """For a survivor, the functions that a search tried."""


def audit(key: AnswerKey, run: Run, tries: int, at_once: int) -> list[Finding]:
    exercise = key.exercise
    judge, searches = Judge(key), searching.of_functions(key, run, tries)
    under_contract = {name for case in key.cases if case.group.is_contract for name in case.names}
    # Many mutants never finish. If the reference has time to spare, they need not get long.
    trial = run(jobs.hurried(jobs.hurried(key.job)))
    hurry = not trial.fault and all(seen.ending is not Ending.TIMEOUT for seen in trial.transcripts)

    def examine(subject: tuple[str, Job, tuple[str, ...]]) -> Finding:
        label, job, functions = subject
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
        gap = None
        for name in functions:
            gap = gap or searches[name].difference(job)
            if not gap and (known or name in under_contract):
                gap = searches[name].breach_of_contract(job)
        return Finding(label, known, [], gap, functions)

    base = key.job
    mistakes = jobs.of_mistakes(exercise, base)
    subjects = [(label, job, tuple(searches)) for label, job in mistakes.items()]
    for mutant in mutants.of(exercise.reference.source, base.program):
        job = replace(base, files={**base.files, base.chosen_file: mutant.source.encode()})
        subjects.append(
            (mutant.label, job, tuple(name for name in searches if name in mutant.users))
        )
    return parallel.each(examine, subjects, at_once, "program")
