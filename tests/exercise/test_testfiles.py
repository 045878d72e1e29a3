"""Which tests of a teacher's file unittest can run."""

import pytest

from grader.exercise import testfiles
from grader.exercise.model import Case, Group
from grader.protocol.steps import Test

CLASS = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n"


@pytest.mark.parametrize(
    ("source", "is_unittest"),
    [
        (CLASS, True),
        (CLASS + "# Or run it with pytest.", True),
        (CLASS + "import pytest", False),
        (CLASS + "    def setup_method(self): pass", False),
        (CLASS.replace("(unittest.TestCase)", ""), False),
    ],
)
def test_only_the_code_decides_whether_unittest_can_run_a_test(source, is_unittest):
    file = Case(Group("g"), "t.py", (Test("t.py", "", source),))
    (case,) = testfiles.cases(file, [["T::test_a", 3, ""]])
    assert case.test.is_unittest == is_unittest
