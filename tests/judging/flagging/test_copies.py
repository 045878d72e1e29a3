"""Which matches are flagged, in invented classes, and how they are shown."""

import itertools
import re

from tests.support import RIGHT, boggle, grade, made, write

CASES = "points: 1\ncases:\n  - {x: [1, 2, 1]}\n  - {x: []}\n"
USUAL = """\
def f(x):
    {0} = []
    for {1} in x:
        if {1} not in {0}:
            {0}.append({1})
    return {0}
"""
LESS_USUAL = [
    "def f(x):\n    {0} = []\n    for {1} in range(len(x)):\n        if x[{1}] not in {0}:\n"
    "            {0} = {0} + [x[{1}]]\n    return {0}\n",
    "def f(x):\n    return [{0} for {1}, {0} in enumerate(x) if {0} not in x[:{1}]]\n",
    "def f(x):\n    {0} = list(dict.fromkeys(x))\n    return {0}\n",
]
REFERENCE = USUAL.format("kept", "each")


def flags(graded):
    return {student: row["flags"] for student, row in graded.rows.items() if row["flags"]}


def test_an_honest_class_of_short_answers_is_quiet(tmp_path):
    names = itertools.product(
        ["result", "new_list", "out", "unique", "seen"], ["i", "item", "elem"]
    )
    forms = [USUAL] * 6 + LESS_USUAL
    files = {
        f"s{n}.py": form.format(*chosen)
        for n, (chosen, form) in enumerate(itertools.product(names, forms))
    }
    assert flags(grade(made(tmp_path, CASES, REFERENCE), files)) == {}


def test_three_short_answers_may_all_be_alike(tmp_path):
    files = {f"{name}.py": USUAL.format("result", "item") for name in "abc"}
    assert flags(grade(made(tmp_path, CASES, REFERENCE), files)) == {}


def test_a_ring_is_named_and_shown_side_by_side_to_the_teacher_only(tmp_path):
    ring = {f"ring{n}.py": re.sub(r"\bused\b", f"been{n}", RIGHT) + "# <b>" for n in range(8)}
    boggle(tmp_path)
    graded = grade(tmp_path, ring | {"lent.py": (tmp_path / "reference/boggle.py").read_text()})
    assert flags(graded) == {"lent": "known-solution"} | {n[:-3]: "identical" for n in ring}
    assert "ring0, ring2, ring3, ring4, ring5 and 2 more" in graded["ring1"]["notes"]
    assert "ring0" not in graded.page("ring1") and "same code" not in graded.page("lent")
    links = re.findall(r'href="(copies/.*?)"', (graded.folder / "report.html").read_text())
    known, alike = ((graded.folder / link).read_text() for link in dict.fromkeys(links))
    assert "Known solution" in known and "lent.py" in known
    assert all(f"been{n}" in alike for n in range(8)) and "# &lt;b&gt;" in alike
    grade(tmp_path, {"lent.py": "def find(board, word): return 1"})
    assert len(list((graded.folder / "copies").iterdir())) == 1


def test_what_came_with_the_starter_is_no_evidence(tmp_path):
    helper = RIGHT.replace("def find", "def search")
    starter = helper + "def find(board, word):\n    pass\n"
    write(boggle(tmp_path, settings="starter: given.py"), {"given.py": starter})
    filled = starter.replace("pass", "return search(board, word.upper())")
    assert flags(grade(tmp_path, {"a.py": filled, "b.py": filled})) == {}


def test_one_copied_function_among_several_is_named(tmp_path):
    groups = {
        "one": "points: 1\ncases:\n  - call: f([1])\n",
        "two": "points: 1\ncases:\n  - call: find([], 'A')\n",
    }
    made(tmp_path, groups, REFERENCE + "def find(board, word):\n    return 1\n")
    write(tmp_path, {"config.yaml": "reference: solution.py\nfixtures: fixtures\n"})
    files = {"a.py": REFERENCE + RIGHT, "b.py": LESS_USUAL[2].format("y") + RIGHT}
    files["c.py"] = files["d.py"] = REFERENCE + "def find(board, word):\n    return 1\n"
    graded = grade(tmp_path, files)
    assert flags(graded) == {"a": "identical", "b": "identical"}
    assert "the same find as b" in graded["a"]["notes"]


def test_what_a_function_prints_is_its_substance(tmp_path):
    made(tmp_path, "checks: [output]\n" + CASES, "def f(x):\n    print('Hello')\n")
    long = RIGHT.replace("find(board, word)", "f(x)").replace("\n    return any", "\n    y = any")
    files = {
        "hello.py": "def f(x):\n    print('Hello')\n",
        "bye.py": "def f(x):\n    print('Bye')\n",
        "yes.py": long + "    print('Yes', y)\n",
        "no.py": long + "    print('No', not y)\n",
        "blank.py": "def f(x):\n    pass\n",
    }
    assert flags(grade(tmp_path, files)) == {"blank": "starter"}
