"""Every case that a student failed, for the teacher: hidden ones too, orientations folded."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from grader.common import text
from grader.exercise.model import Group
from grader.judging import verdicts
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement, Verdict
from grader.reports.views.student import answers

INPUT_CHARACTERS = 2000
_REMEMBERED = 20_000


@dataclass(frozen=True)
class Failure:
    """One case as it was written, in all the orientations that went wrong in the same way."""

    name: str
    steps: answers.Steps
    """Of the first of those orientations."""
    typing: str
    expected: str
    got: str
    detail: str
    orientations: tuple[str, ...]
    out_of: int
    """How many orientations the case has."""


@dataclass(frozen=True)
class FailedGroup:
    group: Group
    failed: int
    cases: int
    failures: list[Failure]


class FailedCases:
    """Lists any student's failures. Students fail alike, so each is worked out only once."""

    def __init__(self, key: AnswerKey) -> None:
        self._key = key
        self._expected = [verdicts.answers_text(*pair) for pair in key.answered]
        self._orientations = Counter(case.family for case in key.cases)
        self._steps = lru_cache(_REMEMBERED)(self._steps_of)
        self._failure = lru_cache(_REMEMBERED)(self._failure_of)

    def _steps_of(self, index: int) -> list[str]:
        return answers.steps_as_typed(self._key.exercise, self._key.cases[index], INPUT_CHARACTERS)

    def _failure_of(self, indexes: tuple[int, ...], judgement: Judgement) -> Failure:
        case, transcript = self._key.answered[indexes[0]]
        expected, got = answers.compared(case, transcript, judgement)
        steps = self._steps(indexes[0])
        return Failure(
            name=case.name,
            steps=answers.folded(steps, judgement),
            typing=text.shorten(answers.typing(case), INPUT_CHARACTERS) if case.stdin else "",
            expected=expected,
            got=got or _without_answer(judgement),
            detail=answers.detail_with_step(case, judgement),
            orientations=tuple(self._key.cases[i].orientation or "as written" for i in indexes),
            out_of=self._orientations[case.family],
        )

    def of(self, grade: Grade) -> list[FailedGroup]:
        if not grade.failed_cases:
            return []
        found = []
        for group, span in self._key.groups.items():
            alike: dict[tuple[str, str, Judgement], list[int]] = defaultdict(list)
            failed = [index for index in span if not grade.judgements[index].passed]
            for index in failed:
                how = verdicts.without_message(grade.judgements[index])
                alike[self._key.cases[index].name, self._expected[index], how].append(index)
            failures = [self._failure(tuple(at), grade.judgements[at[0]]) for at in alike.values()]
            if failures:
                found.append(FailedGroup(group, len(failed), len(span), failures))
        return found


def _without_answer(judgement: Judgement) -> str:
    if judgement.verdict is Verdict.WRONG_ANSWER:
        return "nothing"
    return judgement.verdict.replace("_", " ")
