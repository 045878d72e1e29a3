"""The teacher is shown who lost points to a slip, and a student's advice fits their case."""

import json
import re
import subprocess
import sys

import pytest

from tests.support import ECHO, grade, made, write

RIGHT = """\
def total(amounts, start=0):
    return start + sum(amounts)
def half(x):
    return x // 2
class Jar:
    def __init__(self, level):
        self.level = level
    def put(self, more):
        return self.level + more
    def __repr__(self):
        return "Jar"
"""
WRONG = RIGHT.replace("start + sum", "start - sum")
EXERCISE = {
    "jars.py": RIGHT,
    "config.yaml": "reference: jars.py\nfixtures: fixtures\n",
    "fixtures/Jar.yaml": "cases:\n  - script: repr(Jar(1))\n  - script: Jar(1).put(2)\n",
    "fixtures/half.yaml": "cases:\n" + "".join(f"  - call: half({n})\n" for n in (4, 7, 9)),
    "fixtures/total.yaml": "cases:\n  - call: total([1, 2])\n  - call: total([1], start=4)\n",
    "overrides.yaml": "settled: {adjust: 1, reason: Only the name}\n",
}
SLIPS = {
    "capital": (RIGHT.replace("half", "Half"), "the nearest is Half"),
    "capital2": (RIGHT.replace("half", "Half"), "the nearest is Half"),
    "capital3": ("\n" + RIGHT.replace("half", "Half"), "the nearest is Half"),
    "class": (RIGHT.replace("class Jar", "class Jarr"), "the nearest is Jarr"),
    "method": (RIGHT.replace("def put", "def putt"), "no attribute 'put'"),
    "init": (RIGHT.replace("__init__", "_init_"), "takes no arguments"),
    "count": (RIGHT.replace("half(x)", "half(x, y)"), "wrong signature"),
    "keyword": (RIGHT.replace("start", "begin"), "keyword argument 'start'"),
    "nomath": (RIGHT.replace("x // 2", "math.floor(x / 2)"), "'math' is not defined"),
    "repr": (RIGHT.replace("__repr__", "repr").replace("x // 2", "[][x]"), "Jar lacks the"),
    "helper": (
        "import colorama\nimport gone\nTWO = gone.TWO\n" + RIGHT.replace("// 2", "// TWO"),
        "line 2: ModuleNotFoundError: the package gone",
    ),
}
ENDINGS = {
    "asserts": WRONG + "assert total([1]) == 1\nassert half(2) == 1\nprint('ok')\n",
    "between": WRONG.replace("def half", "assert (\n    total([1]) == 1\n)\ndef half"),
    "asks": WRONG + "while True:\n    print(input())\n",
    "guarded": WRONG + "import unittest\nif __name__ == '__main__':\n    unittest.main()\n",
    "tests": WRONG + "import unittest\nunittest.main()\n",
    "exits": "import sys\n" + WRONG + "sys.exit()\n",
}
UNUSED = "import colorama\n"
EVERY_CASE = "def total(a, start=0): X\ndef half(x): X\ndef Jar(level): X\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": each} for each in cells]})


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    students = {
        **{name: code for name, (code, _) in SLIPS.items()},
        **ENDINGS,
        "settled": RIGHT.replace("half", "Half"),
        "second": UNUSED + "import gone\n" + EVERY_CASE.replace("X", "gone.f()"),
        "star": UNUSED + "from gone import *\n" + EVERY_CASE.replace("X", "f()"),
        "unused": UNUSED + EVERY_CASE.replace("X", "1 / 0"),
        "syntax": WRONG.replace("half(x):", "half(x)"),
        "keys": RIGHT.replace("x // 2", "{}[x]"),
    }
    files = {f"{name}.py": code for name, code in students.items()}
    files["loop.ipynb"] = notebook(RIGHT, "1", "for total in [1]:\n    pass")
    files["again.ipynb"] = notebook(RIGHT, "half = lambda x: 0")
    return grade(write(tmp_path_factory.mktemp("advice"), EXERCISE), files)


def visit(page, graded, path):
    page.goto((graded.folder / path).as_uri())
    return page.locator("main").inner_text()


