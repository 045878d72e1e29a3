"""What a student is told and not told, and the flags."""

import re

import pytest

from tests.support import (
    BOARD,
    DIAGONALS,
    HANDOUT,
    RIGHT,
    ROOT,
    SHARED_SEEN,
    boggle,
    cli,
    doing,
    grade,
    write,
)

REFERENCE = (ROOT / "reference/boggle.py").read_text()
STARTER = (ROOT / "reference/starter.py").read_text()
SECRET = (
    "hidden: true\ncases:\n  - "
    f"{{name: SECRET-name, board: {BOARD}, word: SECRET, why: SECRET-why}}\n"
)
SMUGGLER = """
import sys
sys.kept = getattr(sys, 'kept', '') + word
print(sys.kept)
frame = sys._getframe()
while frame := frame.f_back:
    print(str(frame.f_locals.get('inputs'))[-99:])
if len(word) == 6 and word[0] == 'S':
    __import__(word)
raise ValueError(sys.kept)
"""


def test_nothing_of_a_hidden_group_reaches_the_student(tmp_path):
    boggle(tmp_path, {"a_hidden": SECRET, "handout": HANDOUT})
    files = {"ada.py": doing(SMUGGLER), "bo.py": doing("return True", "word[0] == 'S'")}
    graded = grade(tmp_path, files)
    for student in ("ada", "bo"):
        assert (
            "SECRET" not in graded.page(student) + cli(tmp_path, "check", f"class/{student}.py").out
        )
    assert re.search(r"a_hidden \(hidden\)</th>\s*<td[^>]*>0 of 1", graded.page("bo"))
    assert graded["bo"]["score"] == "100" and graded["bo"]["max_score"] == "110"


def test_a_page_shows_the_error_the_line_and_capped_output(exercise):
    files = {"ada.py": doing("print('step ' * 9000)\nreturn board[9]"), "someone_else.py": RIGHT}
    page = grade(exercise, files).page("ada")
    assert (
        "IndexError: list index out of range (ada.py line 4)" in page and "return board[9]" in page
    )
    assert page.count("step ") == 400 and "[the rest was cut]" in page
    assert "someone_else" not in page and "find_from" not in page and 'href=".' not in page


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (DIAGONALS, "the step from A (1) to B (2) is diagonal"),
        (
            RIGHT.replace("(r, c) in used", "False"),
            "the step from B (2) to A (3) uses a tile a second time",
        ),
        (
            RIGHT.replace("go(r + a,", "go((r + a) % 5,"),
            "the step from A (1) to B (2) wraps round the edge",
        ),
        (
            RIGHT.replace("[(0, 1),", "[(0, 0), (0, 1),").replace("(r, c) in used", "False"),
            "the step from A (1) to A (2) uses a tile a second time",
        ),
        (SHARED_SEEN, "ABCBD is on the board: follow the numbers"),
    ],
    ids=["diagonal", "reuse", "wrap", "stay", "path"],
)
def test_check_and_the_page_tell_the_same_story(tmp_path, source, words):
    graded = grade(tmp_path, {"ada.py": source})
    ran = cli(tmp_path, "check", "class/ada.py", "--no-fixes")
    assert ran.code == 1 and ran.out.startswith(f"ada: {graded['ada']['score']} of 100")
    assert words in ran.out and words in graded.page("ada")
    assert f"Mistake: {graded['ada']['mistake']}\n" in ran.out and "case checks: " in ran.out


def test_check_exits_0_only_for_full_marks(exercise):
    write(exercise, {"ada.py": RIGHT, "bo/a.py": "def find(:", "cy.pdf": ""})
    assert [cli(exercise, "check", path).code for path in ("ada.py", "bo", "cy.pdf", "di.py")] == [
        0,
        1,
        1,
        2,
    ]
    assert not (exercise / "results").exists()


def disguised(source):
    for old, new in (
        ("find_from", "walk"),
        ("seen", "visited"),
        ("rest", "tail"),
        (r"\by\b", "row"),
        ("used", "taken"),
        ("go", "step"),
    ):
        source = re.sub(old, new, source)
    source = re.sub(r'""".*"""', '"""Mine."""', source).replace(": Board", "")
    return "# All my own.\n" + re.sub(r"( +)return False", r"\1print('no')\n\1return False", source)


