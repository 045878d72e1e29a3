"""`grader init --tests`, on course folders as teachers lay them out."""

import pytest

from tests.support import ROOT, cli, grade, snapshot, write

ADD = "def add(a, b):\n    return a + b\n"
TEST = "def test_add():\n    assert add(1, 2) == 3\n"


def init(folder, files, reference, tests):
    write(folder / "course", files)
    paths = "--reference", f"course/{reference}", "--tests", f"course/{tests}"
    return cli(folder, "init", "ex", *paths)


def scores(folder, solution=ADD):
    files = {"right.py": solution + "# Mine.\n", "wrong.py": solution.replace("a + b", "a - b")}
    return grade(folder / "ex", files).scores()


def test_the_example_does_what_the_manual_says(tmp_path):
    stock = ROOT / "examples" / "stock"
    write(tmp_path / "examples" / "stock", snapshot(stock))
    paths = "--reference", "examples/stock/solution.py", "--tests", "examples/stock/test_stock.py"
    ran = cli(tmp_path, "init", "week7", *paths)
    assert f"grader init week7 {' '.join(paths)}" in (ROOT / "docs" / "tests.md").read_text()
    assert "with 5 tests" in ran.out
    assert "import each student's file as stock.py" in ran.out
    assert "under `files:`: delivery.txt" in ran.out
    assert "test_returns is not graded, because it is skipped" in ran.out
    graded = grade(tmp_path / "week7", path=stock / "class")
    assert graded.scores() == {"ada": "10", "bo": "8", "chidi": "4"}


@pytest.mark.parametrize(
    "line",
    [
        "from hw3 import *",
        "from src.hw3 import add",
        "from ..hw3 import add",
        "import src.hw3\nadd = src.hw3.add",
        "from src import hw3 as work\nadd = work.add",
        "import importlib\nadd = importlib.import_module('hw3').add",
        "try:\n    from solution import add\nexcept ImportError:\n    from hw3 import add",
    ],
)
def test_the_students_module_is_found_however_it_is_imported(tmp_path, line):
    files = {"solution.py": ADD, "tests/check.py": f"import os\n{line}\n{TEST}"}
    ran = init(tmp_path, files, "solution.py", "tests/check.py")
    assert ran.code == 0, ran.err
    assert "file_name: hw3.py" in (tmp_path / "ex" / "config.yaml").read_text()
    assert scores(tmp_path) == {"right": "10", "wrong": "0"}


def test_helpers_and_data_come_along_and_no_solution_does(tmp_path):
    tests = """\
import os
from calc import add
from tests.helpers import number

def test_named(one):
    assert add(one, 2) == number("three.txt")

def test_computed():
    assert add(2, 2) == number("n" + "4.txt")

def test_listed():
    assert add(0, len(os.listdir("cases"))) == 1
"""
    files = {
        ".meta/example.py": "from secret import ZERO\n" + ADD,
        ".meta/secret.py": "ZERO = 0\n",
        "calc.py": "def add(a, b):\n    pass\n",
        "tests/test_calc.py": tests,
        "tests/conftest.py": "import pytest\n@pytest.fixture\ndef one():\n    return 1\n",
        "tests/helpers.py": "def number(name):\n    return int(open(name).read())\n",
        "three.txt": "3",
        "n4.txt": "4",
        "unused.txt": "5",
        "cases/a.txt": "",
        "cases/last_year.py": ADD,
        "cases/copy.txt": "from secret import ZERO\n" + ADD,
    }
    ran = init(tmp_path, files, ".meta/example.py", "tests/test_calc.py")
    assert "with 3 tests" in ran.out, ran.out + ran.err
    assert "copy.txt was not copied, as it looks like a solution" in ran.out
    made = {name for name in snapshot(tmp_path / "ex") if not name.startswith("fixtures")}
    assert made == {
        *("config.yaml", "reference/example.py", "reference/secret.py", "tests/test_calc.py"),
        *("tests/conftest.py", "tests/helpers.py", "three.txt", "n4.txt", "cases/a.txt"),
    }
    assert scores(tmp_path) == {"right": "10", "wrong": "0"}


def test_each_test_left_out_is_told_at_its_line_in_the_teachers_file(tmp_path):
    tests = f"""\
import unittest
from calc import add
def weight(n): return lambda test: test
@weight(2)
{TEST}def test_slip():
    assert add(1, 1) == 3
class Later(unittest.TestCase):
    def test_soon(self):
        self.skipTest("next week")
"""
    out = init(tmp_path, {"calc.py": ADD, "t.py": tests}, "calc.py", "t.py").out
    assert "with 1 test from" in out
    assert "course/t.py:7: test_slip is not graded, because the reference fails it" in out
    assert "course/t.py:10: Later::test_soon is not graded" in out and "next week" in out
    assert "@weight will have no effect" in out


