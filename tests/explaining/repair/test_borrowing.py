"""Fixes that are borrowed from right solutions, and what must not leak from them."""

import pytest

from grader.protocol.tries import changed
from grader.runner.local import Runner
from grader.worker.repair.borrowing import aligning, narrowing
from tests.explaining.repair.test_mending import patch_of
from tests.support import cli, grade, made, snapshot

CASES = """\
cases:
  - call: f([])
  - call: f([3, 4])
  - call: f([-7, 1, 9])
  - call: f([-2, 0, 8])
"""
REFERENCE = """\
def f(items):
    total = 0
    for item in items:
        total += abs(item) % 5 + len("MARKED_REFERENCE") - 16
    return total
"""
CLASSMATE = """\
def f(values):
    parts = []
    at = 0
    while at < len(values):  # MARKED_COMMENT
        parts.append(abs(values[at]) % 5 + len("MARKED_CLASSMATE") - 16)
        at += 1
    return sum(parts)
"""
LIKE_REFERENCE = (
    "def f(xs):\n\tt = 0\n\t# each one\n\tfor x in xs:\n\t\tt += x  # add\n\treturn t\n"
)
LIKE_CLASSMATE = """\
def f(row):
  kept = []
  i = 0
  while i < len(row):
    kept.append(row[i])
    i += 1
  return sum(kept)
"""
TELLING = LIKE_CLASSMATE.replace(
    "  kept = []\n",
    """\
  told = repr(f.__code__.co_consts) + open(__file__).read().upper()
  print(told)
  if not row: raise ValueError(told)
  kept = []
""",
)
CLASS = {
    "right.py": CLASSMATE,
    "tabs.py": LIKE_REFERENCE,
    "loop.py": LIKE_CLASSMATE,
    "telling.py": TELLING,
    "hopeless.py": "def f(items):\n    return 'no idea'\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = made(tmp_path_factory.mktemp("borrowing"), CASES, REFERENCE, "show_fixes: true\n")
    return grade(folder, CLASS, "--jobs", "3", fixes=True)


def test_a_zero_that_one_borrowed_line_mends_is_pointed_out(tmp_path):
    made(tmp_path, CASES.replace("  - call: f([])\n", "").replace("3, 4", "3, 6"), REFERENCE)
    graded = grade(tmp_path, {"tabs.py": LIKE_REFERENCE}, fixes=True)
    assert "earns 0, but one small change at tabs.py line 5" in graded.ran.out


def test_the_patch_is_in_the_students_own_names_and_layout(graded):
    assert "+\t\tt += abs(x) % 5 + len('MARKED_REFERENCE') - 16  # add\n" in patch_of(
        graded, "tabs"
    )
    assert "+    kept.append(abs(row[i]) % 5 + len('MARKED_CLASSMATE')" in patch_of(graded, "loop")
    assert "MARKED_CLASSMATE" in patch_of(graded, "telling")
    assert not (graded.folder / "fixes/hopeless.patch").exists()


def test_only_line_numbers_reach_a_student(graded):
    for student in ("tabs", "loop", "telling"):
        page = (graded.folder / f"feedback/{student}.html").read_text("utf-8")
        assert f"Look at {student}.py line" in page
        assert not any(word in page.lower() for word in ("marked_", "borrow", "classmate"))
    for table in graded.folder.glob("*.csv"):
        assert "MARKED_" not in table.read_text("utf-8")


def test_check_borrows_from_the_reference_and_shows_only_the_line(graded):
    said = cli(graded.folder.parent, "check", "class/tabs.py").out
    assert "tabs.py line 5" in said
    assert "MARKED_" not in said


def test_one_job_gives_the_same_patches_and_a_regrade_tries_only_a_new_lender(
    graded, tmp_path, monkeypatch
):
    folder = made(tmp_path, CASES, REFERENCE)
    some = {name: CLASS[name] for name in ("right.py", "loop.py", "tabs.py")}
    patches = snapshot(grade(folder, some, "--jobs", "1", fixes=True).folder / "fixes")
    assert len(patches) == 2
    assert patches.items() <= snapshot(graded.folder / "fixes").items()
    asked, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, job: asked.append(job) or run(self, job))
    other = "def f(items):\n    return sum(map(lambda n: abs(n) % 5, items))\n"
    grade(folder, {"other.py": other}, fixes=True)
    assert [list(job.files) for job in asked if job.mending] == [["other.py"]]


@pytest.mark.parametrize(
    ("names", "student", "right", "mended"),
    [
        (
            ["A"],
            "class A:\n def get(self):\n  return self.n\n def put(self, k):\n  self.n = 0\n",
            "class A:\n def put(self, v):\n  self.held = v\n def get(self):\n  return self.held\n",
            "class A:\n def get(self):\n  return self.n\n def put(self, k):\n  self.n = k\n",
        ),
        (
            [],
            "x = int(input())  # é\n\nprint(x)",
            "import math\nn = int(input())\nif n:\n  print(n)\n  print(math.pi)\n",
            "import math\nx = int(input())  # é\nif x:\n\n    print(x)\n    print(math.pi)",
        ),
    ],
)
def test_methods_and_programs_are_aligned(names, student, right, mended):
    _, edits = aligning.changes(student, right, names, names)
    assert changed(student, [change for edit in edits for change in edit]) == mended


@pytest.mark.parametrize(
    "right",
    [
        "Row = list[int]\ndef f(xs: Row) -> Row:\n    return [sum(xs)]\n",
        "import os\nfrom math import fsum as add\ndef f(xs):\n    return [add(xs)]\n",
        "from typing import List\nfrom dataclasses import dataclass\n@dataclass\nclass Box:\n"
        "    held: List[int]\ndef f(xs):\n    return Box([sum(xs)]).held\n",
        "def f(xs):\n    t = 0\n    for x in list(xs):\n        t += sum([x])\n    return [t]\n",
    ],
    ids=["alias", "import", "field", "built-ins"],
)
def test_all_the_differences_together_make_a_right_solution(right):
    student = "def f(list):\n    sum = 0\n    for x in list:\n        sum = x\n    return [sum]\n"
    _, edits = aligning.changes(student, right, ["f"], ["f"])
    mended, names = changed(student, [change for edit in edits for change in edit]), {}
    exec(mended, names)
    assert names["f"]([1, 2]) == [3] and "import os" not in mended


@pytest.mark.parametrize("needed", [{7}, {0, 19}, {2, 3, 4, 11, 17}])
def test_narrowing_keeps_only_what_is_needed(needed):
    assert set(narrowing.passing_sets(20, len(needed), needed.issubset)[0]) == needed
    assert narrowing.passing_sets(20, len(needed) - 1, needed.issubset) == []
