"""The pieces of feedback that only a teacher's test has: its code, and the check that failed."""

from dataclasses import dataclass

from grader.common import text
from grader.exercise.model import Case
from grader.judging.verdicts import Judgement
from grader.protocol.kinds import Running
from grader.reports.wording.running import assertion_parts

MOST_TEST_LINES = 40


@dataclass(frozen=True)
class Assertion:
    """A check that failed in a test. Which side is the student's is up to the test's author."""

    source: str
    left: str
    right: str
    message: str

    @property
    def rows(self) -> list[tuple[str, str]]:
        rows = (
            ("The check that failed", self.source),
            ("First value" if self.right else "Its value", self.left),
            ("Second value", self.right),
            ("The test says", self.message),
        )
        return [(label, value) for label, value in rows if value]


def code(case: Case) -> list[str]:
    lines = [text.printable(text.shorten(s.expandtabs(4), 200)) for s in case.code.split("\n")]
    return lines if len(lines) <= MOST_TEST_LINES else [*lines[:MOST_TEST_LINES], "..."]


def assertion(judgement: Judgement) -> Assertion | None:
    reason = judgement.reason
    if not reason or reason.kind is not Running.ASSERTION:
        return None
    source, left, right, message = map(text.printable, assertion_parts(reason))
    return Assertion(source, left, right, message) if source else None
