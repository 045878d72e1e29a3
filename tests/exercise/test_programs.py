"""Whole programs, graded through the real command. The students are invented."""

import json

import pytest

from tests.support import grade, write

REFERENCE = """\
due = 50
while due > 0:
    print("Due:", due)
    coin = int(input("Coin: "))
    if coin in (5, 10, 25):
        due -= coin
print("Change:", -due)
"""
CASES = r"""points: 10
cases:
  - {name: exact, stdin: "25\n25\n"}
  - {name: refused, stdin: "30\n25\n10\n25\n"}
"""
IN_MAIN = "def main():\n" + "".join(f"    {line}\n" for line in REFERENCE.splitlines())
STUBBORN = """\
def ask():
    while True:
        try:
            return int(input("Coin: "))
        except:
            pass
""" + REFERENCE.replace('int(input("Coin: "))', "ask()")
CELLS = ["%pip install nothing\n" + IN_MAIN, "main()"]
RIGHT = {
    "plain.py": REFERENCE,
    "guarded.py": IN_MAIN + "if __name__ == '__main__':\n    main()\n",
    "prompts.py": REFERENCE.replace("Coin: ", "Put a coin in, please\\n> "),
    "asks_first.py": REFERENCE.replace('input("Coin: ")', 'print("Coin: ", end="") or input()'),
    "last_words.py": REFERENCE.replace('print("Change:", -due)', 'exit(f"Change: {-due}")'),
    "leaves.py": REFERENCE + "exit()\nprint('never')\n",
    "status.py": REFERENCE + "raise SystemExit(1)\n",
    "pauses.py": "from time import sleep\nsleep(60)\n" + REFERENCE,
    "quick.py": "import sys\ninput = lambda _: sys.stdin.readline()\n" + REFERENCE,
    "restores.py": "import sys\nsys.stdout = sys.__stdout__\n" + REFERENCE,
    "record.py": "import dataclasses\n@dataclasses.dataclass\nclass C:\n    n: 'int'\n" + REFERENCE,
    "stubborn.py": STUBBORN,
    "split/coke.py": "from machine import main\nmain()\n",
    "split/machine.py": IN_MAIN,
    "book.ipynb": json.dumps(
        {"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in CELLS]}
    ),
}
WRONG = {
    "anycoin.py": REFERENCE.replace("(5, 10, 25)", "range(99)"),
    "greedy.py": REFERENCE.replace("due > 0", "due >= 0"),
    "endless.py": STUBBORN.replace("due > 0", "due >= 0"),
    "uncalled.py": IN_MAIN,
    "crashes.py": "print(undefined)\n" + REFERENCE,
    "syntax.py": REFERENCE + "if\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {
        "config.yaml": "reference: coke.py\nfixtures: fixtures\n",
        "coke.py": REFERENCE,
        "fixtures/coins.yaml": CASES,
    }
    return grade(write(tmp_path_factory.mktemp("coke"), files), RIGHT | WRONG)


def test_right_programs_get_full_marks_however_they_are_written(graded):
    for student in {name.split("/")[0].split(".")[0] for name in RIGHT}:
        assert float(graded[student]["score"]) == 10, graded[student]
        assert "skipped" not in graded.page(student)


def test_wrong_programs_lose_the_cases_that_they_get_wrong(graded):
    scores = {name[:-3]: float(graded[name[:-3]]["score"]) for name in WRONG}
    halves = dict.fromkeys(["anycoin", "greedy", "endless"], 5)
    assert scores == halves | dict.fromkeys(["uncalled", "crashes", "syntax"], 0)


@pytest.mark.parametrize("student", ["greedy", "endless"])
def test_asking_for_too_much_input_is_said_and_is_no_timeout(graded, student):
    assert "asked for more input than there is" in graded.page(student)
    assert "timeout" not in graded.failures(student).values()