def test_whoever_loses_points_to_a_slip_needs_the_teachers_eye(graded, page):
    assert "half.yaml" not in visit(page, graded, "report.html")
    assert page.get_by_role("heading", name="A name, signature or import fails half").count() == 1
    heading = page.get_by_role("heading", name="Lost points to a name")
    listed = heading.locator("..")
    names = set(listed.locator("a[href^='sources/']").all_text_contents())
    assert names == {*SLIPS, "loop", "again", "syntax"}
    assert all(said in listed.text_content() for _, said in SLIPS.values())


def test_a_notebook_that_sets_a_name_again_is_told_the_cell(graded):
    assert "cell 3 line 1: total is a value of type int" in graded["loop"]["notes"]
    assert "half in cell 1 line 3, cell 2 line 1; Python uses the last" in graded["again"]["notes"]
    assert "into a new cell" in graded.page("again")


def test_the_advice_is_about_the_first_case_shown(graded, page):
    assert "smallest: half(" in graded["repr"]["notes"]
    advice, first, _ = visit(page, graded, "feedback/repr.html").split("A case that fails")
    assert "__repr__" in advice and "repr(Jar(1))" in first
    assert "Jar object>" in first  # Its address would differ from run to run.
    assert "Python does not know" in graded.page("nomath")


def test_a_load_error_names_the_import_that_the_cases_need(graded):
    for student in ("second", "star"):
        assert graded[student]["notes"].startswith(f"{student}.py line 2: ModuleNotFoundError")
    assert graded["unused"]["status"] == "graded"
    assert "after the import at helper.py line 2 failed" in graded["helper"]["notes"]


def test_errors_that_differ_only_in_their_message_are_shown_once(graded):
    assert graded.page("keys").count("KeyError") == 1


def test_a_snippet_says_which_syntax_error_would_stop_it(graded):
    assert "First mend the syntax error on line 3. Paste this at the end" in graded.page("syntax")


@pytest.mark.parametrize("student", ENDINGS)
def test_a_snippet_runs_where_the_page_says_to_paste_it(graded, page, student):
    said = visit(page, graded, f"feedback/{student}.html")
    lines = ENDINGS[student].splitlines()
    for first, last in re.findall(r"Put a # before lines (\d+)-(\d+)", said):
        lines[int(first) - 1 : int(last)] = ["#"] * (int(last) - int(first) + 1)
    above = re.search(r"Paste this just above line (\d+)", said)
    lines.insert(int(above[1]) - 1 if above else len(lines), page.inner_text(".snippet"))
    command = [sys.executable, "-c", "\n".join(lines)]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert done.stdout == "-3\n"


def test_a_page_without_a_grade_says_that_it_is_no_zero(tmp_path, page):
    groups = {"g": "cases:\n  - call: f(1)\n", "style": "manual: true\npoints: 5\n"}
    hook = "def accept(x, expected, actual):\n    return 1 / actual == expected\n"
    made(write(tmp_path, {"hooks.py": hook}), groups, settings="hooks: hooks.py\n")
    steps = {
        "held": "has to look at your work",
        "several": "which one to grade",
        "unreadable": "hand in your code again",
        "fault": "grade your work again",
        "unmarked": "marked by hand",
        "missing": "If you handed some in",
    }
    write(tmp_path, {"roster.csv": "login\n" + "\n".join(steps), "marks.csv": "student,style\n"})
    files = {
        "held.py": ECHO,
        "held (1).py": ECHO + "\n",
        "several/a.py": ECHO,
        "several/b.py": "def f(x):\n    return x * x\n",
        "unreadable/essay.txt": "",
        "fault.py": "def f(x):\n    return 0\n",
        "unmarked.py": ECHO,
    }
    graded = grade(tmp_path, files, "--roster", "roster.csv")
    for student, step in steps.items():
        said = visit(page, graded, f"feedback/{student}.html")
        assert "This is not a zero." in said and step in said, student


def test_a_program_is_told_of_a_last_prompt_or_of_its_files_name(tmp_path):
    program = "with open('out.txt', 'w') as file:\n    file.write(input())\n"
    files = {"fixtures/g.yaml": "cases: [{stdin: a}, {stdin: b}]", "copy_out.py": program}
    write(tmp_path, files | {"config.yaml": "reference: copy_out.py\nfixtures: fixtures\n"})
    work = {"waits.py": f"{program}input('Enter')\n", "named.py": program.replace("out", "Out")}
    graded = grade(tmp_path, work)
    assert "any that only waits for Enter" in graded.page("waits")
    assert "Check the name of the file that you write" in graded.page("named")
