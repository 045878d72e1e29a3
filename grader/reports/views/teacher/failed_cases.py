"""Every case that a student failed, for the teacher: hidden ones too, orientations folded."""

from collections import defaultdict

from grader.common import text
from grader.exercise.model import Group
from grader.judging import verdicts
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement, Verdict
from grader.reports.views.student import answers

INPUT_CHARACTERS = 2000


class Failure:
    """One case as it was written, in all the orientations that went wrong in the same way."""

    def __init__(self, key: AnswerKey, indexes: tuple[int, ...], judgement: Judgement) -> None:
        case, transcript = key.answered[indexes[0]]
        steps = answers.steps_as_typed(key.exercise, case, INPUT_CHARACTERS)
        self.name, self.steps = case.name, answers.folded(steps, judgement)
        self.typing = text.shorten(answers.typing(case), INPUT_CHARACTERS) if case.stdin else ""
        self.expected, got = answers.compared(case, transcript, judgement)
        is_wrong = judgement.verdict is Verdict.WRONG_ANSWER
        self.got = got or ("nothing" if is_wrong else judgement.verdict.replace("_", " "))
        self.detail = answers.detail_with_step(case, judgement)
        self.orientations = [key.cases[index].orientation or "as written" for index in indexes]
        self.out_of = key.orientations[case.family]


def of(key: AnswerKey, grade: Grade) -> dict[Group, list[tuple[int, ...]]]:
    """The indexes of the cases behind each `Failure`, for the groups that have any."""
    expected, found = verdicts.right_answers(key), {}
    for group, span in key.groups.items():
        alike = defaultdict(list)
        for index in filter(span.__contains__, grade.failed_cases):
            how = verdicts.without_message(grade.judgements[index])
            alike[key.cases[index].name, expected[index], how].append(index)
        if alike:
            found[group] = list(map(tuple, alike.values()))
    return found
