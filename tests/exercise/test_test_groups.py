"""Groups whose cases are the tests of a teacher's unittest or pytest file."""

import html
import re

import pytest

from tests.support import cli, grade, write

BANK = """\
def total(amounts):
    result = 0
    for amount in amounts:
        result += amount
    return result


def largest(amounts):
    best = amounts[0]
    for amount in amounts:
        if amount > best:
            best = amount
    return best


class Jar:
    def __init__(self):
        self.level = 0

    def put(self, coins):
        if coins < 0:
            raise ValueError("negative")
        self.level += coins
"""
TESTS = '''\
import unittest

import pytest
from bank import Jar, largest, total


@pytest.mark.parametrize("amounts, answer", [([], 0), ([1, 2], 3)], ids=["none", "two"])
def test_total(amounts, answer):
    """Adds the <amounts> up."""
    assert total(amounts) == answer


@pytest.fixture
def best():
    return largest([4, 9, 2])


def test_largest(best):
    assert best == 9


class TestJar(unittest.TestCase):
    def setUp(self):
        self.jar = Jar()

    def test_put(self):
        self.jar.put(3)
        self.assertEqual(self.jar.level, 3)

    def test_negative(self):
        with self.assertRaises(ValueError):
            self.jar.put(-1)


def test_mistaken():
    assert total([2, 2]) == 5


@pytest.mark.skip(reason="next week")
def test_later():
    assert total([1]) == 1
'''
HIDDEN = '''\
import bank


def test_secret_sum():
    """Secret words."""
    print("secret print")
    assert bank.total([7001, 7002]) == 14003, "secret message"
'''
CONFIG = "reference: bank.py\nfixtures: fixtures\n"
EXERCISE = {
    "config.yaml": CONFIG,
    "bank.py": BANK,
    "bank_test.py": TESTS,
    "fixtures/more_test.py": HIDDEN,
    "fixtures/basics.yaml": "tests: bank_test.py\npoints: 50\nforbid: [max]\n",
    "fixtures/more.yaml": "tests: more_test.py\npoints: 50\nhidden: true\n",
}
LARGEST = "    best = amounts[0]\n"
CLASS = {
    "right.py": BANK,
    "minus.py": BANK.replace("result += ", "result -= "),
    "raises.py": BANK.replace("amounts[0]", "amounts[3]"),
    "lacks.py": BANK.replace("def largest", "def zzz"),
    "hangs.py": BANK.replace(LARGEST, "    while True:\n        pass\n"),
    "exits.py": BANK.replace(LARGEST, "    raise SystemExit(0)\n"),
    "skips.py": BANK.replace(LARGEST, "    import unittest\n    raise unittest.SkipTest('no')\n"),
    "equal.py": BANK.replace(LARGEST, "    from unittest.mock import ANY\n    return ANY\n"),
    "shortcut.py": BANK.replace(LARGEST, "    return max(amounts)\n"),
    "small.py": BANK.replace("result += amount", "result += amount % 100"),
}


def exercise(folder, **changes):
    """`changes` replace files, which go by their stems."""
    files = {name: changes.get(re.split("[/.]", name)[-2], was) for name, was in EXERCISE.items()}
    return write(folder, files)


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    limits = "limits: {case_cpu_seconds: 1}\n"
    return grade(exercise(tmp_path_factory.mktemp("tests"), config=CONFIG + limits), CLASS)


def test_each_test_that_the_reference_passes_is_a_case(graded):
    assert [(row["group"], row["case"], row["verdict"]) for row in graded.cases("right")] == [
        ("basics", "test_total[none]", "passed"),
        ("basics", "test_total[two]", "passed"),
        ("basics", "test_largest", "passed"),
        ("basics", "TestJar::test_negative", "passed"),
        ("basics", "TestJar::test_put", "passed"),
        ("more", "test_secret_sum", "passed"),
    ]
    assert graded["right"]["score"] == "100"


def test_the_others_are_reported_with_their_lines_and_reasons(graded):
    checked = cli(graded.folder.parent, "fixtures", "check")
    assert checked.code == 0 and "0 faults, 2 warnings" in checked.out
    assert "basics: 5 cases, 50 points; tests: bank_test.py" in checked.out
    for out in (graded.ran.out, checked.out):
        mistaken, later = re.findall("Warning: (.* is not graded.*)", out)
        assert mistaken.startswith("bank_test.py:35: test_mistaken is not graded")
        assert "compared 4 with 5" in mistaken
        assert re.fullmatch(r"bank_test.py:(39|40): test_later .* skipped .*\(next week\)\.", later)


