"""Which steps of a case are shown, and which part of a long value."""

import pytest

from grader.common.text import contrasted
from grader.judging.verdicts import Judgement, Verdict
from grader.reports.views.student.answers import folded


@pytest.mark.parametrize(
    ("steps", "judgement", "shown"),
    [
        ("abcdefghijkl", Judgement(Verdict.WRONG_ANSWER, step=7), "a b c d e f g h"),
        ("abcdefghijkl", Judgement(Verdict.ERROR, step=8), "(6 earlier steps) g h i"),
        ("abcdefghijkl", Judgement(Verdict.TIMEOUT), "a b c (9 more steps)"),
        ("abcd", Judgement(Verdict.BROKE_RULE), "a b c d"),
    ],
)
def test_a_long_case_is_folded_round_the_step_that_went_wrong(steps, judgement, shown):
    assert " ".join(folded(steps, judgement).in_brief) == shown


def test_two_values_are_never_cut_to_the_same_text():
    whole = "x" * 60
    for at in range(len(whole)):
        for other in (whole[:at], f"{whole[:at]}y{whole[at + 1 :]}"):
            cut = contrasted(whole, other, 20)
            assert cut[0] != cut[1] and max(map(len, cut)) <= 20
            assert len(other) < len(whole) or cut[0][cut[1].index("y")] == "x"
