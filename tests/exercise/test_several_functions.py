"""An exercise with several names, or none: what a fault costs, and which file is graded."""

import html
import json

import pytest

from tests.support import cli, grade, write

DOUBLE = "def double(x):\n    return 2 * x\n"
QUAD = "def quad(x):\n    return double(double(x))\n"
MAX = "def max(xs, start=0):\n    return sorted([start, *xs])[-1]\n"
JAR = "class Jar:\n    def __init__(self, level):\n        self.level = level\n"
LIMIT = "LIMIT = 10\n"
PARTS = {"double": DOUBLE, "quad": QUAD, "max": MAX, "Jar": JAR, "LIMIT": LIMIT}
RIGHT = "".join(PARTS.values())
STARTER = (
    "def double(x):\n    pass\ndef quad(x):\n    pass\ndef max(xs, start=0):\n    pass\n"
    "class Jar:\n    def __init__(self, level):\n        pass\n" + LIMIT
)
CASES = """\
points: 5
checks: [value]
cases:
  - {name: double, call: double(2)}
  - {name: quad, call: quad(2)}
  - {name: max, call: "max([1, 3], start=2)"}
  - {name: Jar, script: Jar(3).level}
  - {name: LIMIT, script: LIMIT}
"""
HIDDEN = "points: 1\nhidden: true\ncases: [{name: secret, call: double(None), raises: TypeError}]"
ALL_OF_DOUBLE = {"double", "quad", "secret"}


def but(**parts):
    return "".join((PARTS | parts).values())


def exercise(folder, reference=RIGHT, groups=None):
    groups = groups or {"shown": CASES, "kept": HIDDEN}
    write(folder, {f"fixtures/{name}.yaml": text for name, text in groups.items()})
    return write(
        folder, {"config.yaml": "reference: hw.py\nfixtures: fixtures\n", "hw.py": reference}
    )


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"nbformat": 4, "cells": cells})


