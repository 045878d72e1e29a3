"""The wasm sandbox gives the grades that Linux gives, and what it lacks is never a 0."""

import json
import shutil

import pytest

from grader.runner.sandboxes import linux, wasm
from tests.support import RIGHT, ROOT, cli, grade, made, table, write

pytestmark = pytest.mark.skipif(bool(wasm.obstacle()), reason="needs the wasm extra")
with_linux = pytest.mark.skipif(bool(linux.obstacle()), reason="compares with the linux sandbox")
CASES = "cases:\n  - call: f(1)\n  - call: f(2)\n"


def results(folder, sandbox, **options):
    graded = grade(folder, None, "--sandbox", sandbox, **options)
    assert json.loads((graded.folder / "run.json").read_text("utf-8"))["sandbox"] == sandbox
    columns = ("status", "score", "mistake")
    return {
        "rows": {name: [row[each] for each in columns] for name, row in graded.rows.items()},
        "verdicts": [(r["student"], r["verdict"]) for r in table(graded.folder / "cases.csv")],
        "fixes": {path.name: path.read_bytes() for path in graded.folder.glob("fixes/*")},
    }


def same_in_both(folder, **options):
    expected = results(folder, "linux", **options)
    assert results(folder, "wasm", **options) == expected
    return expected


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


@with_linux
def test_a_sample_of_the_corpus(exercise):
    for folder in (ROOT / "corpus/tuning/wrong").iterdir():
        write(exercise / "class", {f"{folder.name}.py": min(folder.glob("*.py")).read_bytes()})
    write(exercise / "class", {"right.py": RIGHT})
    assert len({score for _, score, _ in same_in_both(exercise)["rows"].values()}) > 2


@with_linux
def test_the_search_for_fixes(tmp_path):
    example = shutil.copytree(ROOT / "examples/top_k", tmp_path / "top_k")
    assert same_in_both(example, fixes=True)["fixes"]


@with_linux
def test_programs_with_standard_input(tmp_path):
    rows = same_in_both(shutil.copytree(ROOT / "examples/change", tmp_path / "change"))["rows"]
    assert rows["ada"] != rows["bo"]


@with_linux
def test_the_bank_example_with_its_scripts_and_files(tmp_path):
    cli(tmp_path, "init", "bank", "--reference", ROOT / "examples/bank/bank.py")
    assert len(same_in_both(tmp_path / "bank", path=ROOT / "examples/bank/class")["rows"]) == 4


HABITS = {
    "infinity": "import sys\ndef f(x): return min(sys.maxsize, x * 10**12) // 10**12",
    "seeded": "import random\ndef f(x): return x if random.randrange(100) == 49 else 0",
    "set_order": "def f(x): return x if list(set('apple pear a bb'.split())) == ORDER else 0\n"
    "ORDER = ['bb', 'pear', 'a', 'apple']",
    "hashed": "def f(x): return x if hash('hello there, world') % 2**32 == 177934721 else 0",
    "zones": "from datetime import datetime\nfrom zoneinfo import ZoneInfo\n"
    "def f(x): return x * datetime(2024, 1, 1, tzinfo=ZoneInfo('Europe/Paris')).utcoffset()"
    ".seconds // 3600",
    "seldom_used": "import sqlite3, tomllib, xml.dom.minidom\n"
    "def f(x): return tomllib.loads(f'x = {x}')['x']",
    "memoised": "import functools\n@functools.cache\ndef g(n): return n and g(n - 1)\n"
    "def f(x): return x + g(400)",
    "deep": "import sys\nsys.setrecursionlimit(10**5)\ndef g(n): return n and g(n - 1)\n"
    "def f(x): return x + g(50_000)",
    "clears_screen": "import os\ndef f(x):\n    os.system('clear')\n    return x",
    "given": "import helper\ndef f(x): return helper.same(x) * int(open('one.txt').read())",
    "packaged": "import six\nfrom packaging.version import Version\n"
    "def f(x): return six.next(iter([x])) * Version('1.2').major",
}
FAULTS = {
    "endless": "def f(x): return f(x)",
    "huge": "def f(x): return [0] * 10**10",
    "no_such_package": "import nonesuch\ndef f(x): return nonesuch.f(x)",
    "misspelt": "import os\ndef f(x): return os.paths",
    "windows_only": "def f(x):\n    import msvcrt",
    "forbidden": "def f(x): return sorted([x])[0]",
}


