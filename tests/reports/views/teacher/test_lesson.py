"""The class report's "Mistakes" and "Hardest cases"."""

import html
import re
from collections import Counter

from grader.reports.views.teacher.lesson import UNNAMED_GROUPS
from tests.support import RIGHT, ROOT, SHARED_SEEN, grade, made, table, write

CASES = "cases:\n" + "".join(f"  - {{name: c{x}, x: {x}}}\n" for x in range(1, 11))
CHANGES_BOARD = """
def find(board, word):
    found = search(board, word)
    board[0] = None
    return found
"""


def wrong_on(*numbers):
    return f"def f(x):\n    return 0 if x in {numbers} else x\n"


def section(graded, name):
    page = (graded.folder / "report.html").read_text("utf-8")
    return page.split(f'<h2 id="{name}">')[1].split("<h2")[0]


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup.replace("<wbr>", ""))).split())


def cards(graded, name):
    return [plain(card) for card in re.split("<section class=.card.*", section(graded, name))[1:]]


def test_boggle_has_an_example_for_each_mistake_and_counts_that_agree(tmp_path):
    both = RIGHT.replace("[(0, 1), ", "[(-1, 1), (0, 1), ")
    both = both.replace("def find", "def search") + CHANGES_BOARD
    graded = grade(tmp_path, {"a.py": SHARED_SEEN, "b.py": SHARED_SEEN, "c.py": both})
    assert set(graded["c"]["mistake"].split(";")) == {"board-modified", "diagonals"}
    shown = {card.split()[0]: card for card in cards(graded, "mistakes")}
    assert list(shown) == ["shared-seen", "board-modified", "diagonals"]
    assert "is diagonal" in shown["diagonals"] and "gave True" in shown["diagonals"]
    assert "changed" in shown["board-modified"]
    assert "Go over unmarking" in shown["shared-seen"] and "Your" not in "".join(shown.values())
    assert "Go over" not in graded.page("a") and "For the teacher" not in graded.page("a")

    rows = table(graded.folder / "cases.csv")
    failed = Counter(f"{r['group']}: {r['case']}" for r in rows if r["verdict"] != "passed")
    hardest = cards(graded, "hardest")
    for card in hardest:
        name, count = re.match(r"(.*?)(?: \(hidden\))? failed by (\d+) of 3", card).groups()
        assert failed[name] == int(count)
    assert f"failed by {max(failed.values())} " in hardest[0]
    assert section(graded, "hardest").count("<svg") == len(hardest) == 8


def test_every_shipped_mistake_has_a_text_for_the_teacher():
    files = list((ROOT / "reference" / "mistakes").glob("[!_]*.py"))
    assert files and all("\n\nFor the teacher: " in file.read_text() for file in files)


def test_order_wording_and_an_example_from_a_hidden_case(tmp_path):
    hidden = "hidden: true\ncases:\n  - {name: secret, x: 99}\n"
    made(tmp_path, {"g": CASES, "h": hidden}, settings="mistakes: mistakes\n")
    mistakes = {
        "a_small": ('"""Your one is off."""\n', wrong_on(1)),
        "b_large": ('"""Mind two.\nfor the Teacher: <Twos>.\n\nAnd more."""\n', wrong_on(2, 3)),
    }
    write(tmp_path, {f"mistakes/{name}.py": "".join(each) for name, each in mistakes.items()})
    graded = grade(tmp_path, {"a.py": wrong_on(1), "b.py": wrong_on(2, 3), "c.py": wrong_on(99)})
    large, small, unnamed = cards(graded, "mistakes")
    assert large.startswith("b-large 1 student; points lost: 2 <Twos>. And more.")
    assert "Students are told: Your one is off." in small and "f(1) gave 0" in small
    assert "h: secret (hidden)" in unnamed and "f(99)" in unnamed
    assert "Mind two." in graded.page("b") and not re.search("Twos|And more", graded.page("b"))


def test_unnamed_failures_are_grouped_and_bounded(tmp_path):
    files = {f"s{x}.py": wrong_on(x) for x in range(1, 11)}
    files |= {"p.py": wrong_on(4, 5), "q.py": wrong_on(5, 4)}
    files["m.py"] = "class Box:\n    def get(self):\n        pass\ndef other():\n    pass\n"
    files["n.py"] = "class Box:\n    def ff(self):\n        pass\n"
    graded = grade(made(tmp_path, CASES), files)
    assert "the nearest is Box.ff, on line 2" in graded["n"]["notes"]
    first, *_, rest = found = cards(graded, "mistakes")
    assert first.startswith("Failing g: c4 and 1 more 2 students") and "f(4) gave 0" in first
    assert len(found) == UNNAMED_GROUPS + 1 and rest.startswith("Other failures 5 students")
    assert cards(graded, "hardest")[0].startswith("g: c4 failed by 3 of 12 f(4) Expected: 4")
    assert "it defines class Box (line 1), other (line 4)" in graded["m"]["notes"]


def test_code_that_did_not_load_is_not_said_to_have_failed_nothing(tmp_path):
    graded = grade(made(tmp_path, CASES), {"a.py": "def f(:\n"})
    for name in ("mistakes", "hardest"):
        assert "No submission could be run" in section(graded, name)
    graded = grade(tmp_path, {"b.py": wrong_on()})
    assert "1 submission did not load" in section(graded, "mistakes")
