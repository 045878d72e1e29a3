"""Tests that cannot fail, and code that was handed out."""

from tests.support import cli, grade, made, write

DOUBLE = "def double(x):\n    return 2 * x\n"
WEAK = """\
import pytest
import hw

def test_prints():
    if hw.double(2) != 4:
        print("FAILURE")

@pytest.mark.parametrize("n", range(20))
def test_many(n):
    hw.double(n)
"""


def test_a_group_that_cannot_fail_is_named_briefly_by_every_command(tmp_path):
    write(tmp_path, {"hw.py": DOUBLE, "test_hw.py": WEAK})
    started = cli(tmp_path, "init", "ex", "--reference", "hw.py", "--tests", "test_hw.py")
    checked = cli(tmp_path / "ex", "fixtures", "check")
    graded = grade(tmp_path / "ex", {"ada.py": DOUBLE}).ran
    for ran in (started, checked, graded):
        assert "passes every test in `tests` (test_prints, test_many[0], " in ran.out + ran.err
        assert "and 13 more)" in ran.out + ran.err


def test_only_the_tests_that_an_empty_solution_passes_are_named(tmp_path):
    tests = (
        "import hw\n"
        "def test_real():\n    assert hw.double(2) == 4\n"
        "def test_zero():\n    assert not hw.double(0)\n"
        "def test_source():\n    assert 'def ' * 2 not in open('hw.py').read()\n"
    )
    write(tmp_path, {"hw.py": DOUBLE, "test_hw.py": tests})
    ran = cli(tmp_path, "init", "ex", "--reference", "hw.py", "--tests", "test_hw.py")
    assert "test_hw.py:4: an empty solution passes test_zero, test_source. " in ran.out


def test_a_right_function_of_constant_prints_is_no_starter(tmp_path):
    groups = {"g": "checks: [output]\ncases:\n  - call: f()\n"}
    made(tmp_path, groups, "def f():\n    for n in (1, 2):\n        print('*' * n)\n")
    blank, lines = "def f():\n    pass\n", "def f():\n    print('*')\n    print('**')\n"
    files = {
        "lines.py": lines,
        "wrong.py": lines.replace("**", "***"),
        "todo.py": "def f():\n    print('to do')\n",
        "beside/solution.py": blank,
        "beside/mine.py": lines,
        "short/solution.py": blank,
        "short/mine.py": "def f():\n    print('*', '**', sep='\\n')\n",
    }
    graded = grade(tmp_path, files)
    assert {name for name, row in graded.rows.items() if "starter" in row["flags"]} == {"todo"}
    assert {name for name, score in graded.scores().items() if score == "0"} == {"todo", "wrong"}