@with_linux
def test_students_habits(tmp_path):
    settings = "files: [one.txt, helper.py]\npackages: [packaging, six]\n"
    made(tmp_path, f"forbid: [sorted]\n{CASES}", settings=settings)
    write(tmp_path, {"one.txt": "1", "helper.py": "def same(x): return x"})
    files = {f"{name}.py": text for name, text in (HABITS | FAULTS).items()}
    files["waits.ipynb"] = notebook(
        "import asyncio\n%matplotlib inline",
        "one = await asyncio.sleep(0.01, 1)",
        "f = lambda x: x * one",
    )
    files |= {"own/main.py": "import app\ndef f(x): return app.g(x)", "own/app.py": "g = abs"}
    write(tmp_path / "class", files)
    rows = same_in_both(tmp_path)["rows"]
    assert {name for name, (_, score, _) in rows.items() if score == "0"} == set(FAULTS)


LACKING = {
    "threads": "import threading\ndef f(x):\n    threading.Thread().start()\n    return x",
    "ctypes": "import ctypes\ndef f(x): return ctypes.c_int(x).value",
    "lzma": "try:\n    import lzma\nexcept ImportError:\n    lzma = None\n"
    "def f(x): return x if lzma else 0",
    "signal.alarm": "import signal\ndef f(x):\n    signal.alarm(0)\n    return x",
    "resource": "def f(x):\n    try:\n        import resource\n    except ImportError:\n"
    "        raise SystemExit\n    return x",
    "32 bits": "def f(x): return len(range(x * 10**12)) // 10**12",
    "deeper stack": "import functools, sys\nsys.setrecursionlimit(10**5)\n"
    "@functools.cache\ndef g(n): return n and g(n - 1)\ndef f(x): return x + g(5000)",
}


def test_what_the_guest_lacks_holds_the_row_and_is_never_a_zero(tmp_path):
    students = {f"s{place}": lack for place, lack in enumerate(LACKING)}
    files = {f"{student}.py": LACKING[lack] for student, lack in students.items()}
    files["unharmed.py"] = "import ctypes\ndef f(x): return x"
    for _ in ("run", "from the cache"):
        graded = grade(made(tmp_path, CASES), files, "--sandbox", "wasm")
        assert graded["unharmed"]["score"] == graded["unharmed"]["max_score"]
        for student, lack in students.items():
            assert graded[student]["score"] == ""
            assert f"{lack}, which the wasm sandbox lacks" in graded[student]["notes"]
    assert "--sandbox linux" in graded.ran.out
    cli(tmp_path, "export", "results", "--zero-missing", "--output", "out.csv")
    exported = {row["student"]: row["score"] for row in table(tmp_path / "out.csv")}
    assert {student for student, score in exported.items() if score} == {"unharmed"}


def test_work_that_fails_only_by_its_fuel_is_a_doubt(tmp_path):
    made(tmp_path, CASES, settings="limits: {case_cpu_seconds: 0.05}\n")
    searching = "def f(x):\n    text = 'a' * 10**6\n"
    searching += "    for _ in range(10**4 * (x - 1)):\n        text.find('b')\n    return x"
    files = {"ada.py": searching, "bo.py": "def f(x): return x", "cy.py": "def f(x): return 1"}
    lines = grade(tmp_path, files, "--sandbox", "wasm", "--no-fixes").ran.out.splitlines()
    (doubt,) = [line for line in lines if "failed only by timing out" in line]
    assert doubt.startswith("Warning: ada: ")


@pytest.mark.parametrize(
    ("reference", "settings", "reason"),
    [
        (LACKING["threads"], "", "solution.py: the reference needs threads"),
        (LACKING["lzma"], "", "solution.py: the reference needs lzma"),
        ("def f(x): return x", "packages: [numpy]\n", "numpy, whose C code"),
    ],
)
def test_an_exercise_that_needs_more_is_refused(tmp_path, reference, settings, reason):
    write(made(tmp_path, CASES, reference, settings), {"class/ada.py": "def f(x): return x"})
    ran = cli(tmp_path, "grade", "class", "--sandbox", "wasm")
    assert ran.code == 2 and reason in ran.err and "--sandbox linux" in ran.err
    assert not (tmp_path / "results/scores.csv").exists()
