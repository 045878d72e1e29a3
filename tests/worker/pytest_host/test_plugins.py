"""Hypothesis under a teacher's tests, and tests that must not cost or spoil one another."""

import re

from tests.support import cli, grade, write

PROPERTIES = """\
import time
from hypothesis import given, settings, strategies
from sizes import size

@settings(deadline=1, max_examples=20, derandomize=False)
@given(strategies.lists(strategies.integers()))
def test_slowly(items):
    time.sleep(0.003)
    assert size(items) == len(items)

def test_which_were_drawn():
    drawn = []
    @given(strategies.integers())
    def draw(number):
        drawn.append(number)
    draw()
    assert size([]) == 0, sum(drawn)
"""
MANY = """\
import pytest
from sizes import size
named = []
def name(number):
    named.append(number)

@pytest.mark.parametrize("number", range(30), ids=name)
def test_only_the_first_names_them_all(number):
    assert size([0] * number) == number
    assert len(named) <= 1 or number == 0
"""


def make_exercise(folder, tests, packages):
    files = {
        "config.yaml": f"reference: sizes.py\nfixtures: fixtures\npackages: {packages}\n",
        "sizes.py": "def size(items):\n    return len(items)\n",
        "fixtures/all.yaml": "tests: test_sizes.py\n",
        "test_sizes.py": tests,
    }
    write(folder, files)


def test_hypothesis_gives_everybody_the_same_examples_and_no_deadline(tmp_path):
    make_exercise(tmp_path, PROPERTIES, ["hypothesis"])
    students = {
        "right.py": "def size(items):\n    return sum(1 for _ in items)\n",
        "ada.py": "def size(items):\n    return len(items) or 1\n",
        "bo.py": "BIG = [4321, 98765, -777]\ndef size(items):\n    return len(items) or 1\n",
    }
    graded = grade(tmp_path, students)
    assert [row["verdict"] for row in graded.cases("right")] == ["passed", "passed"]
    assert graded["ada"]["percent"] == "0"
    ada, bo = (re.findall(r"-?\d{6,}", graded.own_notes(name)) for name in ("ada", "bo"))
    assert ada and ada == bo


def test_a_test_does_not_pay_for_the_other_sets_of_parameters(tmp_path):
    make_exercise(tmp_path, MANY, [])
    graded = grade(tmp_path, {"ada.py": "def size(items):\n    return sum(1 for _ in items)\n"})
    assert [row["verdict"] for row in graded.cases("ada")] == ["passed"] * 30


def test_a_module_that_one_test_replaces_is_real_in_the_next(tmp_path):
    tests = """\
import sys, pytest
from sizes import size
@pytest.mark.parametrize("turn", [1, 2])
def test_replaces(turn):
    import colorsys, json
    assert size(json.loads("[0]")) == colorsys.rgb_to_hsv(1, 1, 1)[2]
    sys.modules.update(json=None, colorsys=object())
"""
    make_exercise(tmp_path, tests, [])
    graded = grade(tmp_path, {"ada.py": "def size(items):\n    return sum(1 for _ in items)\n"})
    assert [row["verdict"] for row in graded.cases("ada")] == ["passed"] * 2


def test_init_lists_the_plugin_that_mocker_needs(tmp_path):
    tests = "import dice\ndef test_roll(mocker):\n"
    tests += "    mocker.patch('random.randint', return_value=9)\n    assert dice.roll() == 9\n"
    reference = "import random\ndef roll():\n    return random.randint(1, 6)\n"
    write(tmp_path, {"dice.py": reference, "test_dice.py": tests})
    ran = cli(tmp_path, "init", "week1", "--reference", "dice.py", "--tests", "test_dice.py")
    assert ran.code == 0, ran.err
    assert "packages: [pytest_mock]" in (tmp_path / "week1/config.yaml").read_text()
