"""Explain a failure with new cases: smaller ones, and ones that show a known mistake.

These need the reference and the catalogue of mistakes, so a students' kit does without them.
"""

from dataclasses import replace
from functools import partial

from grader.explaining import shrinking
from grader.explaining.diagnosis import Diagnoser
from grader.judging import examples
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Verdict
from grader.protocol.job import Job, Outcome, Run


class Investigator:
    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._run = key, run
        self._diagnose = Diagnoser(key, run)

    def shrink(self, job: Job, grade: Grade) -> Grade:
        """Shrink the examples that were generated.

        A written case is as simple as its author could make it, and is shown as written.
        """
        if any(grade.judgements[i].verdict is Verdict.TIMEOUT for i in grade.failed_cases):
            return grade
        shrink = partial(shrinking.shrink, self._key.exercise, self._run, job)
        smaller = (shrink(each) if each.case.generated else each for each in grade.examples)
        return replace(grade, examples=tuple(smaller))

    def name_mistakes(self, outcome: Outcome, job: Job, grade: Grade) -> Grade:
        named, shown = self._diagnose(job, grade, outcome.transcripts), grade.examples
        for mistake, witness in named.items():
            if witness:
                shown = examples.with_witness(self._key, shown, replace(witness, mistake=mistake))
        return replace(grade, mistakes=tuple(named), examples=shown)
