"""`grader init --tests`, when no import statement names the students' file."""

import pytest

from tests.authoring.init.from_tests.test_init_tests import ADD, TEST, init, scores
from tests.support import cli, grade, write

LOADER = """\
import importlib
def load_module(name):
    try:
        return importlib.import_module(name)
    except Exception as error:
        return error
"""
BY_PATH = """\
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("work", name + ".py")
work = module_from_spec(spec)
spec.loader.exec_module(work)
"""
PROGRAM = "def main():\n    print(result)\nresult = int(input()) + 1\nmain()\n"
RUNS = {
    "subprocess": """\
import subprocess, sys, unittest
def test_it():
    result = subprocess.run([sys.executable, "hw3.py"], input="1", text=True, capture_output=True)
    assert result.stdout == "2\\n"
if __name__ == "__main__":
    unittest.main()
""",
    "runpy": """\
import io, runpy
def test_it(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("1"))
    runpy.run_path("hw3.py", run_name="__main__")
    result = capsys.readouterr().out
    assert result == "2\\n"
""",
}


@pytest.mark.parametrize(
    ("reference", "line"),
    [
        ("hw3.py", "work = __import__(name)"),
        ("solution.py", "import importlib\nwork = importlib.import_module(f'src.{name}')"),
        ("solution.py", BY_PATH),
        ("solution.py", "from tmc import load_module\nwork = load_module('src.hw3')"),
    ],
)
def test_a_computed_name_is_seen(tmp_path, reference, line):
    tests = f"name = 'hw' + str(3)\n{line}\nadd = work.add\n{TEST}"
    ran = init(tmp_path, {reference: ADD, "t.py": tests, "tmc.py": LOADER}, reference, "t.py")
    assert "student's file as hw3.py" in ran.out, ran.out + ran.err
    assert scores(tmp_path) == {"right": "10", "wrong": "0"}


@pytest.mark.parametrize(
    "files",
    [
        {"hw3.py": "# To do.\n", "t.py": "from hw3 import *\n" + TEST},
        {"aid.py": "ONE = 1\n", "t.py": "from aid import ONE\nfrom hw3 import add\n" + TEST},
        {"t.py": "def test_it():\n    import hw3\n    assert hw3.add(1, 2) == 3\n"},
    ],
    ids=["an empty starter", "a helper with one of the names", "inside a test"],
)
def test_the_module_is_the_one_from_which_the_tests_take_functions(tmp_path, files):
    ran = init(tmp_path, {"solution.py": ADD + "ONE = 1\n", **files}, "solution.py", "t.py")
    assert "with 1 test" in ran.out and "student's file as hw3.py" in ran.out, ran.out + ran.err


@pytest.mark.parametrize("way", RUNS)
def test_a_program_that_is_only_run_needs_none_of_the_references_names(tmp_path, way):
    ran = init(tmp_path, {"solution.py": PROGRAM, "t.py": RUNS[way]}, "solution.py", "t.py")
    assert ran.code == 0, ran.err
    asks_again = "while True:\n    try:\n        print(int(input()) + 1)\n        break\n"
    files = {
        "ada.py": "n = int(input())\nprint(n + 1)\n",
        "bo.py": asks_again + "    except Exception:\n        pass\n",
        "cy.py": "print(input())\n",
    }
    assert grade(tmp_path / "ex", files).scores() == {"ada": "10", "bo": "10", "cy": "0"}
    for name in ("ada.py", "bo.py"):
        told = cli(tmp_path / "ex", "check", f"class/{name}").out
        assert "10" in told and "skipped" not in told, told


def test_a_folders_helper_is_no_group_and_tests_that_pytest_passes_over_are_named(tmp_path):
    files = {
        "calc.py": ADD,
        "tests/test_utils.py": "ONE = 1\n",
        "tests/test_a.py": "from calc import add\nimport test_utils\n" + TEST,
        "tests/more.py": "from calc import add\n" + TEST,
    }
    ran = init(tmp_path, files, "calc.py", "tests")
    assert "with 1 test from course/tests/test_a.py" in ran.out, ran.out + ran.err
    assert "course/tests/more.py is left out" in ran.out


def test_a_notebook_as_the_reference_is_refused_with_the_remedy(tmp_path):
    config = "reference: hw.ipynb\nfixtures: fixtures\n"
    files = {"hw.ipynb": '{"cells": []}', "t.py": TEST, "fixtures/a.yaml": "tests: t.py\n"}
    write(tmp_path, files | {"config.yaml": config})
    start = "init", "ex", "--reference", "hw.ipynb"
    for command in (start, (*start, "--tests", "t.py"), ("fixtures", "check")):
        ran = cli(tmp_path, *command)
        assert ran.code and "hw.ipynb is a notebook" in ran.out + ran.err
    assert not (tmp_path / "ex").exists()