@pytest.mark.parametrize(
    "student, verdict",
    [
        ("raises", "error"),
        ("lacks", "error"),
        ("hangs", "timeout"),
        ("exits", "error"),
        ("skips", "error"),
        ("equal", "wrong_answer"),
        ("shortcut", "broke_rule"),
    ],
)
def test_a_fault_in_one_function_costs_only_its_test(graded, student, verdict):
    assert graded.failures(student) == {"test_largest": verdict}
    assert graded[student]["score"] == "90"


def test_a_failed_assertion_is_shown_with_both_values_and_the_line(graded):
    assert graded["minus"]["score"] == "40"
    (row,) = (row for row in graded.cases("minus") if row["case"] == "test_total[two]")
    assert (row["verdict"], row["expected"], row["actual"]) == ("wrong_answer", "passes", "fails")
    assert "compared -3 with 3" in row["detail"] and "minus.py line 5" in row["detail"]
    assert row["detail"].endswith("Adds the <amounts> up.")
    page = words(graded.page("minus"))
    terminal = cli(graded.folder.parent, "check", "class/minus.py", "--no-fixes").out
    for shown in (page, terminal):
        assert "test_total[two]" in shown and "Adds the <amounts> up." in shown
        assert re.search(r"total\(amounts\) == answer\s+First value \(yours\):? -3\s", shown)
        assert re.search(r"Second value:? 3\s+Your .*line 5.*return result", shown)
    report = words((graded.folder / "report.html").read_text("utf-8"))
    assert "compared -3 with 3" in report and "Adds the <amounts> up." in report


def test_an_exception_is_shown_at_the_students_line(graded):
    page = words(graded.page("raises"))
    assert "IndexError" in page and "Your line 9 best = amounts[3]" in page


def test_only_the_teacher_sees_anything_of_a_hidden_test(graded):
    assert graded.failures("small") == {"test_secret_sum": "wrong_answer"}
    secrets = re.compile("secret|7001|14003|more_test", re.I)
    for student in graded.rows:
        assert not secrets.search(words(graded.page(student)))
    assert not secrets.search(cli(graded.folder.parent, "check", "class/small.py").out)
    (theirs,) = (p for p in graded.folder.rglob("small.html") if p.parent.name != "feedback")
    page = words(theirs.read_text("utf-8"))
    assert "Secret words." in page and "compared 3 with 14003" in page


def test_the_teacher_is_told_that_tests_can_be_read(graded):
    report = words((graded.folder / "report.html").read_text("utf-8"))
    assert "The tests in basics, more run beside the student's code" in report
    assert "cheat" not in graded.ran.out


def test_the_usual_tools_work_in_a_file_saved_on_windows(tmp_path):
    tools = """\
import unittest
from unittest import mock
import bank, pytest

class Sums(unittest.TestCase):
    def test_each(self):
        for n in (0, 1):
            with self.subTest(n=n):
                self.assertEqual(bank.total([n]), n)

def test_approx():
    assert bank.total([0.1, 0.2]) == pytest.approx(0.3)

def test_raises():
    with pytest.raises(ValueError, match="negative"):
        bank.Jar().put(-1)

def test_typed(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda: "3")
    bank.main()
    assert capsys.readouterr().out == "3\\n"

def test_mock():
    with mock.patch("bank.total", return_value=1) as total, mock.patch("builtins.input"):
        bank.main()
    total.assert_called_once()
"""
    right = BANK + "\n\ndef main():\n    print(total([int(input())]))\n"
    saved = tools.replace("\n", "\r\n").encode("utf-8-sig")
    wrong = right.replace("+= amount", "-= amount").replace("coins < 0", "coins < -5")
    files = {"right.py": right, "wrong.py": wrong, "alone.py": right.replace("t(total(", "t(sum(")}
    graded = grade(exercise(tmp_path, bank=right, bank_test=saved), files)
    assert graded["right"]["score"] == "100" and "not graded" not in graded.ran.out
    failing = ("Sums::test_each", "test_approx", "test_raises", "test_typed")
    assert graded.failures("wrong") == dict.fromkeys((*failing, "test_secret_sum"), "wrong_answer")
    assert graded.failures("alone") == {"test_mock": "wrong_answer"}


