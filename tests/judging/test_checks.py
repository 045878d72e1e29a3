"""Each group is judged by its own checks, whether they are written or inferred."""

import pytest

from tests.exercise.reading import only_fault
from tests.support import cli, grade, made

SORT = "def f(x):\n    if not x:\n        return None\n    x.sort()\n"
LISTS = "cases: [{x: [2, 1]}, {x: [3, 1, 2]}]\n"
SORTERS = {
    "idle.py": "def f(x): pass",
    "sorts.py": "def f(x): x.sort()",
    "returns_too.py": "def f(x):\n    x.sort()\n    return x",
    "copies.py": "def f(x): return sorted(x)",
    "empties.py": "def f(x): x.clear()",
}


def passing(graded):
    return {student for student, row in graded.rows.items() if row["percent"] == "100"}


def test_an_in_place_reference_is_judged_by_its_arguments_alone(tmp_path):
    graded = grade(made(tmp_path, LISTS, SORT), SORTERS)
    assert passing(graded) == {"sorts", "returns_too"} and graded["idle"]["score"] == "0"


def test_a_contract_checks_the_value_too(tmp_path):
    assert passing(grade(made(tmp_path, LISTS + "contract: true", SORT), SORTERS)) == {"sorts"}


def test_a_group_in_which_a_sort_has_nothing_to_do_still_checks_the_arguments(tmp_path):
    graded = grade(made(tmp_path, {"g": LISTS, "done": "cases: [{x: [1, 2]}]"}, SORT), SORTERS)
    assert [graded[s]["done"] for s in ("returns_too", "empties")] == ["10", "0"]


def test_a_group_that_answers_none_does_not_change_how_a_yes_or_no_group_is_scored(tmp_path):
    groups = {"g": "cases: [{x: 1}, {x: 2}]", "odd": "points: 0\ncases: [{x: null}]"}
    made(tmp_path, groups, "def f(x):\n    return None if x is None else x > 1\n")
    assert grade(tmp_path, {"no.py": "def f(x): return False"})["no"]["score"] == "0"
    out = cli(tmp_path, "fixtures", "check").out
    assert "g: 2 cases, 10 points; checks: truth\nodd: 1 case, 0 points; checks: value\n" in out


def test_a_function_that_only_prints_is_judged_by_its_output(tmp_path):
    made(tmp_path, "cases: [{x: 2}, {x: 900}]", "def f(x):\n    for n in range(x): print(n)")
    files = {
        "spaces.py": "import sys\ndef f(x):\n    print('debug', file=sys.stderr)\n"
        "    print(*range(x), sep=' \\n')",
        "last_is_wrong.py": "def f(x):\n    for n in range(x): print(n % 899)",
        "returns.py": "def f(x): return list(range(x))",
    }
    assert grade(tmp_path, files).scores() == {"spaces": "10", "last_is_wrong": "5", "returns": "0"}


@pytest.mark.parametrize(("checks", "score"), [("value", "10"), ("[value, message]", "0")])
def test_an_exceptions_text_counts_only_when_it_is_checked(tmp_path, checks, score):
    raising = "def f(x):\n    raise ValueError('{}')"
    made(tmp_path, f"checks: {checks}\ncases: [{{x: 1}}]", raising.format("too small"))
    assert grade(tmp_path, {"ada.py": raising.format("bad")})["ada"]["score"] == score


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("checks: [vaule]", "must list some of value, truth"),
        ("checks: [value, truth]", "Keep one"),
        ("contract: true\nchecks: value", "Keep one"),
    ],
)
def test_checks_that_make_no_sense_are_pointed_at(tmp_path, lines, words):
    message = only_fault(made(tmp_path, f"{lines}\ncases: [{{x: 1}}]"))
    assert message.startswith("fixtures/g.yaml:1: ") and words in message


def test_checks_that_make_no_sense_fail_the_command(tmp_path):
    ran = cli(made(tmp_path, "checks: [value, truth]\ncases: [{x: 1}]"), "fixtures", "check")
    assert ran.code == 1 and "fixtures/g.yaml:1: " in ran.out and "Keep one" in ran.out
