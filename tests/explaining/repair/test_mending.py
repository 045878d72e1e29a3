"""The search for a fix, through the real command and the real `patch`."""

import json
import shutil
import subprocess

import pytest

import grader
from grader.common import rewriting
from grader.common.errors import GraderFault
from grader.protocol import tries, values
from grader.runner.local import Runner
from tests.support import cli, grade, made, snapshot, write

RIGHT = """\
def f(items, limit):
    total = 0
    for item in items:
        if item > limit:
            total += item
    return total
"""
GROUPS = {
    "shown": """\
cases:
  - call: f([3, 4], 3)
  - call: f([7, 1, 9], 2)
  - call: f([], 0)
  - call: f([5, 5, 6, 8], 5)
  - call: f([2, 11], 0)
""",
    "secret": "hidden: true\ncases:\n  - call: f([40, 977], 40)\n  - call: f([60, 70], 10)\n",
}
BOUND = RIGHT.replace(">", ">=")
ACCENTED = f"# Zoë\n{BOUND}"
LOOPING = """\
def f(items, limit):
    total = index = 0
    while index < len(items):
        if items[index] > limit:
            total += items[index]
            index += 1
    return total
"""
SAVED_AS = {
    "plain": BOUND.encode(),
    "crlf": BOUND.replace("\n", "\r\n").encode(),
    "old mac": BOUND.replace("\n", "\r").encode(),
    "mixed": BOUND.replace("\n", "\r\n", 2).encode(),
    "bom": BOUND.encode("utf-8-sig"),
    "utf16": ACCENTED.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": ACCENTED.encode("cp1252"),
    "declared": f"# coding: koi8-r\n# Женя\n{BOUND}".encode("koi8-r"),
    "unended": BOUND.rstrip().encode(),
    "tabs": BOUND.replace("    ", "\t").encode(),
}
WRONG = {
    "pair": BOUND.replace("total = 0", "total = 1"),
    "looping": LOOPING,
    "colon": RIGHT.replace("in items:", "in items").replace("> limit:", "> limit"),
    "typo": RIGHT.replace("    return", "    print(totl)\n    return"),
    "misnamed": RIGHT.replace("def f", "def add_up") + "print(add_up([1], 0))\n",
    "demo": f"{BOUND}for _ in range(6000):\n    f([1], 0)\n",
}
NOT_MENDED = {
    "right": RIGHT,
    "starter": "def f(items, limit):\n    pass\n",
    "hopeless": "def f(items, limit):\n    return 'no idea'\n",
    "only_hidden": RIGHT.replace("item > limit", "limit < item < 900"),
    "greedy": "def f(items, limit):\n    while True:\n        items += items + [0]\n",
}
NOTEBOOK = json.dumps(
    {"cells": [{"cell_type": "code", "source": code} for code in ("%pip install x\n!ls", BOUND)]}
)


def patched(original, patch, target):
    if not shutil.which("patch"):
        pytest.skip("needs patch")
    subprocess.run(["patch", "--fuzz=0", "-s", "-o", target, original, patch], check=True)
    return target.read_bytes()


def patch_of(graded, student):
    return (graded.folder / "fixes" / f"{student}.patch").read_text("utf-8")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    limits = "limits: {case_cpu_seconds: 0.4, submission_cpu_seconds: 0.8, memory_megabytes: 64}\n"
    folder = made(tmp_path_factory.mktemp("mending"), GROUPS, RIGHT, limits)
    files = {f"{name}.py": code for name, code in (SAVED_AS | WRONG | NOT_MENDED).items()}
    files |= {
        "helped/solution.py": "from sums import add\ndef f(a, b):\n    return add(a, b)\n",
        "helped/sums.py": BOUND.replace("def f", "def add"),
        "notebook.ipynb": NOTEBOOK,
        "capped/solution.py": "from sums import add\ndef f(a, b):\n    return add(a, b)\n",
        "capped/sums.py": BOUND.replace("def f", "def add").replace(
            "item >= limit", "item >= limit and item in range(99)"
        ),
    }
    return grade(folder, files, fixes=True)


def test_each_patch_applies_and_earns_full_marks(graded, tmp_path):
    home = graded.folder.parent
    mended = {
        f"{name}.py": patched(
            home / f"class/{name}.py", graded.folder / f"fixes/{name}.patch", tmp_path / name
        )
        for name in SAVED_AS | WRONG
    }
    for name, data in SAVED_AS.items():
        sign = "=".encode("utf-16-le" if name == "utf16" else "ascii")
        before, _, after = data.partition(b">")
        assert mended[f"{name}.py"] == before + b">" + after.replace(sign, b"", 1), name
    again = grade(made(tmp_path, GROUPS, RIGHT), mended)
    assert set(again.scores().values()) == {"20"}
    assert all(float(graded[name]["score"]) < 20 for name in SAVED_AS | WRONG)