def test_tests_may_run_the_file_as_a_program(tmp_path):
    program = "print(2 * int(input()))\n"
    tests = """\
import runpy

def test_double(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda: "3")
    runpy.run_module("bank", run_name="__main__")
    assert capsys.readouterr().out == "6\\n"
"""
    write(tmp_path, {"config.yaml": CONFIG, "bank.py": program, "bank_test.py": tests})
    write(tmp_path, {"fixtures/all.yaml": "tests: bank_test.py\n"})
    graded = grade(tmp_path, {"right.py": program, "wrong.py": program.replace("*", "+")})
    assert graded.scores() == {"right": "10", "wrong": "0"}


def test_the_search_finds_a_fix(tmp_path):
    files = {"minus.py": CLASS["minus.py"], "least.py": BANK.replace("> best", "< best")}
    graded = grade(exercise(tmp_path), files, fixes=True)
    assert "+        result += amount" in (graded.folder / "fixes/minus.patch").read_text()
    assert "Look at least.py line 11" in words(graded.page("least"))


def test_a_starter_that_passes_a_whole_group_is_reported(tmp_path):
    write(tmp_path, {"starter.py": CLASS["raises.py"]})
    out = cli(exercise(tmp_path, config=CONFIG + "starter: starter.py\n"), "fixtures", "check").out
    assert re.findall("the starter passes the whole group `(.*?)`", out) == ["more"]


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"basics": "tests: nowhere.py\n"}, "basics.yaml:1: there is no file `nowhere.py`"),
        ({"basics": "tests: [a.py, b.py]\n"}, "basics.yaml:1: `tests` names one file"),
        ({"basics": "tests: config.yaml\n"}, "basics.yaml:1: `config.yaml` is not a .py file"),
        ({"basics": "tests: bank_test.py\ncases: []\n"}, "basics.yaml:2: a group with `tests`"),
        ({"more": "tests: bank_test.py\nhidden: true\n"}, "but `basics` shows the same ones"),
        (
            {
                "config": CONFIG + "files: [bank_test.py]\n",
                "basics": "tests: more_test.py\n",
                "more": "tests: bank_test.py\nhidden: true\n",
            },
            "more.yaml:1: `bank_test.py` is hidden, but `files:` lays it beside",
        ),
        ({"bank_test": "import bank\ndef test_a(:\n"}, "bank_test.py:2: "),
        ({"bank_test": "import bank\nbank.total\n"}, "bank_test.py:1: pytest finds no tests"),
        ({"bank_test": "import helpers\n" + HIDDEN}, "or under `files:` if it is your own"),
        ({"bank_test": HIDDEN.replace("14003", "1")}, "the reference passes none of these tests"),
    ],
)
def test_a_group_that_cannot_be_graded_stops_the_run(tmp_path, changes, message):
    write(exercise(tmp_path, **changes), {"class/right.py": BANK})
    ran = cli(tmp_path, "grade", "class")
    assert ran.code == 2 and message in ran.err
    assert not (tmp_path / "results").exists()


def test_the_fixtures_commands_work_or_say_why_not(tmp_path):
    write(exercise(tmp_path), {"class/right.py": BANK})
    audit = cli(tmp_path, "fixtures", "audit").out
    assert re.search(r"\n[1-9]\d* caught, 0 not told apart, [1-9]\d* not searched", audit)
    assert (
        "Not searched: the tests in `basics`." in cli(tmp_path, "fixtures", "suggest", "class").out
    )
    refused = cli(tmp_path, "fixtures", "add", "--group", "basics", "--call", "total([5])")
    assert "basics.yaml:1: this group's cases are the tests in that file" in refused.err
    assert (tmp_path / "fixtures/basics.yaml").read_text() == EXERCISE["fixtures/basics.yaml"]
    assert cli(tmp_path, "fixtures", "add", "--group", "calls", "--call", "total([5])").code == 0
    assert grade(tmp_path)["right"]["score"] == "110"
