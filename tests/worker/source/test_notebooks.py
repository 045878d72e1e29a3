"""Notebooks run as in Jupyter. IPython itself says what each sample's function returns."""

import json
import re
import sys

import pytest

from grader.worker.source.magics import plain_python
from tests.support import ROOT, cli, grade, made, process, write

USES_START = "def f(x):\n    return x + START"
F = "def f(x):\n    return x + 1"
RIGHT = {
    "display": ["def f(x):\n    display(x)\n    return x + 1"],
    "display-import": [
        "from IPython.display import display as show, HTML, clear_output\nimport IPython",
        "def f(x):\n    clear_output(wait=True)\n    show(HTML('<b>'))\n"
        "    IPython.display.display(x)\n    return x + 1",
    ],
    "get-ipython": ["def f(x):\n    get_ipython().run_line_magic('pwd', '')\n    return x + 1"],
    "automagic": ["pip --version", "cd .", "ls -l", "time START = 1", USES_START],
    "not-automagic": ["time = 1", "ls = time", "START = ls", USES_START],
    "leading-space": [" START = 1", "\n  def f(x):\n      return x + START"],
    "first-line-indented": ["  # a comment\nSTART = 1", USES_START],
    "await": [
        "import asyncio\nasync def one():\n    await asyncio.sleep(0.01)\n    return 1",
        "START, _ = await asyncio.gather(one(), one())",
        USES_START,
    ],
    "half-typed": ["for x in", F, "print(f(", "s = '''open", "return 3"],
    "broken-cell-runs-nothing": ["START = 1", "START = 2\nif", USES_START],
    "time": ["%time START = 1", USES_START],
    "time-assigned": ["START = %time 3 - 2", USES_START],
    "time-in-block": ["if True:\n    %time START = 1\n    !echo it's (\n", USES_START],
    "timeit": ["START = 1", "%timeit -n1 -r1 START = 2", "%%timeit -n1 -r1\nSTART = 3", USES_START],
    "cell-time": ["\n%%time\nSTART = 1", "%%capture out\n%%time\n" + USES_START],
    "other-languages": [F, "%%bash\nf=2", "%%html\n<b>it's</b>", "%%writefile a.txt\nf = 2"],
    "writefile": ["%%writefile made.py\nSTART = 1", "from made import START", USES_START],
    "writefile-append": [
        "%%writefile work.py\nSTART = 1\n",
        "%%writefile -a work.py\n" + USES_START,
        "%run work.py",
    ],
    "shell-assigned": ["names = !ls\nhere = %pwd\n!echo a \\\n  b c\n" + F],
    "help": ["len?\n?len\nstr.join??\n" + F],
    "modulo": ["n = 5\ndef f(x):\n    return x + (6\n%n)"],
    "modulo-backslash": ["n = 5\nSTART = 6 \\\n%n", USES_START],
    "format": ["%time?\ndef f(x):\n    print('n=%d' % x)\n    return x + len('a=!') - 2"],
    "not-equal": ["START = int(1\n!= 2)", USES_START],
    "in-string": ['T = """\nReady?\n%go\n!now\n"""\nSTART = len(T) - 16', USES_START],
    "comment": ["START = 1  # it's (right?\n%pwd\n# %% Cell 9\n" + USES_START],
    "prompts": [">>> def f(x):\n...     return x + 1\n>>> f(1)"],
    "ipython-prompts": ["In [1]: def f(x):\n   ...:     return x + 1"],
    "doctest": ['def f(x):\n    """\n    >>> f(1)\n    2\n    """\n    return x + 1'],
    "future": ["from __future__ import annotations", "def f(x: Nothing):\n    return x + 1"],
    "redefined": ["def f(x):\n    pass", "", F],
    "crlf": ["START = 1\r\n%pwd\r\n", USES_START],
}
ORACLE = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
sys.path.insert(0, "")
answers = {}
for name, cells in json.load(open("samples.json")).items():
    for variable in ("f", "START", "time", "ls"):
        shell.user_ns.pop(variable, None)
    for cell in cells:
        shell.run_cell(cell)
    answers[name] = shell.user_ns["f"](4) if "f" in shell.user_ns else None
json.dump(answers, open("answers.json", "w"))
"""


def notebook(*sources):
    """A text cell, and then these code cells."""
    code = [{"cell_type": "code", "source": text.splitlines(True)} for text in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# It's mine"}, *code]})


@pytest.fixture
def plus_one(tmp_path):
    return made(tmp_path, "points: 100\ncases:\n  - call: f(4)\n  - call: f(7)\n", F)


def test_what_is_right_in_ipython_gets_full_marks(plus_one):
    folder = write(plus_one / "oracle", {"samples.json": json.dumps(RIGHT)})
    environment = {"IPYTHONDIR": str(folder / "home"), "PATH": "/usr/bin:/bin"}
    ran = process(folder, command=[sys.executable, "-c", ORACLE], env=environment)
    assert ran.code == 0, ran.err
    assert json.loads((folder / "answers.json").read_text()) == dict.fromkeys(RIGHT, 5)

    files = {f"{name}.ipynb": notebook(*cells) for name, cells in RIGHT.items()}
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": [F]}]}], "nbformat": 3}
    graded = grade(plus_one, files | {"format-3.ipynb": json.dumps(old)})
    assert graded.scores() == dict.fromkeys([*RIGHT, "format-3"], "100")
    skipping = {name for name, row in graded.rows.items() if "skipped" in row["notes"]}
    assert skipping == {"half-typed", "broken-cell-runs-nothing"}


def test_plain_python_is_left_as_it_is():
    for path in [*ROOT.glob("grader/**/*.py"), *ROOT.glob("tests/**/*.py")]:
        source = path.read_text("utf-8")
        assert plain_python(source) == source, path


def test_every_place_names_the_cell_and_its_line(plus_one):
    samples = {
        "raises": ["%pwd\n\nA = 1", "%%time\ndef f(x):\n    return x / 0"],
        "syntax": ["A = 1", "B = 2\ndef f(x)\n    return x"],
        "skipped": ["A = 1\n1 / 0", "if", F],
        "twice": [F, "\n" + F],
        "nested": ["A = 1", "\nif not A:\n    def f(x):\n        return x"],
        "misnamed": ["A = 1", "def zebra(x):\n    return x"],
        "written": ["A = 1", "%%writefile work.py\ndef f(x):\n    return x / 0"],
    }
    graded = grade(plus_one, {f"{name}.ipynb": notebook(*c) for name, c in samples.items()})
    for student, *wanted in [
        ("raises", "raises.ipynb cell 3 line 3", "Your cell 3 line 3", "return x / 0"),
        ("syntax", "syntax.ipynb cell 3 line 2: SyntaxError", "def f(x)"),
        ("skipped", "cell 2 line 2: skipped a top-level", "cell 3 line 1: skipped a cell"),
        ("twice", "defines f in cell 2 line 1, cell 3 line 2"),
        ("nested", "on cell 3 line 3 is inside the block that starts on cell 3 line 2"),
        ("misnamed", "zebra (cell 3 line 1)"),
        ("written", "written.ipynb cell 3 line 3", "return x / 0"),
    ]:
        assert [text for text in wanted if text not in graded.page(student)] == [], student
    assert graded["syntax"]["status"] == "load_error"
    listing = (graded.folder / "sources" / "raises.html").read_text()
    assert re.findall(r'data-line="(\d+)"', listing) == list("123123")
    assert "raises.ipynb cell 3 line 3" in cli(plus_one, "check", "class/raises.ipynb").out