@pytest.mark.parametrize("student", NOT_MENDED)
def test_there_is_no_patch_without_a_fix(graded, student):
    assert graded[student]["status"] == "graded"
    assert not (graded.folder / f"fixes/{student}.patch").exists()


def test_a_helper_file_and_a_notebook_are_mended(graded):
    assert "--- a/sums.py" in patch_of(graded, "helped")
    for student in ("helped", "notebook"):
        assert "\n+        if item > limit:\n" in patch_of(graded, student)


def test_a_patch_says_whether_hidden_cases_pass(graded):
    assert patch_of(graded, "plain").startswith("With this change, every case passes.")
    assert "977" not in graded.page("capped")
    first_line = patch_of(graded, "capped").partition("\n")[0]
    assert first_line.endswith("Some hidden cases still fail.")


def test_only_a_zero_that_is_one_edit_away_is_a_doubt(graded):
    report = (graded.folder / "report.html").read_text("utf-8")
    assert "earns 0, but one small change at colon.py line 3 and 1 other line passes" in report
    assert "earns 0, but one small change at typo.py line 6" in report
    assert "change at plain.py" not in report and "change at pair.py" not in report


def test_a_search_is_shared_cached_and_optional(tmp_path, monkeypatch):
    jobs, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, job: jobs.append(job) or run(self, job))
    made(tmp_path, GROUPS, RIGHT)
    first = grade(tmp_path, {"a/x.py": BOUND, "b/x.py": BOUND}, fixes=True)
    screened = [job.inputs for job in jobs if job.mending]
    assert screened and len(set(screened)) == len(screened)
    assert not any("977" in text for inputs in screened for text in inputs)
    patches = snapshot(first.folder / "fixes")
    assert set(patches) == {"a.patch", "b.patch"}

    jobs.clear()
    made(tmp_path, GROUPS | {"shown": "points: 10.0\n" + GROUPS["shown"]}, RIGHT)
    assert snapshot(grade(tmp_path, fixes=True).folder / "fixes") == patches
    assert grade(tmp_path).scores() == first.scores()
    assert snapshot(first.folder / "fixes") == {}
    assert cli(tmp_path, "check", "class/a/x.py", "--no-fixes").code == 1
    grader.grade(tmp_path / "class", tmp_path / "config.yaml", fixes=False)
    assert not any(job.mending for job in jobs)


def test_a_fault_in_the_search_costs_no_score(tmp_path, monkeypatch):
    run = Runner.run

    def failing(self, job):
        if job.mending:
            raise GraderFault("the worker failed")
        return run(self, job)

    monkeypatch.setattr(Runner, "run", failing)
    graded = grade(made(tmp_path, GROUPS, RIGHT), {"a.py": BOUND}, fixes=True)
    assert (graded["a"]["status"], graded["a"]["score"]) == ("graded", "11")
    assert "explanation is incomplete" in graded.ran.out


def test_functions_scripts_and_programs_are_mended_separately(tmp_path):
    reference = """\
def double(n):
    return n + n
def name(text):
    return text.title()
class Jar:
    def __init__(self):
        self.level = 0
    def put(self, n):
        self.level += n
if __name__ == "__main__":
    print(int(input()) // 2)
"""
    cases = """\
cases:
  - call: double(3)
  - call: double(8)
  - call: name("ada lo")
  - script: |
      jar = Jar()
      jar.put(3)
      jar.put(4)
      jar.level
  - stdin: "9\\n"
  - stdin: "14\\n"
"""
    config = "reference: solution.py\nfixtures: fixtures\n"
    write(tmp_path, {"config.yaml": config, "solution.py": reference, "fixtures/g.yaml": cases})
    slips = reference.replace("n + n", "n - n").replace("+= n", "-= n").replace("//", "/")
    partly = reference.replace("n + n", "n - n")
    partly = partly.replace("return text.title()", "text = None\n    return [{}]")
    graded = grade(tmp_path, {"slips.py": slips, "partly.py": partly}, fixes=True)
    patch = graded.folder / "fixes/slips.patch"
    assert patched(tmp_path / "class/slips.py", patch, tmp_path / "out") == reference.encode()
    assert "every case that uses double." in " ".join(graded.page("partly").split())
    assert patch_of(graded, "partly").startswith("With this change, the visible cases of double ")


