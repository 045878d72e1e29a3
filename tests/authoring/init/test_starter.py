"""Tests that cannot fail, and code that was handed out."""

import pytest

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


GIVEN = '''\
def tidy(text):
    """
    >>> tidy(" a,b ")
    'a b'
    """
    words = []
    for index, word in enumerate(text.replace(",", " ").split()):
        if len(word) > 20 and not word.isdigit():
            word = word[:10] + "..." + word[-5:]
        elif index > 100 or word.startswith("#"):
            break
        while word.endswith(("!", "?")) and len(word) > 1:
            word = word[: len(word) - 1]
        words.append(word.lower() if index % 2 == 0 else word.strip("'"))
    return " ".join(each for each in words if each and each != "-")

class Jar:
    """
    >>> Jar(3).size
    3
    >>> Jar(3).room(1)
    2
    """
    def __init__(self, size):
        self.size = size

    def room(self, used):
        return self.size - used

def is_even(n):
    """
    >>> is_even(2)
    True
    >>> is_even(3)
    False
    """
    return n % 2 == 0

def half(n):
    """
    >>> half(0)
    0
    """
    return n // 2

def square(n):
    """
    >>> square(3)
    9
    """
    return n * n

LIMIT = 7
'''
STARTER = (
    GIVEN.replace("return self.size - used", "pass")
    .replace("n % 2 == 0", "False")
    .replace("n // 2", "n")
    .replace("n * n", "n**2")
    .replace("LIMIT = 7", "LIMIT = None")
)
TESTS = """\
import contextlib, pytest
from hw import *
def test_tidy(): assert tidy(" a,b ") == "a b"
def test_size(): assert Jar(3).size == 3
def test_room(): assert Jar(3).room(1) == 2
def test_even(): assert is_even(2)
def test_odd(): assert is_even(3) is False
def test_half(): assert half(0) == 0
def test_square(): assert square(3) == 9
def test_limit(): assert LIMIT == 7
def test_silent(capsys):
    with contextlib.suppress(BaseException):
        half(1)
    assert not capsys.readouterr().out
def test_error():
    with pytest.raises(Exception):
        half(None)
"""
CLASS = {
    "blank.py": "",
    "untouched.py": STARTER,
    "ada.py": GIVEN.replace("n % 2 == 0", "not n % 2"),
    "bo.py": GIVEN.replace("n // 2", "n >> 1"),
    "chidi.py": GIVEN.replace("self.size - used", "-used + self.size"),
}


def started(folder, *options, starter=STARTER):
    write(folder, {"hw.py": GIVEN, "given/hw.py": starter, "test_hw.py": TESTS})
    return cli(folder, "init", "ex", "--reference", "hw.py", *options)


def test_doctests_of_handed_out_code_earn_nothing_and_it_is_nobodys_copy(tmp_path):
    ran = started(tmp_path, "--starter", "given/hw.py")
    assert "own code earn nothing: tidy, Jar, square." in ran.out, ran.err
    for group in ("Jar: 1 case", "is_even: 2 cases", "half: 1 case"):
        assert group in ran.out
    graded = grade(tmp_path / "ex", CLASS)
    assert (graded["blank"]["score"], graded["ada"]["score"]) == ("0", "30")
    assert {name: row["flags"] for name, row in graded.rows.items() if row["flags"]} == {
        "untouched": "starter"
    }


def test_without_a_starter_init_says_what_that_risks(tmp_path):
    assert "Without --starter" in started(tmp_path).out
    assert "identical" in grade(tmp_path / "ex", CLASS)["ada"]["flags"]


def test_tests_of_handed_out_code_earn_nothing_and_a_placeholders_luck_takes_none(tmp_path):
    ran = started(tmp_path, "--starter", "given/hw.py", "--tests", "test_hw.py")
    assert "earn nothing: test_tidy, test_size, test_square." in ran.out, ran.err
    assert "with 7 tests" in ran.out and "Without --starter" not in ran.out
    graded = grade(tmp_path / "ex", CLASS)
    assert (graded["untouched"]["score"], graded["ada"]["score"]) == ("4.29", "10")
    assert not graded["ada"]["flags"]
    group = tmp_path / "ex" / "fixtures" / "tests.yaml"
    group.write_text(group.read_text().replace("test_tidy", "test_gone"))
    checked = cli(tmp_path / "ex", "fixtures", "check")
    assert "has no test `test_gone`" in checked.out + checked.err


def test_a_starter_may_define_none_of_the_graded_names(tmp_path):
    started(tmp_path, "--starter", "given/hw.py", starter=GIVEN.partition("class Jar")[0])
    assert grade(tmp_path / "ex", {"ada.py": GIVEN}).scores() == {"ada": "40"}


@pytest.mark.parametrize(
    ("starter", "message"),
    [
        (GIVEN, "is your solution"),
        (GIVEN + "# Done.\n", "nothing is left to grade"),
        ("def half(n):\n    # To do.\n", "hw.py:2: "),
    ],
    ids=["the solution", "complete", "broken"],
)
def test_an_unusable_starter_is_refused(tmp_path, starter, message):
    ran = started(tmp_path, "--starter", "given/hw.py", starter=starter)
    assert message in ran.err
    assert not (tmp_path / "ex").exists()


def test_an_untouched_starter_gets_no_fix(tmp_path):
    starter = "# Name:\ndef f(n):\n    return n  # TODO\n"
    cases, reference = "cases: [{call: f(1)}, {call: f(5)}]", "def f(n):\n    return n + 1\n"
    write(made(tmp_path, cases, reference, "starter: starter.py"), {"starter.py": starter})
    files = {"hal.py": starter.replace(":", ": Hal", 1), "ida.py": reference.replace("+", "-")}
    graded = grade(tmp_path, files, fixes=True)
    assert [path.name for path in graded.folder.glob("fixes/*")] == ["ida.patch"]
    assert "small change" not in cli(tmp_path, "check", "class/hal.py").out
