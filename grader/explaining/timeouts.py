"""Show a timeout only on a case that does not finish alone, and say where it was busy."""

from dataclasses import replace

from grader.common.notes import Note
from grader.exercise import jobs
from grader.judging import examples
from grader.judging.checks import NONE
from grader.judging.grades import Example, Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict, judge, lacked_time
from grader.protocol.job import Ending, Job, Observation, Run, Tracing, Transcript
from grader.protocol.kinds import BUSY, Running

MOST_TRIED_ALONE = 3
"""Each try may take a case's whole time."""


def _alone(run: Run, job: Job, example: Example, tracing: Tracing) -> Transcript | None:
    """Run a case with the allowance to itself, and give its transcript if it still times out."""
    outcome = run(replace(jobs.on_cases(job, [example.case]), rules=(), tracing=tracing))
    return next((seen for seen in outcome.transcripts if seen.ending is Ending.TIMEOUT), None)


def _located(run: Run, job: Job, example: Example) -> Example:
    again = _alone(run, job, example, Tracing.LINES)
    if not again or not (trace := again.trace):
        return example
    if trace.busy and trace.busy.kind in BUSY and trace.busy.file in job.files:
        reason = replace(trace.busy, cause=example.judgement.reason)
        example = replace(example, judgement=replace(example.judgement, reason=reason))
    if example.case.is_program and trace.screen:
        so_far = Observation(
            NONE, screen=trace.screen, roles=trace.roles, printed=trace.printed, cut=trace.cut
        )
        example = replace(example, seen=replace(example.seen, observations=(so_far,)))
    return example


def _with_allowance_note(key: AnswerKey, grade: Grade) -> Grade:
    cut_off = [index for index in grade.failed_cases if lacked_time(grade.judgements[index])]
    if not cut_off or not (limit := grade.judgements[cut_off[0]].reason):
        return grade
    said = [Note(Grading.ALLOWANCE_USED, limit.details)]
    is_hidden = all(key.cases[index].group.hidden for index in cut_off)
    return grade.plus(teacher_notes=said) if is_hidden else grade.plus(said)


def explained(key: AnswerKey, run: Run, job: Job, grade: Grade) -> Grade:
    timeouts = [each for each in grade.examples if each.judgement.verdict is Verdict.TIMEOUT]
    hanging = {examples.subject(each) for each in timeouts if not lacked_time(each.judgement)}
    shown, tries = [], 0
    for example in grade.examples:
        if lacked_time(example.judgement):
            if examples.subject(example) in hanging or tries == MOST_TRIED_ALONE:
                continue
            tries += 1
            if not (seen := _alone(run, job, example, Tracing.NONE)):
                continue
            if seen.cause and seen.cause.kind is Running.ALLOWANCE_LIMIT:
                seen = replace(seen, cause=replace(seen.cause, kind=Running.ALLOWANCE_LIMIT_ALONE))
            hanging.add(examples.subject(example))
            judgement = judge(example.case, example.expected, seen)
            example = replace(example, seen=seen, judgement=judgement)
        if example.judgement.verdict is Verdict.TIMEOUT:
            example = _located(run, job, example)
        shown.append(example)
    return _with_allowance_note(key, replace(grade, examples=tuple(shown)))
