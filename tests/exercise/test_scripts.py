"""Scripts, graded through the real command. The students are invented."""

import pytest

from tests.support import grade, write

REFERENCE = """\
from itertools import islice
opened = 0
class Jar:
    def __init__(self):
        global opened
        opened += 1
        self.level = 0
    def take(self, n):
        if n > self.level:
            raise ValueError("too few")
        self.level -= n
def multiples(f):
    n = 0
    while True:
        yield f(n := n + 1)
def ask():
    return int(input("How many? "))
"""
GROUPS = {
    "jar": """\
  - script: |
      jar = Jar()
      jar.take(1)
      jar.level
      opened
  - script: |
      import bank
      bank.Jar().level
""",
    "lazy": "  - script: 'list(islice(multiples(lambda n: 3 * n), 3))'\n",
    "asks": '  - {script: "ask() + ask()", stdin: "2\\n3\\n"}\n',
}
STUDENTS = {
    "right": (REFERENCE, 30),
    "shadows": (REFERENCE.replace("from itertools import islice", "list = islice = [1]"), 30),
    "demo": (REFERENCE + "print(ask())\n", 30),
    "overdraws": (REFERENCE.replace("n > self.level", "False"), 25),
    "lacks": (REFERENCE.replace("def multiples", "def other"), 20),
    "twice": (REFERENCE.replace("    return int(", "    input()\n    return int("), 20),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"fixtures/{name}.yaml": f"points: 10\ncases:\n{x}" for name, x in GROUPS.items()}
    files |= {"config.yaml": "reference: bank.py\nfixtures: fixtures\n", "bank.py": REFERENCE}
    students = {f"{name}.py": code for name, (code, _) in STUDENTS.items()}
    return grade(write(tmp_path_factory.mktemp("bank"), files), students)


def test_each_student_loses_only_the_scripts_that_they_get_wrong(graded):
    scores = {name: float(score) for name, score in graded.scores().items()}
    assert scores == {name: score for name, (_, score) in STUDENTS.items()}


def test_the_page_says_what_was_lacking(graded):
    assert "no function named multiples" in graded.page("lacks")
    assert "asked for more input than there is" in graded.page("twice")
