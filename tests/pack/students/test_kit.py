"""`grader pack students`, and the check.py that it writes."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader.pack.students import shipping
from tests.support import RIGHT, ROOT, boggle, cli, doing, grade, made, thorough, write

_OLD = sorted(Path.home().glob(".pyenv/versions/3.9.*/bin/python"))
OLDEST = str(_OLD[0]) if _OLD else shutil.which("python3.9")
PYTHON = OLDEST or sys.executable
"""Students may have 3.9, so that is what runs check.py wherever it is installed."""
needs_oldest = pytest.mark.skipif(not OLDEST, reason="Python 3.9 is not installed")
QUICK = "limits: {case_cpu_seconds: 0.3}\n"
TWO = "cases:\n  - call: f(1)\n  - call: f(2)\n"


def pack(folder, *options):
    ran = cli(folder, "pack", "students", "--output", "kit", *options)
    assert ran.code == 0, ran.err
    return ran


def check(kit, *arguments, python=PYTHON):
    command = [python, str(kit / "check.py"), *map(str, arguments)]
    done = subprocess.run(command, cwd=kit.parent, capture_output=True, text=True, timeout=100)
    assert not done.stderr or done.returncode == 2, done.stderr
    return done


def passed(done):
    rows = re.findall(r"^  (\S+) +(\d+) of \d+ cases passed$", done.stdout, re.M)
    return {group: int(count) for group, count in rows}


def assert_agrees(folder, students, path):
    graded = grade(folder, path=path)
    for student in students:
        done, cases = check(folder / "kit", student), graded.cases(student.stem)
        wanted = dict.fromkeys((row["group"] for row in cases), 0)
        for row in cases:
            wanted[row["group"]] += row["verdict"] == "passed"
        ran = graded[student.stem]["status"] == "graded"
        assert passed(done) == (wanted if ran else {}), done.stdout
        assert done.returncode == (not ran or sum(wanted.values()) < len(cases))


def everything_in(kit):
    with zipfile.ZipFile(kit / "check.data") as data:
        inner = [name.encode() + data.read(name) for name in data.namelist()]
    return b"".join([*inner, *(path.read_bytes() for path in kit.rglob("*") if path.is_file())])


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = boggle(tmp_path_factory.mktemp("boggle"), settings=QUICK)
    pack(folder)
    return folder / "kit"


@pytest.mark.parametrize("python", dict.fromkeys([PYTHON, sys.executable]))
def test_the_stub_fails_readably_and_a_solution_passes(kit, python):
    done = check(kit, python=python)
    assert done.returncode == 1
    assert "Smallest failing case (handout: NOON)" in done.stdout
    assert "  Expected: True\n  Got: None\n" in done.stdout
    write(kit.parent, {"mine.py": "from helper import find\n", "helper.py": RIGHT})
    done = check(kit, "mine.py", python=python)
    assert (done.returncode, passed(done)) == (0, {"handout": 6})


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('x' * 1000)",
        "import os; os._exit(0)",
        "raise SystemExit(0)",
        "input()",
    ],
)
def test_misbehaviour_costs_only_its_case(kit, body):
    write(kit.parent, {"bad.py": doing(body, "word == 'NOPE'")})
    done = check(kit, "bad.py")
    assert (done.returncode, passed(done)) == (1, {"handout": 5})
    assert "(handout: NOPE)" in done.stdout and len(done.stdout) < 5000


def test_it_needs_neither_fork_nor_timers(kit):
    write(kit.parent, {"loop.py": doing("while True: pass", "word == 'NOPE'")})
    copy = shutil.copytree(kit, kit.with_name("plain"))
    with (
        zipfile.ZipFile(kit / "check.data") as old,
        zipfile.ZipFile(copy / "check.data", "w") as new,
    ):
        for name in old.namelist():
            lacking = b"\nimport signal\ndel os.fork, signal.setitimer\n"
            new.writestr(name, old.read(name) + (lacking if name == "grader/__init__.py" else b""))
    done = check(copy, "loop.py")
    assert (done.returncode, passed(done)) == (1, {"handout": 5})


def test_notebooks_faults_and_wrong_paths(kit):
    cell = {"cell_type": "code", "source": RIGHT + "print(find([], input()))\n"}
    notebook = json.dumps({"nbformat": 4, "cells": [cell]})
    write(kit.parent, {"work.ipynb": notebook, "broken.py": "def find(board, word)\n  pass\n"})
    assert check(kit, "work.ipynb").returncode == 0
    broken = check(kit, "broken.py")
    assert broken.returncode == 1 and "line 1" in broken.stdout
    absent = check(kit, "absent.py")
    assert absent.returncode == 2 and "There is no absent.py" in absent.stderr


@pytest.mark.slow
@pytest.mark.thorough
def test_it_agrees_with_the_grader_on_samples_of_the_corpus(exercise):
    pack(exercise)
    samples = sorted((ROOT / "corpus/tuning").rglob("*.py"))[::25]
    write(exercise / "class", {f"s{n}.py": path.read_bytes() for n, path in enumerate(samples)})
    assert_agrees(exercise, sorted((exercise / "class").iterdir()), "class")


@pytest.mark.slow
@pytest.mark.parametrize("name", [thorough("bank"), thorough("change"), "top_k"])
def test_it_agrees_with_the_grader_on_the_examples(tmp_path, name):
    example, folder = ROOT / "examples" / name, tmp_path / name
    if name == "bank":
        assert cli(tmp_path, "init", name, "--reference", example / "bank.py").code == 0
    else:
        shutil.copytree(example, folder)
    for fixture in (folder / "fixtures").iterdir():
        fixture.write_text(fixture.read_text().replace("hidden: true", "hidden: false"))
    pack(folder, "--groups", ",".join(path.stem for path in (folder / "fixtures").iterdir()))
    assert_agrees(folder, sorted((example / "class").iterdir()), example / "class")


def test_a_kit_that_is_handed_in_whole_is_graded_as_the_students_file(tmp_path):
    folder = shutil.copytree(ROOT / "examples/change", tmp_path / "change")
    pack(folder)
    (folder / "kit/change.py").unlink()
    shutil.copy(folder / "change.py", folder / "kit/mine.py")
    ran = cli(folder, "check", "kit")
    assert ran.code == 0 and "check." not in ran.out


def test_rules_and_compare_options_hold(tmp_path):
    groups = {
        "order": "compare: {ignore_order: true}\ncases:\n  - call: f([2, 1], extra=3)\n",
        "rule": "forbid: [sorted]\ncases:\n  - call: f([1])\n",
    }
    pack(made(tmp_path, groups, "def f(x, extra=5):\n    return [*x, extra]\n"))
    write(tmp_path, {"a.py": "def f(x, extra=5):\n    return sorted([*x, extra])\n"})
    assert passed(check(tmp_path / "kit", "a.py")) == {"order": 1, "rule": 0}


def test_required_recursion_that_only_a_run_can_rule_out(tmp_path):
    reference = "def f(n):\n    return n and f(n - 1)\n"
    pack(made(tmp_path, {"g": "require: [recursion]\n" + TWO}, reference))
    student = "def f(n):\n    again = {-1: f}.get(n, lambda n: 0)\n    return again(0)\n"
    write(tmp_path, {"a.py": student})
    assert passed(check(tmp_path / "kit", "a.py")) == {"g": 0}


UNITTEST = """\
import unittest
from solution import f

