"""Gradescope's decorators, through the real command. The scores are those of its JSONTestRunner."""

import csv
import pickle
import subprocess
import sys
import zipfile

import pytest

from tests.support import cli, grade, made, write

TESTS = """\
import unittest
from gradescope_utils.autograder_utils.decorators import (
    hide_errors, leaderboard, partial_credit, visibility, weight)
from gradescope_utils.autograder_utils.files import check_submitted_files
from hw import double

SMALL = 2
ANSWERS = {40401: 80802}

def expected(n):
    return ANSWERS[n]

class Mixin:
    @weight(0.5)
    def test_inherited(self):
        self.assertEqual(double(1), SMALL)

@weight(50)
class Open(Mixin, unittest.TestCase):
    def setUp(self):
        self.far = 60606

    def test_unweighted(self):
        self.assertEqual(double(0), 0)

    @weight(0)
    def test_nothing(self):
        self.assertEqual(double(9), 18)

    @weight(1)
    def test_files(self):
        self.assertEqual(check_submitted_files(["hw.py", "README.md"]), [])

    @partial_credit(4)
    def test_partial(self, set_score=None):
        set_score(sum(double(n) == 2 * n for n in range(4)))

    @partial_credit(2)
    def test_unset(self, set_score=None):
        self.assertEqual(double(2), 4)

    @partial_credit(3)
    def test_then_fails(self, set_score=None):
        set_score(1.25)
        self.assertEqual(double(3), 6)
        set_score(3)

    @weight(7)
    @leaderboard("speed")
    def test_board(self, set_leaderboard_value=None):
        set_leaderboard_value(double(1))

    # It is 80802.
    @weight(5)
    @visibility("after_due_date")
    def test_late(self):
        self.assertEqual(double(40401), expected(40401))

    @hide_errors("Try large numbers")
    @weight(2)
    def test_quiet(self):
        self.assertEqual(double(30303), self.far)

class Closed(unittest.TestCase):
    def setUp(self):
        self.wanted = int("70708")

    @visibility("hidden")
    @weight(1.5)
    def test_closed(self):
        self.assertEqual(double(35354), self.wanted + SMALL - 2)
"""
SECRETS = ("80802", "40401", "60606", "70708", "test_late", "test_quiet", "test_closed")
RIGHT = "def double(n):\n    return 2 * n\n"
FILES = {
    "solution.py": RIGHT,
    "test_hw.py": TESTS,
    "class/right/hw.py": RIGHT,
    "class/right/README.md": "Mine.",
    "class/no_readme/hw.py": RIGHT,
    "class/zero/hw.py": "def double(n):\n    return 0\n",
    "class/square/hw.py": "def double(n):\n    return n * n\n",
}


def grader(folder, *words):
    command = [sys.executable, "-m", "grader", *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def scores(folder):
    with open(folder / "scores.csv", encoding="utf-8-sig") as file:
        return {row["student"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    top = tmp_path_factory.mktemp("decorated")
    for name, content in FILES.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(content)
    grader(top, "init", "ex", "--reference", "solution.py", "--tests", "test_hw.py")
    grader(top, "grade", "class", "--config", "ex", "--out", "out")
    return top


def test_scores_are_gradescopes(course):
    wanted = {"right": "19", "no_readme": "18", "zero": "2.25", "square": "5.25"}
    assert scores(course / "out") == {name: (score, "19") for name, score in wanted.items()}
    assert "fails, but earns 1.25 of 3" in (course / "out/cases.csv").read_text()


def test_a_page_has_the_message_and_no_secret(course):
    (page,) = (path.read_text() for path in (course / "out/feedback").glob("zero*.html"))
    assert "Try large numbers" in page
    assert "test_partial (1 of 4)" in page
    assert not [secret for secret in SECRETS if secret in page]


def test_a_kit_has_no_secret(course):
    grader(course, "pack", "students", "--config", "ex", "--output", "kit")
    with zipfile.ZipFile(course / "kit/check.data") as archive:
        data = archive.read("contents.pickle")
    assert len(pickle.loads(data).cases) == 8
    shipped = (course / "kit/test_hw.py").read_bytes() + data
    assert not [secret for secret in SECRETS if secret.encode() in shipped]


def test_without_the_key_each_test_counts_the_same(course):
    for name, content in {
        "old/config.yaml": "reference: ../solution.py\nfile_name: hw.py\nfixtures: fixtures\n",
        "old/fixtures/tests.yaml": "points: 11\ntests: ../test_hw.py\n",
    }.items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(content)
    grader(course, "grade", "class", "--config", "old", "--out", "before")
    found = {name: score for name, (score, _) in scores(course / "before").items()}
    assert found == {"right": "11", "no_readme": "11", "zero": "3", "square": "4"}


SECRET = """\
import unittest
from gradescope_utils.autograder_utils.decorators import visibility, weight
from solution import f

class Base(unittest.TestCase):
    @weight(3)
    def test_open(self):
        self.assertEqual(f(1), 1)

    @weight(1)
    @visibility("hidden")
    def test_secret(self):
        self.assertEqual(f(2), 2)
"""
DECORATED = "decorators: true\ntests: test_f.py\n"
BY_CODE = 'Base.test_made = visibility("hidden")(lambda self: self.assertEqual(f(3), 3))\n'


def test_points_are_shared_by_weight_or_else_equally(tmp_path):
    groups = {"g": "points: 10\n" + DECORATED, "h": "points: 5\ndecorators: true\ntests: test_h.py"}
    unweighted = "".join(line for line in SECRET.splitlines(True) if "@weight" not in line)
    write(made(tmp_path, groups), {"test_f.py": SECRET, "test_h.py": unweighted})
    row = grade(tmp_path, {"one.py": "def f(x):\n    return 1\n"})["one"]
    columns = ("g", "g_hidden", "h", "h_hidden", "score", "max_score")
    assert [row[each] for each in columns] == ["7.5", "0", "2.5", "0", "10", "15"]


@pytest.mark.parametrize(
    ("files", "given", "message"),
    [
        ({"test_f.py": "import base\nclass T(base.Base): ...\n"}, "base.py", "is inherited from"),
        ({"test_f.py": SECRET + BY_CODE}, "", "test_made is hidden, but is inherited"),
        ({"fixtures/g_hidden.yaml": "cases: [{x: 1}]"}, "", "`g_hidden`, which exists already"),
        ({}, "test_f.py", "but `files:` lays it beside each submission"),
    ],
)
def test_hidden_tests_that_cannot_be_kept_apart_are_refused(tmp_path, files, given, message):
    made(tmp_path, DECORATED, settings=f"files: [{given}]\n" if given else "")
    ran = cli(
        write(tmp_path, {"test_f.py": SECRET, "base.py": SECRET} | files), "fixtures", "check"
    )
    assert ran.code == 1 and message in ran.out
