"""`forbid` and `require` through the command."""

import json

import pytest

from tests.support import cli, grade, made, write

RIGHT = "def f(x):\n    return x and [min(x), *f([y for y in x if y != min(x)])]\n"
CHEAT = "def f(x):\n    x = list(x)\n    x.sort()\n    return x\n"
CASES = "cases:\n  - call: f([2, 1])\n  - call: f([3, 1, 2])\n"
GROUPS = {
    "free": CASES,
    "own": "forbid: [sorted, .sort]\n" + CASES,
    "secret": "hidden: true\nrequire: recursion\ncases:\n  - call: f([98765, 4])\n",
}


def test_a_breach_costs_only_its_group_and_names_the_line(tmp_path):
    cells = [{"cell_type": "code", "source": source} for source in ("import math", CHEAT)]
    files = {
        "right.py": RIGHT + "assert f([2, 1]) == sorted([2, 1])\n",
        "cheat.py": CHEAT,
        "book.ipynb": json.dumps({"nbformat": 4, "cells": cells}),
    }
    made(tmp_path, GROUPS, RIGHT)
    for _ in ("run", "cached"):
        graded = grade(tmp_path, files)
        assert graded.scores() == {"right": "30", "cheat": "10", "book": "10"}
        assert set(graded.failures("cheat").values()) == {"broke_rule"}
        assert "cheat.py line 3 uses `.sort`" in graded["cheat"]["notes"]
        assert "cell 2 line 3 uses `.sort`" in graded["book"]["notes"]
        for page in map(graded.page, ("cheat", "book")):
            assert "x.sort()" in page and "has to use recursion" in page and "98765" not in page
    write(tmp_path, {"fixtures/own.yaml": "forbid: [sorted]\n" + CASES})
    assert grade(tmp_path).scores()["cheat"] == "20"


def test_a_program_is_read_as_it_runs(tmp_path):
    right = "print(int(input()) * 2)\n"
    made(tmp_path, 'forbid: [eval]\ncases:\n  - stdin: "2"\n  - stdin: "3"\n', right)
    write(tmp_path, {"config.yaml": "reference: solution.py\nfixtures: fixtures\n"})
    cheat = "if __name__ == '__main__':\n    print(eval(input()) * 2)\n"
    graded = grade(tmp_path, {"right.py": right, "cheat.py": cheat})
    assert graded.scores() == {"right": "10", "cheat": "0"}


def test_the_reference_has_to_keep_the_rules(tmp_path):
    ran = cli(made(tmp_path, {"own": GROUPS["own"]}, CHEAT), "fixtures", "check")
    assert ran.code
    said = ran.out + ran.err
    assert said.count("the reference breaks a rule of `own`: solution.py line 3 uses `.sort`") == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("forbid: sorted, .sort", "Write one thing in each entry"),
        ("forbid: [else]", "`else` cannot be forbidden"),
        ("forbid: [while loops]", "is not a function, method, statement or import"),
        ("forbid: [loops]", "Write `for, while`"),
        ("forbid: [Sorted]", "Write `sorted`"),
        ("require: [while]", "Write `require: [recursion]`"),
    ],
)
def test_a_bad_rule_is_pointed_at(tmp_path, line, message):
    ran = cli(made(tmp_path, f"{CASES}{line}\n", RIGHT), "fixtures", "check")
    assert ran.code and "g.yaml:4: " in ran.out + ran.err and message in ran.out + ran.err


def test_the_teachers_modules_are_not_held_to_the_rules(tmp_path):
    module = "def order(x):\n    return sorted(x)\n"
    uses = "from tools import order\ndef f(x):\n    return order(x)\n"
    write(tmp_path, {"tools.py": module})
    made(tmp_path, "forbid: [sorted, .sort, import]\n" + CASES, uses, "files: [tools.py]\n")
    graded = grade(tmp_path, {"ann/solution.py": uses, "ann/tools.py": module, "bob/a.py": CHEAT})
    assert graded.scores() == {"ann": "10", "bob": "0"}


CHAIN = """\
class Chain:
    def __init__(self, x, rest=None):
        self.x, self.rest = x, rest
    def __eq__(self, other):
        return self.x == other.x
    def size(self):
"""
CHAIN_RECURSIVE = CHAIN + "        return 1 + self.rest.size() if self.rest else 1\n"
CHAIN_FLAT = CHAIN + "        return 2 if self.rest else 1\n"
SIZES = "cases:\n  - script: Chain(1).size()\n  - script: Chain(1, Chain(2)).size()\n"


def test_a_run_settles_whether_methods_recurse(tmp_path):
    groups = {
        "equal": "forbid: [recursion]\ncases:\n  - script: Chain(1) == Chain(1, Chain(2))\n",
        "size": "require: [recursion]\n" + SIZES,
        "secret": "hidden: true\nforbid: [recursion]\ncases:\n"
        "  - script: Chain(1, Chain(2)) == Chain(3, Chain(2))\n",
    }
    made(tmp_path, groups, CHAIN_RECURSIVE)
    write(tmp_path, {"config.yaml": "reference: solution.py\nfixtures: fixtures\n"})
    deep = CHAIN_RECURSIVE.replace("self.x == other.x", "other and self.rest == other.rest")
    graded = grade(tmp_path, {"right.py": CHAIN_RECURSIVE, "flat.py": CHAIN_FLAT, "deep.py": deep})
    assert graded.scores() == {"right": "30", "flat": "20", "deep": "10"}
    assert "has to use recursion" in graded["flat"]["notes"]
    assert "deep.py line 4 uses recursion" in graded["deep"]["notes"]


def test_a_base_case_can_be_added_to_a_group_that_requires_recursion(tmp_path):
    solution = CHAIN_RECURSIVE + "def f(n):\n    return Chain(0, n and Chain(1)).size()\n"
    made(tmp_path, "require: [recursion]\ncases:\n  - call: f(1)\n", solution)
    added = cli(tmp_path, "fixtures", "add", "--group", "g", "--call", "f(0)")
    assert added.code == 0, added.out + added.err
