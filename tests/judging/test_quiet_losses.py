"""What cost a student points, or did not, is said plainly and under their name."""

import html

import pytest

from tests.support import RIGHT, boggle, grade, write, zipped

SHELF = """\
class Shelf:
    def __init__(self):
        self.books = []

    def add(self, title):
        self.books.append(title)
        return True

    def __str__(self):
        return ", ".join(self.books)


def first(path):
    return open(path).readline()
"""
DEBUGGING = SHELF.replace("        return True", "        print(title)\n        return True")
SHELF_EXERCISE = {
    "shelf.py": SHELF,
    "books.txt": "Emma\n",
    "config.yaml": "reference: shelf.py\nfixtures: fixtures\nfiles: [books.txt]\n",
    "fixtures/shelf.yaml": "points: 10\ncases:\n  - script: |\n"
    "      s = Shelf()\n      s.add('Emma')\n      print(s)\n",
    "fixtures/first.yaml": "points: 10\ncases:\n  - call: first('books.txt')\n",
    "overrides.yaml": "settled: {adjust: 10, reason: Only a print}\n",
}


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    students = {
        "ada.py": DEBUGGING,
        "settled.py": DEBUGGING,
        "wrong.py": DEBUGGING.replace('", ".join(self.books)', '"?"'),
        "windows.py": SHELF.replace("open(path)", "open(r'C:\\Users\\hal\\books.txt')"),
        "typo.py": SHELF.replace("open(path)", "open('book.txt')"),
    }
    return grade(write(tmp_path_factory.mktemp("shelves"), SHELF_EXERCISE), students)


def test_points_lost_only_to_a_debugging_print_are_a_doubt(shelves):
    assert shelves["ada"]["score"] == shelves["wrong"]["score"] == "10"
    assert "Warning: ada: would pass shelf with `output: contains`" in shelves.ran.out
    assert shelves.ran.out.count("would pass") == 1
    assert "Take out that print" in shelves.page("ada")
    assert "Take out that print" not in shelves.page("wrong")


def test_a_path_on_the_students_computer_is_explained(shelves):
    assert "from your own computer" in shelves.page("windows")
    assert "from your own computer" not in shelves.page("typo")


def test_a_canvas_summary_has_names_and_unpenalised_lateness(tmp_path):
    prints = (
        "def find(board, word):\n    if search(board, word):\n        print(True)\n"
        "    else:\n        print(False)\n" + RIGHT.replace("def find", "def search")
    )
    download = {
        "quillada_LATE_4101_9001_boggle.py": RIGHT,
        "marshbo_4102_9002_boggle.py": "def find(:\n",
        "leelu_4103_9003_boggle.py": prints,
    }
    roster = "id,name\n4101,Ada Quill\n4102,Bo Marsh\n4103,Lu Lee\n"
    write(boggle(tmp_path), {"all.zip": zipped(download), "roster.csv": roster})
    out = grade(tmp_path, {}, "--roster", "roster.csv", path="all.zip", fixes=True).ran.out
    assert "Warning: Ada Quill (4101): marked late by the LMS" in out
    assert "  Bo Marsh (4102) (load_error): " in out
    # Only the truth of an answer counts here, so line 5 may go on giving None.
    assert "one small change at boggle.py line 3 passes" in out

    overrides = "4101: {adjust: -10, reason: Late}\n"
    write(tmp_path, {"overrides.yaml": overrides})
    out = grade(tmp_path, {}, "--roster", "roster.csv", path="all.zip").ran.out
    assert "  Ada Quill (4101): 100 -> 90\n" in out and "marked late" not in out


def test_a_test_that_reaches_a_broken_helper_shows_the_syntax_error(tmp_path):
    words = "def top(x):\n    return x\n\n\ndef main():\n    return top(1)\n"
    tests = (
        "from words import main, top\n"
        "def test_top():\n    assert top(2) == 2\n"
        "def test_main():\n    assert main() == 1\n"
    )
    exercise = {
        "words.py": words,
        "test_words.py": tests,
        "config.yaml": "reference: words.py\nfixtures: fixtures\n",
        "fixtures/all.yaml": "tests: test_words.py\n",
    }
    graded = grade(write(tmp_path, exercise), {"di.py": words.replace("top(x):", "top(x)")})
    page = html.unescape(graded.page("di"))
    assert "NameError" not in page and "di.py line 1: SyntaxError" in page
    assert "Failed: test_top, test_main" in page and "yes-or-no" not in page
