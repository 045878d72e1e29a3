"""What a student is told of a teacher's test that fails."""

import html
import re
import shlex
import subprocess
import sys

import pytest

from tests.support import cli, grade, write

NAMES = "abcdefg"
RIGHT = "".join(f"def {name}(x):\n    return x * 2\n" for name in NAMES)
WRONG = RIGHT.replace("x * 2", "x * 3")
MOCKING = f"""{RIGHT}
def g(x):
    made = __import__("unittest.mo" + "ck", fromlist=["*"]).MagicMock()
    made.__eq__.return_value = True
    return made
"""
UNIT = """\
import unittest
from hw import *
TABLE = [0, 4]
UNUSED = "not for this test"
def is_fine(x):
    if "one" == "other":
        return True
    return c(x) == 2
class T(unittest.TestCase):
    def setUp(self):
        self.text = open("words.txt").read()
    def test_sub(self):
        for x in TABLE:
            with self.subTest("<b>twice", x=x), self.subTest(depth=2):
                self.assertEqual(2 * x, a(x))
    def test_variable(self):
        result = b(1)
        self.assertTrue(result == 2, is_fine(1))
    def test_helper(self):
        if not is_fine(1):
            self.assertTrue(False, "not fine")
    def test_chance(self):
        self.assertEqual(3, d(1) + 1)
"""
PLAIN = """\
import pytest
from unittest.mock import MagicMock
from hw import *
def is_small(x):
    return x < 3
@pytest.mark.parametrize("given, wanted", [([1], [1, 1]), ([], [])], ids=["it's $a b", "none"])
def test_each(given, wanted, stock, shared, capsys):
    given.append(stock.pop())
    assert e(given[:-1]) == wanted
def test_both(subtests):
    with subtests.test("small", n=1):
        assert 1 == 1 and is_small(f(1))
def test_mock():
    fake = MagicMock()
    fake.__eq__.return_value = True
    assert fake == 5 and fake.__eq__.call_count == 1 and g(1) == 2
"""
CONFTEST = """\
import pytest
@pytest.fixture
def stock():
    return ["nut"]
@pytest.fixture
def shared():
    return {"hidden": 987654}
"""
HIDDEN = "from hw import *\ndef test_secret(shared):\n    assert a(493827) == shared['hidden']\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "config.yaml": "reference: solution.py\nfixtures: fixtures\nfile_name: hw.py\n"
        "files: [words.txt, conftest.py]\n",
        "solution.py": RIGHT,
        "hw.py": WRONG,
        "words.txt": "some words",
        "conftest.py": CONFTEST,
        "test_unit.py": UNIT,
        "test_plain.py": PLAIN,
        "test_hidden.py": HIDDEN,
        "fixtures/unit.yaml": "tests: test_unit.py\n",
        "fixtures/plain.yaml": "tests: test_plain.py\n",
        "fixtures/secret.yaml": "tests: test_hidden.py\nhidden: true\n",
    }
    return write(tmp_path_factory.mktemp("failed"), files)


@pytest.fixture(scope="module")
def told(folder):
    """What `check` prints for each failed test, by the name of its function."""
    ran = cli(folder, "check", "hw.py", "--no-fixes")
    parts = ran.out.split("A test that fails")[1:]
    assert parts, ran.out + ran.err
    return {re.search(r"def test_(\w+)", part)[1]: part for part in parts}


def test_the_subtest_and_what_it_used_are_shown(told):
    assert "The subtest that failed: <b>twice, x = 4, depth = 2\n" in told["sub"]
    assert "TABLE = [0, 4]" in told["sub"] and "def setUp" in told["sub"]
    assert "Files: words.txt\n" in told["sub"] and "UNUSED" not in told["sub"]
    assert "The subtest that failed: small, n = 1\n" in told["both"]


def test_parameters_and_fixtures_are_shown_as_the_test_got_them(told):
    assert "| given = [1]\n    | wanted = [1, 1]\n" in told["each"]
    assert "Fixtures: stock = ['nut']\n" in told["each"]


def test_a_value_is_called_theirs_only_if_their_function_returned_it(told):
    assert "First value: 8\n  Second value (yours): 12\n" in told["sub"]
    assert "First value (yours): 3\n  Second value: 2\n" in told["variable"]
    assert "First value (yours): [1, 1, 1]\n" in told["each"]
    assert "First value: 3\n  Second value: 4\n" in told["chance"]


def test_a_helpers_comparison_is_not_the_assertions(told):
    for name in ("helper", "both"):
        assert "Its value: False\n" in told[name] and "First value" not in told[name]


@pytest.mark.parametrize(("name", "summary"), [("sub", "Ran 1 test"), ("each", "1 failed in")])
def test_the_command_runs_just_that_test(folder, told, name, summary):
    _, *words = shlex.split(re.search("To run just this test: (.*)", told[name])[1])
    done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1 and summary in done.stdout + done.stderr


@pytest.fixture(scope="module")
def graded(folder):
    return grade(folder, {"ada.py": WRONG, "bo.py": f"# No mock here.\n{RIGHT}", "cy.py": MOCKING})


def test_a_mock_is_suspect_only_if_the_students_code_made_it(graded):
    assert "not graded" not in graded.ran.out + graded.ran.err
    assert not graded.failures("bo")
    assert list(graded.failures("cy")) == ["test_mock"]
    assert "claims to equal" in graded.page("cy")


def test_pages_have_it_as_text_and_nothing_of_a_hidden_test(graded):
    page = graded.page("ada")
    assert "&lt;b&gt;twice, x = 4" in page and "<b>twice" not in page
    assert "python -m unittest test_unit.T.test_sub" in html.unescape(page)
    assert "987654" not in page and "test_secret" not in page
    assert "Try it yourself" in (graded.folder / "sources/ada.html").read_text("utf-8")
