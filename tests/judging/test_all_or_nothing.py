"""`all_or_nothing: true` on each kind of group, through the real command."""

import pytest

from tests.pack.gradescope.test_gradescope import EVEN, Container
from tests.support import ROOT, cli, grade, made, write

SLIP = "def f(x):\n    return x % 2 == 0 and x != 8\n"
PLAIN = """\
from solution import f
def test_two():
    assert f(2)
def test_eight():
    assert f(8)
"""
WEIGHTED = """\
import unittest
from gradescope_utils.autograder_utils.decorators import hide_errors, partial_credit, weight
from solution import f

class Weighted(unittest.TestCase):
    @partial_credit(6)
    def test_partly(self, set_score=None):
        set_score(3 + 3 * f(8))

    @weight(2)
    @hide_errors("Try a cube")
    def test_secret(self):
        self.assertTrue(f(8))

    @weight(2)
    @hide_errors("Try a square")
    def test_other_secret(self):
        self.assertTrue(f(4))
"""
HOOKS = "def generate(rng):\n    return [rng.randrange(10)]\n"
CASES = "cases: [{x: 1}, {x: 2}, {x: 8}]\n"
GROUPS = {
    "yes_or_no": CASES,
    "values": "checks: [value]\n" + CASES,
    "secret": "hidden: true\n" + CASES,
    "made_up": "generate: {count: 40}\n",
    "plain": "tests: test_plain.py\n",
    "weighted": "points: 20\ndecorators: true\ntests: test_weighted.py\n",
    "passed": "cases: [{x: 3}, {x: 4}]\n",
}
WHY = "Earns 0, because this group is all or nothing, and 1 case failed."


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    groups = {name: f"all_or_nothing: true\n{text}" for name, text in GROUPS.items()}
    folder = made(tmp_path_factory.mktemp("whole"), groups, EVEN, "hooks: hooks.py\n")
    return write(folder, {"test_plain.py": PLAIN, "test_weighted.py": WEIGHTED, "hooks.py": HOOKS})


def test_one_failure_costs_any_kind_of_group_and_the_page_says_so(course):
    graded = grade(course, {"right.py": EVEN, "slip.py": SLIP})
    assert graded.scores() == {"right": "80", "slip": "10"}
    assert (graded["right"]["weighted"], graded["right"]["weighted_hidden"]) == ("12", "8")
    page = graded.page("slip")
    assert page.count("this group is all or nothing") == 7
    assert "Failed: test_eight." in page and "Try a cube" in page
    for untrue_or_secret in ("but earns", "counted apart", "Rounding", "test_secret", "a square"):
        assert untrue_or_secret not in page


def test_gradescope_and_the_terminal_say_why(course, tmp_path):
    container = Container(course, tmp_path)
    results = container.run({"solution.py": SLIP})
    groups = {each["name"]: each for each in results["tests"]}
    assert results["score"] == sum(each["score"] for each in groups.values()) == 10
    assert WHY in groups["weighted"]["output"] and WHY in groups["secret"]["output"]
    assert WHY in container.done.stdout


def test_the_manuals_score_for_a_shared_seen_set(tmp_path):
    assert cli(tmp_path, "init", ".").code == 0
    with open(tmp_path / "fixtures/backtracking.yaml", "a") as file:
        file.write("all_or_nothing: true\n")
    ran = cli(tmp_path, "check", "--no-fixes", ROOT / "examples/class/farah.py")
    shown = [line for line in ran.out.splitlines() if "all or nothing" in line or "78.61" in line]
    manual = (ROOT / "docs/fixtures.md").read_text("utf-8")
    assert len(shown) == 2 and all(line in manual for line in shown)