class Tests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.one = 1
    def test_one(self):
        self.assertEqual(f(self.one), 1)
    def test_some(self):
        for x in (2, 3):
            with self.subTest(x):
                self.assertEqual(f(x), x)
    def test_four(self):
        self.assertEqual(f(4), 4)
    def test_five(self):
        self.assertEqual(f(5), 5)
    def test_six(self):
        self.assertEqual(f(6), 6)
"""
FLAWED = """\
import unittest
def f(x):
    while x == 4:
        pass
    if x == 5:
        raise SystemExit
    if x == 6:
        raise unittest.SkipTest
    return 30 if x == 3 else x
"""


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """One with no packages at all."""
    folder = tmp_path_factory.mktemp("bare")
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", folder], check=True)
    return folder / "bin/python"


def test_a_unittest_file_runs_with_or_without_pytest(tmp_path, bare_python):
    secret = "from solution import f\ndef test_SECRET():\n    assert f(9) == 9\n"
    write(tmp_path, {"shown.py": UNITTEST, "kept.py": secret, "flawed.py": FLAWED})
    groups = {"g": "tests: shown.py\n", "h": "tests: kept.py\nhidden: true\n"}
    pack(made(tmp_path, groups, settings=QUICK))
    kit = tmp_path / "kit"
    assert (kit / "shown.py").read_text() == UNITTEST and b"SECRET" not in everything_in(kit)
    bare, full = (check(kit, "flawed.py", python=each) for each in (bare_python, sys.executable))
    assert passed(bare) == {"g": 1} and "self.assertEqual(f(x), x)" in bare.stdout
    assert bare.stdout == full.stdout
    assert check(kit, "solution.py", python=bare_python).returncode == 0


def test_a_pytest_file_says_how_to_get_pytest(tmp_path, bare_python):
    write(tmp_path, {"shown.py": "from solution import f\ndef test_a():\n    assert f(9) == 9\n"})
    pack(made(tmp_path, "tests: shown.py\n"))
    done = check(tmp_path / "kit", "solution.py", python=bare_python)
    assert done.returncode == 2 and "pip install --upgrade pytest" in done.stderr
    assert check(tmp_path / "kit", "solution.py", python=sys.executable).returncode == 0


def test_the_command_for_one_test_works_in_the_kit_whatever_its_folder_needs(tmp_path):
    body = "from solution import f\ndef test_a():\n    assert f(9) == NINE\n"
    files = {
        "tests/unit/relative.py": f"from .nine import NINE\n{body}",
        "checks/bare.py": f"from nine import NINE\n{body}",
        "test/shown.py": UNITTEST,
    }
    helpers = dict.fromkeys(["tests/unit/nine.py", "checks/nine.py"], "NINE = 9\n")
    groups = {Path(file).stem: f"tests: {file}\n" for file in files}
    pack(made(write(tmp_path, files | helpers), groups, settings=f"files: {list(helpers)}\n"))
    shutil.copy(tmp_path / "solution.py", tmp_path / "kit")
    for command in (["pytest", *list(files)[:2]], ["unittest", "test.shown"]):
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path / "kit", check=True)


def test_it_holds_no_secret(tmp_path):
    reference = (
        "def f(x, scale=len('SECRET_DEFAULT')):\n    'SECRET_DOC'\n    return SECRET_HELPER(x)\n"
        "def SECRET_HELPER(x):\n    return x\n"
    )
    groups = {"g": TWO, "SECRET_GROUP": "hidden: true\ncases:\n  - call: f('SECRET_CASE')\n"}
    write(
        tmp_path,
        {
            "solution_hooks.py": "def spell(name, value):\n    return 'SECRET_HOOK'\n",
            "wrong/SECRET_MISTAKE.py": '"""SECRET_WHY"""\ndef f(x, scale=1):\n    return 1\n',
            "words.txt": "handed out",
        },
    )
    ran = pack(made(tmp_path, groups, reference, "mistakes: wrong\nfiles: [words.txt]\n"))
    held = everything_in(tmp_path / "kit")
    assert b"handed out" in held and b"SECRET" not in held and bytes(tmp_path) not in held
    assert (tmp_path / "kit/solution.py").read_text() == "def f(x, scale=None):\n    pass\n"
    assert not ran.err


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_starter_that_imports_the_reference_is_refused(tmp_path, encoding):
    made(tmp_path, TWO, settings="starter: start.py\n")
    reference = "# José\ndef f(x):\n    return x\n".encode(encoding)
    write(tmp_path, {"start.py": "from solution import f\n", "solution.py": reference})
    ran = cli(tmp_path, "pack", "students", "--output", "kit")
    assert ran.code == 2 and "would give away solution.py" in ran.err
    assert not (tmp_path / "kit").exists()


@pytest.mark.parametrize(
    ("names", "said"), [("g,h", "`h` is hidden"), ("x", "no group `x`"), ("", "names no group")]
)
def test_only_visible_groups_can_be_named(tmp_path, names, said):
    made(tmp_path, {"g": TWO, "h": "hidden: true\ncases:\n  - call: f(3)\n"})
    ran = cli(tmp_path, "pack", "students", "--output", "kit", "--groups", names)
    assert ran.code == 2 and said in ran.err and not (tmp_path / "kit").exists()


def test_a_group_judged_by_a_hook_is_left_out(tmp_path):
    write(tmp_path, {"solution_hooks.py": "def accept(x, expected, actual):\n    return True\n"})
    made(tmp_path, {"g": TWO, "s": "cases:\n  - script: f(3) + 1\n"})
    ran = pack(tmp_path)
    assert "`g` is left out" in ran.err and "1 case, from s." in ran.out


def test_it_warns_of_a_table_of_answers_and_overwrites_nothing(tmp_path):
    assert "would earn full marks" in pack(made(tmp_path, TWO)).err
    write(tmp_path, {"kit/solution.py": "mine"})
    ran = cli(tmp_path, "pack", "students", "--output", "kit")
    assert ran.code == 2 and (tmp_path / "kit/solution.py").read_text() == "mine"


NOT_FOR_STUDENTS = re.compile(
    r"layouts|download|classlist|wasm|landlock|seccomp|repair|shrinking|diagnosis|authoring"
    r"|teacher/|html|reports/files|gradebooks|exercise/(config|document|loader|fixtures|hooks)"
)


def test_it_ships_only_what_checks_a_case(kit):
    with zipfile.ZipFile(kit / "check.data") as data:
        ordinary = [name for name in data.namelist() if name.endswith(".py")]
    largest = shipping.modules(has_tests=True, has_rules=True)
    assert len(ordinary) < 120 and len(largest) <= 142
    assert set(ordinary) < set(largest)
    assert not list(filter(NOT_FOR_STUDENTS.search, largest))
    assert not [name for name, code in largest.items() if b"import yaml" in code]


LACKING = """
import ast, pathlib, types
for path in sorted(pathlib.Path("grader").rglob("*.py")):
    name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    names = vars(__import__(name, fromlist=["_"]))
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = names.get(node.value.id)
            if isinstance(owner, types.ModuleType) and not hasattr(owner, node.attr):
                print(name, ast.unparse(node))
"""


@needs_oldest
def test_the_oldest_python_has_what_the_shipped_modules_use(tmp_path):
    write(tmp_path, shipping.modules(has_tests=True, has_rules=True))
    old, new = (
        subprocess.run([python, "-c", LACKING], cwd=tmp_path, capture_output=True, text=True)
        for python in (OLDEST, sys.executable)
    )
    assert not old.stderr + new.stderr
    assert not set(old.stdout.splitlines()) - set(new.stdout.splitlines())


def test_a_file_that_python_cannot_read_gets_a_warning(kit):
    write(kit.parent, {"saved/accents.py": f"# José\n{RIGHT}".encode("cp1252")})
    command = [PYTHON, kit / "check.py", kit.parent / "saved" / "accents.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.stderr.startswith("accents.py is not in UTF-8")
    assert passed(done) == {"handout": 6}