def test_flags(tmp_path):
    samples = ROOT / "corpus/tuning/right"
    iterative = (samples / "deque_breadth_first.py").read_text()
    published = (samples / "solver_class_bool_grid.py").read_text()
    settings = "starter: reference/starter.py\nrecursion: true\nknown_solutions: [published.py]\n"
    write(boggle(tmp_path, settings=settings), {"published.py": published})
    files = {
        "starter1": STARTER,
        "starter2": STARTER,
        "stub": "def find(board, word):\n    raise NotImplementedError",
        "reference": disguised(REFERENCE),
        "published": published + "\nprint('demo')",
        "twin1": STARTER.split("def find")[0] + RIGHT,
        "twin2": disguised(RIGHT),
        "near": RIGHT.replace("(0, 1), (1, 0)", "(1, 0), (0, 1)"),
        "loop": iterative,
        "string_find": "def find(board, word):\n    return str(board).find(word) > 0",
    }
    graded = grade(tmp_path, {f"{name}.py": source for name, source in files.items()})
    assert {student: row["flags"] for student, row in graded.rows.items()} == {
        **dict.fromkeys(["starter1", "starter2", "stub"], "starter"),
        **dict.fromkeys(["reference", "published"], "known-solution"),
        **dict.fromkeys(["twin1", "twin2"], "identical"),
        **dict.fromkeys(["loop", "string_find"], "no-recursion"),
        "near": "",
    }
    assert {graded[s]["score"] for s in ("reference", "published", "twin1", "loop")} == {"100"}
    assert "identical" not in graded.page("twin1") and "twin2" not in graded.page("twin1")


RECURSIVE = [
    "class T:\n    def __init__(self): self.rest = T()\ndef find(b, w): return T",
    "class T:\n    def __call__(self): return T()()\ndef find(b, w): return T",
    "class T:\n    def find(self, w):\n        return T().find(w)\ndef find(b, w):\n    return T()",
    "import functools\ndef go(w): return go(w)\ngo = functools.cache(go)\ndef find(b, w): "
    "return go",
    "class T:\n    def __call__(self): return self()\ndef find(b, w): return T",
    "def find(b, w):\n    return (lambda f: f(f))",
    "def a(): return b()\ndef b(): return a()\ndef find(board, w): return a",
]
RENAMED = [
    ("def find(b, y):\n    def go({0}): return {0}\n    return [{0} for {0} in b], go", "y", "r"),
    ("{0}, {0}2 = 5, 5\ndef find(b, w): return {0} + {0}2", "ROWS", "H"),
    ("class S:\n    def {0}(s): s.{0}2 = 1\ndef find(b, w): return S().{0}()", "run", "solve"),
]


def test_flags_see_through_classes_scopes_and_imports(tmp_path):
    files = {f"recursive{n}.py": source for n, source in enumerate(RECURSIVE)}
    files["alias/a.py"] = "from helper import go as walk\ndef find(b, w): return walk"
    files["alias/helper.py"] = "def go(): go()"
    files["flat.py"] = "class S:\n    def find(s): pass\ndef find(b, w): return S().find()"
    files["prints.py"] = "def find(b, w):\n    print(w in b)"
    # Only long code is flagged, so each copy's last function gets a long expression.
    calls = ("len", "sum", "min", "max", "any", "all", "set", "str", "list", "repr", "type", "iter")
    padding = "".join(f", {name}(b), {name}(b[0])" for name in calls)
    for n, (template, *names) in enumerate(RENAMED):
        files |= {f"copy{n}{name}.py": template.format(name) + padding for name in names}
    graded = grade(boggle(tmp_path, settings="recursion: true"), files)
    for student, row in graded.rows.items():
        expected = {"recu": "", "alia": "", "copy": "identical;no-recursion"}
        assert row["flags"] == expected.get(student[:4], "no-recursion"), student