@pytest.mark.parametrize(
    ("tests", "told"),
    [
        ("import os\ndef test_a():\n    assert not os\n", "assumed to be solution.py"),
        ("from a import add\nfrom b import add\n" + TEST, "which module students write"),
        ("import hw3, solution\nhw3.add == solution.add\n", "t.py:1: the tests import your sol"),
        ("import absent_thing\nfrom hw3 import add\n" + TEST, "pip install absent-thing"),
        ("from hw3 import add\ndef test_a(:\n", "t.py:2: "),
        ("from hw3 import add\nprint(add(1, 2))\n", "finds no tests"),
    ],
)
def test_what_cannot_be_taken_stops_with_a_remedy_and_writes_nothing(tmp_path, tests, told):
    ran = init(tmp_path, {"solution.py": ADD, "t.py": tests}, "solution.py", "t.py")
    assert ran.code == 2 and told in ran.err, ran.err
    assert not (tmp_path / "ex").exists()


def test_each_file_is_a_group_with_the_conftest_and_helpers_of_its_own_folder(tmp_path):
    test = "from calc import add\nfrom helpers import SUM\ndef test_it(b):\n"
    test += "    assert add(1, b) == SUM\n"
    conftest = "import pytest\n@pytest.fixture(autouse=True)\ndef b(monkeypatch):\n"
    conftest += "    monkeypatch.setenv('WEEK', 'x')\n    return {}\n"
    alone = "import os, calc\ndef test_it():\n    assert calc.add(0, 0) == 0\n"
    alone += "    assert 'WEEK' not in os.environ\n"
    files = {"calc.py": ADD, "tests/zero_test.py": alone, "name.py": "from calc import *\n" + TEST}
    for b in (1, 2):
        week = {
            "test_a.py": test,
            "conftest.py": conftest.format(b),
            "helpers.py": f"SUM = {b + 1}",
        }
        files |= {f"tests/week{b}/{name}": text for name, text in week.items()}
    files |= dict.fromkeys(["tests/.old/test_a.py", "tests/venv/test_b.py"], "1 +")
    write(tmp_path, files)
    given = "--tests", "tests", "--tests", "name.py", "--tests", "tests/week1/test_a.py"
    ran = cli(tmp_path, "init", "ex", "--reference", "calc.py", *given)
    assert "with 4 tests" in ran.out and "Warning" not in ran.out, ran.out + ran.err
    groups = {path.stem for path in (tmp_path / "ex" / "fixtures").iterdir()}
    assert groups == {"week1-test_a", "week2-test_a", "zero_test", "name-2"}
    assert scores(tmp_path) == {"right": "40", "wrong": "10"}


WEIGHTED = """\
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from hw import double

class T(unittest.TestCase):
    @weight(3)
    def test_two(self):
        self.assertEqual(double(2), 4)
"""


def test_a_file_without_weights_beside_one_with_them_is_named(tmp_path):
    plain = "from hw import double\ndef test_five():\n    assert double(5) == 10\n"
    write(tmp_path, {"hw.py": "def double(x):\n    return 2 * x\n"})
    write(tmp_path, {"test_a.py": WEIGHTED, "test_b.py": plain})
    files = ("--tests", "test_a.py", "--tests", "test_b.py")
    out = cli(tmp_path, "init", "ex", "--reference", "hw.py", *files).out
    assert "test_b.py has no @weight, so it is worth nothing" in out
    assert "test_a.py has no" not in out and "fixtures/test_b.yaml" in out
    with open(tmp_path / "ex/fixtures/test_b.yaml", "a") as group:
        group.write("points: 10\n")
    graded = grade(tmp_path / "ex", {"ada.py": "def double(x):\n    return 10\n"})
    assert graded.scores() == {"ada": "10"}
    assert "pip install gradescope-utils" in graded.page("ada")


def test_running_out_of_memory_in_a_test_is_not_a_full_folder(tmp_path):
    tests = "import hw\n" + "".join(f"def test_{n}():\n    assert hw.f({n})\n" for n in range(1, 4))
    write(tmp_path, {"hw.py": "def f(n):\n    return n\n", "test_hw.py": tests})
    cli(tmp_path, "init", "ex", "--reference", "hw.py", "--tests", "test_hw.py")
    with open(tmp_path / "ex/config.yaml", "a") as config:
        config.write("limits: {memory_megabytes: 64}\n")
    hog = "kept = []\ndef f(n):\n    for _ in range(9_000_000):\n        kept.append([n, n])\n"
    failures = grade(tmp_path / "ex", {"ada.py": hog}).failures("ada")
    assert list(failures.values()) == ["memory_limit"] * 3
