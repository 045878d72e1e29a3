"""Find cases that catch the submissions which pass everything and are wrong all the same."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from grader import parallel
from grader.authoring.searching import Search
from grader.execution.unit import Job, Run
from grader.exercise import jobs, spelling
from grader.exercise.fixtures import FixtureReader
from grader.explaining import trials
from grader.intake.submission import Submission
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judge

GROUP = "suggested"
MOST_FOR_AN_EXACT_COVER = 14


@dataclass(frozen=True)
class Suggestions:
    passing: int
    cases: list[tuple[Example, list[str]]]
    """Each with the students it catches."""


def fewest(catches: list[set[int]]) -> list[int]:
    """The positions of as few sets as cover them all, earlier ones preferred."""
    everyone = set().union(*catches)
    useful = [
        i
        for i, own in enumerate(catches)
        if not any(own < other or (own == other and j < i) for j, other in enumerate(catches))
    ]
    if len(useful) <= MOST_FOR_AN_EXACT_COVER:
        covers = (c for count in range(len(useful) + 1) for c in combinations(useful, count))
        return list(next(c for c in covers if set().union(*(catches[i] for i in c)) == everyone))
    chosen = []
    while everyone:
        chosen.append(max(useful, key=lambda i: len(catches[i] & everyone)))
        everyone -= catches[chosen[-1]]
    return chosen


def _will_be_turned(key: AnswerKey) -> bool:
    """Whether suggested cases will run in every orientation, and so catch more."""
    if existing := [case for case in key.cases if case.group.name == GROUP]:
        return any(case.orientation for case in existing)
    return "orientations" in key.exercise.hooks


def suggest(
    key: AnswerKey, run: Run, submissions: list[Submission], tries: int, at_once: int
) -> Suggestions:
    exercise, turned = key.exercise, _will_be_turned(key)
    judge, search = Judge(key), Search(key, run, tries)
    authors = defaultdict(list)
    for submission in submissions:
        if submission.files:
            authors[tuple(submission.files.items())].append(submission.handin.person.student)
    programs = [
        (jobs.of_files(key.job, dict(files)), students) for files, students in authors.items()
    ]

    def examine(job: Job) -> tuple[bool, Example | None]:
        outcome = run(job)
        passes = not outcome.fault and all(each.passed for each in judge(outcome.transcripts))
        return passes, search.difference(job) if passes else None

    found = parallel.each(examine, [job for job, _ in programs], at_once, "student")
    passing = sum(
        len(students) for (_, students), (passes, _) in zip(programs, found, strict=True) if passes
    )
    wrong = [
        (*program, example)
        for program, (_, example) in zip(programs, found, strict=True)
        if example
    ]
    examples = sorted(
        {e.case.input: e for _, _, e in wrong}.values(),
        key=lambda e: spelling.size(exercise, e.case),
    )
    origin = {
        case: index
        for index, example in enumerate(examples)
        for case in (FixtureReader(exercise).turn(example.case) if turned else [example.case])
    }
    pairs = trials.answered(exercise, run, list(origin))
    catches: list[set[int]] = [set() for _ in examples]
    for position, (job, _, _) in enumerate(wrong):
        for failure in trials.failures(run, job, pairs):
            catches[origin[failure.case]].add(position)
    cases = [
        (examples[i], sorted(s for p in catches[i] for s in wrong[p][1])) for i in fewest(catches)
    ]
    return Suggestions(passing, cases)