def test_a_fix_is_right_beyond_the_cases_and_marks_only_what_it_needs(tmp_path):
    reference = """\
def is_adult(age):
    return age >= 18
def mean(items):
    count = len(items)
    if not items:
        return 0
    return sum(items) / count
def is_summer(month):
    return month in ("June", "July")
"""
    calls = ["is_adult(15)", "is_adult(18)", "mean([])", "mean([1, 2])", "mean([4, 6, 9])"]
    calls += ["is_summer('June')", "is_summer('May')"]
    cases = "cases:\n" + "".join(f"  - call: {json.dumps(call)}\n" for call in calls)
    config = "reference: solution.py\nfixtures: fixtures\n"
    write(tmp_path, {"config.yaml": config, "solution.py": reference, "fixtures/g.yaml": cases})
    files = {
        "lucky.py": reference.replace("age >= 18", "age == 19"),  # `== 18` passes both cases.
        "sign.py": reference.replace(">= 18", "> 18"),
        "gap.py": reference.replace("    if not items:\n        return 0\n", ""),
        "june.py": reference.replace("month in", "month.lower() in"),
    }
    graded = grade(tmp_path, files, fixes=True)
    patches = snapshot(graded.folder / "fixes")
    assert "\n+    return age >= 18\n" in patch_of(graded, "sign")
    assert "\n+    return age >= 18\n" in patch_of(graded, "lucky")
    assert b"june" not in patches.get("june.patch", b"").replace(b"june.py", b"")

    shown = cli(tmp_path, "check", "class/gap.py").out
    assert "Something is missing in the marked gap." in " ".join(shown.split())
    assert [line for line in shown.splitlines() if line.startswith("  >")] == [
        "  >     | (something is missing here)"
    ]
    pages = list(graded.folder.rglob("gap.html"))
    assert len(pages) == 2
    assert all("(something is missing here)" in page.read_text("utf-8") for page in pages)


def test_a_change_that_the_fix_can_do_without_is_taken_back(tmp_path):
    reference = "def f(a, b):\n    low = a + 1\n    spare = a + 1\n    high = b + 1\n"
    reference += "    return low, high\n"
    made(tmp_path, "cases:\n  - call: f(1, 5)\n  - call: f(7, 2)\n", reference)
    graded = grade(tmp_path, {"a.py": reference.replace("+", "-")}, fixes=True)
    added = [line for line in patch_of(graded, "a").splitlines() if line.startswith("+ ")]
    assert added == ["+    low = a + 1", "+    high = b + 1"]


@pytest.mark.parametrize(
    ("new", "lines", "gaps"),
    [
        ("a\nx\nb\nc\n", (), (1,)),
        ("x\na\nb\nc\nx\n", (), (0, 3)),
        ("b\nc\na\n", (1,), (3,)),
        ("a\nif x:\n    b\nc\n", (2,), (1,)),
        ("a\n\nb\nx\n", (3,), ()),
    ],
)
def test_added_and_moved_lines_leave_gaps(new, lines, gaps):
    old = "a\nb\nc\n"
    assert rewriting.marks(old, new) == (lines, gaps)
    assert rewriting.made(old, rewriting.changes(old, new)) == new


def test_a_fix_may_run_as_long_as_the_reference(tmp_path):
    reference = "def f(n):\n    s = 0\n    for i in range(n):\n        s += i\n    return s\n"
    made(tmp_path, "cases:\n  - call: f(9000)\n  - call: f(9001)\n", reference)
    graded = grade(tmp_path, {"a.py": reference.replace("range", "rnage")}, fixes=True)
    assert "\n+    for i in range(n):\n" in patch_of(graded, "a")


def test_an_edit_that_leaves_a_rule_broken_is_no_fix(tmp_path):
    made(tmp_path, "forbid: [sum]\n" + GROUPS["shown"], RIGHT)
    code = "def f(items, limit):\n    return sum(x for x in items if x >= limit)\n"
    graded = grade(tmp_path, {"a.py": code, "b.py": BOUND}, fixes=True)
    assert set(snapshot(graded.folder / "fixes")) == {"b.patch"}


@pytest.mark.parametrize(
    "listed",
    [
        [["other.py", "kind", [[0, 1, "x"]]]],
        [["a.py", "kind", [[0, 99, "x"]]]],
        [["a.py", "kind", [[0, 1, 2]]]],
        [["a.py", "kind", []]],
        [[[], "kind", [[0, 1, "x"]]]],
        "text",
    ],
)
def test_a_list_of_edits_that_makes_no_sense_is_dropped(listed):
    assert tries.read_survey(values.encode(json.dumps([1, listed])), {"a.py": b"pass"})[1] == []
