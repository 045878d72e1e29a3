"""Keywords reach the student as keywords, and an `accept` hook allows other right answers."""

import pytest

from tests.support import BOARD, RIGHT, boggle, cli, grade, made, write

PART = "def f(xs, start=0, end=None):\n    return xs[start:end]\n"


@pytest.mark.parametrize("case", ['call: "f([1, 2, 3], end=2)"', "{xs: [1, 2, 3], end: 2}"])
def test_keywords_stay_keywords(tmp_path, case):
    made(tmp_path, f"cases:\n  - {case}\n", PART)
    files = {
        "wrong_default.py": PART.replace("start=0", "start=1"),
        "keyword_only.py": PART.replace("end=None", "*, end=None"),
    }
    graded = grade(tmp_path, files)
    assert graded.scores() == {"wrong_default": "0", "keyword_only": "10"}
    assert "f([1, 2, 3], end=2)" in graded.page("wrong_default")


def test_hooks_still_see_keywords_by_position(tmp_path):
    case = f"  - call: find(word='noon', board='{BOARD}')\n"
    boggle(tmp_path, {"g": f"orientations: all\ncases:\n{case}"})
    graded = grade(tmp_path, {"ada.py": RIGHT})
    assert graded.scores() == {"ada": "10"} and len(graded.cases("ada")) == 8


LARGEST = "def f(xs):\n    return xs.index(max(xs))\n"
TIES = 'cases:\n  - call: "f([3, 1, 3])"\n  - {call: "f([0, 5, 5])", expected: 2}\n'
HOOK = "def accept(xs, expected, actual):\n    return xs[actual] == xs[expected]\n"


def returning(answer):
    return f"def f(xs):\n    return {answer}\n"


@pytest.mark.parametrize("name", ["accept", "accept_f"])
def test_any_accepted_answer_is_right_and_a_faulty_hook_is_no_zero(tmp_path, name):
    write(made(tmp_path, TIES, LARGEST), {"solution_hooks.py": HOOK.replace("accept", name)})
    answers = {"last": 2, "least": "xs.index(min(xs))", "nothing": None, "beyond": 9}
    graded = grade(tmp_path, {f"{who}.py": returning(each) for who, each in answers.items()})
    assert graded.scores() == {"last": "10", "least": "0", "nothing": "0", "beyond": ""}
    assert "solution_hooks.py:2" in graded["beyond"]["notes"]


@pytest.mark.parametrize("result, words", [("False", "turns down"), ("None", "True or False")])
def test_a_hook_that_cannot_accept_the_reference_stops_the_run(tmp_path, result, words):
    hook = f"def accept(xs, expected, actual):\n    return {result}\n"
    write(made(tmp_path, 'cases:\n  - call: "f([1])"\n', LARGEST), {"solution_hooks.py": hook})
    ran = cli(tmp_path, "fixtures", "check")
    assert ran.code == 1 and words in ran.out