# The code, the cases that it loses, and what the student is told.
FAULTS = {
    "missing": (but(max=""), {"max"}, "no function named max"),
    "star": (but(max="from builtins import *  # max: to do\n"), {"max"}, "no function named max"),
    "misnamed": (but(quad=QUAD.replace("quad", "quadd")), {"quad"}, "the nearest is quadd"),
    "misnamed_class": (but(Jar=JAR.replace("Jar", "jar")), {"Jar"}, "the nearest is jar"),
    "misnamed_constant": (but(LIMIT="limit = 10\n"), {"LIMIT"}, "the nearest is limit"),
    "value": (but(quad="quad = 8\n"), {"quad"}, "not a function"),
    "signature": (but(double="def double():\n    pass\n"), ALL_OF_DOUBLE, "wrong signature"),
    "keyword": (but(max=MAX.replace("start", "s")), {"max"}, "no parameter named start"),
    "decorator": (but(quad="@cached\n" + QUAD), {"quad"}, "'cached' is not defined"),
    "default": (but(max=MAX.replace("=0", "=1 / 0")), {"max"}, "ZeroDivisionError"),
    "class_body": (but(Jar=JAR + "    size = int('x')\n"), {"Jar"}, "line 10: ValueError"),
    "colon": (but(double=DOUBLE.replace(":", "")), ALL_OF_DOUBLE, "line 1: SyntaxError"),
    "bracket": (but(quad=QUAD.replace("))", ")")), {"quad"}, "line 4: SyntaxError"),
    "empty": (but(quad="def quad(x):\n    # to do\n"), {"quad"}, "IndentationError"),
    "unindented": (but(quad=QUAD.replace("    ", "")), {"quad"}, "line 4: IndentationError"),
    "dedented": (but(quad="def quad(x):\n    y = 4 * x\nreturn y\n"), {"quad"}, "outside function"),
    "margin": (but(quad="def quad(x):\n    y = 4\ny *= x\n    print(y)\n"), {"quad"}, "line 6"),
    "strayed": (but(quad=" " + QUAD), {"quad"}, "line 3: IndentationError"),
    "tabs": (but(quad="def quad(x):\n        y = 4\n\treturn x * y\n"), {"quad"}, "TabError"),
    "docstring": (
        but(quad=QUAD.replace(":", ':\n    """Four'), max=MAX.replace(":", ':\n    """Most"""')),
        {"quad"},
        "SyntaxError",
    ),
    "method": (but(Jar=JAR + "    def put(self)\n        pass\n"), {"Jar"}, "line 10: SyntaxError"),
    "two": (but(quad="def quad(:\n", max="def max(xs):\n  if\n"), {"quad", "max"}, "line 5"),
    "second_try": (RIGHT + "def quad(x):\n    return 4 x\n", {"quad"}, "line 12: SyntaxError"),
    "helper": (
        but(quad="def quad(x):\n    return abs(4 * x)\ndef abs(x):\n    return x +\n"),
        {"quad"},
        "abs was left out",
    ),
    "unused": (RIGHT + "def demo():\n    print 'hi'\n", set(), "this is Python 2"),
    "in_string": (
        but(quad="def quad(x)\n", max=MAX + '"""\ndef max(xs):\n    old one\n"""\n'),
        {"quad"},
        "line 3: SyntaxError",
    ),
}
FILES = {
    "right.py": RIGHT,
    "untouched.py": STARTER,
    "begun.py": STARTER + DOUBLE,
    "nothing.py": "def other():\n    pass\n",
    "top_level.py": RIGHT + "print 'done'\n",
    "cell.ipynb": notebook(DOUBLE + "def quad(x)\n    pass\n" + MAX, JAR + LIMIT),
    "beside/hw.py": STARTER,
    "beside/hw (1).py": RIGHT,
    "tested/work.py": RIGHT,
    "tested/check.py": "from work import *\nprint(quad(1))\n",
    "spread/q1.py": DOUBLE + QUAD,
    "spread/q 2.py": MAX + LIMIT,
    "spread/q3.py": JAR,
    "stubs/a.py": STARTER + DOUBLE + QUAD,
    "stubs/b.py": STARTER + MAX + JAR,
    "half/a.py": DOUBLE + QUAD + MAX + "print 'x'\n",
    "half/b.py": JAR + LIMIT,
    "draft/old.py": DOUBLE.replace("2", "3"),
    "draft/new.py": RIGHT,
    "rivals/a.py": RIGHT,
    "rivals/b.py": but(double=DOUBLE.replace("2", "3")),
    "renamed.py": RIGHT.replace("quad", "four").replace("Jar", "Pot"),
    "in_vain.py": but(quad=""),
}
OVERRIDES = """\
renamed: {function: {quad: four, Jar: Pot}, reason: Misnamed}
in_vain: {function: {quad: four}, reason: Misnamed}
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(exercise(tmp_path_factory.mktemp("several")), {"overrides.yaml": OVERRIDES})
    return grade(folder, {f"{name}.py": fault[0] for name, fault in FAULTS.items()} | FILES)


@pytest.mark.parametrize("student", FAULTS)
def test_a_fault_costs_only_the_cases_that_use_the_name(graded, student):
    _, lost, told = FAULTS[student]
    assert graded[student]["status"] == "graded"
    assert set(graded.failures(student)) == lost
    assert told in html.unescape(graded.page(student))


def test_a_case_that_reaches_a_broken_helper_shows_the_syntax_error(graded):
    (case,) = (row for row in graded.cases("helper") if row["case"] == "quad")
    assert "SyntaxError: invalid syntax (helper.py line 6)" in " ".join(case.values())


def test_a_cell_keeps_its_other_functions(graded):
    assert set(graded.failures("cell")) == {"quad"}
    assert "cell 1 line 3" in graded["cell"]["notes"]


def test_it_is_a_load_error_when_nothing_can_run(graded):
    assert graded["nothing"]["status"] == graded["top_level"]["status"] == "load_error"


def test_the_work_is_graded_wherever_it_is(graded):
    for student in ("right", "beside", "tested", "spread", "stubs", "draft"):
        assert graded[student]["score"] == "6", student
    assert "graded Jar from q3.py" in graded["spread"]["notes"]
    assert set(graded.failures("half")) == {"max", *ALL_OF_DOUBLE}
    assert "not yet written in hw.py" in graded["beside"]["notes"]
    assert graded["rivals"]["status"] == "ambiguous"


def test_a_missing_name_reads_well_in_the_tables(graded):
    assert graded["misnamed_class"]["notes"].startswith(
        "the cases that use Jar cannot run: misnamed_class.py has nothing named Jar;"
    )
    assert "<unusable>" not in str(graded.cases("missing"))


def test_a_rule_follows_a_name_into_another_file(tmp_path):
    cases = "points: 2\nforbid: [sum]\ncases: [{call: double(2)}, {call: quad(2)}]"
    files = {"ada/a.py": DOUBLE, "ada/b.py": "def quad(x):\n    return sum([x] * 4)\n"}
    graded = grade(exercise(tmp_path, groups={"g": cases}), files)
    assert list(graded.failures("ada").values()) == ["broke_rule"]


def test_only_a_guess_between_files_is_a_doubt(graded):
    assert "double is also in old.py" in graded.ran.out
    assert "work.py" not in graded.ran.out and "q3.py" not in graded.ran.out


def test_it_is_a_starter_only_when_nothing_is_written(graded):
    assert "starter" in graded["untouched"]["flags"]
    assert "starter" not in graded["begun"]["flags"]


def test_an_override_maps_several_names(graded):
    assert graded["renamed"]["score"] == "6"
    assert "in place of" not in graded.page("in_vain")
    assert "overrides.yaml:2: even with `function`" in graded.ran.out


@pytest.mark.parametrize(
    "script", ["import hw; hw.Jar(3).level", "from hw import Jar; Jar(3).level"]
)
def test_an_override_reaches_a_script_that_imports(tmp_path, script):
    exercise(tmp_path, groups={"g": f"points: 2\ncases: [{{script: {script}}}]"})
    write(tmp_path, {"overrides.yaml": "ada: {function: {Jar: Pot}, reason: Misnamed}"})
    assert grade(tmp_path, {"ada.py": RIGHT.replace("Jar", "Pot")}).scores() == {"ada": "2"}


def test_an_override_reaches_the_teachers_module(tmp_path):
    cases = "points: 2\ncases: [{script: import shop; shop.make().level}, {script: Jar(1).level}]"
    exercise(tmp_path, groups={"g": cases})
    files = {
        "config.yaml": "reference: hw.py\nfixtures: fixtures\nfiles: [shop.py]\n",
        "shop.py": "from hw import Jar\ndef make():\n    return Jar(3)\n",
        "overrides.yaml": "ada: {function: {Jar: Pot}, reason: Misnamed}",
    }
    graded = grade(write(tmp_path, files), {"ada.py": RIGHT.replace("Jar", "Pot")})
    assert graded.scores() == {"ada": "2"}


@pytest.mark.parametrize(
    ("given", "told"), [("quadd", "`function: {quad: quadd}`"), ("{quadd: four}", "quadd")]
)
def test_an_override_must_say_which_name(tmp_path, given, told):
    overrides = f"ada: {{function: {given}, reason: Misnamed}}"
    write(exercise(tmp_path), {"class/ada.py": RIGHT, "overrides.yaml": overrides})
    ran = cli(tmp_path, "grade", "class")
    assert ran.code == 2 and "overrides.yaml:1" in ran.err and told in ran.err


def test_the_file_and_flags_of_a_program(tmp_path):
    program, other = "print(2 * int(input()))\n", "print(3 * int(input()))\n"
    helper = "def main():\n    " + program
    exercise(tmp_path, program, {"runs": 'points: 1\ncases: [{stdin: "4"}]'})
    files = {
        "named/hw.py": program,
        "named/scratch.py": other,
        "helped/main.py": "from game import main\nmain()\n",
        "helped/game.py": helper,
        "helped/test_game.py": "import game\nprint('tested')\n",
        "beside/hw.py": "def main():\n    pass\nmain()\n",
        "beside/hw (1).py": program,
        "rivals/a.py": program,
        "rivals/b.py": other,
        "blank.py": "# Write your program here.\n",
        "triple.py": other,
        "ada.py": "n = int(input())\nprint(n + n)\n",
        "bo.py": "x = int(input())  # Mine.\nprint(x + x)\n",
    }
    graded = grade(tmp_path, files)
    assert [graded[student]["score"] for student in ("named", "helped", "beside")] == ["1"] * 3
    assert graded["rivals"]["status"] == "ambiguous"
    assert "there is also a program in scratch.py" in graded.ran.out
    assert "starter" in graded["blank"]["flags"] and graded["triple"]["flags"] == ""
    assert graded["ada"]["flags"] == graded["bo"]["flags"] == ""


def test_a_program_that_imports_its_functions(tmp_path):
    main = "if __name__ == '__main__':\n    print(double(int(input())))\n"
    groups = {"a": "points: 1\ncases: [{call: double(2)}]", "b": 'points: 2\ncases: [{stdin: "4"}]'}
    files = {
        "split/maths.py": DOUBLE,
        "split/run.py": "import maths\nprint(maths.double(int(input())))\n",
        "inline.py": "print(2 * int(input()))\n",
    }
    graded = grade(exercise(tmp_path, DOUBLE + main, groups), files)
    assert graded.scores() == {"split": "3", "inline": "2"}
